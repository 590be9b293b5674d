/* A listener's news as server-sent events. It runs on its connection's thread, and sleeps there. */
#pragma once
#include <microhttpd.h>

#include "service/api/call.h"

/* Puts a Last-Event-ID, which may be NULL, in `params` in the place of `after`. */
bool sse_read_last_id(const char *id, json_t *params, problem *err);

/* Takes over the listener that the call opened, and returns a response that lasts until its stream
 * ends, or NULL when memory runs out. */
struct MHD_Response *sse_respond(call *c, bool is_head);
