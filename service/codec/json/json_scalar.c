#include "service/codec/json/json_scalar.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "service/base/did_you_mean.h"
#include "service/base/field.h"
#include "service/codec/json/json_read.h"
#include "service/codec/json/json_write.h"
#include "service/codec/json/number_text.h"

bool json_scalar_mismatch(const json_t *json, const char *wanted, const field_path *at,
                          problem *err)
{
    char found[96] = "null";
    if (json_is_string(json))
        (void)snprintf(found, sizeof found, "the text \"%.64s\"", json_string_value(json));
    else if (json_is_array(json))
        (void)snprintf(found, sizeof found, "an array of %zu", json_array_size(json));
    else if (json_is_object(json))
        (void)snprintf(found, sizeof found, "an object");
    else if (json_is_boolean(json))
        (void)snprintf(found, sizeof found, "%s", json_is_true(json) ? "true" : "false");
    else if (json_is_number(json))
        found[number_text_real(found, json_number_value(json))] = '\0';

    const field_path *named = at;
    while (named && !named->key)
        named = named->parent;
    if (!named)
        return problem_fail(err, PROBLEM_INVALID, at, "expected %s, not %s", wanted, found);
    return problem_fail(err, PROBLEM_INVALID, at, "expected %s %s `%.80s`, not %s", wanted,
                        named == at ? "for" : "in", named->key, found);
}

/* JSON has no NaN or infinity, so its writers put null, or text such as "NaN" and "-Infinity". */
static bool stands_for_non_finite(const json_t *json)
{
    if (!json_is_string(json))
        return json_is_null(json);
    char *end;
    return !isfinite(strtod(json_string_value(json), &end)) && *end == '\0';
}

static bool read_real(const json_reader *r, const json_t *json, double *value, const field_path *at)
{
    if (json_is_number(json))
        *value = json_number_value(json);
    else if (json_is_boolean(json) && r->field->takes_bool)
        *value = json_is_true(json);
    else if (r->in_entry && stands_for_non_finite(json))
        *value = INFINITY;
    else
        return json_scalar_mismatch(json, "a number", at, r->err);
    return true;
}

/* Only its bits matter, so one of 2^63 or more is kept as the negative number that shares them. */
static bool read_seed(const json_reader *r, const json_t *json, int64_t *value,
                      const field_path *at)
{
    const char *text = json_is_string(json) ? json_string_value(json) : "";
    const char *digits = text + (text[0] == '-');
    errno = 0;
    *value = digits > text ? strtoll(text, NULL, 10) : (int64_t)strtoull(text, NULL, 10);
    return (digits[0] && !digits[strspn(digits, "0123456789")] && errno == 0) ||
           json_scalar_mismatch(json, "a 64-bit whole number, signed or unsigned,", at, r->err);
}

static bool read_whole(const json_reader *r, const json_t *json, int64_t *value,
                       const field_path *at)
{
    if (json_is_integer(json)) {
        *value = json_integer_value(json);
        return true;
    }
    if (json_is_boolean(json) && r->field->takes_bool) {
        *value = json_is_true(json);
        return true;
    }
    const double number = json_real_value(json);
    if ((json_is_string(json) || fabs(number) >= 0x1p63) &&
        strcmp(r->field->name, JSON_READ_SEED) == 0)
        return read_seed(r, json, value, at);
    if (!json_is_real(json) || number != floor(number))
        return json_scalar_mismatch(json, "a whole number", at, r->err);
    if (fabs(number) < 0x1p63) {
        *value = (int64_t)number;
        return true;
    }
    /* With no bound to refuse it later, saturating would silently change the number. */
    if (isinf(number > 0 ? r->field->high : r->field->low))
        return problem_fail(
            r->err, PROBLEM_INVALID, at, "`%s` must fit in a signed 64-bit integer: at %s %" PRId64,
            r->field->name, number > 0 ? "most" : "least", number > 0 ? INT64_MAX : INT64_MIN);
    *value = number > 0 ? INT64_MAX : INT64_MIN;
    return true;
}

/* How a value of several numbers is spelled, as an array and as an object. */
typedef struct {
    const char *wanted;
    size_t count;
    const char *keys[FIELD_MAX_COMPONENTS];
} tuple_form;

static const tuple_form vector_form = {"[x, y, z]", 3, {"x", "y", "z"}};
static const tuple_form quaternion_form = {"[x, y, z, w]", 4, {"x", "y", "z", "w"}};
static const tuple_form angles_form = {"[yaw, pitch]", 2, {"yaw", "pitch"}};

