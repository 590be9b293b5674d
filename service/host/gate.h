/* Counts work in progress, so that a stop can refuse more and wait for the rest. Any thread may
 * call. */
#pragma once
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* A zeroed gate is open and empty. */
typedef struct {
    atomic_size_t inside;
    atomic_bool closed;
} gate;

/* Returns false once the gate is closed; otherwise pair it with gate_leave. */
bool gate_enter(gate *g);
void gate_leave(gate *g);

/* Closes the gate and waits until it is empty, for at most about `seconds`. Returns whether it
 * is. */
bool gate_close(gate *g, double seconds);
