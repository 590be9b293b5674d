/* Refusing impossible values, in words that say what is possible. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "service/base/field.h"
#include "service/base/message.h"

enum { MAX_NAME_BYTES = 64, MAX_KEY_BYTES = 256 };

/* The square of a shorter vector is too near zero to be normalised with confidence. */
#define MIN_DIRECTION_LENGTH 1e-12

/* The field being checked, whose unit and bounds also apply to the items inside it. */
typedef struct {
    const message_field *field;
    double per_metre;
    problem *err;
} checker;

static const char *unit_words(value_unit unit, double per_metre)
{
    static const char *const fixed[UNIT_DIRECTION + 1] = {
        [UNIT_SECONDS] = " s",       [UNIT_PER_SECOND] = " a second",
        [UNIT_DEGREES] = " degrees", [UNIT_DEGREES_PER_SECOND] = " degrees a second",
        [UNIT_BYTES] = " bytes",
    };
    static const char *const scaled[UNIT_DIRECTION + 1][3] = {
        [UNIT_LENGTH] = {" m", " cm", " units"},
        [UNIT_SPEED] = {" m/s", " cm/s", " units/s"},
        [UNIT_ACCELERATION] = {" m/s²", " cm/s²", " units/s²"},
    };
    const char *words = scaled[unit][per_metre == 1 ? 0 : per_metre == 100 ? 1 : 2];
    if (words)
        return words;
    return fixed[unit] ? fixed[unit] : "";
}

static bool refuse_number(const checker *c, const value_type *type, const char *given,
                          const field_path *at)
{
    const message_field *field = c->field;
    const double scale = field_unit_scale(field->unit, c->per_metre);
    const double low = message_scale_length(field->low, scale);
    const double high = message_scale_length(field->high, scale);
    /* A whole bound is spelled out, up to the largest id; any other must not show binary noise. */
    const int digits = type->kind == VALUE_INT ? 16 : 15;
    char range[96] = "finite";
    if (field->positive && isfinite(high))
        (void)snprintf(range, sizeof range, "over 0 and at most %.*g", digits, high);
    else if (field->positive)
        (void)snprintf(range, sizeof range, "over 0");
    else if (isfinite(low) && isfinite(high))
        (void)snprintf(range, sizeof range, "from %.*g to %.*g", digits, low, digits, high);
    else if (isfinite(low) || isfinite(high))
        (void)snprintf(range, sizeof range, "at %s %.*g", isfinite(low) ? "least" : "most", digits,
                       isfinite(low) ? low : high);

    const bool bounded = field->positive || isfinite(low) || isfinite(high);
    const char *part = type->size > sizeof(double) ? "each component of "
                       : type != field->type       ? "each value in "
                                                   : "";
    return problem_fail(c->err, PROBLEM_INVALID, at, "%s`%s` must be %s%s%s, not %s", part,
                        field->name, range, bounded ? unit_words(field->unit, c->per_metre) : "",
                        field->inherits ? ", or -1 to inherit" : "", given);
}

static bool in_range(const message_field *field, double number, double scale)
{
    if (!isfinite(number) || (field->positive && number <= 0))
        return false;
    if (number >= field->low * scale && number <= field->high * scale)
        return true;
    /* A bound that was quoted rounded must itself be accepted. */
    return number >= message_scale_length(field->low, scale) &&
           number <= message_scale_length(field->high, scale);
}

static bool check_whole(const checker *c, const value_type *type, int64_t number,
                        const field_path *at)
{
    if (in_range(c->field, (double)number, 1))
        return true;
    char given[32] = "a number so large";
    if (number != INT64_MAX && number != INT64_MIN)
        (void)snprintf(given, sizeof given, "%" PRId64, number);
    return refuse_number(c, type, given, at);
}

static bool check_reals(const checker *c, const value_type *type, const void *value,
                        const field_path *at)
{
    double parts[FIELD_MAX_COMPONENTS];
    const size_t count = field_components(type, value, parts);
    const double scale = field_unit_scale(c->field->unit, c->per_metre);
    double squared = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(parts[i]))
            return problem_fail(c->err, PROBLEM_INVALID, at,
                                "%s`%s` must be finite, not null, NaN or infinity",
                                count > 1 ? "each component of " : "", c->field->name);
        if (!in_range(c->field, parts[i], scale)) {
            char given[32];
            (void)snprintf(given, sizeof given, "%.15g", parts[i]);
            return refuse_number(c, type, given, at);
        }
        squared += parts[i] * parts[i];
    }
    if (squared >= MIN_DIRECTION_LENGTH * MIN_DIRECTION_LENGTH)
        return true;
    if (type->kind == VALUE_QUAT)
        return problem_fail(c->err, PROBLEM_INVALID, at,
                            "`%s` must not be all zeros; no rotation is [0, 0, 0, 1]",
                            c->field->name);
    if (c->field->unit == UNIT_DIRECTION)
        return problem_fail(c->err, PROBLEM_INVALID, at,
                            "`%s` is a direction, so its length must not be zero", c->field->name);
    return true;
}

