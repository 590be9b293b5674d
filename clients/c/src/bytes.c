#include "clients/c/src/bytes.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MIN_CAPACITY = 4096 };

void *downrange_reallocate(void *context, void *memory, size_t size)
{
    (void)context;
    if (size > 0)
        return realloc(memory, size);
    free(memory);
    return NULL;
}

static bool grow(bytes *b, size_t more)
{
    if (more > SIZE_MAX / 2 - b->size)
        return false;
    size_t capacity = MIN_CAPACITY;
    while (capacity < b->size + more)
        capacity *= 2;
    unsigned char *data = b->from->reallocate(b->from->context, b->data, capacity);
    if (!data)
        return false;
    b->data = data;
    b->capacity = capacity;
    return true;
}

unsigned char *downrange_bytes_reserve(bytes *b, size_t size)
{
    if (!b->failed && (!b->data || size > b->capacity - b->size))
        b->failed = !grow(b, size);
    return b->failed ? NULL : b->data + b->size;
}

void downrange_bytes_append(bytes *b, const void *data, size_t size)
{
    unsigned char *room = downrange_bytes_reserve(b, size);
    if (!room)
        return;
    memcpy(room, data, size);
    b->size += size;
}

void downrange_bytes_text(bytes *b, const char *text)
{
    downrange_bytes_append(b, text, strlen(text));
}

void downrange_bytes_clear(bytes *b)
{
    b->size = 0;
    b->failed = false;
}

void downrange_bytes_release(bytes *b)
{
    if (b->data)
        b->from->reallocate(b->from->context, b->data, 0);
    *b = (bytes){.from = b->from};
}
