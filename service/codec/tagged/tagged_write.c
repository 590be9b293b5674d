#include "service/base/field.h"
#include "service/codec/tagged/little_endian.h"
#include "service/codec/tagged/tagged.h"

enum { MAX_VARINT_BYTES = 10 };

static size_t spell_varint(unsigned char *out, uint64_t value)
{
    size_t size = 0;
    for (; value >= 0x80; value >>= 7)
        out[size++] = (unsigned char)(value | 0x80);
    out[size++] = (unsigned char)value;
    return size;
}

static void write_varint(buffer *out, uint64_t value)
{
    char *room = buffer_reserve(out, MAX_VARINT_BYTES);
    if (room)
        out->size += spell_varint((unsigned char *)room, value);
}

/* Leaves one byte for a length that is not known yet, and returns where the content starts. */
static size_t open_value(buffer *out)
{
    write_varint(out, 0);
    return out->size;
}

static void close_value(buffer *out, size_t start)
{
    if (out->failed)
        return;
    unsigned char length[MAX_VARINT_BYTES];
    const size_t size = out->size - start;
    const size_t extra = spell_varint(length, size) - 1;
    if (extra > 0) {
        if (!buffer_reserve(out, extra))
            return;
        memmove(out->bytes + start + extra, out->bytes + start, size);
        out->size += extra;
    }
    memcpy(out->bytes + start - 1, length, extra + 1);
}

static void write_whole(buffer *out, uint64_t value)
{
    size_t size = 0;
    while (size < sizeof value && value >> 8 * size)
        size++;
    char *room = buffer_reserve(out, size);
    if (!room)
        return;
    little_endian_put(room, value, size);
    out->size += size;
}

static void write_doubles(buffer *out, const void *value, size_t size)
{
    char *room = buffer_reserve(out, size);
    uint64_t any = 0;
    for (size_t at = 0; room && at < size; at += sizeof any) {
        uint64_t bits;
        memcpy(&bits, (const char *)value + at, sizeof bits);
        little_endian_put(room + at, bits, sizeof bits);
        any |= bits;
    }
    if (any)
        out->size += size;
}

/* The NUL tells an empty text from none. */
static void write_text(buffer *out, const char *text)
{
    if (text)
        buffer_append(out, text, strlen(text) + 1);
}

static void write_content(buffer *out, const value_type *type, const void *value);

static void write_items(buffer *out, const value_type *type, value_list list)
{
    for (size_t i = 0; i < list.count; i++) {
        if (type->kind == VALUE_MAP) {
            const size_t key = open_value(out);
            write_text(out, *field_key(type, list, i));
            close_value(out, key);
        }
        const size_t start = open_value(out);
        write_content(out, type->item, field_item(type, list, i));
        close_value(out, start);
    }
}

/* Writes nothing for a value that is zero. */
static void write_content(buffer *out, const value_type *type, const void *value)
{
    switch (type->kind) {
    case VALUE_BOOL:
        write_whole(out, *(const bool *)value);
        break;
    case VALUE_INT: {
        const int64_t number = *(const int64_t *)value;
        write_whole(out, (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0));
        break;
    }
    case VALUE_ENUM:
    case VALUE_FLAGS:
        write_whole(out, field_choice(value));
        break;
    case VALUE_REAL:
    case VALUE_VEC3:
    case VALUE_QUAT:
    case VALUE_ANGLES:
        write_doubles(out, value, type->size);
        break;
    case VALUE_NAME:
    case VALUE_TEXT:
    case VALUE_JSON:
        write_text(out, *(const char *const *)value);
        break;
    case VALUE_LIST:
    case VALUE_MAP:
        write_items(out, type, field_list(value));
        break;
    case VALUE_MESSAGE:
        tagged_write(out, type->message, value);
        break;
    }
}

/* Most fields are a few words, which are not worth a call. */
static inline bool is_all_zero(const void *value, size_t size)
{
    const char *bytes = value;
    uint64_t any = 0, word;
    for (; size >= sizeof word && !any; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        any = word;
    }
    for (; size > 0 && !any; size--)
        any = (unsigned char)*bytes++;
    return !any;
}

static void write_field(buffer *out, uint64_t key, const value_type *type, const void *value)
{
    const bool flagged = key & (TAGGED_HAS | TAGGED_UNSET);
    const size_t before = out->size;
    write_varint(out, key);
    const size_t start = open_value(out);
    write_content(out, type, value);
    /* Padding, or the address of an empty list, got it past is_all_zero. */
    if (!flagged && out->size == start)
        out->size = before;
    else
        close_value(out, start);
}

void tagged_write(buffer *out, const message_type *type, const void *message)
{
    const bool *has = field_has_flags(type, message);
    const bool *unset = type->merges ? field_unset_flags(type, message) : NULL;
    for (size_t i = 0; i < type->field_count; i++) {
        const uint64_t key = (uint64_t)i << TAGGED_PLACE_SHIFT | (has[i] ? TAGGED_HAS : 0U) |
                             (unset && unset[i] ? TAGGED_UNSET : 0U);
        const message_field *field = &type->fields[i];
        const void *value = field_value(field, message);
        if (key & (TAGGED_HAS | TAGGED_UNSET) || !is_all_zero(value, field->type->size))
            write_field(out, key, field->type, value);
    }
    const message_variant *variant = field_variant(type, message);
    if (variant) {
        const value_type as_value = {
            .kind = VALUE_MESSAGE, .size = variant->type->size, .message = variant->type};
        write_field(out, TAGGED_VARIANT, &as_value, field_variant_value(variant, message));
    }
}
