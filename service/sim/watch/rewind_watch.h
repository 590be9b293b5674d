/* A record of rewound hits, for someone who is watching: the victim and the movers as the shot met
 * them, and as they really were. A world remembers only `max_rewind` of its past, so this cannot be
 * worked out later. Like the record of lanes, it is no part of the simulation. */
#pragma once
#include "service/sim/bullets/damage.h"

enum { REWIND_WATCH_MOST_NOTES = 64, REWIND_WATCH_MOST_MOVERS = 8 };

typedef struct rewind_note rewind_note;

/* The latest notes, in a ring. A zeroed watch is closed. */
typedef struct rewind_watch {
    rewind_note *notes;
    size_t count;
    int64_t seq; /* How many notes it has taken, forgotten ones included. */
} rewind_watch;

/* Takes all the memory that it will need, because a failure to allocate in a tick overloads that
 * tick. False when memory runs out. One that is open stays as it is. */
bool rewind_watch_open(rewind_watch *watch);

/* Frees the notes. `seq` carries on. */
void rewind_watch_close(rewind_watch *watch);

/* The watch must be open. One shooter's hits on one victim in one instant share a note. */
void rewind_watch_note(rewind_watch *watch, const sim_context *ctx, const damage_info *hit);

/* Copies the notes after `seq` into `memory`. False when memory runs out. */
bool rewind_watch_read(const rewind_watch *watch, int64_t seq, arena *memory,
                       msg_rewind_view_list *out);
