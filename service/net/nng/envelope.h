/* The JSON that wraps a request and its answer over nng. Any thread may call. */
#pragma once
#include <nng/nng.h>

#include "service/api/call.h"

/* Does a call's `read` from {method, world, params, key, token}. */
bool envelope_read(call *c, const char *text, size_t size);

/* Returns a new message of {"result": ...} or {"error": ...}, or NULL when memory runs out. */
nng_msg *envelope_write(const call *c);
