/* Text to a jansson tree, with refusals that name their cause. */
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "service/base/buffer.h"
#include "service/base/text_decode.h"
#include "service/codec/json/json_hints.h"
#include "service/codec/json/json_parse.h"
#include "service/codec/json/json_place.h"
#include "service/codec/json/json_read.h"

#define PARSE_FLAGS (JSON_DECODE_ANY | JSON_REJECT_DUPLICATES)

enum { MAX_QUOTED_BYTES = 200 };

typedef struct {
    const char *bytes;
    size_t size;
} span;

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static size_t skip_string(span text, size_t start)
{
    return json_place_past_string(text.bytes, text.size, start);
}

static bool refuse_at(span text, size_t place, problem_code code, const char *what,
                      const char *limit_name, int64_t limit, problem *err)
{
    const json_place at = json_place_of(text.bytes, place);
    return problem_fail(err, code, NULL, "bad JSON at line %zu, column %zu: %s %" PRId64 " %s",
                        at.line, at.column, what, limit, limit_name);
}

/* The place of the next bracket or comma outside a string, or else the text's size. */
static size_t find_punctuation(span text, size_t from)
{
    static const bool stops[UCHAR_MAX + 1] = {
        ['"'] = true, [','] = true, ['['] = true, [']'] = true, ['{'] = true, ['}'] = true};
    for (size_t i = from;; i = skip_string(text, i)) {
        while (i < text.size && !stops[(unsigned char)text.bytes[i]])
            i++;
        if (i == text.size || text.bytes[i] != '"')
            return i;
    }
}

/* jansson recurses once a level, and takes some 250 bytes for an object and 60 for a number, so the
 * text is measured before any of it is parsed. A value begins the text, or follows a comma or an
 * opening bracket; an empty array or object therefore counts twice. */
static bool check_bulk(span text, const msg_process_limits *most, problem *err)
{
    int64_t depth = 0, objects = 0, values = 1;
    for (size_t i = find_punctuation(text, 0); i < text.size; i = find_punctuation(text, i + 1)) {
        const char c = text.bytes[i];
        const bool opens = c == '[' || c == '{';
        depth -= c == ']' || c == '}';
        if (!opens && c != ',')
            continue;
        if (opens && ++depth > most->max_json_depth)
            return refuse_at(text, i, PROBLEM_MALFORMED, "arrays and objects may nest only",
                             "deep (max_json_depth)", most->max_json_depth, err);
        if (c == '{' && ++objects > most->max_json_objects)
            return refuse_at(text, i, PROBLEM_TOO_LARGE, "a request may hold only",
                             "objects (max_json_objects)", most->max_json_objects, err);
        if (++values > most->max_json_values)
            return refuse_at(text, i, PROBLEM_TOO_LARGE, "a request may hold only",
                             "values (max_json_values)", most->max_json_values, err);
    }
    return true;
}

static bool is_blank(span text)
{
    for (size_t i = 0; i < text.size; i++) {
        const char c = text.bytes[i];
        if (c != ' ' && c != '\t' && c != '\r' && c != '\n')
            return false;
    }
    return true;
}

static bool exceeds_64_bits(span number)
{
    const size_t sign = number.bytes[0] == '-';
    const char *largest = sign ? "9223372036854775808" : "9223372036854775807";
    for (size_t i = sign; i < number.size; i++) {
        if (!is_digit(number.bytes[i]))
            return false;
    }
    const size_t digits = number.size - sign;
    return digits == strlen(largest) ? memcmp(number.bytes + sign, largest, digits) > 0
                                     : digits > strlen(largest);
}

static bool exceeds_a_double(span number)
{
    char digits[32] = "";
    if (number.size < sizeof digits)
        memcpy(digits, number.bytes, number.size);
    return isinf(strtod(digits, NULL));
}

static bool spells(span token, const char *text)
{
    return token.size == strlen(text) && memcmp(token.bytes, text, token.size) == 0;
}

/* jansson refuses a whole number beyond 63 bits, but reads it once it has a fraction. That would
 * round a request's seed, which becomes text instead. One that lies deeper is in a `meta`.
 * A coordinate such as 1e99999, which is how Godot writes infinity, becomes text too. */
