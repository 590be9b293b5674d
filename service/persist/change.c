#include "service/persist/change.h"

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
                  msg_event_list *raised, problem *err)
{
    const bool ok = kind == CHUNK_UPDATE ? world_update(w, request, err)
                    : kind == CHUNK_TICK ? world_tick(w, request, memory, reply, err)
                    : kind == CHUNK_FIRE ? world_fire(w, request, memory, reply, err)
                                         : world_spawn(w, request, memory, reply, err);
    *raised = ok ? world_raised(w) : (msg_event_list){0};
    return ok;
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
