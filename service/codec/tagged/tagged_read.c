
#include "service/base/field.h"
#include "service/base/utf8.h"
#include "service/codec/json/json_parse.h"
#include "service/codec/tagged/little_endian.h"
#include "service/codec/tagged/tagged.h"

typedef struct {
    const unsigned char *at;
    size_t size;
} span;

typedef struct {
    arena *memory;
    size_t allowance;
    int depth;
    const char *message, *field; /* The latest that were entered, for the refusal. */
    problem *err;
} reader;

static bool refuse(const reader *r, const char *fault)
{
    return problem_fail(r->err, PROBLEM_MALFORMED, NULL, "%s, near %s.%s", fault, r->message,
                        r->field);
}

static bool take_varint(span *from, uint64_t *value)
{
    *value = 0;
    for (unsigned shift = 0; shift < 63 && from->size > 0; shift += 7) {
        const unsigned char byte = *from->at++;
        from->size--;
        *value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

static bool take_value(const reader *r, span *from, span *value)
{
    uint64_t size = 0;
    if (!take_varint(from, &size) || size > from->size)
        return refuse(r, "a value runs past its end");
    *value = (span){from->at, (size_t)size};
    from->at += size;
    from->size -= (size_t)size;
    return true;
}

static void *take_memory(reader *r, size_t count, size_t item_size)
{
    if (count > r->allowance / item_size) {
        refuse(r, "it would take far more memory than its size can account for");
        return NULL;
    }
    r->allowance -= count * item_size;
    void *items = arena_alloc(r->memory, count, item_size);
    if (!items)
        problem_no_memory(r->err);
    return items;
}

static bool read_whole(const reader *r, span content, const value_type *type, void *value)
{
    if (content.size > sizeof(uint64_t))
        return refuse(r, "a number is too long");
    const uint64_t number = little_endian_get(content.at, content.size);
    if (type->kind == VALUE_INT) {
        const uint64_t bits = number >> 1 ^ (number & 1 ? UINT64_MAX : 0);
        memcpy(value, &bits, sizeof bits);
        return true;
    }
    if (type->kind == VALUE_BOOL) {
        *(bool *)value = number == 1;
        return number <= 1 || refuse(r, "a flag is neither true nor false");
    }
    const uint32_t count = type->choices->count;
    if (type->kind == VALUE_ENUM ? number >= count : number >> count != 0)
        return refuse(r, "a choice is unknown to this release");
    const uint32_t choice = (uint32_t)number;
    memcpy(value, &choice, sizeof choice);
    return true;
}

static bool read_doubles(const reader *r, span content, size_t size, void *value)
{
    if (content.size != 0 && content.size != size)
        return refuse(r, "a number has the wrong size");
    for (size_t at = 0; at < content.size; at += sizeof(uint64_t)) {
        const uint64_t bits = little_endian_get(content.at + at, sizeof bits);
        memcpy((char *)value + at, &bits, sizeof bits);
    }
    return true;
}

static bool is_json(const char *text)
{
    json_t *parsed = json_parse(text, strlen(text), JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    json_decref(parsed);
    return parsed != NULL;
}

static bool read_text(reader *r, span content, value_kind kind, const char **text)
{
    if (content.size == 0 || memchr(content.at, 0, content.size) != content.at + content.size - 1)
        return refuse(r, "a text does not end with its only NUL");
    char *copy = take_memory(r, content.size, 1);
    if (!copy)
        return false;
    *text = memcpy(copy, content.at, content.size);
    for (size_t size = 0; *copy; copy += size) {
        size = utf8_character_size(copy);
        if (size == 0)
            return refuse(r, "a text is not UTF-8");
    }
    return kind != VALUE_JSON || is_json(*text) || refuse(r, "a text is not JSON");
}

static bool read_content(reader *r, span content, const value_type *type, void *value);

static bool read_key(reader *r, span *from, const value_type *type, value_list map, size_t index)
{
    span content;
    const char **key = field_key(type, map, index);
    if (!take_value(r, from, &content) || !read_text(r, content, type->key, key))
        return false;
    return index == 0 || strcmp(*field_key(type, map, index - 1), *key) < 0 ||
           refuse(r, "a map is out of order");
}

static bool read_items(reader *r, span content, const value_type *type, void *value)
{
    const bool is_map = type->kind == VALUE_MAP;
    size_t values = 0;
    span item;
    for (span rest = content; rest.size > 0; values++)
        if (!take_value(r, &rest, &item))
            return false;
    if (is_map && values % 2 != 0)
        return refuse(r, "a map has a key without a value");
    if (values == 0)
        return true;

    value_list list = {.count = is_map ? values / 2 : values};
    list.items = take_memory(r, list.count, type->stride);
    if (!list.items)
        return false;
    field_set_list(value, list);
    for (size_t i = 0; i < list.count; i++)
        if ((is_map && !read_key(r, &content, type, list, i)) || !take_value(r, &content, &item) ||
            !read_content(r, item, type->item, field_item(type, list, i)))
            return false;
    return true;
}

static bool read_field(reader *r, uint64_t key, span content, const message_type *type,
                       void *message)
{
    const size_t place = (size_t)(key >> TAGGED_PLACE_SHIFT);
    const message_field *field = &type->fields[place];
    r->message = type->name;
    r->field = field->name;
    if (key & TAGGED_UNSET) {
        if (!type->merges)
            return refuse(r, "a field is unset in a message that does not merge");
        field_unset_flags(type, message)[place] = true;
    }
    field_has_flags(type, message)[place] = key & TAGGED_HAS;
    return (content.size == 0 && !(key & TAGGED_HAS)) ||
           read_content(r, content, field->type, field_value(field, message));
}

static bool read_message(reader *r, span from, const message_type *type, void *message)
{
    if (++r->depth > TAGGED_MAX_DEPTH)
        return refuse(r, "messages are nested too deeply");
    for (uint64_t least = 0; from.size > 0;) {
        uint64_t key = 0;
        span content;
        if (!take_varint(&from, &key))
            return refuse(r, "a key runs past its end");
        if (!take_value(r, &from, &content))
            return false;
        const uint64_t place = key >> TAGGED_PLACE_SHIFT;
        if (key & TAGGED_VARIANT) {
            const message_variant *variant = field_variant(type, message);
            if (!variant || from.size > 0)
                return refuse(r, "a variant is out of place");
            if (!read_message(r, content, variant->type, field_variant_value(variant, message)))
                return false;
        } else if (place < least) {
            return refuse(r, "fields are out of order");
        } else if (place < type->field_count && !read_field(r, key, content, type, message)) {
            return false;
        }
        least = place + 1;
    }
    r->depth--;
    return true;
}

static bool read_content(reader *r, span content, const value_type *type, void *value)
{
    switch (type->kind) {
    case VALUE_BOOL:
    case VALUE_INT:
    case VALUE_ENUM:
    case VALUE_FLAGS:
        return read_whole(r, content, type, value);
    case VALUE_NAME:
    case VALUE_TEXT:
    case VALUE_JSON:
        return read_text(r, content, type->kind, value);
    case VALUE_LIST:
    case VALUE_MAP:
        return read_items(r, content, type, value);
    case VALUE_MESSAGE:
        return read_message(r, content, type->message, value);
    default:
        return read_doubles(r, content, type->size, value);
    }
}

bool tagged_read(const void *bytes, size_t size, size_t spare_bytes, const message_type *type,
                 void *message, arena *memory, problem *err)
{
    reader r = {.memory = memory, .message = type->name, .field = "", .err = err};
    if (__builtin_mul_overflow(size, (size_t)TAGGED_MAX_GROWTH, &r.allowance) ||
        __builtin_add_overflow(r.allowance, spare_bytes, &r.allowance))
        r.allowance = SIZE_MAX;
    return read_message(&r, (span){bytes, size}, type, message);
}
