/* Telling what an update really changes, so that sending back what was read changes nothing. */
#include "service/base/field.h"
#include "service/base/message.h"

static bool looks_same(const value_type *type, const void *a, const void *b);

static bool messages_look_same(const message_type *type, const void *a, const void *b)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const message_field *field = &type->fields[i];
        const bool is_shown = field_is_shown(field, field_has_flags(type, a)[i]);
        if (!field->read_only &&
            (is_shown != field_is_shown(field, field_has_flags(type, b)[i]) ||
             (is_shown && !looks_same(field->type, field_value(field, a), field_value(field, b)))))
            return false;
    }
    return true;
}

static bool looks_same(const value_type *type, const void *a, const void *b)
{
    if (type->kind == VALUE_MESSAGE && !type->message->tag)
        return messages_look_same(type->message, a, b);
    if (type->kind != VALUE_LIST)
        return message_same_value(type, a, b);
    const value_list first = field_list(a), second = field_list(b);
    bool same = first.count == second.count;
    for (size_t i = 0; same && i < first.count; i++)
        same = looks_same(type->item, field_item(type, first, i), field_item(type, second, i));
    return same;
}

static bool prune_value(const value_type *type, void *change, const void *in_force);

/* Both maps are sorted. */
static bool prune_map(const value_type *type, void *change, const void *in_force)
{
    const value_list given = field_list(change), old = field_list(in_force);
    value_list left = {given.items, 0};
    for (size_t i = 0, j = 0; i < given.count; i++) {
        const char *key = *field_key(type, given, i);
        while (j < old.count && strcmp(*field_key(type, old, j), key) < 0)
            j++;
        if (j == old.count || strcmp(*field_key(type, old, j), key) != 0 ||
            prune_value(type->item, field_item(type, given, i), field_item(type, old, j)))
            memmove(field_key(type, left, left.count++), field_key(type, given, i), type->stride);
    }
    field_set_list(change, left);
    return left.count > 0;
}

static bool prune_value(const value_type *type, void *change, const void *in_force)
{
    if (type->kind == VALUE_MESSAGE && !type->message->tag)
        return message_prune(type->message, change, in_force);
    return type->kind == VALUE_MAP ? prune_map(type, change, in_force)
                                   : !looks_same(type, change, in_force);
}

bool message_prune(const message_type *type, void *change, const void *in_force)
{
    bool *given = field_has_flags(type, change), is_any_left = false;
    const bool *has = field_has_flags(type, in_force);
    for (size_t i = 0; i < type->field_count; i++) {
        const message_field *field = &type->fields[i];
        bool *unset = type->merges ? &field_unset_flags(type, change)[i] : &(bool){false};
        *unset &= has[i];
        if (given[i] && !*unset && field_is_shown(field, has[i]))
            given[i] =
                prune_value(field->type, field_value(field, change), field_value(field, in_force));
        is_any_left |= given[i] || *unset;
    }
    return is_any_left;
}
