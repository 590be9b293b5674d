/* Following links through a frame that cannot be trusted. Each function fails with a problem that
 * points at `at`, the value that the link stands for. */
#pragma once
#include <stdint.h>

#include "service/base/arena.h"
#include "service/base/problem.h"

typedef struct {
    const unsigned char *bytes;
    size_t size, header_size;
    size_t allowance; /* Bytes that may still be taken from `memory`. */
    arena *memory;
    problem *err;
    bool in_entry; /* See field_holds_entries. */
} packed_frame;

/* All of its records lie within the frame. */
typedef struct {
    const unsigned char *records;
    size_t count, record_size;
} packed_section;

/* With its whole allowance, and not yet opened. */
packed_frame packed_frame_of(const void *bytes, size_t size, arena *memory, problem *err);

/* Checks the header of `bytes` and `size`, and sets `header_size`. */
bool packed_frame_open(packed_frame *f);

/* Returns `count` zeroed items out of the allowance, or NULL. */
void *packed_frame_alloc(packed_frame *f, size_t count, size_t item_size, const field_path *at);

/* `link` is where the link itself lies. Records must have at least `least_size` bytes. */
bool packed_frame_section(const packed_frame *f, const unsigned char *link, size_t least_size,
                          packed_section *section, const field_path *at);

/* Copies out valid UTF-8. */
bool packed_frame_text(packed_frame *f, const unsigned char *link, const char **text,
                       const field_path *at);
