/* Filling in what a message left out. */
#include "service/base/field.h"
#include "service/base/message.h"

static void fill_inside(const value_type *type, void *value, double per_metre)
{
    if (type->kind == VALUE_MESSAGE) {
        message_fill_defaults(type->message, value, per_metre);
        return;
    }
    const value_list list = field_list(value);
    for (size_t i = 0; i < list.count; i++)
        fill_inside(type->item, field_item(type, list, i), per_metre);
}

static void fill_scaled(const message_field *field, void *value, double per_metre)
{
    const double scale = field_unit_scale(field->unit, per_metre), *metric = field->default_value;
    for (size_t i = 0; i < field->type->size / sizeof *metric; i++)
        ((double *)value)[i] = message_scale_length(metric[i], scale);
}

void message_fill_defaults(const message_type *type, void *message, double per_metre)
{
    const bool *has = field_has_flags(type, message);
    if (type->fill_fixed_defaults)
        type->fill_fixed_defaults(message);
    for (size_t i = 0; i < type->other_default_count; i++) {
        const size_t place = type->other_defaults[i];
        const message_field *field = &type->fields[place];
        if (field->holds_defaults)
            fill_inside(field->type, field_value(field, message), per_metre);
        else if (!has[place])
            fill_scaled(field, field_value(field, message), per_metre);
    }
    const message_variant *variant = field_variant(type, message);
    if (variant)
        message_fill_defaults(variant->type, field_variant_value(variant, message), per_metre);
}

bool message_prepare(const message_type *type, void *message, double per_metre,
                     const field_path *at, problem *err)
{
    message_fill_defaults(type, message, per_metre);
    return message_check(type, message, per_metre, at, err);
}
