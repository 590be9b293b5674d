/* The latest events of a world, in a ring that grows to a set size.
 *
 * One change's events are never cut for being many. A burst, which is a change that would fill over
 * half of the ring, stretches it: it stays whole until half a ring of smaller changes, or two more
 * bursts, have followed. */
#pragma once
#include "proto/generated/messages.h"

/* A zeroed log with `most` set is empty and ready. */
typedef struct {
    msg_event *ring;
    size_t capacity, most;
    size_t first, count;
    size_t burst, since_burst; /* The size of a burst that it still holds, and what has followed. */
} event_log;

void event_log_release(event_log *log);

/* Forgets the events and keeps the memory. */
void event_log_clear(event_log *log);

/* Adds the events of one change. If memory runs out the ring just stays smaller. */
void event_log_add(event_log *log, const msg_event *events, size_t count);

/* Gives an empty log the events that another held. They are then `ring[0]` onwards. */
void event_log_restore(event_log *log, const msg_event *events, size_t count);

/* How many retained events come after `seq`; they are the newest. */
size_t event_log_count_after(const event_log *log, int64_t seq);

/* Copies the newest `count` events. */
void event_log_copy(const event_log *log, size_t count, msg_event *out);

/* Copies the first `count` of the `newest` events. */
void event_log_copy_part(const event_log *log, size_t newest, size_t count, msg_event *out);
