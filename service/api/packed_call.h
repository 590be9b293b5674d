/* Calls that arrive as packed frames, over either transport. Any thread may call. */
#pragma once
#include "service/api/call.h"

/* Makes the call's answer a frame too, if the request starts as one. Returns whether it does. */
bool packed_call_detect(call *c, const void *bytes, size_t size);

static inline bool packed_call_is(const call *c)
{
    return c->encode != NULL;
}

/* Does a call's `read`. An operation, world or key that the call has already must be the frame's
 * too, unless the frame has none. `bytes` must last until the answer. */
bool packed_call_read(call *c, const void *bytes, size_t size);

typedef struct {
    char bytes[512];
} packed_spare;

/* As call_body, but a frame even if memory ran out: that one is written in `spare`. */
const char *packed_call_body(const call *c, packed_spare *spare, size_t *size);
