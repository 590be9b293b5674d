/* Spares nng's callback threads from waking each other.
 *
 * One request is a chain of five callbacks, each of which queues the next and wakes a thread for
 * it, just before its own thread comes free. Those wake-ups are a third of a short round trip. So a
 * callback thread keeps them back, and takes what it has queued itself. This needs an nng that is
 * linked statically, as one before 1.6 is (nng_repairs.c); with a later one it does nothing. */
#pragma once

/* A callback must call this before anything that may take long, or what it has queued would wait.
 */
void nng_wakeups_release(void);
