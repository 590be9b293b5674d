/* Replies to packed frames. Any thread may call. */
#pragma once
#include "proto/describe.h"
#include "service/base/buffer.h"

/* Fills the empty `out` with a frame that holds the fields that JSON would. `type` is the reply of
 * `op`, or a problem, and then `op` may be NULL. */
void packed_write(buffer *out, const operation *op, const message_type *type, const void *message);
