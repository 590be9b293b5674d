#include "clients/cli/output/show.h"

#include <math.h>
#include <string.h>

#include "clients/cli/output/output.h"
#include "service/codec/json/json_write.h"

enum { WIDTH = 100, INDENT = 2 };

void show_json(const json_t *value)
{
    buffer line = {0};
    json_write_tree(&line, value);
    output_line(&line);
    buffer_release(&line);
}

/* Appends the value to `line`, and writes out every line that it completes. */
static void indent(buffer *line, json_t *value, int depth)
{
    const size_t start = line->size, count = json_array_size(value) + json_object_size(value);
    json_write_tree(line, value);
    if (line->size < WIDTH || count == 0)
        return;
    line->size = start;
    buffer_text(line, json_is_array(value) ? "[" : "{");
    void *member = json_object_iter(value);
    for (size_t i = 0; i < count; i++) {
        buffer_text(line, i > 0 ? "," : "");
        output_line(line);
        buffer_format(line, "%*s", (depth + 1) * INDENT, "");
        if (member) {
            json_write_string(line, json_object_iter_key(member));
            buffer_text(line, ": ");
        }
        indent(line, member ? json_object_iter_value(member) : json_array_get(value, i), depth + 1);
        member = json_object_iter_next(value, member);
    }
    output_line(line);
    buffer_format(line, "%*s%c", depth * INDENT, "", json_is_array(value) ? ']' : '}');
}

void show_json_indented(const json_t *value)
{
    buffer line = {0};
    indent(&line, (json_t *)value, 0);
    output_line(&line);
    buffer_release(&line);
}

static void show_real(buffer *line, double number)
{
    /* Adding zero turns -0 into 0. */
    buffer_format(line, "%.15g", round(number * 1000) / 1000 + 0.0);
}

void show_value(buffer *line, const json_t *value)
{
    if (!value || json_is_null(value)) {
        buffer_text(line, "-");
    } else if (json_is_string(value)) {
        buffer_text(line, json_string_value(value));
    } else if (json_is_real(value)) {
        show_real(line, json_real_value(value));
    } else if (json_is_array(value)) {
        const bool is_vector = json_is_number(json_array_get(value, 0));
        buffer_text(line, is_vector ? "(" : "");
        for (size_t i = 0; i < json_array_size(value); i++) {
            buffer_text(line, i > 0 ? ", " : "");
            show_value(line, json_array_get(value, i));
        }
        buffer_text(line, is_vector ? ")" : "");
    } else {
        json_write_tree(line, value);
    }
}

static bool says_nothing(const json_t *value)
{
    return !value || json_is_false(value) || (json_is_array(value) && !json_array_size(value));
}

void show_pattern(buffer *line, const char *pattern, const json_t *object)
{
    size_t part_start = 0;
    bool is_part_whole = true;
    for (const char *at = pattern; *at; at++) {
        if (*at == '[') {
            part_start = line->size;
            is_part_whole = true;
        } else if (*at == ']') {
            line->size = is_part_whole ? line->size : part_start;
        } else if (*at == '{') {
            const size_t size = strcspn(at, "}");
            const json_t *value = json_object_getn(object, at + 1, size - 1);
            is_part_whole = is_part_whole && !says_nothing(value);
            if (!json_is_true(value))
                show_value(line, value);
            at += size;
        } else {
            buffer_append(line, at, 1);
        }
    }
}

void show_sentence(const char *pattern, const json_t *object)
{
    buffer line = {0};
    show_pattern(&line, pattern, object);
    output_line(&line);
    buffer_release(&line);
}

const char *show_text_of(const json_t *object, const char *name)
{
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

bool show_is_zero(const json_t *vector)
{
    for (size_t i = 0; i < json_array_size(vector); i++)
        if (json_number_value(json_array_get(vector, i)) != 0)
            return false;
    return true;
}
