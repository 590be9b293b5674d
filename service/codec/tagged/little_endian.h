/* Whole numbers of up to eight bytes, least significant first, at any alignment. */
#pragma once
#include <stddef.h>
#include <stdint.h>

static inline void little_endian_put(void *out, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((unsigned char *)out)[i] = (unsigned char)(value >> 8 * i);
}

static inline uint64_t little_endian_get(const void *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)((const unsigned char *)bytes)[i] << 8 * i;
    return value;
}
