/* Applying one message to another, for updates and `extends`. */
#include "service/base/field.h"
#include "service/base/message.h"

static bool merge_value(const value_type *type, void *target, const void *change, arena *into);

/* Both maps are sorted, so one pass over them makes a new one that is sorted too. */
static bool merge_map(const value_type *type, void *target, const void *change, arena *into)
{
    const value_list old = field_list(target), given = field_list(change);
    if (given.count == 0)
        return true;
    if (old.count == 0) {
        field_set_list(target, given);
        return true;
    }
    value_list merged = {arena_alloc(into, old.count + given.count, type->stride), 0};
    if (!merged.items)
        return false;

    for (size_t i = 0, j = 0; i < old.count || j < given.count; merged.count++) {
        int order = i < old.count ? -1 : 1;
        if (i < old.count && j < given.count)
            order = strcmp(*field_key(type, old, i), *field_key(type, given, j));
        const void *entry = order <= 0 ? field_key(type, old, i) : field_key(type, given, j);
        memcpy(field_key(type, merged, merged.count), entry, type->stride);
        if (order == 0 && !merge_value(type->item, field_item(type, merged, merged.count),
                                       field_item(type, given, j), into))
            return false;
        i += order <= 0;
        j += order >= 0;
    }
    field_set_list(target, merged);
    return true;
}

static bool merge_value(const value_type *type, void *target, const void *change, arena *into)
{
    if (type->kind == VALUE_MESSAGE && !type->message->tag)
        return message_merge(type->message, target, change, into);
    if (type->kind == VALUE_MAP)
        return merge_map(type, target, change, into);
    memcpy(target, change, type->size);
    return true;
}

bool message_merge(const message_type *type, void *target, const void *change, arena *into)
{
    bool *has = field_has_flags(type, target);
    const bool *given = field_has_flags(type, change);
    for (size_t i = 0; i < type->field_count; i++) {
        const message_field *field = &type->fields[i];
        const bool unset = type->merges && field_unset_flags(type, change)[i];
        if (unset) {
            has[i] = false;
            field_unset_flags(type, target)[i] = true;
        }
        if (!unset && !given[i])
            continue;

        /* An absent field may still hold defaults, which are not to be merged with. */
        void *value = field_value(field, target);
        if (!has[i])
            memset(value, 0, field->type->size);
        if (given[i] && !merge_value(field->type, value, field_value(field, change), into))
            return false;
        has[i] = given[i];
    }
    return true;
}
