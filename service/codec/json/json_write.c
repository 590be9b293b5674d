#include "service/codec/json/json_write.h"

#include <math.h>

#include "service/base/field.h"
#include "service/base/utf8.h"
#include "service/codec/json/number_text.h"

/* Most pieces are a few bytes and fit, which is not worth a call. */
static inline char *room_for(buffer *out, size_t size)
{
    if (!out->failed && out->capacity - out->size >= size)
        return out->bytes + out->size;
    return buffer_reserve(out, size);
}

static inline void put(buffer *out, char c)
{
    char *room = room_for(out, 1);
    if (room) {
        *room = c;
        out->size++;
    }
}

static inline void put_bytes(buffer *out, const char *bytes, size_t size)
{
    char *room = room_for(out, size);
    if (room) {
        memcpy(room, bytes, size);
        out->size += size;
    }
}

static void write_bool(buffer *out, bool value)
{
    if (value)
        put_bytes(out, "true", strlen("true"));
    else
        put_bytes(out, "false", strlen("false"));
}

/* Every member and item is followed by a comma, and the closing bracket replaces the last one. */
static void close_with(buffer *out, char bracket)
{
    if (!out->failed && out->bytes[out->size - 1] == ',')
        out->size--;
    put(out, bracket);
}

static void write_whole(buffer *out, int64_t number)
{
    char *room = room_for(out, NUMBER_TEXT_MAX);
    if (room)
        out->size += number_text_whole(room, number);
}

static void write_real(buffer *out, double number)
{
    char *room = room_for(out, NUMBER_TEXT_MAX);
    if (!isfinite(number))
        buffer_text(out, "null");
    else if (room)
        out->size += number_text_real(room, number);
}

static void write_escape(buffer *out, unsigned char c)
{
    if (c == '"' || c == '\\')
        buffer_text(out, c == '"' ? "\\\"" : "\\\\");
    else if (c == '\n' || c == '\t')
        buffer_text(out, c == '\n' ? "\\n" : "\\t");
    else if (c < ' ')
        buffer_format(out, "\\u%04x", c);
    else
        buffer_text(out, "\xEF\xBF\xBD");
}

/* How many bytes at the start of `text` stand for themselves in a JSON string. */
static size_t plain_size(const char *text)
{
    for (size_t size = 0;;) {
        const unsigned char c = (unsigned char)text[size];
        const size_t step = c < 0x80 ? 1 : utf8_character_size(text + size);
        if (c < ' ' || c == '"' || c == '\\' || step == 0)
            return size;
        size += step;
    }
}

void json_write_string(buffer *out, const char *text)
{
    put(out, '"');
    while (*text) {
        const size_t size = plain_size(text);
        put_bytes(out, text, size);
        text += size;
        if (*text)
            write_escape(out, (unsigned char)*text++);
    }
    put(out, '"');
}

static void write_key(buffer *out, const char *key)
{
    json_write_string(out, key);
    put(out, ':');
}

void json_write_tree(buffer *out, const json_t *value)
{
    if (json_is_object(value)) {
        const char *key;
        json_t *member;
        put(out, '{');
        json_object_foreach ((json_t *)value, key, member) {
            write_key(out, key);
            json_write_tree(out, member);
            put(out, ',');
        }
        close_with(out, '}');
    } else if (json_is_array(value)) {
        put(out, '[');
        for (size_t i = 0; i < json_array_size(value); i++) {
            json_write_tree(out, json_array_get(value, i));
            put(out, ',');
        }
        close_with(out, ']');
    } else if (json_is_string(value)) {
        json_write_string(out, json_string_value(value));
    } else if (json_is_integer(value)) {
        write_whole(out, json_integer_value(value));
    } else if (json_is_real(value)) {
        write_real(out, json_real_value(value));
    } else {
        buffer_text(out, json_is_true(value) ? "true" : json_is_false(value) ? "false" : "null");
    }
}

static void write_components(buffer *out, const value_type *type, const void *value)
{
    double parts[FIELD_MAX_COMPONENTS];
    const size_t count = field_components(type, value, parts);
    put(out, '[');
    for (size_t i = 0; i < count; i++) {
        write_real(out, parts[i]);
        put(out, ',');
    }
    close_with(out, ']');
}

static void write_choice(buffer *out, const enum_type *choices, uint32_t choice)
{
    if (choice < choices->count)
        json_write_string(out, choices->names[choice]);
    else
        buffer_text(out, "null");
}

