/* Says which bullets need attention in a window, without reading them.
 *
 * Most bullets of a storm are near nobody and due for nothing. Each has a track: a few floats in
 * one dense array. Tracks only ever rule bullets out, with a margin for their rounding, so no
 * outcome depends on them. */
#pragma once
#include "service/sim/flight.h"
#include "service/sim/scene.h"

enum { LOOKOUT_BLOCK = 256 }; /* Slots that are scanned together. */

/* For sorting bullets when there may be no memory to spare. */
typedef struct {
    int64_t id;
    uint32_t slot;
} lookout_entry;

/* A zeroed lookout is empty and ready. */
typedef struct {
    union track *tracks; /* By pool slot. */
    size_t capacity;
} lookout;

typedef struct {
    uint32_t slots[LOOKOUT_BLOCK]; /* Rising. */
    uint32_t count;
    uint32_t undisturbed; /* How many other bullets there were. */
} lookout_report;

/* Makes slots below `slots` usable. The only call that allocates; false when memory runs out. */
bool lookout_reserve(lookout *l, size_t slots);
void lookout_release(lookout *l);

/* Follows a bullet along its segment from `now_ns` until it is due, which is no later than the
 * segment's end. No part of it is further than `reach` from its centre. */
void lookout_follow(lookout *l, uint32_t slot, const flight *f, double reach, int64_t now_ns,
                    int64_t due_ns);

/* Has a slot reported by every scan, or by none. */
void lookout_insist(lookout *l, uint32_t slot, int64_t now_ns);
void lookout_forget(lookout *l, uint32_t slot);

/* Scans up to a block of slots, from `first` to before `end`, for the scene's window. Reports each
 * bullet that is due by the window's end, or for which scene_near would find someone, and perhaps
 * others. Those reported must be followed afresh. */
void lookout_scan(const lookout *l, scene *s, uint32_t first, uint32_t end, lookout_report *report);

/* Gives up every track, and lends their memory for one entry a slot. */
lookout_entry *lookout_lend(lookout *l);
