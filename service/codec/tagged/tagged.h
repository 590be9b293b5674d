/* Any message as bytes that every machine and every later release reads, by its field table.
 * proto/docs/formats.md gives the layout. Any thread may call. */
#pragma once
#include "proto/describe.h"
#include "service/base/arena.h"
#include "service/base/buffer.h"
#include "service/base/problem.h"

enum {
    TAGGED_MAX_DEPTH = 64,
    /* Reading takes at most this much memory for each byte, beyond the caller's `spare_bytes`. */
    TAGGED_MAX_GROWTH = 64,
};

/* As `spare_bytes`, for files that only the operator can supply: a request may be a long list of
 * empty objects, and what was accepted once must be read again. */
#define TAGGED_ANY_GROWTH SIZE_MAX

/* The low bits of the key that precedes a field; the field's place is above them. */
enum { TAGGED_HAS = 1, TAGGED_UNSET = 2, TAGGED_VARIANT = 4, TAGGED_PLACE_SHIFT = 3 };

/* Appends the fields that are present, unset or not zero, whatever the schema says of them. Equal
 * messages give equal bytes, and a field that is appended to the schema changes none until used. */
void tagged_write(buffer *out, const message_type *type, const void *message);

/* Decodes bytes, which may be hostile, into the zeroed `message`; it then points only into
 * `memory`. Enums and flags are in range, maps sorted, and texts UTF-8. A text is NULL only in a
 * field whose `has` is clear, required or not. Bounds and finiteness are not checked. Fails with
 * PROBLEM_MALFORMED, or PROBLEM_UNAVAILABLE when memory runs out. */
bool tagged_read(const void *bytes, size_t size, size_t spare_bytes, const message_type *type,
                 void *message, arena *memory, problem *err);