static void widen_numbers(span text, buffer *out)
{
    span last = {"", 0}; /* The latest token but for colons and blanks. */
    ptrdiff_t depth = 0, meta_depth = PTRDIFF_MAX;
    for (size_t i = 0, end; i < text.size; i = end) {
        const char c = text.bytes[i];
        end = c == '"' ? skip_string(text, i) : i + 1;
        const bool number = is_digit(c) || c == '-';
        while (number && end < text.size && text.bytes[end] &&
               strchr("0123456789+-.eE", text.bytes[end]))
            end++;
        const span token = {text.bytes + i, end - i};
        const bool is_wide = number && exceeds_64_bits(token);
        const bool is_seed = depth <= 2 && spells(last, "\"" JSON_READ_SEED "\"");
        const bool is_coordinate =
            number && depth <= meta_depth && (last.bytes[0] == '[' || last.bytes[0] == ',');
        const bool is_text = (is_wide && is_seed) || (is_coordinate && exceeds_a_double(token));
        buffer_text(out, is_text ? "\"" : "");
        buffer_append(out, token.bytes, token.size);
        buffer_text(out, is_text ? "\"" : is_wide ? ".0" : "");
        depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        if (depth < meta_depth || (c == ':' && depth == meta_depth))
            meta_depth = c == ':' && spells(last, "\"meta\"") ? depth : PTRDIFF_MAX;
        if (c != ':' && !is_blank(token))
            last = token;
    }
}

/* The last string that opens before `end`, with its quotes. */
static span string_before(span text, size_t end)
{
    span found = {"", 0};
    for (size_t i = 0, next; i < end && i < text.size; i = next) {
        next = text.bytes[i] == '"' ? skip_string(text, i) : i + 1;
        if (text.bytes[i] == '"')
            found = (span){text.bytes + i, next - i};
    }
    return found;
}

static void refuse(span text, const json_error_t *error, problem *err)
{
    const char *format = json_hint_format(text.bytes, text.size);
    if (format) {
        problem_fail(err, PROBLEM_MALFORMED, NULL,
                     "bad JSON at line %d, column %d: this is %s, which is not read; convert it to "
                     "JSON",
                     error->line, error->column, format);
        return;
    }
    const size_t end = error->position > 0 ? (size_t)error->position : 0;
    const char *cause = error->text, *hint = "";
    span quoted = {"", 0};
    switch (json_error_code(error)) {
    case json_error_duplicate_key:
        cause = "duplicate key ";
        quoted = string_before(text, end);
        break;
    case json_error_null_character:
    case json_error_null_byte_in_key:
        cause = "text may not hold \\u0000, the NUL character";
        break;
    case json_error_invalid_utf8:
        hint = "the text must be UTF-8";
        break;
    case json_error_numeric_overflow:
        cause = "a number is too large; the largest is about 1.8e308";
        break;
    default:
        hint = json_hint(text.bytes, text.size, end, error->text);
    }
    problem_fail(err, PROBLEM_MALFORMED, NULL, "bad JSON at line %d, column %d: %s%.*s%s%s",
                 error->line, error->column, cause,
                 (int)(quoted.size < MAX_QUOTED_BYTES ? quoted.size : MAX_QUOTED_BYTES),
                 quoted.bytes, hint[0] ? "; " : "", hint);
}

static json_t *parse(span text, json_error_t *error, problem *err)
{
    *error = (json_error_t){0};
    json_t *value = json_parse(text.bytes, text.size, PARSE_FLAGS, error);
    if (value)
        return value;
    if (!error->text[0])
        problem_no_memory(err);
    else
        refuse(text, error, err);
    return NULL;
}

static json_t *parse_widened(span text, problem *err)
{
    buffer widened = {0};
    widen_numbers(text, &widened);
    json_t *value = NULL;
    if (widened.failed)
        problem_no_memory(err);
    else
        value = parse((span){widened.bytes, widened.size}, &(json_error_t){0}, err);
    buffer_release(&widened);
    return value;
}

static json_t *read_decoded(span body, const msg_process_limits *limits, problem *err)
{
    if (is_blank(body))
        body = (span){"{}", 2};
    if (!check_bulk(body, limits, err))
        return NULL;

    json_error_t error;
    problem first;
    json_t *value = parse(body, &error, &first);
    if (value)
        return value;
    if (json_error_code(&error) == json_error_numeric_overflow)
        return parse_widened(body, err);
    *err = first;
    return NULL;
}

json_t *json_read_request(const char *text, size_t size, const msg_process_limits *limits,
                          problem *err)
{
    decoded_text body;
    json_t *value = text_decode(text, size, &body, err)
                        ? read_decoded((span){body.bytes, body.size}, limits, err)
                        : NULL;
    text_decode_release(&body);
    return value;
}

json_t *json_read_text(const char *text, size_t size, problem *err)
{
    static const msg_process_limits of_a_file = {.max_json_depth = JSON_READ_MAX_DEPTH,
                                                 .max_json_objects = INT64_MAX,
                                                 .max_json_values = INT64_MAX};
    return json_read_request(text, size, &of_a_file, err);
}
