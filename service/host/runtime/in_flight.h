/* Counts work in progress, so that a stop can refuse more and wait for the rest. Any thread may
 * call. */
#pragma once
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* A zeroed counter is open and empty. */
typedef struct {
    atomic_size_t inside;
    atomic_bool closed;
} in_flight;

/* Returns false once the counter is closed; otherwise pair it with in_flight_leave. */
bool in_flight_enter(in_flight *g);
void in_flight_leave(in_flight *g);

/* Closes the counter and waits until it is empty, for at most about `seconds`. Returns whether it
 * is. */
bool in_flight_close(in_flight *g, double seconds);
