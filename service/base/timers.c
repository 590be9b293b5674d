#include "service/base/timers.h"

#include <assert.h>
#include <string.h>

#include "service/base/mem.h"

bool timers_reserve_some(timers *t, size_t slots, size_t at_once)
{
    const size_t old_slots = t->slots;
    if (slots > old_slots) {
        if (slots >= UINT32_MAX || !mem_grow(&t->places, &t->slots, slots, sizeof *t->places))
            return false;
        memset(t->places + old_slots, 0, (t->slots - old_slots) * sizeof *t->places);
    }
    return at_once <= t->capacity || mem_grow(&t->heap, &t->capacity, at_once, sizeof *t->heap);
}

bool timers_reserve(timers *t, size_t slots)
{
    return timers_reserve_some(t, slots, slots);
}

void timers_release(timers *t)
{
    mem_free(t->heap);
    mem_free(t->places);
    *t = (timers){0};
}

static bool is_before(const timer *a, const timer *b)
{
    return a->due_ns != b->due_ns ? a->due_ns < b->due_ns : a->rank < b->rank;
}

static void put(timers *t, size_t index, timer entry)
{
    t->heap[index] = entry;
    t->places[entry.slot] = (uint32_t)index + 1;
}

/* Moves the vacancy at `hole` up or down to where `entry` belongs, and fills it. */
static void settle(timers *t, size_t hole, timer entry)
{
    while (hole > 0 && is_before(&entry, &t->heap[(hole - 1) / 2])) {
        put(t, hole, t->heap[(hole - 1) / 2]);
        hole = (hole - 1) / 2;
    }
    for (size_t child = 2 * hole + 1; child < t->count; child = 2 * hole + 1) {
        if (child + 1 < t->count)
            child += is_before(&t->heap[child + 1], &t->heap[child]);
        if (!is_before(&t->heap[child], &entry))
            break;
        put(t, hole, t->heap[child]);
        hole = child;
    }
    put(t, hole, entry);
}

void timers_set(timers *t, uint32_t slot, int64_t due_ns, int64_t rank)
{
    assert(slot < t->slots);
    const size_t place = t->places[slot];
    if (due_ns != TIMER_NEVER) {
        const size_t hole = place ? place - 1 : t->count++;
        assert(hole < t->capacity);
        settle(t, hole, (timer){due_ns, rank, slot});
    } else if (place) {
        t->places[slot] = 0;
        t->count--;
        if (place - 1 < t->count)
            settle(t, place - 1, t->heap[t->count]);
    }
}

void timers_clear(timers *t)
{
    for (size_t i = 0; i < t->count; i++)
        t->places[t->heap[i].slot] = 0;
    t->count = 0;
}
