/* A record of the lanes that were checked, for someone who is watching. It is no part of the
 * simulation: taking a note spends no work, and nothing that is saved or hashed knows of it.
 */
#pragma once
#include "service/sim/lanes/lane.h"

enum { LANE_WATCH_MOST_LANES = 1024, LANE_WATCH_MOST_FRIENDS = 6 };

typedef struct lane_note lane_note;

/* The latest notes, in a ring. A zeroed watch is closed. */
typedef struct lane_watch {
    lane_note *notes;
    size_t capacity, count;
    int64_t seq; /* How many notes it has taken, forgotten ones included. */
} lane_watch;

/* Takes all the memory that it will need, because a failure to allocate in a tick overloads that
 * tick. False when memory runs out. One that is open stays as it is. */
bool lane_watch_open(lane_watch *watch, size_t capacity);

/* Frees the notes. `seq` carries on. */
void lane_watch_close(lane_watch *watch);

/* The watch must be open. */
void lane_watch_note(lane_watch *watch, const lane *l, const msg_lane_result *result);

/* Copies the notes after `seq` into `memory`. False when memory runs out. */
bool lane_watch_read(const lane_watch *watch, int64_t seq, arena *memory, msg_lane_view_list *out);
