/* Reaching a message's values through its field table: what every walker needs.
 * As with strchr, a result is as writable as the argument was. */
#pragma once
#include <string.h>

#include "proto/describe.h"

static inline void *field_value(const message_field *field, const void *message)
{
    return (char *)message + field->offset;
}

/* One flag a field, in the order of the table. */
static inline bool *field_has_flags(const message_type *type, const void *message)
{
    return (bool *)((char *)message + type->has_offset);
}

/* Only for a message that merges. */
static inline bool *field_unset_flags(const message_type *type, const void *message)
{
    return (bool *)((char *)message + type->unset_offset);
}

/* Whether a reader of the message is shown the field, which then has a value in force. */
static inline bool field_is_shown(const message_field *field, bool is_present)
{
    return is_present || field->required || field->always || field->default_value;
}

/* Lists, enums and vectors have many C types, so they are copied out instead of being cast. */
static inline value_list field_list(const void *value)
{
    value_list list;
    memcpy(&list, value, sizeof list);
    return list;
}

static inline void field_set_list(void *value, value_list list)
{
    memcpy(value, &list, sizeof list);
}

/* An enum's value, or a set of flags. */
static inline uint32_t field_choice(const void *value)
{
    uint32_t choice;
    memcpy(&choice, value, sizeof choice);
    return choice;
}

enum { FIELD_MAX_COMPONENTS = 4 };

/* Copies out the doubles of a number, vector, quaternion or angle pair, and returns how many. */
static inline size_t field_components(const value_type *type, const void *value,
                                      double out[FIELD_MAX_COMPONENTS])
{
    const size_t count = type->size / sizeof *out;
    for (size_t i = 0; i < count; i++)
        memcpy(&out[i], (const char *)value + i * sizeof *out, sizeof *out);
    return count;
}

/* A list's item, or the value of a map's entry. */
static inline void *field_item(const value_type *type, value_list list, size_t index)
{
    return (char *)list.items + index * type->stride + type->value_offset;
}

/* Where a map's entry keeps its key. */
static inline const char **field_key(const value_type *type, value_list map, size_t index)
{
    return (const char **)((char *)map.items + index * type->stride);
}

/* The variant that the message's tag picks, or NULL. */
static inline const message_variant *field_variant(const message_type *type, const void *message)
{
    if (!type->tag)
        return NULL;
    const uint32_t choice = field_choice(field_value(type->tag, message));
    return choice < type->tag->type->choices->count ? &type->variants[choice] : NULL;
}

static inline void *field_variant_value(const message_variant *variant, const void *message)
{
    return (char *)message + variant->offset;
}

/* What a value of this unit is multiplied by when lengths are multiplied by `length_scale`. */
static inline double field_unit_scale(value_unit unit, double length_scale)
{
    if (unit == UNIT_LENGTH || unit == UNIT_SPEED || unit == UNIT_ACCELERATION)
        return length_scale;
    return unit == UNIT_DEGREES_PER_SPEED ? 1 / length_scale : 1;
}

/* Whether it is a list of entries, which are checked and refused one by one. Decoding lets a number
 * in an entry be null, NaN or infinite, and stores each of those as INFINITY for the check to
 * refuse. Unlike NaN, that has one bit pattern, and is safe to sort and clamp in the meantime. */
static inline bool field_holds_entries(const message_field *field)
{
    return field->deferred && field->type->kind == VALUE_LIST;
}
