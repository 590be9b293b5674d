/* The packed frames of proto/golden. A missing one fails the test. */
#pragma once
#include <stddef.h>

typedef struct {
    unsigned char bytes[4096];
    size_t size;
} golden_frame;

golden_frame golden_load(const char *name);

/* A copy of exactly `size` bytes, to be freed, so that a sanitizer sees any read past them. */
unsigned char *golden_copy(const golden_frame *frame, size_t size);
