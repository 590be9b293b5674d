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

static void fill_field(const message_field *field, void *value, double per_metre)
{
    switch (field->type->kind) {
    case VALUE_BOOL:
        *(bool *)value = *(const bool *)field->default_value;
        break;
    case VALUE_REAL:
        *(double *)value = message_scale_length(*(const double *)field->default_value,
                                                field_unit_scale(field->unit, per_metre));
        break;
    case VALUE_VEC3: {
        const dvec3 *metric = field->default_value;
        const double scale = field_unit_scale(field->unit, per_metre);
        *(dvec3 *)value =
            (dvec3){message_scale_length(metric->x, scale), message_scale_length(metric->y, scale),
                    message_scale_length(metric->z, scale)};
        break;
    }
    default:
        memcpy(value, field->default_value, field->type->size);
    }
}

void message_fill_defaults(const message_type *type, void *message, double per_metre)
{
    const bool *has = field_has_flags(type, message);
    for (size_t i = 0; i < type->field_count; i++) {
        const message_field *field = &type->fields[i];
        if (field->default_value && !has[i] && !field->deferred)
            fill_field(field, field_value(field, message), per_metre);
        else if (field->holds_defaults && !field->deferred)
            fill_inside(field->type, field_value(field, message), per_metre);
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
