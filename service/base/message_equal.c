/* Comparing messages. */
#include "service/base/field.h"
#include "service/base/message.h"

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool message_same_value(const value_type *type, const void *a, const void *b)
{
    if (type->kind == VALUE_NAME || type->kind == VALUE_TEXT || type->kind == VALUE_JSON)
        return same_text(*(const char *const *)a, *(const char *const *)b);
    if (type->kind == VALUE_MESSAGE)
        return message_equal(type->message, a, b);
    if (!type->item)
        return memcmp(a, b, type->size) == 0;

    const value_list first = field_list(a), second = field_list(b);
    bool same = first.count == second.count;
    for (size_t i = 0; same && i < first.count; i++)
        same =
            (type->kind != VALUE_MAP ||
             same_text(*field_key(type, first, i), *field_key(type, second, i))) &&
            message_same_value(type->item, field_item(type, first, i), field_item(type, second, i));
    return same;
}

bool message_equal(const message_type *type, const void *a, const void *b)
{
    if (type->merges &&
        memcmp(field_unset_flags(type, a), field_unset_flags(type, b), type->field_count) != 0)
        return false;
    const bool *a_has = field_has_flags(type, a), *b_has = field_has_flags(type, b);
    for (size_t i = 0; i < type->field_count; i++) {
        const message_field *field = &type->fields[i];
        if (!field->required && a_has[i] != b_has[i])
            return false;
        if ((field->required || a_has[i]) &&
            !message_same_value(field->type, field_value(field, a), field_value(field, b)))
            return false;
    }
    const message_variant *variant = field_variant(type, a);
    return !variant || message_equal(variant->type, field_variant_value(variant, a),
                                     field_variant_value(variant, b));
}
