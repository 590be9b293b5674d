#include "service/persist/change.h"

#include <xxhash.h>

#include "service/base/message.h"
#include "service/codec/tagged/tagged.h"

const message_type *change_request_type(uint32_t kind)
{
    switch (kind) {
    case CHUNK_TICK:
        return &msg_tick_type;
    case CHUNK_FIRE:
    case CHUNK_SPAWN:
        return &msg_command_type;
    case CHUNK_UPDATE:
        return &msg_world_update_type;
    default:
        return NULL;
    }
}

bool change_apply(world *w, chunk_kind kind, void *request, arena *memory, void *reply,
                  change_outcome *outcome, problem *err)
{
    const bool ok = kind == CHUNK_UPDATE ? world_update(w, request, err)
                    : kind == CHUNK_TICK ? world_tick(w, request, memory, reply, err)
                    : kind == CHUNK_FIRE ? world_fire(w, request, memory, reply, err)
                                         : world_spawn(w, request, memory, reply, err);
    *outcome = ok ? (change_outcome){kind, request, reply, world_raised(w)} : (change_outcome){0};
    return ok;
}

void *change_read(const chunk *stored, arena *memory, problem *err)
{
    const message_type *type = change_request_type(stored->kind);
    void *request = type ? arena_alloc(memory, 1, type->size) : NULL;
    if (!request) {
        (void)(type ? problem_no_memory(err) : chunk_refuse(stored, err));
        return NULL;
    }
    const byte_span bytes = stored->parts[0];
    if (!tagged_read(bytes.bytes, bytes.size, TAGGED_ANY_GROWTH, type, request, memory, err))
        return NULL;
    message_settle(type, request); /* A recording may come from anyone. */
    return request;
}

bool change_replay(world *w, chunk_kind kind, void *request, arena *memory, change_outcome *outcome,
                   problem *err)
{
    void *reply = arena_alloc(
        memory, 1, kind == CHUNK_TICK ? sizeof(msg_tick_reply) : sizeof(msg_command_reply));
    return reply ? change_apply(w, kind, request, memory, reply, outcome, err)
                 : problem_no_memory(err);
}

bool change_was_refused(const problem *err)
{
    return err->code != PROBLEM_MALFORMED && err->code != PROBLEM_UNAVAILABLE;
}

int64_t change_digest_bytes(byte_span tagged)
{
    return (int64_t)XXH3_64bits(tagged.bytes, tagged.size);
}

bool change_digest(const change_outcome *outcome, buffer *events, msg_step_check *check)
{
    *check = (msg_step_check){.has = {.results = outcome->kind == CHUNK_TICK}};
    if (check->has.results) {
        /* Lane verdicts are left out: they follow a cache that queries move too. */
        const msg_tick_reply *reply = outcome->reply;
        const msg_tick_reply results = {
            .commands = reply->commands, .rejected = reply->rejected, .poses = reply->poses};
        tagged_write(events, &msg_tick_reply_type, &results);
        check->results = change_digest_bytes((byte_span){events->bytes, events->size});
        events->size = 0;
    }
    tagged_write(events, &msg_events_reply_type, &(msg_events_reply){.events = outcome->raised});
    check->events = change_digest_bytes((byte_span){events->bytes, events->size});
    return !events->failed;
}

const char *change_difference(const msg_step_check *stored, const msg_step_check *now)
{
    if (stored->unknown)
        return "what it led to was not recorded";
    if (stored->events != now->events)
        return "its events are not those recorded";
    if (stored->has.results && stored->results != now->results)
        return "its results or poses are not those recorded";
    return NULL;
}
