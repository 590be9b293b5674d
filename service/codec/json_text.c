/* Text to a jansson tree, with refusals that name their cause. */
#include <errno.h>
#include <string.h>

#include "service/base/buffer.h"
#include "service/base/mem.h"
#include "service/codec/json_read.h"

#define PARSE_FLAGS (JSON_DECODE_ANY | JSON_REJECT_DUPLICATES)

enum { MAX_QUOTED_BYTES = 200 };

typedef struct {
    const char *bytes;
    size_t size;
} span;

static void *allocate(size_t size)
{
    return mem_resize(NULL, size, 1);
}

void json_read_setup(void)
{
    json_set_alloc_funcs(allocate, mem_free);
    json_object_seed(0);
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Returns the place just past the string that opens at `start`. */
static size_t skip_string(span text, size_t start)
{
    size_t i = start + 1;
    while (i < text.size && text.bytes[i] != '"')
        i += text.bytes[i] == '\\' ? 2 : 1;
    return i < text.size ? i + 1 : text.size;
}

/* jansson recurses once a level, and would go far deeper than a transport thread's stack should.
 * Returns the place of the first bracket that is too deep, or the text's size. */
static size_t find_too_deep(span text)
{
    ptrdiff_t depth = 0;
    for (size_t i = 0; i < text.size;) {
        const char c = text.bytes[i];
        if ((c == '[' || c == '{') && ++depth > JSON_READ_MAX_DEPTH)
            return i;
        depth -= c == ']' || c == '}';
        i = c == '"' ? skip_string(text, i) : i + 1;
    }
    return text.size;
}

/* JSON's first character is ASCII, so in a wider encoding it has a zero byte beside it. */
static bool is_wide_encoding(span text)
{
    return text.size >= 2 &&
           (text.bytes[0] == 0 || text.bytes[1] == 0 || memcmp(text.bytes, "\xFF\xFE", 2) == 0 ||
            memcmp(text.bytes, "\xFE\xFF", 2) == 0);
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

/* jansson refuses a whole number beyond 64 bits, but reads it once it has a fraction. */
static void widen_numbers(span text, buffer *out)
{
    for (size_t i = 0, end; i < text.size; i = end) {
        end = text.bytes[i] == '"' ? skip_string(text, i) : i + 1;
        const bool number = is_digit(text.bytes[i]) || text.bytes[i] == '-';
        while (number && end < text.size && text.bytes[end] &&
               strchr("0123456789+-.eE", text.bytes[end]))
            end++;
        buffer_append(out, text.bytes + i, end - i);
        if (number && exceeds_64_bits((span){text.bytes + i, end - i}))
            buffer_text(out, ".0");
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

/* What people write that JSON does not allow, judged by the token that ends at `end`. */
static const char *hint_at(span text, size_t end)
{
    if (end == 0 || end > text.size)
        return "";
    const char last = text.bytes[end - 1];
    if (last == '/' || last == '#')
        return "; JSON has no comments";
    if (last == '\'')
        return "; JSON puts text in double quotes";
    size_t before = end - 1;
    while (before > 0 && is_blank((span){text.bytes + before - 1, 1}))
        before--;
    if ((last == ']' || last == '}') && before > 0 && text.bytes[before - 1] == ',')
        return "; JSON allows no comma after the last item";
    return "";
}

static void refuse(span text, const json_error_t *error, problem *err)
{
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
        cause = "text may not hold \\u0000";
        break;
    case json_error_invalid_utf8:
        hint = "; the text must be UTF-8";
        break;
    case json_error_numeric_overflow:
        cause = "a number is too large; the largest is about 1.8e308";
        break;
    default:
        hint = hint_at(text, end);
    }
    problem_fail(err, PROBLEM_MALFORMED, NULL, "bad JSON at line %d, column %d: %s%.*s%s",
                 error->line, error->column, cause,
                 (int)(quoted.size < MAX_QUOTED_BYTES ? quoted.size : MAX_QUOTED_BYTES),
                 quoted.bytes, hint);
}

static void refuse_depth(span text, size_t place, problem *err)
{
    size_t line = 1, column = 1;
    for (size_t i = 0; i < place; i++) {
        line += text.bytes[i] == '\n';
        column = text.bytes[i] == '\n' ? 1 : column + ((text.bytes[i] & 0xC0) != 0x80);
    }
    problem_fail(err, PROBLEM_MALFORMED, NULL,
                 "bad JSON at line %zu, column %zu: arrays and objects may nest only %d deep", line,
                 column, JSON_READ_MAX_DEPTH);
}

static json_t *parse(span text, json_error_t *error, problem *err)
{
    *error = (json_error_t){0};
    errno = 0;
    json_t *value = json_loadb(text.bytes, text.size, PARSE_FLAGS, error);
    if (value)
        return value;
    /* When memory runs out, jansson gives up without a word, or blames the text. */
    if (!error->text[0] || errno == ENOMEM)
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

json_t *json_read_text(const char *text, size_t size, problem *err)
{
    span body = {text, size};
    if (size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0)
        body = (span){text + 3, size - 3};
    if (is_blank(body))
        body = (span){"{}", 2};
    if (is_wide_encoding(body)) {
        problem_fail(err, PROBLEM_MALFORMED, NULL,
                     "the text looks like UTF-16 or UTF-32; save or send it as UTF-8");
        return NULL;
    }
    const size_t too_deep = find_too_deep(body);
    if (too_deep < body.size) {
        refuse_depth(body, too_deep, err);
        return NULL;
    }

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
