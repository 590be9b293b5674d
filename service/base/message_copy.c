/* Deep copies. */
#include "service/base/field.h"
#include "service/base/message.h"

static bool detach_message(const message_type *type, void *message, arena *into);

static bool detach_text(const char **text, arena *into)
{
    if (!*text)
        return true;
    *text = arena_text(into, *text);
    return *text != NULL;
}

/* Replaces whatever `value` points to with a copy. */
static bool detach(const value_type *type, void *value, arena *into)
{
    if (type->kind == VALUE_NAME || type->kind == VALUE_TEXT || type->kind == VALUE_JSON)
        return detach_text(value, into);
    if (type->kind == VALUE_MESSAGE)
        return detach_message(type->message, value, into);
    if (!type->item)
        return true;

    value_list list = field_list(value);
    list.items = list.count ? arena_copy(into, list.items, list.count, type->stride) : NULL;
    if (list.count && !list.items)
        return false;
    field_set_list(value, list);
    for (size_t i = 0; i < list.count; i++) {
        if (type->kind == VALUE_MAP && !detach_text(field_key(type, list, i), into))
            return false;
        if (!detach(type->item, field_item(type, list, i), into))
            return false;
    }
    return true;
}

/* Absent fields are copied too: a reply sets its required ones without flagging them. */
static bool detach_message(const message_type *type, void *message, arena *into)
{
    for (size_t i = 0; i < type->field_count; i++) {
        if (!detach(type->fields[i].type, field_value(&type->fields[i], message), into))
            return false;
    }
    const message_variant *variant = field_variant(type, message);
    return !variant || detach_message(variant->type, field_variant_value(variant, message), into);
}

bool message_copy(const message_type *type, void *copy, const void *message, arena *into)
{
    memmove(copy, message, type->size);
    return detach_message(type, copy, into);
}
