/* Replies to packed frames. Any thread may call. */
#pragma once
#include "proto/describe.h"
#include "service/base/buffer.h"

/* Fills the empty `out` with a frame that holds the fields that JSON would. `type` is the reply of
 * `op`, or a problem, and then `op` may be NULL. */
void packed_write(buffer *out, const operation *op, const message_type *type, const void *message);

/* A reply to `ticks` is put together from the frames that answered its items, since a repeated
 * item's answer exists only as one. Begin with an empty `out`, add each item, and end. `world` may
 * be NULL. An `answer` whose links lead outside it fails `out`. */
void packed_write_batch_begin(buffer *out, size_t count, bool has_errors);
void packed_write_batch_item(buffer *out, size_t index, const char *world, bool is_error,
                             const char *answer, size_t size);
void packed_write_batch_end(buffer *out);
