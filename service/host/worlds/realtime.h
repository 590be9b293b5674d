/* The clock of a world that the daemon advances itself. For the world's owner. */
#pragma once
#include "service/host/state/host.h"

/* A daemon that falls further behind than this lets the time go, as if the world had been paused.
 */
enum { REALTIME_MAX_CATCH_UP_SECONDS = 5 };

/* Runs and commits one tick for all the periods that have ended by `now_ns`, on the steady clock.
 * Returns when the next one ends; for a world with a manual clock, TIMER_NEVER. The first call only
 * starts the clock. */
int64_t realtime_advance(hosted_world *w, int64_t now_ns);
