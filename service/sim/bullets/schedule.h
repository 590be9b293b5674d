/* When each bullet is next attended to.
 *
 * Only bullets that are about to be due have a timer in the heap. The cull watches the rest. */
#pragma once
#include "service/sim/shots/bullet_record.h"

/* Makes room for bullets in slots below `slots`. False when memory runs out. */
bool schedule_reserve(sim_context *ctx, size_t slots);

/* Times a bullet for the first thing that it is waiting for. Call it after every change. */
void schedule_set(sim_context *ctx, const bullet *b);
void schedule_cancel(sim_context *ctx, const bullet *b);

/* Visits every bullet in flight that is near an actor or an obstacle in the scene's window, and
 * perhaps others, and times each afresh. `argument` is passed on. */
typedef void schedule_visit(sim_context *ctx, bullet *b, double argument);
void schedule_scan(sim_context *ctx, schedule_visit *visit, double argument);

/* The timer of the first bullet that is due by the horizon, as timers_first. */
timer schedule_first(sim_context *ctx);

/* Cancels everything, and lists every bullet in order of id. The list needs no memory of its own,
 * and lasts until a bullet is created or timed. */
const cull_entry *schedule_clear(sim_context *ctx);
