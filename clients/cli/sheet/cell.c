#include "clients/cli/sheet/cell.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "service/base/utf8.h"
#include "service/codec/json/json_read.h"
#include "service/codec/json/json_write.h"

#define WORD_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"
#define BETWEEN_WORDS ",;| \t\r\n"

static bool is_text(const value_type *type)
{
    return type &&
           (type->kind == VALUE_NAME || type->kind == VALUE_TEXT || type->kind == VALUE_ENUM);
}

static bool is_one_of(const char *text, const char *a, const char *b, const char *c)
{
    return strcasecmp(text, a) == 0 || strcasecmp(text, b) == 0 || strcasecmp(text, c) == 0;
}

static json_t *read_bool(const char *text, problem *err)
{
    if (is_one_of(text, "true", "yes", "1"))
        return json_true();
    if (is_one_of(text, "false", "no", "0"))
        return json_false();
    problem_fail(err, PROBLEM_INVALID, NULL, "expected true or false, not \"%.64s\"", text);
    return NULL;
}

static json_t *read_json(const char *text, problem *err)
{
    return json_read_text(text, strlen(text), err);
}

/* Text is quoted where a spreadsheet would change it, or take it for a formula. */
static json_t *read_text(const char *text, problem *err)
{
    if (*text == '"')
        return read_json(text, err);
    for (const char *at = text; *at; at++)
        if (iscntrl((unsigned char)*at) && !isspace((unsigned char)*at)) {
            problem_fail(err, PROBLEM_INVALID, NULL, "the text has a control character");
            return NULL;
        }
    return json_string(text);
}

static json_t *read_words(const char *text)
{
    json_t *words = json_array();
    for (size_t size; *(text += strspn(text, BETWEEN_WORDS)); text += size) {
        size = strcspn(text, BETWEEN_WORDS);
        json_array_append_new(words, json_stringn(text, size));
    }
    return words;
}

/* Numbers with commas between them. In a list of any length, 0,5 could be one number or two. */
static json_t *read_numbers(const char *text, const value_type *type, problem *err)
{
    const char *comma = strchr(text, ',');
    while (comma && !isdigit((unsigned char)comma[1]))
        comma = strchr(comma + 1, ',');
    buffer list = {0};
    buffer_format(&list, "[%s]", text);
    json_t *value = list.failed || (comma && column_component_count(type) == 0)
                        ? NULL
                        : json_read_text(list.bytes, list.size, err);
    buffer_release(&list);
    if (!value)
        problem_fail(err, PROBLEM_INVALID, NULL,
                     "expected numbers such as [0.5, 1, 2], with decimal points, not \"%.64s\"",
                     text);
    return value;
}

/* The game's own data has no type to go by. */
static json_t *read_any(const char *text, const decimal_marks *marks, problem *err)
{
    if (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0)
        return read_bool(text, err);
    const bool is_padded = text[0] == '0' && isdigit((unsigned char)text[1]);
    const decimal_marks point = {.has_point = true}, comma = {.has_comma = true};
    json_t *number = cell_number_read(text, strchr(text, '.') ? &point : &comma, err);
    json_decref(number);
    return number && !is_padded ? cell_number_read(text, marks, err) : read_text(text, err);
}

bool cell_check_utf8(const char *text, problem *err)
{
    for (size_t size; *text; text += size)
        if ((size = utf8_character_size(text)) == 0)
            return problem_fail(err, PROBLEM_MALFORMED, NULL,
                                "the text is not UTF-8; save the sheet as CSV UTF-8");
    return true;
}

/* Such as #REF!, #NAME? and #N/A. */
static bool is_failed_formula(const char *text)
{
    return *text == '#' && (strchr("!?", text[strlen(text) - 1]) || strcmp(text, "#N/A") == 0);
}

json_t *cell_read(const char *text, column_target target, const decimal_marks *marks, problem *err)
{
    const value_type *type = target.type, *item = column_item_type(type);
    if (!cell_check_utf8(text, err))
        return NULL;
    if (*text == '=' || is_failed_formula(text)) {
        problem_fail(err, PROBLEM_INVALID, NULL, "%.64s is a formula without a value", text);
        return NULL;
    }
    if (is_text(type))
        return read_text(text, err);
    if (target.field->inherits && strcmp(text, "-1") == 0)
        return json_integer(-1);
    if (type->kind == VALUE_BOOL || (target.field->takes_bool && isalpha((unsigned char)*text)))
        return read_bool(text, err);
    if (type->kind == VALUE_INT || type->kind == VALUE_REAL)
        return cell_number_read(text, marks, err);
    if (*text == '[' || *text == '{')
        return read_json(text, err);
    if (type->kind == VALUE_JSON)
        return read_any(text, marks, err);
    if (is_text(item))
        return read_words(text);
    if (item && (item->kind == VALUE_INT || item->kind == VALUE_REAL))
        return read_numbers(text, type, err);
    problem_fail(err, PROBLEM_INVALID, NULL,
                 "expected JSON, not \"%.64s\"; or give each part of `%s` a column of its own",
                 text, target.field->name);
    return NULL;
}

bool cell_is_word(const char *text)
{
    return text && *text && *text != '-' && !text[strspn(text, WORD_LETTERS)];
}

/* A spreadsheet makes a number of 007, a date of 1-2, and a formula of what starts with = + - @. */
static bool is_safe_text(const char *text)
{
    for (const char *at = text; *at; at++)
        if (iscntrl((unsigned char)*at) || strchr(",;", *at))
            return false;
    return (isalpha((unsigned char)*text) || *text == '_' || (*text & 0x80)) &&
           text[strlen(text) - 1] != ' ';
}

static bool has_only_words(const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!cell_is_word(json_string_value(json_array_get(list, i))))
            return false;
    return json_array_size(list) > 0;
}

void cell_write(buffer *out, const json_t *value, const value_type *type)
{
    if (is_text(type) && json_is_string(value) && is_safe_text(json_string_value(value))) {
        buffer_text(out, json_string_value(value));
    } else if (is_text(column_item_type(type)) && has_only_words(value)) {
        for (size_t i = 0; i < json_array_size(value); i++)
            buffer_format(out, "%s%s", i ? " " : "", json_string_value(json_array_get(value, i)));
    } else {
        json_write_tree(out, value);
    }
}
