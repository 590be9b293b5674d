#include "service/codec/packed/packed_frame.h"

#include "proto/packed.h"
#include "service/base/utf8.h"
#include "service/codec/packed/packed_read.h"

packed_frame packed_frame_of(const void *bytes, size_t size, arena *memory, problem *err)
{
    const uint64_t allowance = PACKED_READ_BASE_BYTES + (uint64_t)size * PACKED_READ_BYTES_PER_BYTE;
    return (packed_frame){.bytes = bytes,
                          .size = size,
                          .allowance = allowance < SIZE_MAX ? (size_t)allowance : SIZE_MAX,
                          .memory = memory,
                          .err = err};
}

bool packed_frame_open(packed_frame *f)
{
    if (f->size < PACKED_HEADER_SIZE || !packed_has_magic(f->bytes, f->size))
        return problem_fail(f->err, PROBLEM_MALFORMED, NULL,
                            "a packed frame starts with a %d-byte header, and that with \"%s\"; "
                            "this one has %zu bytes",
                            PACKED_HEADER_SIZE, PACKED_MAGIC, f->size);
    const unsigned version = packed_u16(f->bytes + PACKED_AT_VERSION);
    if (version != PACKED_VERSION)
        return problem_fail(f->err, PROBLEM_MALFORMED, NULL,
                            "the frame is of packed version %u, and this daemon reads version %d",
                            version, PACKED_VERSION);
    const size_t size = packed_u32(f->bytes + PACKED_AT_SIZE);
    if (size != f->size)
        return problem_fail(f->err, PROBLEM_MALFORMED, NULL,
                            "the header gives the frame's size as %zu bytes, but %zu arrived", size,
                            f->size);
    f->header_size = packed_u16(f->bytes + PACKED_AT_HEADER_SIZE);
    if (f->header_size < PACKED_HEADER_SIZE || f->header_size > size)
        return problem_fail(f->err, PROBLEM_MALFORMED, NULL,
                            "the header's size must be from %d bytes to the frame's %zu, not %zu",
                            PACKED_HEADER_SIZE, size, f->header_size);
    if (packed_u16(f->bytes + PACKED_AT_STATUS) != 0)
        return problem_fail(f->err, PROBLEM_MALFORMED, NULL,
                            "the frame has a status, so it is a reply; a request has 0 there");
    return true;
}

void *packed_frame_alloc(packed_frame *f, size_t count, size_t item_size, const field_path *at)
{
    /* The addition covers the arena's padding. */
    const uint64_t cost = (uint64_t)count * item_size + _Alignof(max_align_t);
    if (cost > f->allowance) {
        (void)problem_fail(f->err, PROBLEM_TOO_LARGE, at,
                           "the frame would unpack to more than %d bytes plus %d times its size; "
                           "send fewer entries in one call",
                           PACKED_READ_BASE_BYTES, PACKED_READ_BYTES_PER_BYTE);
        return NULL;
    }
    f->allowance -= (size_t)cost;
    void *items = arena_alloc(f->memory, count, item_size);
    if (!items)
        (void)problem_no_memory(f->err);
    return items;
}

/* Finds the start of a section or text, of which `lead` bytes are known to be needed. */
static bool follow(const packed_frame *f, const unsigned char *link, size_t lead, size_t *start,
                   const field_path *at)
{
    *start = packed_u32(link);
    if (*start >= f->header_size && *start <= f->size - lead)
        return true;
    return problem_fail(f->err, PROBLEM_MALFORMED, at,
                        "the link at byte %td leads to byte %zu, but after the header there is "
                        "room only from byte %zu to %zu",
                        link - f->bytes, *start, f->header_size, f->size);
}

bool packed_frame_section(const packed_frame *f, const unsigned char *link, size_t least_size,
                          packed_section *section, const field_path *at)
{
    size_t start;
    if (!follow(f, link, PACKED_SECTION_SIZE, &start, at))
        return false;
    *section = (packed_section){.records = f->bytes + start + PACKED_SECTION_SIZE,
                                .count = packed_u32(f->bytes + start),
                                .record_size = packed_u32(f->bytes + start + 4)};
    if (section->count > 0 && section->record_size < least_size)
        return problem_fail(f->err, PROBLEM_MALFORMED, at,
                            "the section at byte %zu has records of %zu bytes, and needs at least "
                            "%zu",
                            start, section->record_size, least_size);
    if ((uint64_t)section->count * section->record_size > f->size - start - PACKED_SECTION_SIZE)
        return problem_fail(f->err, PROBLEM_MALFORMED, at,
                            "the section at byte %zu has %zu records of %zu bytes, which run past "
                            "the frame's end at %zu",
                            start, section->count, section->record_size, f->size);
    return true;
}

/* Whether the text's first NUL is at `length`, with nothing but valid characters before it. */
static bool is_text(const char *text, size_t length)
{
    if (text[length] != '\0')
        return false;
    for (size_t i = 0, step; i < length; i += step) {
        step = (unsigned char)text[i] < 0x80 ? text[i] != '\0' : utf8_character_size(text + i);
        if (step == 0)
            return false;
    }
    return true;
}

bool packed_frame_text(packed_frame *f, const unsigned char *link, const char **text,
                       const field_path *at)
{
    size_t start;
    if (!follow(f, link, sizeof(uint32_t), &start, at))
        return false;
    const size_t length = packed_u32(f->bytes + start);
    const char *source = (const char *)f->bytes + start + sizeof(uint32_t);
    if (length >= f->size - start - sizeof(uint32_t))
        return problem_fail(f->err, PROBLEM_MALFORMED, at,
                            "the text at byte %zu has %zu bytes and a NUL, which run past the "
                            "frame's end at %zu",
                            start, length, f->size);
    if (!is_text(source, length))
        return problem_fail(f->err, PROBLEM_MALFORMED, at,
                            "the text at byte %zu must be UTF-8 with one NUL, after its %zu bytes",
                            start, length);
    char *copy = packed_frame_alloc(f, length + 1, 1, at);
    if (copy)
        *text = memcpy(copy, source, length);
    return copy != NULL;
}
