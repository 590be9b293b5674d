/* Memory that grows and is kept, so that a warm client allocates nothing. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    void *(*reallocate)(void *context, void *memory, size_t size);
    void *context;
} allocator;

/* Empty and ready with only `from` set. `failed` stays set until the owner clears it, and meanwhile
 * nothing is added, so a writer checks once, at the end. */
typedef struct {
    const allocator *from;
    unsigned char *data;
    size_t size, capacity;
    bool failed;
} bytes;

/* An allocator's function over realloc and free. */
void *downrange_reallocate(void *context, void *memory, size_t size);

/* Returns room for `size` more bytes, or NULL. The caller adds what it wrote to `b->size`. */
unsigned char *downrange_bytes_reserve(bytes *b, size_t size);
void downrange_bytes_append(bytes *b, const void *data, size_t size);
void downrange_bytes_text(bytes *b, const char *text); /* Without its NUL. */
void downrange_bytes_clear(bytes *b);
void downrange_bytes_release(bytes *b);
