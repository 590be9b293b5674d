/* Bytes that grow at the end. One thread at a time. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

/* A zeroed buffer is empty and ready. Once memory has run out `failed` stays set and appends do
 * nothing, so a writer checks once, at the end. */
typedef struct {
    char *bytes; /* From mem_alloc; not NUL-terminated. */
    size_t size, capacity;
    bool failed;
} buffer;

/* Returns room for `size` more bytes, or NULL once memory has run out. The caller adds as many as
 * it wrote to `b->size`. */
char *buffer_reserve(buffer *b, size_t size);

void buffer_append(buffer *b, const void *bytes, size_t size);
void buffer_text(buffer *b, const char *text);
void buffer_format(buffer *b, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Frees the bytes and leaves the buffer empty. */
void buffer_release(buffer *b);
