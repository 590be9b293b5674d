/* Packed frames to replies. */
#pragma once
#include "clients/c/include/downrange/client.h"
#include "clients/c/src/bytes.h"
#include "proto/describe.h"

/* Reads an answer to `op`, replacing what `memory` held. Returns DR_OK with its reply in `message`,
 * DR_REFUSED with a dr_problem there, DR_BAD_REPLY or DR_NO_MEMORY. The message points into both
 * `memory` and `frame`. */
dr_status downrange_unpack(const unsigned char *frame, size_t size, const operation *op,
                           bytes *memory, const void **message);
