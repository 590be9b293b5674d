#include "service/host/state/feed.h"

#include "service/host/runtime/condition.h"

void feed_add_locked(feed *f, msg_event_list events)
{
    f->seq = events.items[events.count - 1].seq;
    f->has_news = true;
    if (f->listeners == 0)
        return;
    /* So the ring grows only as far as its slowest listener lags. */
    if (f->caught_up == f->listeners)
        event_log_clear(&f->ring);
    f->caught_up = 0;
    event_log_add(&f->ring, events.items, events.count);
    pthread_cond_broadcast(&f->changed);
}

void feed_end_locked(feed *f, msg_stream_ending ending)
{
    if (f->has_ended)
        return;
    f->has_ended = true;
    f->ending = ending;
    if (f->listeners > 0)
        pthread_cond_broadcast(&f->changed);
}

bool feed_join(feed *f, size_t max_bytes, int64_t *cursor)
{
    pthread_mutex_lock(&f->lock);
    const bool ok = f->listeners > 0 || condition_init(&f->changed);
    if (ok) {
        f->ring.most = max_bytes / sizeof(msg_event);
        f->listeners++;
        f->caught_up++;
        *cursor = f->seq;
    }
    pthread_mutex_unlock(&f->lock);
    return ok;
}

void feed_leave(feed *f, int64_t cursor)
{
    event_log unused = {0};
    pthread_mutex_lock(&f->lock);
    if (cursor == f->seq)
        f->caught_up--;
    if (--f->listeners == 0) {
        pthread_cond_destroy(&f->changed);
        unused = f->ring;
        f->ring = (event_log){0};
    }
    pthread_mutex_unlock(&f->lock);
    event_log_release(&unused);
}

feed_news feed_take(feed *f, int64_t *cursor, msg_event_list room, int64_t deadline_ns)
{
    feed_news news = {.after = *cursor, .events = {.items = room.items}};
    pthread_mutex_lock(&f->lock);
    while (*cursor == f->seq && !f->has_ended)
        if (!condition_wait(&f->changed, &f->lock, deadline_ns))
            break;
    if (*cursor < f->seq) {
        const size_t kept = event_log_count_after(&f->ring, *cursor);
        news.missed = f->seq - *cursor - (int64_t)kept;
        news.events.count = kept < room.count ? kept : room.count;
        event_log_copy_part(&f->ring, kept, news.events.count, room.items);
        *cursor += news.missed + (int64_t)news.events.count;
        if (*cursor == f->seq)
            f->caught_up++;
    }
    news.is_last = f->has_ended && *cursor == f->seq;
    news.ending = f->ending;
    pthread_mutex_unlock(&f->lock);
    return news;
}
