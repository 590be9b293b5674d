#include "service/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "service/base/mem.h"

enum { MIN_CAPACITY = 256 };

char *buffer_reserve(buffer *b, size_t size)
{
    if (!b->failed && (!b->bytes || size > b->capacity - b->size)) {
        const size_t wanted = b->size + size;
        b->failed = wanted < size || !mem_grow(&b->bytes, &b->capacity,
                                               wanted < MIN_CAPACITY ? MIN_CAPACITY : wanted, 1);
    }
    return b->failed ? NULL : b->bytes + b->size;
}

void buffer_append(buffer *b, const void *bytes, size_t size)
{
    char *room = size > 0 ? buffer_reserve(b, size) : NULL;
    if (!room)
        return;
    memcpy(room, bytes, size);
    b->size += size;
}

void buffer_text(buffer *b, const char *text)
{
    buffer_append(b, text, strlen(text));
}

void buffer_format(buffer *b, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0)
        b->failed = true;

    char *room = buffer_reserve(b, (size_t)length + 1);
    if (!room)
        return;
    va_start(arguments, format);
    (void)vsnprintf(room, (size_t)length + 1, format, arguments);
    va_end(arguments);
    b->size += (size_t)length;
}

void buffer_release(buffer *b)
{
    mem_free(b->bytes);
    *b = (buffer){0};
}
