#include "service/host/events/streams.h"

#include "service/host/metrics/exposition.h"
#include "service/host/runtime/clock.h"

/* Keeps a feed's lock to a few microseconds. */
enum { EVENTS_A_TAKE = 64 };

struct listener {
    listener *next, **link; /* Under the lock of the listeners. */
    bool is_enlisted;
    hosted_world *world;
    msg_stream_start start;
    /* What the world had retained at the start comes first, and then the feed from `cursor`. */
    arena memory;
    msg_events_reply backlog;
    int64_t backlog_after, cursor;
    msg_event room[EVENTS_A_TAKE];
};

streams *streams_create(const msg_process_limits *limits)
{
    streams *s = mem_alloc(1, sizeof *s);
    if (!s || !outbox_init(&s->outbox, (size_t)limits->max_pub_bytes)) {
        mem_free(s);
        return NULL;
    }
    s->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    return s;
}

void streams_destroy(streams *s)
{
    if (s)
        outbox_release(&s->outbox);
    mem_free(s);
}

/* Under the feed's lock, which keeps one world's parcels in order. */
static void post(hosted_world *w, msg_event_list events)
{
    streams *s = w->host->streams;
    if (atomic_load(&s->audience[STREAM_PUB]) == 0)
        return;
    const parcel label = {w, w->feed.seq, events.count, w->feed.has_ended, w->feed.ending};
    if (!outbox_post(&s->outbox, label, events.items))
        atomic_fetch_add(&s->missed[STREAM_PUB], events.count);
}

void streams_publish(hosted_world *w, msg_event_list events)
{
    if (events.count == 0)
        return;
    pthread_mutex_lock(&w->feed.lock);
    post(w, events);
    feed_add_locked(&w->feed, events);
    pthread_mutex_unlock(&w->feed.lock);
}

void streams_end(hosted_world *w, msg_stream_ending ending)
{
    pthread_mutex_lock(&w->feed.lock);
    if (!w->feed.has_ended) {
        feed_end_locked(&w->feed, ending);
        post(w, (msg_event_list){0});
    }
    pthread_mutex_unlock(&w->feed.lock);
}

void streams_beat(hosted_world *w)
{
    pthread_mutex_lock(&w->feed.lock);
    if (!w->feed.has_news && !w->feed.has_ended && atomic_load(&w->health) != HOSTED_SET_ASIDE)
        post(w, (msg_event_list){0});
    w->feed.has_news = false;
    pthread_mutex_unlock(&w->feed.lock);
}

void streams_stop_listeners(streams *s)
{
    pthread_mutex_lock(&s->lock);
    for (const listener *l = s->first; l; l = l->next)
        streams_end(l->world, STREAM_ENDING_STOPPING);
    pthread_mutex_unlock(&s->lock);
}

static void write_family(buffer *out, const char *name, const char *type, const char *help,
                         uint64_t sse, uint64_t pub)
{
    exposition_family(out, name, type, help);
    buffer_format(out, "%s{stream=\"sse\"} %" PRIu64 "\n%s{stream=\"pub\"} %" PRIu64 "\n", name,
                  sse, name, pub);
}

void streams_write_metrics(const streams *s, buffer *out)
{
    write_family(out, "downrange_stream_listeners", "gauge", "Open streams, and subscribers.",
                 s->audience[STREAM_SSE], s->audience[STREAM_PUB]);
    write_family(out, "downrange_stream_events_total", "counter",
                 "Events handed to a stream's connection, or to the PUB socket.",
                 s->sent[STREAM_SSE], s->sent[STREAM_PUB]);
    write_family(out, "downrange_stream_missed_events_total", "counter",
                 "Events that a stream left out, or that never reached the PUB socket.",
                 s->missed[STREAM_SSE], s->missed[STREAM_PUB]);
}

static bool enlist(streams *s, listener *l, int64_t most, problem *err)
{
    pthread_mutex_lock(&s->lock);
    const bool has_room = atomic_load(&s->audience[STREAM_SSE]) < (size_t)most;
    if (has_room) {
        atomic_fetch_add(&s->audience[STREAM_SSE], 1);
        l->next = s->first;
        l->link = &s->first;
        if (l->next)
            l->next->link = &l->next;
        s->first = l;
        l->is_enlisted = true;
    }
    pthread_mutex_unlock(&s->lock);
    return has_room || problem_fail(err, PROBLEM_OVER_LIMIT, NULL,
                                    "max_streams is %" PRId64 "; close a stream first", most);
}

static void strike_off(streams *s, listener *l)
{
    pthread_mutex_lock(&s->lock);
    *l->link = l->next;
    if (l->next)
        l->next->link = l->link;
    atomic_fetch_sub(&s->audience[STREAM_SSE], 1);
    pthread_mutex_unlock(&s->lock);
}

static bool read_backlog(listener *l, const msg_stream_query *request, problem *err)
{
    const hosted_world *w = l->world;
    const bool resumes = request->has.after && request->after < l->cursor;
    l->backlog_after = resumes ? request->after : l->cursor;
    l->start = (msg_stream_start){
        .world = w->id, .epoch = w->epoch, .after = l->backlog_after, .seq = l->cursor};
    msg_events_query query = {.after = l->backlog_after, .has = {.after = true}};
    return world_events(w->sim, &query, &l->memory, &l->backlog, err);
}

listener *listener_open(hosted_world *w, const msg_stream_query *request, problem *err)
{
    const msg_process_limits *limits = &w->host->settings.limits.process;
    listener *l = mem_alloc(1, sizeof *l);
    if (!l || !feed_join(&w->feed, (size_t)limits->max_stream_bytes, &l->cursor)) {
        mem_free(l);
        problem_no_memory(err);
        return NULL;
    }
    l->world = hosted_retain(w);
    if (enlist(w->host->streams, l, limits->max_streams, err) && read_backlog(l, request, err))
        return l;
    listener_close(l);
    return NULL;
}

void listener_close(listener *l)
{
    if (!l)
        return;
    if (l->is_enlisted)
        strike_off(l->world->host->streams, l);
    feed_leave(&l->world->feed, l->cursor);
    hosted_release(l->world);
    arena_release(&l->memory);
    mem_free(l);
}

msg_stream_start listener_start(const listener *l)
{
    return l->start;
}

static feed_news take_backlog(listener *l)
{
    msg_event_list *rest = &l->backlog.events;
    const size_t count = rest->count < EVENTS_A_TAKE ? rest->count : EVENTS_A_TAKE;
    const feed_news news = {
        .after = l->backlog_after, .missed = l->backlog.missed, .events = {rest->items, count}};
    l->backlog_after += news.missed + (int64_t)count;
    l->backlog.missed = 0;
    *rest = (msg_event_list){rest->items + count, rest->count - count};
    return news;
}

feed_news listener_take(listener *l, int64_t patience_ns)
{
    if (l->backlog.missed > 0 || l->backlog.events.count > 0)
        return take_backlog(l);
    arena_release(&l->memory);
    return feed_take(&l->world->feed, &l->cursor, (msg_event_list){l->room, EVENTS_A_TAKE},
                     clock_steady_ns() + patience_ns);
}
