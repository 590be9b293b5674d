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

static void grow(event_log *log, size_t wanted)
{
    size_t capacity = wanted > 2 * log->capacity ? wanted : 2 * log->capacity;
    if (capacity > log->most)
        capacity = log->most;
    msg_event *ring = mem_alloc(capacity, sizeof *ring);
    if (!ring)
        return;
    event_log_copy(log, log->count, ring);
    mem_free(log->ring);
    *log = (event_log){ring, capacity, log->most, 0, log->count};
}

void event_log_add(event_log *log, const msg_event *events, size_t count)
{
    if (log->count + count > log->capacity && log->capacity < log->most)
        grow(log, log->count + count);
    for (size_t i = count > log->capacity ? count - log->capacity : 0; i < count; i++) {
        if (log->count == log->capacity) {
            log->first = log->first + 1 < log->capacity ? log->first + 1 : 0;
            log->count--;
        }
        *at(log, log->count++) = events[i];
    }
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
