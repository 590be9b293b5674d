/* When each bullet is next attended to.
 *
 * Only bullets that are about to be due have a timer in the heap. The lookout watches the rest. */
#pragma once
#include "service/sim/bullet_record.h"

/* Makes room for bullets in slots below `slots`. False when memory runs out. */
bool schedule_reserve(run *r, size_t slots);

/* Times a bullet for the first thing that it is waiting for. Call it after every change. */
void schedule_set(run *r, const bullet *b);
void schedule_cancel(run *r, const bullet *b);

/* Finds whom every bullet will touch before the horizon, which has just moved. */
void schedule_look_ahead(run *r);

/* The timer of the first bullet that is due by the horizon, as timers_first. */
timer schedule_first(run *r);

/* Cancels everything, and lists every bullet in order of id. The list needs no memory of its own,
 * and lasts until a bullet is created or timed. */
const lookout_entry *schedule_clear(run *r);
