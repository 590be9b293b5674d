/* The fixed parts of a packed frame, for the daemon and the C client alike. proto/docs/packed.md
 * describes the format. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#ifdef _MSC_VER
#include <intrin.h>
#endif

#define PACKED_MAGIC "DRPK"
#define PACKED_MEDIA_TYPE "application/vnd.downrange.packed"

enum {
    PACKED_VERSION = 1,
    PACKED_MAGIC_SIZE = 4,
    PACKED_HEADER_SIZE = 32,
    PACKED_SECTION_SIZE = 8, /* A count and a record size. */
    PACKED_MASK_SIZE = 8,
    PACKED_LINK_SIZE = 4,
    PACKED_VARIANT_OFFSET = 8,
};

/* Offsets in the header. */
enum {
    PACKED_AT_VERSION = 4,
    PACKED_AT_OPERATION = 6,
    PACKED_AT_SIZE = 8,
    PACKED_AT_STATUS = 12,
    PACKED_AT_HEADER_SIZE = 14,
    PACKED_AT_BODY = 16,
    PACKED_AT_WORLD = 20,
    PACKED_AT_KEY = 24,
    PACKED_AT_TOKEN = 28,
};

static inline bool packed_has_magic(const void *bytes, size_t size)
{
    return size >= PACKED_MAGIC_SIZE && memcmp(bytes, PACKED_MAGIC, PACKED_MAGIC_SIZE) == 0;
}

/* Copies one number of `size` bytes between a frame and memory, in either direction. */
static inline void packed_copy(void *to, const void *from, size_t size)
{
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    for (size_t i = 0; i < size; i++)
        ((unsigned char *)to)[i] = ((const unsigned char *)from)[size - 1 - i];
#else
    memcpy(to, from, size);
#endif
}

static inline uint16_t packed_u16(const void *at)
{
    uint16_t number;
    packed_copy(&number, at, sizeof number);
    return number;
}

static inline uint32_t packed_u32(const void *at)
{
    uint32_t number;
    packed_copy(&number, at, sizeof number);
    return number;
}

static inline uint64_t packed_u64(const void *at)
{
    uint64_t number;
    packed_copy(&number, at, sizeof number);
    return number;
}

static inline float packed_f32(const void *at)
{
    float number;
    packed_copy(&number, at, sizeof number);
    return number;
}

static inline void packed_set_f32(void *at, float number)
{
    packed_copy(at, &number, sizeof number);
}

static inline void packed_set_u16(void *at, uint16_t number)
{
    packed_copy(at, &number, sizeof number);
}

static inline void packed_set_u32(void *at, uint32_t number)
{
    packed_copy(at, &number, sizeof number);
}

static inline void packed_set_u64(void *at, uint64_t number)
{
    packed_copy(at, &number, sizeof number);
}

/* Copies 1 to 4 numbers of 8 bytes. Written out, because a loop becomes a call to memcpy. */
static inline void packed_copy_words(void *to, const void *from, size_t size)
{
    packed_copy(to, from, 8);
    if (size >= 16)
        packed_copy((char *)to + 8, (const char *)from + 8, 8);
    if (size >= 24)
        packed_copy((char *)to + 16, (const char *)from + 16, 8);
    if (size >= 32)
        packed_copy((char *)to + 24, (const char *)from + 24, 8);
}

/* Bit n of the result is `flags[n]`. */
static inline uint64_t packed_mask(const bool *flags, size_t count)
{
    uint64_t mask = 0;
    size_t i = 0;
    /* The product gathers the low bits of eight bytes in its top byte. */
    for (; i + 8 <= count; i += 8)
        mask |= packed_u64(flags + i) * UINT64_C(0x0102040810204080) >> 56 << i;
    for (; i < count; i++)
        mask |= (uint64_t)flags[i] << i;
    return mask;
}

/* Clears the lowest bit of a mask that is not empty, and returns its number. */
static inline size_t packed_take_bit(uint64_t *mask)
{
#ifdef _MSC_VER
    unsigned long bit;
    _BitScanForward64(&bit, *mask);
#else
    const size_t bit = (size_t)__builtin_ctzll(*mask);
#endif
    *mask &= *mask - 1;
    return bit;
}

/* The bits of a message's `count` fields. */
static inline uint64_t packed_known_bits(size_t count)
{
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

static inline void packed_set_header(unsigned char *frame, uint16_t operation, uint16_t status,
                                     uint32_t size)
{
    for (size_t i = 0; i < PACKED_MAGIC_SIZE; i++)
        frame[i] = (unsigned char)PACKED_MAGIC[i];
    packed_set_u16(frame + PACKED_AT_VERSION, PACKED_VERSION);
    packed_set_u16(frame + PACKED_AT_OPERATION, operation);
    packed_set_u32(frame + PACKED_AT_SIZE, size);
    packed_set_u16(frame + PACKED_AT_STATUS, status);
    packed_set_u16(frame + PACKED_AT_HEADER_SIZE, PACKED_HEADER_SIZE);
}
