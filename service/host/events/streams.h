/* Where committed events leave a world: for its own listeners, and for the publisher of all worlds.
 * Nothing here encodes, or waits for a reader. Any thread may call unless a function says
 * otherwise.
 *
 * The lock of the listeners is taken before a feed's, and a feed's before the outbox's. */
#pragma once
#include "service/host/events/outbox.h"
#include "service/host/state/host.h"

typedef enum { STREAM_SSE, STREAM_PUB, STREAM_KIND_COUNT } stream_kind;

/* One reader of one world. One thread at a time uses it. */
typedef struct listener listener;

struct streams {
    pthread_mutex_t lock;
    listener *first;
    outbox outbox; /* Posted to only while PUB has an audience. */
    /* PUB's audience, and what has been sent, are kept by the transports. */
    atomic_size_t audience[STREAM_KIND_COUNT];
    _Atomic uint64_t sent[STREAM_KIND_COUNT], missed[STREAM_KIND_COUNT];
};

/* Returns NULL when memory runs out. Every listener is closed before it is destroyed. */
streams *streams_create(const msg_process_limits *limits);
void streams_destroy(streams *s);

/* For the world's owner. `events` have been committed. */
void streams_publish(hosted_world *w, msg_event_list events);
void streams_end(hosted_world *w, msg_stream_ending ending);

/* Posts a heartbeat, unless the world has had events since the last call. */
void streams_beat(hosted_world *w);

/* Ends the streams of every world that has a listener. */
void streams_stop_listeners(streams *s);

/* Appends the metrics in Prometheus text. */
void streams_write_metrics(const streams *s, buffer *out);

/* For the world's owner. Retains the world. Returns NULL with a problem. */
listener *listener_open(hosted_world *w, const msg_stream_query *request, problem *err);
void listener_close(listener *l); /* NULL is allowed. */

/* Where it began. The text lasts as long as the listener. */
msg_stream_start listener_start(const listener *l);

/* Waits for news, for at most `patience_ns`. The events are good until the next call. */
feed_news listener_take(listener *l, int64_t patience_ns);
