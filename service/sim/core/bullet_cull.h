/* The bullets' broad phase: says which of them need attention in a window, without reading them.
 *
 * Most bullets of a storm are near no actor or obstacle, and due for nothing. Each has a track: a
 * few floats in one dense array. Tracks only ever rule bullets out, with a margin for their
 * rounding, so no outcome depends on them. */
#pragma once
#include "service/sim/core/trajectory.h"
#include "service/sim/scene/scene.h"

/* Tracks count time in beats, in 32 bits that wrap. */
#define CULL_BEAT_NS (INT64_C(1) << 16)

enum { CULL_BLOCK = 256 }; /* Slots that are scanned together. */

/* For sorting bullets when there may be no memory to spare. */
typedef struct {
    int64_t id;
    uint32_t slot;
} cull_entry;

/* Of a bullet that is near nobody in this window, but may be due in it. */
typedef struct {
    uint32_t slot;
    uint32_t beats; /* It is not due until this long after `first_beat_ns`. */
} cull_reminder;

/* A zeroed cull is empty and ready. */
typedef struct {
    union track *tracks; /* By pool slot. */
    size_t capacity;
    ARRAY_OF(cull_reminder) reminders; /* With room for as many again, to sort them in. */
    size_t reminded;                   /* How many of them have been dealt with. */
    int64_t first_beat_ns;
} bullet_cull;

typedef struct {
    uint32_t slots[CULL_BLOCK]; /* Rising. */
    uint32_t count;
} cull_report;

/* Makes slots below `slots` usable. False when memory runs out. */
bool cull_reserve(bullet_cull *l, size_t slots);
void cull_release(bullet_cull *l);

/* Follows a bullet along its segment from `now_ns` until it is due, which is no later than the
 * segment's end. No part of it is further than `reach` from its centre. */
void cull_follow(bullet_cull *l, uint32_t slot, const trajectory *f, double reach, int64_t now_ns,
                 int64_t due_ns);

/* Has a slot reported by every scan, or by none. */
void cull_always_report(bullet_cull *l, uint32_t slot);
void cull_forget(bullet_cull *l, uint32_t slot);

/* Scans up to a block of slots, from `first` to before `end`, for the scene's window. Reports each
 * bullet for which a search would find an actor or an obstacle, and perhaps others. Each that is
 * due by the window's end is reported or else, in a storm, given a reminder. Both must be followed
 * afresh. */
void cull_scan(bullet_cull *l, scene *s, uint32_t first, uint32_t end, cull_report *report);

/* Puts the reminders in order of time, after a window's last scan. All must be dealt with before
 * the next window's first. */
void cull_sort_reminders(bullet_cull *l, const scene *s);

/* Whether a bullet whose reminder is still to come may be due by `time_ns`. */
static inline bool cull_reminds_by(const bullet_cull *l, int64_t time_ns)
{
    return l->reminded < l->reminders.count &&
           l->first_beat_ns + l->reminders.items[l->reminded].beats * CULL_BEAT_NS <= time_ns;
}

/* Gives up every track and reminder, and lends their memory for one entry a slot. */
cull_entry *cull_lend(bullet_cull *l);