static void write_flags(buffer *out, const enum_type *choices, uint32_t flags)
{
    put(out, '[');
    for (uint32_t i = 0; i < choices->count; i++) {
        if (flags >> i & 1) {
            write_choice(out, choices, i);
            put(out, ',');
        }
    }
    close_with(out, ']');
}

/* `as_written` leaves out every default. */
static void write_value(buffer *out, const value_type *type, const void *value, bool as_written);
static void write_members(buffer *out, const message_type *type, const void *message,
                          bool as_written);

static void write_items(buffer *out, const value_type *type, value_list list, bool as_written)
{
    const bool keyed = type->kind == VALUE_MAP;
    put(out, keyed ? '{' : '[');
    for (size_t i = 0; i < list.count; i++) {
        if (keyed)
            write_key(out, *field_key(type, list, i));
        write_value(out, type->item, field_item(type, list, i), as_written);
        put(out, ',');
    }
    close_with(out, keyed ? '}' : ']');
}

static void write_text(buffer *out, value_kind kind, const char *text)
{
    if (kind == VALUE_JSON)
        buffer_text(out, text ? text : "null");
    else
        json_write_string(out, text ? text : "");
}

static void write_value(buffer *out, const value_type *type, const void *value, bool as_written)
{
    switch (type->kind) {
    case VALUE_BOOL:
        write_bool(out, *(const bool *)value);
        break;
    case VALUE_INT:
        write_whole(out, *(const int64_t *)value);
        break;
    case VALUE_REAL:
        write_real(out, *(const double *)value);
        break;
    case VALUE_NAME:
    case VALUE_TEXT:
    case VALUE_JSON:
        write_text(out, type->kind, *(const char *const *)value);
        break;
    case VALUE_VEC3:
    case VALUE_QUAT:
    case VALUE_ANGLES:
        write_components(out, type, value);
        break;
    case VALUE_ENUM:
        write_choice(out, type->choices, field_choice(value));
        break;
    case VALUE_FLAGS:
        write_flags(out, type->choices, field_choice(value));
        break;
    case VALUE_LIST:
    case VALUE_MAP:
        write_items(out, type, field_list(value), as_written);
        break;
    case VALUE_MESSAGE:
        put(out, '{');
        write_members(out, type->message, value, as_written);
        close_with(out, '}');
        break;
    }
}

/* A field's name never needs escaping. */
static void write_field_name(buffer *out, const message_field *field)
{
    const size_t length = field->name_length;
    char *room = room_for(out, length + 3);
    if (!room)
        return;
    room[0] = '"';
    memcpy(room + 1, field->name, length);
    room[length + 1] = '"';
    room[length + 2] = ':';
    out->size += length + 3;
}

/* Without this, a definition that was read back would inherit again what it had shed. */
static void write_unset(buffer *out, const message_type *type, const void *message, bool as_written)
{
    const bool *has = field_has_flags(type, message), *unset = field_unset_flags(type, message);
    bool any = false;
    for (size_t i = 0; i < type->field_count; i++) {
        if (!unset[i] || (!as_written && field_is_shown(&type->fields[i], has[i])))
            continue;
        buffer_text(out, any ? "," : "\"unset\":[");
        json_write_string(out, type->fields[i].name);
        any = true;
    }
    if (any)
        buffer_text(out, "],");
}

static void write_members(buffer *out, const message_type *type, const void *message,
                          bool as_written)
{
    const bool *has = field_has_flags(type, message);
    for (size_t i = 0; i < type->field_count; i++) {
        const message_field *field = &type->fields[i];
        if (as_written ? !has[i] && !field->required : !field_is_shown(field, has[i]))
            continue;
        if (field->is_inline) {
            write_members(out, field->type->message, field_value(field, message), as_written);
            continue;
        }
        write_field_name(out, field);
        write_value(out, field->type, field_value(field, message), as_written || field->as_written);
        put(out, ',');
    }
    if (type->merges)
        write_unset(out, type, message, as_written);
    const message_variant *variant = field_variant(type, message);
    if (variant)
        write_members(out, variant->type, field_variant_value(variant, message), as_written);
}

void json_write_message(buffer *out, const message_type *type, const void *message)
{
    put(out, '{');
    write_members(out, type, message, false);
    close_with(out, '}');
}
