/* What becomes of a world when memory runs out in a call that cannot be taken back. */
#pragma once
#include "service/sim/world/state.h"

typedef struct {
    size_t failures; /* Of this thread, when the call began. */
    size_t earlier;  /* Events of the reply that came from the log. */
} memory_watch;

/* Begins the live context's call, whose events follow `earlier`. False, with nothing changed, if
 * there is no room even for the event that would report a shortage. */
bool memory_watch_begin(world *w, arena *memory, msg_event_list earlier, memory_watch *watch,
                        problem *err);

/* If any allocation has failed since, the call ends overloaded and its events say so. Then, or when
 * memory is tight, the pools that hold nothing are freed. */
void memory_watch_end(world *w, const memory_watch *watch);
