/* The requests that alter a world, run the same way live, from a journal and from a recording. A
 * change is known by its kind of chunk. The world's owner may call. */
#pragma once
#include "service/codec/tagged/chunk.h"
#include "service/sim/world.h"

/* NULL if chunks of this kind are not changes. */
const message_type *change_request_type(uint32_t kind);

/* Runs `request` as world.h says. `reply` is the call's own, and is not used by an update. `raised`
 * gets the events that the change caused, whichever of them the reply carries. */
bool change_apply(world *w, chunk_kind kind, void *request, arena *memory, void *reply,
                  msg_event_list *raised, problem *err);

/* Runs the change whose request is the first part of a chunk. */
bool change_replay(world *w, const chunk *stored, arena *memory, msg_event_list *raised,
                   problem *err);
