/* Looking for NaN and infinity in messages that have no bounds to be checked against. */
#include <math.h>

#include "service/base/field.h"
#include "service/base/message.h"

static bool is_finite(const value_type *type, const void *value)
{
    if (type->kind == VALUE_MESSAGE)
        return message_is_finite(type->message, value);
    bool finite = true;
    if (type->item) {
        const value_list list = field_list(value);
        for (size_t i = 0; finite && i < list.count; i++)
            finite = is_finite(type->item, field_item(type, list, i));
    } else if (type->kind == VALUE_REAL || type->kind == VALUE_VEC3 || type->kind == VALUE_QUAT ||
               type->kind == VALUE_ANGLES) {
        double parts[FIELD_MAX_COMPONENTS];
        const size_t count = field_components(type, value, parts);
        for (size_t i = 0; finite && i < count; i++)
            finite = isfinite(parts[i]);
    }
    return finite;
}

bool message_is_finite(const message_type *type, const void *message)
{
    const bool *has = field_has_flags(type, message);
    for (size_t i = 0; i < type->field_count; i++) {
        const message_field *field = &type->fields[i];
        const bool is_shown = field->required || has[i] || field->default_value;
        if (is_shown && !is_finite(field->type, field_value(field, message)))
            return false;
    }
    const message_variant *variant = field_variant(type, message);
    return !variant || message_is_finite(variant->type, field_variant_value(variant, message));
}
