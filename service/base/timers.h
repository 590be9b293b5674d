/* A heap of timers, one for each numbered slot, in order of (due time, rank). One thread at a time.
 */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TIMER_NEVER INT64_MAX

typedef struct {
    int64_t due_ns;
    int64_t rank; /* Breaks ties; no two timers of a heap share one. */
    uint32_t slot;
} timer;

/* A zeroed heap is empty and ready. */
typedef struct {
    timer *heap;
    uint32_t *places;       /* By slot: 1 + its index in `heap`, or 0. */
    size_t count, capacity; /* Of `heap`. */
    size_t slots;
} timers;

/* Each makes slots below `slots` usable: all at once, or up to `at_once` of them. The only calls
 * that allocate; false when memory runs out. */
bool timers_reserve(timers *t, size_t slots);
bool timers_reserve_some(timers *t, size_t slots, size_t at_once);
void timers_release(timers *t);

/* Sets or moves a slot's timer; TIMER_NEVER cancels it. */
void timers_set(timers *t, uint32_t slot, int64_t due_ns, int64_t rank);

/* Cancels every timer, at a cost that follows how many were set. */
void timers_clear(timers *t);

/* The first timer, which stays set; one due at TIMER_NEVER if there is none. */
static inline timer timers_first(const timers *t)
{
    return t->count ? t->heap[0] : (timer){.due_ns = TIMER_NEVER};
}
