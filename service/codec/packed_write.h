/* Replies to packed frames. Any thread may call. */
#pragma once
#include "proto/describe.h"
#include "service/base/buffer.h"

/* Fills the empty `out` with a frame that holds the fields that JSON would. `op` is NULL if the
 * request named none, and `type` is its reply or a problem. */
void packed_write(buffer *out, const operation *op, int status, const message_type *type,
                  const void *message);
