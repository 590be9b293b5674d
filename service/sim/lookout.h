/* Says which bullets need attention in a window, without reading them.
 *
 * Most bullets of a storm are near nobody and due for nothing. Each has a track: a few floats in
 * one dense array. Tracks only ever rule bullets out, with a margin for their rounding, so no
 * outcome depends on them. */
#pragma once
#include "service/sim/flight.h"
#include "service/sim/scene.h"

/* Tracks count time in beats, in 32 bits that wrap. */
#define LOOKOUT_BEAT_NS (INT64_C(1) << 16)

enum { LOOKOUT_BLOCK = 256 }; /* Slots that are scanned together. */

/* For sorting bullets when there may be no memory to spare. */
typedef struct {
    int64_t id;
    uint32_t slot;
} lookout_entry;

/* Of a bullet that is near nobody in this window, but may be due in it. */
typedef struct {
    uint32_t slot;
    uint32_t beats; /* It is not due until this long after `first_beat_ns`. */
} lookout_reminder;

/* A zeroed lookout is empty and ready. */
typedef struct {
    union track *tracks; /* By pool slot. */
    size_t capacity;
    ARRAY_OF(lookout_reminder) reminders; /* With room for as many again, to sort them in. */
    size_t reminded;                      /* How many of them have been dealt with. */
    int64_t first_beat_ns;
} lookout;

typedef struct {
    uint32_t slots[LOOKOUT_BLOCK]; /* Rising. */
    uint32_t count;
    uint32_t undisturbed; /* How many other bullets there were, with reminders or without. */
} lookout_report;

/* Makes slots below `slots` usable. False when memory runs out. */
bool lookout_reserve(lookout *l, size_t slots);
void lookout_release(lookout *l);

/* Follows a bullet along its segment from `now_ns` until it is due, which is no later than the
 * segment's end. No part of it is further than `reach` from its centre. */
void lookout_follow(lookout *l, uint32_t slot, const flight *f, double reach, int64_t now_ns,
                    int64_t due_ns);

/* Has a slot reported by every scan, or by none. */
void lookout_insist(lookout *l, uint32_t slot);
void lookout_forget(lookout *l, uint32_t slot);

/* Scans up to a block of slots, from `first` to before `end`, for the scene's window. Reports each
 * bullet for which scene_near would find someone, and perhaps others. Each that is due by the
 * window's end is reported or else, in a storm, given a reminder. Both must be followed afresh. */
void lookout_scan(lookout *l, scene *s, uint32_t first, uint32_t end, lookout_report *report);

/* Puts the reminders in order of time, after a window's last scan. All must be dealt with before
 * the next window's first. */
void lookout_sort_reminders(lookout *l, const scene *s);

/* Whether a bullet whose reminder is still to come may be due by `time_ns`. */
static inline bool lookout_reminds_by(const lookout *l, int64_t time_ns)
{
    return l->reminded < l->reminders.count &&
           l->first_beat_ns + l->reminders.items[l->reminded].beats * LOOKOUT_BEAT_NS <= time_ns;
}

/* Gives up every track and reminder, and lends their memory for one entry a slot. */
lookout_entry *lookout_lend(lookout *l);
