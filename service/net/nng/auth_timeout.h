/* The nng connections that have yet to show a valid token. Each is closed after a while, or it
 * could keep its place, and a request that it never finishes, for ever. Any thread may call.
 *
 * NULL stands for a daemon without tokens, where nobody is a stranger. */
#pragma once
#include <nng/nng.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct auth_timeout auth_timeout;

/* For up to `most` connections at once. Returns NULL when memory runs out. */
auth_timeout *auth_timeout_create(size_t most, int64_t patience_seconds);

/* Call once the socket is closed. */
void auth_timeout_destroy(auth_timeout *all);

void auth_timeout_add(auth_timeout *all, nng_pipe pipe);

/* For a pipe that has shown a token, or has been closed. It need not be a stranger's. */
void auth_timeout_remove(auth_timeout *all, nng_pipe pipe);

bool auth_timeout_include(auth_timeout *all, nng_pipe pipe);