static bool read_named_parts(const json_reader *r, const json_t *json, const tuple_form *form,
                             double *parts, const field_path *at)
{
    bool given[FIELD_MAX_COMPONENTS] = {false};
    const char *key;
    json_t *member;
    json_object_foreach ((json_t *)json, key, member) {
        size_t i = 0;
        while (i < form->count && strcasecmp(key, form->keys[i]) != 0)
            i++;
        if (i == form->count || given[i])
            return problem_fail(
                r->err, PROBLEM_INVALID, PATH_KEY(at, key), "%s component `%.80s`; `%s` is %s",
                i == form->count ? "unknown" : "repeated", key, r->field->name, form->wanted);
        if (!read_real(r, member, &parts[i], PATH_KEY(at, key)))
            return false;
        given[i] = true;
    }
    for (size_t i = 0; i < form->count; i++) {
        if (!given[i])
            return problem_fail(r->err, PROBLEM_INVALID, at, "`%s` lacks `%s`; it is %s",
                                r->field->name, form->keys[i], form->wanted);
    }
    return true;
}

static bool read_tuple(const json_reader *r, const json_t *json, const tuple_form *form,
                       void *value, const field_path *at)
{
    double parts[FIELD_MAX_COMPONENTS];
    if (json_is_object(json)) {
        if (!read_named_parts(r, json, form, parts, at))
            return false;
    } else if (json_array_size(json) == form->count) {
        for (size_t i = 0; i < form->count; i++) {
            if (!read_real(r, json_array_get(json, i), &parts[i], PATH_INDEX(at, i)))
                return false;
        }
    } else {
        return json_scalar_mismatch(json, form->wanted, at, r->err);
    }
    memcpy(value, parts, form->count * sizeof *parts);
    return true;
}

static bool refuse_choice(const json_reader *r, const json_t *json, const enum_type *choices,
                          const field_path *at)
{
    char known[512] = "one of";
    did_you_mean search = {.typed = json_is_string(json) ? json_string_value(json) : ""};
    for (uint32_t i = 0; i < choices->count; i++) {
        const size_t used = strlen(known);
        (void)snprintf(known + used, sizeof known - used, "%s %s", i ? "," : "", choices->names[i]);
        did_you_mean_offer(&search, choices->names[i]);
    }
    if (!json_is_string(json))
        return json_scalar_mismatch(json, known, at, r->err);
    return problem_fail(r->err, PROBLEM_INVALID, at,
                        "unknown value \"%.80s\" for `%s`; the nearest is \"%s\". It takes %s",
                        search.typed, r->field->name, search.word, known);
}

static bool read_choice(const json_reader *r, const json_t *json, const enum_type *choices,
                        uint32_t *choice, const field_path *at)
{
    for (*choice = 0; json_is_string(json) && *choice < choices->count; ++*choice) {
        if (strcasecmp(json_string_value(json), choices->names[*choice]) == 0)
            return true;
    }
    return refuse_choice(r, json, choices, at);
}

static bool read_enum(const json_reader *r, const json_t *json, const enum_type *choices,
                      void *value, const field_path *at)
{
    uint32_t choice;
    if (!read_choice(r, json, choices, &choice, at))
        return false;
    memcpy(value, &choice, sizeof choice);
    return true;
}

static bool read_flags(const json_reader *r, const json_t *json, const enum_type *choices,
                       uint32_t *flags, const field_path *at)
{
    if (!json_is_array(json))
        return json_scalar_mismatch(json, "an array of names", at, r->err);
    for (size_t i = 0; i < json_array_size(json); i++) {
        uint32_t choice;
        if (!read_choice(r, json_array_get(json, i), choices, &choice, PATH_INDEX(at, i)))
            return false;
        *flags |= UINT32_C(1) << choice;
    }
    return true;
}

static bool read_text(const json_reader *r, const json_t *json, const char **value,
                      const field_path *at)
{
    if (!json_is_string(json))
        return json_scalar_mismatch(json, "text", at, r->err);
    *value = arena_text(r->memory, json_string_value(json));
    return *value || problem_no_memory(r->err);
}

static bool read_opaque(const json_reader *r, const json_t *json, const char **value)
{
    buffer text = {0};
    json_write_tree(&text, json);
    buffer_append(&text, "", 1);
    *value = text.failed ? NULL : arena_text(r->memory, text.bytes);
    buffer_release(&text);
    return *value || problem_no_memory(r->err);
}

bool json_scalar_read(const json_reader *r, const json_t *json, const value_type *type, void *value,
                      const field_path *at)
{
    switch (type->kind) {
    case VALUE_BOOL:
        *(bool *)value = json_is_true(json);
        return json_is_boolean(json) || json_scalar_mismatch(json, "true or false", at, r->err);
    case VALUE_INT:
        return read_whole(r, json, value, at);
    case VALUE_REAL:
        return read_real(r, json, value, at);
    case VALUE_NAME:
    case VALUE_TEXT:
        return read_text(r, json, value, at);
    case VALUE_VEC3:
        return read_tuple(r, json, &vector_form, value, at);
    case VALUE_QUAT:
        return read_tuple(r, json, &quaternion_form, value, at);
    case VALUE_ANGLES:
        return read_tuple(r, json, &angles_form, value, at);
    case VALUE_ENUM:
        return read_enum(r, json, type->choices, value, at);
    case VALUE_FLAGS:
        return read_flags(r, json, type->choices, value, at);
    default:
        assert(type->kind == VALUE_JSON);
        return read_opaque(r, json, value);
    }
}
