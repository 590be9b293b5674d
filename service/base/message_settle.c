/* Making presence and content agree. */
#include "service/base/field.h"
#include "service/base/message.h"

static void settle(const value_type *type, void *value)
{
    if (type->kind == VALUE_MESSAGE) {
        message_settle(type->message, value);
    } else if (type->item) {
        const value_list list = field_list(value);
        for (size_t i = 0; i < list.count; i++)
            settle(type->item, field_item(type, list, i));
    } else if (type->kind == VALUE_NAME || type->kind == VALUE_TEXT || type->kind == VALUE_JSON) {
        const char **text = value;
        if (!*text)
            *text = type->kind == VALUE_JSON ? "null" : "";
    }
}

void message_settle(const message_type *type, void *message)
{
    bool *has = field_has_flags(type, message);
    for (size_t i = 0; i < type->field_count; i++) {
        const message_field *field = &type->fields[i];
        has[i] |= field->required;
        if (has[i])
            settle(field->type, field_value(field, message));
        else
            memset(field_value(field, message), 0, field->type->size);
    }
    const message_variant *variant = field_variant(type, message);
    if (variant)
        message_settle(variant->type, field_variant_value(variant, message));
}