bool message_is_name(const char *text)
{
    size_t length = 0;
    for (; text[length]; length++) {
        const char c = text[length];
        if (!((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
              c == '_' || c == '-'))
            return false;
    }
    return length >= 1 && length <= MAX_NAME_BYTES;
}

static bool check_name(const checker *c, const char *text, const field_path *at)
{
    if (text && message_is_name(text))
        return true;
    const bool single = c->field->type->kind == VALUE_NAME;
    return problem_fail(
        c->err, PROBLEM_INVALID, at, "%s`%s` must be 1 to %d of A-Z a-z 0-9 _ -, not \"%.80s\"",
        single ? "" : "each name in ", c->field->name, MAX_NAME_BYTES, text ? text : "");
}

static bool check_text(const checker *c, const char *text, const field_path *at)
{
    const size_t size = text ? strlen(text) : 0;
    if ((double)size <= c->field->high)
        return true;
    return problem_fail(c->err, PROBLEM_INVALID, at, "`%s` may hold at most %.0f bytes, not %zu",
                        c->field->name, c->field->high, size);
}

static bool check_key(const checker *c, value_kind kind, const field_path *at)
{
    if (kind == VALUE_NAME)
        return check_name(c, at->key, at);
    if (strlen(at->key) <= MAX_KEY_BYTES)
        return true;
    return problem_fail(c->err, PROBLEM_INVALID, at, "a key of `%s` may hold at most %d bytes",
                        c->field->name, MAX_KEY_BYTES);
}

static bool check_choice(const checker *c, const value_type *type, uint32_t choice,
                         const field_path *at)
{
    const uint32_t count = type->choices->count;
    if (type->kind == VALUE_ENUM ? choice < count : (uint64_t)choice >> count == 0)
        return true;
    return problem_fail(c->err, PROBLEM_INVALID, at, "`%s` holds an unknown %s", c->field->name,
                        type->choices->name);
}

static bool check_value(const checker *c, const value_type *type, const void *value,
                        const field_path *at);

static bool check_items(const checker *c, const value_type *type, value_list list,
                        const field_path *at)
{
    if (type->max_items && list.count > type->max_items)
        return problem_fail(c->err, PROBLEM_INVALID, at,
                            "%s`%s` may hold at most %zu items, not %zu",
                            type == c->field->type ? "" : "a list in ", c->field->name,
                            type->max_items, list.count);
    for (size_t i = 0; i < list.count; i++) {
        const field_path here = {at, type->kind == VALUE_MAP ? *field_key(type, list, i) : NULL, i};
        if (here.key && !check_key(c, type->key, &here))
            return false;
        if (!check_value(c, type->item, field_item(type, list, i), &here))
            return false;
    }
    return true;
}

static bool check_value(const checker *c, const value_type *type, const void *value,
                        const field_path *at)
{
    switch (type->kind) {
    case VALUE_BOOL:
        break;
    case VALUE_INT:
        return check_whole(c, type, *(const int64_t *)value, at);
    case VALUE_REAL:
    case VALUE_VEC3:
    case VALUE_QUAT:
    case VALUE_ANGLES:
        return check_reals(c, type, value, at);
    case VALUE_NAME:
        return check_name(c, *(const char *const *)value, at);
    case VALUE_TEXT:
    case VALUE_JSON:
        return check_text(c, *(const char *const *)value, at);
    case VALUE_ENUM:
    case VALUE_FLAGS:
        return check_choice(c, type, field_choice(value), at);
    case VALUE_LIST:
    case VALUE_MAP:
        return check_items(c, type, field_list(value), at);
    case VALUE_MESSAGE:
        return message_check(type->message, value, c->per_metre, at, c->err);
    }
    return true;
}

/* Most values are whole numbers or vectors that are well inside their bounds. This passes those,
 * and leaves to check_value whatever is not so plain. */
static inline bool is_plainly_sound(const message_field *field, const void *value, double per_metre)
{
    const value_kind kind = field->type->kind;
    if (kind == VALUE_INT) {
        const double number = (double)*(const int64_t *)value;
        return number > 0 && number >= field->low && number <= field->high;
    }
    if ((kind != VALUE_VEC3 && kind != VALUE_QUAT) || field->positive)
        return kind == VALUE_BOOL;
    const double *v = value;
    const double size =
        fabs(v[0]) + fabs(v[1]) + fabs(v[2]) + (kind == VALUE_QUAT ? fabs(v[3]) : 0);
    const double scale = field_unit_scale(field->unit, per_metre);
    return size > 2 * MIN_DIRECTION_LENGTH && size < field->high * scale &&
           -size > field->low * scale;
}

/* The first field from `i` on that is present, or may have to be. */
static inline size_t next_to_check(const message_type *type, const bool *has, size_t i)
{
    if (type->has_needed || i == type->field_count || has[i])
        return i;
    const bool *next = memchr(has + i, true, type->field_count - i);
    return next ? (size_t)(next - has) : type->field_count;
}

bool message_check(const message_type *type, const void *message, double per_metre,
                   const field_path *at, problem *err)
{
    const bool *has = field_has_flags(type, message);
    for (size_t i = next_to_check(type, has, 0); i < type->field_count;
         i = next_to_check(type, has, i + 1)) {
        const message_field *field = &type->fields[i];
        if (field->deferred ||
            (has[i] ? is_plainly_sound(field, field_value(field, message), per_metre)
                    : !field->needed))
            continue;
        const field_path here = {.parent = at, .key = field->name};
        if (!has[i])
            return problem_fail(err, PROBLEM_INVALID, &here, "`%s` needs `%s`: %s", type->name,
                                field->name, field->help);
        const checker c = {field, per_metre, err};
        if (!check_value(&c, field->type, field_value(field, message), &here))
            return false;
    }
    return true;
}
