#include "service/codec/json/json_read.h"

#include <stdlib.h>

#include "service/base/did_you_mean.h"
#include "service/base/field.h"
#include "service/codec/json/json_scalar.h"

static bool read_value(const json_reader *r, const json_t *json, const value_type *type,
                       void *value, const field_path *at);

/* A message is far larger than a `0`, so room is made only as far as the first item that is none.
 */
static size_t count_readable(const json_t *json, const value_type *type)
{
    const size_t count = json_array_size(json);
    for (size_t i = 0; type->item->kind == VALUE_MESSAGE && i < count; i++)
        if (!json_is_object(json_array_get(json, i)))
            return i + 1;
    return count;
}

static bool read_list(const json_reader *r, const json_t *json, const value_type *type, void *value,
                      const field_path *at)
{
    if (!json_is_array(json))
        return json_scalar_mismatch(json, "an array", at, r->err);
    const size_t count = count_readable(json, type);
    const value_list list = {arena_alloc(r->memory, count, type->stride), count};
    if (!list.items)
        return problem_no_memory(r->err);
    for (size_t i = 0; i < count; i++) {
        if (!read_value(r, json_array_get(json, i), type->item, field_item(type, list, i),
                        PATH_INDEX(at, i)))
            return false;
    }
    field_set_list(value, list);
    return true;
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool read_map(const json_reader *r, const json_t *json, const value_type *type, void *value,
                     const field_path *at)
{
    if (!json_is_object(json))
        return json_scalar_mismatch(json, "an object by name", at, r->err);
    value_list map = {arena_alloc(r->memory, json_object_size(json), type->stride), 0};
    if (!map.items)
        return problem_no_memory(r->err);
    const char *key;
    json_t *member;
    json_object_foreach ((json_t *)json, key, member) {
        if (json_is_null(member))
            continue;
        const char *copy = arena_text(r->memory, key);
        if (!copy)
            return problem_no_memory(r->err);
        *field_key(type, map, map.count) = copy;
        if (!read_value(r, member, type->item, field_item(type, map, map.count), PATH_KEY(at, key)))
            return false;
        map.count++;
    }
    qsort(map.items, map.count, type->stride, compare_keys);
    field_set_list(value, map);
    return true;
}

static const message_field *find_field(const message_type *type, const char *name)
{
    const size_t length = strlen(name);
    for (size_t i = 0; i < type->field_count; i++) {
        const message_field *field = &type->fields[i];
        if (field->name_length == length && field->name[0] == name[0] &&
            memcmp(field->name, name, length) == 0)
            return field;
    }
    return NULL;
}

static bool refuse_field(const message_type *type, const char *name, const field_path *at,
                         problem *err)
{
    did_you_mean search = {.typed = name};
    for (size_t i = 0; i < type->field_count; i++)
        did_you_mean_offer(&search, type->fields[i].name);
    if (type->merges && at->key)
        did_you_mean_offer(&search, "unset");
    if (!search.word)
        return problem_fail(err, PROBLEM_INVALID, at, "unknown field `%.80s`; `%s` has no fields",
                            name, type->name);
    return problem_fail(err, PROBLEM_INVALID, at,
                        "unknown field `%.80s` in `%s`; the nearest known one is `%s`", name,
                        type->name, search.word);
}

static bool read_unset(const json_t *json, const message_type *type, void *message,
                       const field_path *at, problem *err)
{
    if (!json_is_array(json) && !json_is_null(json))
        return json_scalar_mismatch(json, "an array of field names", at, err);
    for (size_t i = 0; i < json_array_size(json); i++) {
        const field_path here = {.parent = at, .index = i};
        const char *name = json_string_value(json_array_get(json, i));
        if (!name)
            return json_scalar_mismatch(json_array_get(json, i), "a field's name", &here, err);
        const message_field *field = find_field(type, name);
        if (!field)
            return refuse_field(type, name, &here, err);
        if (field->required)
            return problem_fail(err, PROBLEM_INVALID, &here,
                                "`%s` is required, so it cannot be unset", name);
        if (!field->read_only)
            field_unset_flags(type, message)[field - type->fields] = true;
    }
    return true;
}

static bool read_field(const json_reader *r, const json_t *json, const message_type *type,
                       void *message, const field_path *at)
{
    const message_field *field = r->field;
    if (field->read_only || json_is_null(json))
        return true;
    if (field->inherits && json_number_value(json) == -1) {
        field_unset_flags(type, message)[field - type->fields] = true;
        return true;
    }
    field_has_flags(type, message)[field - type->fields] = true;
    return read_value(r, json, field->type, field_value(field, message), at);
}

static bool check_required(const message_type *type, const void *message, const field_path *at,
                           problem *err)
{
    const bool *has = field_has_flags(type, message);
    for (size_t i = 0; i < type->field_count; i++) {
        const message_field *field = &type->fields[i];
        if (field->required && !field->read_only && !has[i])
            return problem_fail(err, PROBLEM_INVALID, PATH_KEY(at, field->name),
                                "`%s` needs `%s`: %s", type->name, field->name, field->help);
    }
    return true;
}

static bool read_object(const json_reader *outer, const json_t *json, const message_type *type,
                        void *message, const field_path *at)
{
    if (!json_is_object(json))
        return json_scalar_mismatch(json, "an object", at, outer->err);
    const char *key;
    json_t *member;
    json_object_foreach ((json_t *)json, key, member) {
        const field_path here = {.parent = at, .key = key};
        const message_field *field = find_field(type, key);
        const json_reader r = {field, outer->memory, outer->err,
                               outer->in_entry || (field && field_holds_entries(field))};
        bool read;
        if (r.field)
            read = read_field(&r, member, type, message, &here);
        else if (type->merges && strcmp(key, "unset") == 0)
            read = read_unset(member, type, message, &here, r.err);
        else
            read = refuse_field(type, key, &here, r.err);
        if (!read)
            return false;
    }
    return check_required(type, message, at, outer->err);
}

static bool read_value(const json_reader *r, const json_t *json, const value_type *type,
                       void *value, const field_path *at)
{
    if (type->kind == VALUE_MESSAGE)
        return read_object(r, json, type->message, value, at);
    if (type->kind == VALUE_LIST)
        return read_list(r, json, type, value, at);
    if (type->kind == VALUE_MAP)
        return read_map(r, json, type, value, at);
    return json_scalar_read(r, json, type, value, at);
}

bool json_read_message(const json_t *value, const message_type *type, void *message, arena *memory,
                       problem *err)
{
    if (!value || json_is_null(value))
        return check_required(type, message, NULL, err);
    return read_object(&(json_reader){.memory = memory, .err = err}, value, type, message, NULL);
}

bool json_read(const char *text, size_t size, const message_type *type, void *message,
               arena *memory, problem *err)
{
    json_t *value = json_read_text(text, size, err);
    const bool read = value && json_read_message(value, type, message, memory, err);
    json_decref(value);
    return read;
}
