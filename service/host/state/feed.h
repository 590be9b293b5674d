/* A world's committed events on their way to its listeners. They share one ring, which holds memory
 * only while somebody listens, and each has a cursor in it. The world never waits for a listener:
 * one that falls behind the ring is told how much it missed.
 *
 * Any thread may call. The lock is held only to copy events, whose texts belong to the world. */
#pragma once
#include <pthread.h>

#include "service/sim/event_log.h"

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed; /* On the steady clock. It exists while there are listeners. */
    event_log ring;
    int64_t seq; /* Of the world's latest committed event. */
    size_t listeners, caught_up;
    bool has_ended;
    msg_stream_ending ending;
    bool has_news; /* It has had events since the last round of heartbeats. */
} feed;

#define FEED_EMPTY ((feed){.lock = PTHREAD_MUTEX_INITIALIZER})

/* What comes next for one listener, in this order. If there is none of it, the wait timed out. */
typedef struct {
    int64_t after; /* The listener's cursor before all this. */
    int64_t missed;
    msg_event_list events;
    bool is_last;
    msg_stream_ending ending;
} feed_news;

/* The caller holds the lock for these two. `events` is not empty, and follows `seq`. The first
 * ending is the one that counts. */
void feed_add_locked(feed *f, msg_event_list events);
void feed_end_locked(feed *f, msg_stream_ending ending);

/* Adds a listener whose `cursor` is the present `seq`. False if the system is out of resources. */
bool feed_join(feed *f, size_t max_bytes, int64_t *cursor);
void feed_leave(feed *f, int64_t cursor);

/* Waits for what follows `cursor`, at most until `deadline_ns` on the steady clock, and moves the
 * cursor past it. The events are copied into `room`, as many as fit. */
feed_news feed_take(feed *f, int64_t *cursor, msg_event_list room, int64_t deadline_ns);
