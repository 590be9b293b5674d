/* Putting one frame's body inside another frame. Any thread may call. */
#pragma once
#include "proto/describe.h"
#include "service/base/buffer.h"

/* Appends the body of `frame`, a reply of `type` that packed_write made, and points the link at
 * `link` in `out` to it. The frame may have been on a disk, so a link that leaves it fails `out`.
 */
void packed_splice(buffer *out, size_t link, const value_type *type, const char *frame,
                   size_t size);
