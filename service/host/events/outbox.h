/* Every world's events, in order, waiting for the one thread that publishes them. Posting copies
 * and never waits: what does not fit is dropped. Any thread may call. */
#pragma once
#include "service/base/mem.h"
#include "service/host/state/hosted.h"

/* `count` events that follow `after`. With none it is a heartbeat, or the world's end. */
typedef struct {
    hosted_world *world; /* Retained, for its id and its events' texts. */
    int64_t after;
    size_t count;
    bool is_last;
    msg_stream_ending ending;
} parcel;

/* A zeroed one is empty. Each parcel's events follow those of the one before. */
typedef struct {
    ARRAY_OF(parcel) parcels;
    ARRAY_OF(msg_event) events;
    size_t largest; /* The events of one parcel, which the limit leaves out. */
} mailbag;

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    mailbag waiting;
    size_t max_events;
    bool is_closed;
} outbox;

/* False if the system is out of resources. */
bool outbox_init(outbox *box, size_t max_bytes);
void outbox_release(outbox *box);

/* Retains the world. Returns false if the parcel was dropped. Only a lack of memory drops one
 * without events. */
bool outbox_post(outbox *box, parcel label, const msg_event *events);

/* Waits for parcels, at most until `deadline_ns` on the steady clock, and swaps them for the empty
 * `bag`. Returns false once the outbox is closed; the bag then holds the last of them. */
bool outbox_collect(outbox *box, mailbag *bag, int64_t deadline_ns);
void outbox_close(outbox *box);

/* Lets go of the worlds, and keeps the memory for the next swap. */
void mailbag_empty(mailbag *bag);
void mailbag_release(mailbag *bag);
