/* Messages made from any bytes by their field tables, so that a new field is fuzzed as soon as it
 * is described. They are what a decoder could deliver, and most of their values are within bounds.
 */
#pragma once
#include "proto/describe.h"
#include "service/base/arena.h"
#include "service/base/rng.h"
#include "service/codec/tagged/chunk.h"

typedef struct {
    byte_span rest; /* When these run out, */
    rng *random;    /* this supplies more, or if it is NULL zeros follow. */
    arena *memory;
    bool fills_defaults; /* As a message needs before it is written as JSON. */
} draw_source;

/* From 0 to `bound` - 1, for a `bound` up to 256. */
size_t draw_below(draw_source *s, size_t bound);

/* Returns a new message with its required fields and some others. */
void *draw_message(draw_source *s, const message_type *type);

/* Gives the named field a value. */
void draw_field(draw_source *s, const message_type *type, void *message, const char *name);

/* Changes one thing, at any depth. */
void draw_edit(draw_source *s, const message_type *type, void *message);
