#include "service/sim/event_log.h"

#include "service/base/mem.h"

void event_log_release(event_log *log)
{
    mem_free(log->ring);
}

void event_log_clear(event_log *log)
{
    log->first = log->count = 0;
}

static msg_event *at(const event_log *log, size_t index)
{
    const size_t place = log->first + index;
    return &log->ring[place < log->capacity ? place : place - log->capacity];
}

/* Keeps the newest events that fit. */
static void resize(event_log *log, size_t capacity)
{
    msg_event *ring = mem_alloc(capacity, sizeof *ring);
    if (!ring)
        return;
    const size_t kept = log->count < capacity ? log->count : capacity;
    event_log_copy(log, kept, ring);
    mem_free(log->ring);
    log->ring = ring;
    log->capacity = capacity;
    log->first = 0;
    log->count = kept;
}

/* Notes a change of `count` events, and returns how many the log may hold with them. */
static size_t stretch(event_log *log, size_t count)
{
    const size_t half = log->most / 2;
    if (count > half) {
        const size_t earlier = log->burst + log->since_burst;
        log->burst = count;
        log->since_burst = 0;
        return count + (earlier > half ? earlier : half);
    }
    log->since_burst += count;
    if (log->burst > 0 && log->since_burst <= half)
        return (log->count > log->most ? log->count : log->most) + count;
    log->burst = log->since_burst = 0;
    return log->most;
}

void event_log_add(event_log *log, const msg_event *events, size_t count)
{
    const size_t limit = stretch(log, count), wanted = log->count + count;
    /* With a burst comes room for all that may follow it, so that the ring is copied once. */
    const size_t room = log->burst > 0 ? limit + log->most / 2 : limit;
    if (log->capacity > (log->burst > 0 ? 2 * room : room)) {
        resize(log, room);
    } else if (wanted > log->capacity && limit > log->capacity) {
        const size_t doubled = wanted > 2 * log->capacity ? wanted : 2 * log->capacity;
        resize(log, doubled < room ? doubled : room);
    }
    const size_t kept = limit < log->capacity ? limit : log->capacity;
    const size_t skipped = count > kept ? count - kept : 0;
    if (log->count + count - skipped > kept) {
        const size_t dropped = log->count + count - skipped - kept;
        log->first = (log->first + dropped) % log->capacity;
        log->count -= dropped;
    }
    for (size_t i = skipped; i < count; i++)
        *at(log, log->count++) = events[i];
}

void event_log_restore(event_log *log, const msg_event *events, size_t count)
{
    event_log_add(log, events, count);
    if (count <= log->most)
        log->burst = 0;
}

size_t event_log_count_after(const event_log *log, int64_t seq)
{
    const int64_t newer = log->count ? at(log, log->count - 1)->seq - seq : 0;
    return newer <= 0 ? 0 : (size_t)newer < log->count ? (size_t)newer : log->count;
}

void event_log_copy(const event_log *log, size_t count, msg_event *out)
{
    event_log_copy_part(log, count, count, out);
}

void event_log_copy_part(const event_log *log, size_t newest, size_t count, msg_event *out)
{
    for (size_t i = 0; i < count; i++)
        out[i] = *at(log, log->count - newest + i);
}
