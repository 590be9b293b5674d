/* The nng connections that have yet to show a valid token. Each is closed after a while, or it
 * could keep its place, and a request that it never finishes, for ever. Any thread may call.
 *
 * NULL stands for a daemon without tokens, where nobody is a stranger. */
#pragma once
#include <nng/nng.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct rep_strangers rep_strangers;

/* For up to `most` connections at once. Returns NULL when memory runs out. */
rep_strangers *rep_strangers_create(size_t most, int64_t patience_seconds);

/* Call once the socket is closed. */
void rep_strangers_destroy(rep_strangers *all);

void rep_strangers_add(rep_strangers *all, nng_pipe pipe);

/* For a pipe that has shown a token, or has been closed. It need not be a stranger's. */
void rep_strangers_remove(rep_strangers *all, nng_pipe pipe);

bool rep_strangers_include(rep_strangers *all, nng_pipe pipe);
