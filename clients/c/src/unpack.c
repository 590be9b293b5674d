#include "clients/c/src/unpack.h"

#include "clients/c/src/tables.h"
#include "proto/packed.h"

/* A frame may unpack to this much. Links can share a section, so its size is no bound. */
enum { BASE_BYTES = 1 << 20, BYTES_PER_BYTE = 64 };

/* No member of a record is wider. MSVC's C has no max_align_t. */
enum { ALIGNMENT = 8 };

typedef struct {
    const unsigned char *frame;
    size_t size;
    bytes *memory;
    uint64_t wanted; /* Set if `memory` proved too small: what would have gone further. */
} reader;

typedef struct {
    const unsigned char *records;
    size_t count, record_size;
} section;

static bool unpack_linked(reader *r, const unsigned char *link, const value_type *type,
                          char *value);

/* What has been handed out must not move, so the memory never grows during a reading. */
static char *take(reader *r, size_t count, size_t item_size)
{
    const uint64_t size = ((uint64_t)count * item_size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    bytes *memory = r->memory;
    if (size > memory->capacity - memory->size) {
        r->wanted = memory->size + size;
        return NULL;
    }
    memory->size += (size_t)size;
    return memset(memory->data + memory->size - size, 0, (size_t)size);
}

static bool find_section(const reader *r, const unsigned char *link, size_t least_size, section *s)
{
    const size_t start = packed_u32(link);
    if (start < PACKED_HEADER_SIZE || start > r->size - PACKED_SECTION_SIZE)
        return false;
    *s = (section){.records = r->frame + start + PACKED_SECTION_SIZE,
                   .count = packed_u32(r->frame + start),
                   .record_size = packed_u32(r->frame + start + 4)};
    return (s->count == 0 || s->record_size >= least_size) &&
           (uint64_t)s->count * s->record_size <= r->size - start - PACKED_SECTION_SIZE;
}

static bool unpack_text(const reader *r, const unsigned char *link, char *value)
{
    const size_t start = packed_u32(link);
    if (start < PACKED_HEADER_SIZE || start > r->size - sizeof(uint32_t))
        return false;
    const size_t length = packed_u32(r->frame + start);
    const char *text = (const char *)r->frame + start + sizeof(uint32_t);
    *(const char **)value = text;
    return length < r->size - start - sizeof(uint32_t) && text[length] == '\0';
}

static inline bool unpack_value(reader *r, const unsigned char *slot, const value_type *type,
                                char *value)
{
    if (type->packed_size >= sizeof(uint64_t))
        packed_copy_words(value, slot, type->packed_size);
    else if (type->kind == VALUE_BOOL)
        *(bool *)value = *slot != 0;
    else if (type->kind == VALUE_ENUM || type->kind == VALUE_FLAGS)
        packed_copy(value, slot, sizeof(uint32_t));
    else
        return unpack_linked(r, slot, type, value);
    return true;
}

static bool unpack_message(reader *r, const unsigned char *link, const message_type *type,
                           char *message);

static bool unpack_record(reader *r, const unsigned char *record, size_t size,
                          const message_type *type, char *message)
{
    uint64_t has = packed_u64(record) & packed_known_bits(type->field_count);
    has &= ~type->packed.read_only;
    /* A field that this version always has can still be missing from an older daemon's reply. */
    for (uint64_t lacking = type->packed.required & ~has; lacking;) {
        const message_field *field = &type->fields[packed_take_bit(&lacking)];
        if (field->type && (field->type->kind == VALUE_NAME || field->type->kind == VALUE_TEXT))
            *(const char **)(message + field->offset) = "";
    }
    while (has) {
        const size_t bit = packed_take_bit(&has);
        const message_field *field = &type->fields[bit];
        if (field->packed_offset + field->type->packed_size > size ||
            !unpack_value(r, record + field->packed_offset, field->type, message + field->offset))
            return false;
        ((bool *)(message + type->has_offset))[bit] = true;
    }
    const uint32_t tag = type->tag ? *(const uint32_t *)(message + type->tag->offset) : 0;
    if (tag >= type->variant_count)
        return true;
    return size >= PACKED_VARIANT_OFFSET + PACKED_LINK_SIZE &&
           unpack_message(r, record + PACKED_VARIANT_OFFSET, type->variants[tag].type,
                          message + type->variants[tag].offset);
}

static bool unpack_message(reader *r, const unsigned char *link, const message_type *type,
                           char *message)
{
    section s;
    return find_section(r, link, PACKED_MASK_SIZE, &s) && s.count == 1 &&
           unpack_record(r, s.records, s.record_size, type, message);
}

static bool unpack_items(reader *r, const unsigned char *link, const value_type *type, char *value)
{
    const size_t key_size = type->kind == VALUE_MAP ? PACKED_LINK_SIZE : 0;
    const message_type *message = type->kind == VALUE_LIST ? type->item->message : NULL;
    section s;
    if (!find_section(r, link, message ? PACKED_MASK_SIZE : key_size + type->item->packed_size, &s))
        return false;
    char *items = take(r, s.count, type->stride);
    if (!items)
        return false;
    memcpy(value, &(value_list){items, s.count}, sizeof(value_list));
    for (size_t i = 0; i < s.count; i++) {
        const unsigned char *record = s.records + i * s.record_size;
        char *item = items + i * type->stride;
        if (key_size > 0 && !unpack_text(r, record, item))
            return false;
        if (!(message ? unpack_record(r, record, s.record_size, message, item)
                      : unpack_value(r, record + key_size, type->item, item + type->value_offset)))
            return false;
    }
    return true;
}

static bool unpack_linked(reader *r, const unsigned char *link, const value_type *type, char *value)
{
    if (type->message)
        return unpack_message(r, link, type->message, value);
    return type->item ? unpack_items(r, link, type, value) : unpack_text(r, link, value);
}

dr_status downrange_unpack(const unsigned char *frame, size_t size, const operation *op,
                           bytes *memory, const void **message)
{
    if (size < PACKED_HEADER_SIZE || !packed_has_magic(frame, size) ||
        packed_u16(frame + PACKED_AT_VERSION) != PACKED_VERSION ||
        packed_u32(frame + PACKED_AT_SIZE) != size)
        return DR_BAD_REPLY;
    const unsigned status = packed_u16(frame + PACKED_AT_STATUS);
    const bool refused = status >= 400;
    if (!refused && (status == 0 || packed_u16(frame + PACKED_AT_OPERATION) != op->packed))
        return DR_BAD_REPLY;

    const message_type *type = refused ? downrange_problem : op->reply;
    const uint64_t most = BASE_BYTES + (uint64_t)size * BYTES_PER_BYTE;
    /* The memory at least doubles each time round, and is kept for later replies. */
    for (uint64_t wanted = type->size; wanted > 0 && wanted <= most;) {
        downrange_bytes_clear(memory);
        if (wanted > SIZE_MAX / 2 || !downrange_bytes_reserve(memory, (size_t)wanted))
            return DR_NO_MEMORY;
        reader r = {.frame = frame, .size = size, .memory = memory};
        char *body = take(&r, 1, type->size);
        if (body && unpack_message(&r, frame + PACKED_AT_BODY, type, body)) {
            *message = body;
            return refused ? DR_REFUSED : DR_OK;
        }
        wanted = r.wanted;
    }
    return DR_BAD_REPLY;
}
