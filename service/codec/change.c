#include "service/codec/change.h"

#include "service/base/message.h"
#include "service/codec/tagged.h"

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

/* Without memory for the copy the reply keeps every event, which a caller must allow for anyway. */
static msg_event_list pick(msg_event_list events, uint32_t types, arena *memory)
{
    size_t count = 0;
    for (size_t i = 0; i < events.count; i++)
        count += types >> events.items[i].type & 1;
    msg_event_list kept = {.items = arena_alloc(memory, count, sizeof *kept.items)};
    for (size_t i = 0; kept.items && i < events.count; i++)
        if (types >> events.items[i].type & 1)
            kept.items[kept.count++] = events.items[i];
    return kept.items ? kept : events;
}

/* The simulation would pick `event_types` in place, and the rest would be lost. */
static bool apply_tick(world *w, msg_tick *request, arena *memory, msg_tick_reply *reply,
                       msg_event_list *raised, problem *err)
{
    const bool picks = request->has.event_types;
    const int64_t before = world_stats(w).events;
    request->has.event_types = false;
    const bool ok = world_tick(w, request, memory, reply, err);
    request->has.event_types = picks;
    if (!ok)
        return false;
    const msg_event_list all = reply->events;
    const int64_t first = reply->seq - (world_stats(w).events - before) + 1;
    size_t earlier = 0;
    while (earlier < all.count && all.items[earlier].seq < first)
        earlier++;
    if (earlier < all.count)
        *raised = (msg_event_list){all.items + earlier, all.count - earlier};
    if (picks)
        reply->events = pick(all, request->event_types, memory);
    return true;
}

bool change_apply(world *w, chunk_kind kind, void *request, arena *memory, void *reply,
                  msg_event_list *raised, problem *err)
{
    *raised = (msg_event_list){0};
    if (kind == CHUNK_UPDATE)
        return world_update(w, request, err);
    if (kind == CHUNK_TICK)
        return apply_tick(w, request, memory, reply, raised, err);
    msg_command_reply *outcome = reply;
    if (!(kind == CHUNK_FIRE ? world_fire : world_spawn)(w, request, memory, outcome, err))
        return false;
    *raised = outcome->events;
    return true;
}

bool change_replay(world *w, const chunk *stored, arena *memory, msg_event_list *raised,
                   problem *err)
{
    const message_type *type = change_request_type(stored->kind);
    if (!type)
        return chunk_refuse(stored, err);
    void *request = arena_alloc(memory, 1, type->size);
    void *reply = arena_alloc(
        memory, 1, stored->kind == CHUNK_TICK ? sizeof(msg_tick_reply) : sizeof(msg_command_reply));
    if (!request || !reply)
        return problem_no_memory(err);
    const byte_span bytes = stored->parts[0];
    if (!tagged_read(bytes.bytes, bytes.size, TAGGED_ANY_GROWTH, type, request, memory, err))
        return false;
    message_settle(type, request); /* A recording may come from anyone. */
    return change_apply(w, (chunk_kind)stored->kind, request, memory, reply, raised, err);
}
