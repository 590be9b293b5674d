/* How long one of the daemon's threads keeps a core that another thread is waiting for.
 *
 * A call wakes several threads in turn, the client's among them. Left to itself, Linux takes a core
 * from a busy thread only at a timer tick, every 4 ms or so, and a short call can wait that long at
 * each step. Short slices change the order in which threads run, and not their shares of the cores,
 * so long work cannot starve as it would with `sched_yield` or a lower priority. */
#pragma once

enum { TIME_SLICE_NS = 200000 };

/* Asks for that slice for the calling thread, and for those that it goes on to start. Linux before
 * 6.12 ignores the request, and keeps its own slice of a few milliseconds. */
void time_slice_shorten(void);
