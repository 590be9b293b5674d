#include "clients/cli/input/url_target.h"

#include <ctype.h>
#include <string.h>

#include "service/codec/json/json_write.h"

size_t target_parameter_count(const operation *op)
{
    size_t count = 0;
    for (const char *at = op->path; *at; at++)
        count += *at == '{';
    return count;
}

bool target_has_parameter(const operation *op, const char *name)
{
    const size_t size = strlen(name);
    for (const char *at = strchr(op->path, '{'); at; at = strchr(at + 1, '{'))
        if (strncmp(at + 1, name, size) == 0 && at[size + 1] == '}')
            return true;
    return false;
}

bool target_takes_query(const operation *op)
{
    return op->upload || strcmp(op->verb, "GET") == 0 || strcmp(op->verb, "DELETE") == 0;
}

static void escape(buffer *out, const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        const unsigned char c = (unsigned char)text[i];
        buffer_format(out, isalnum(c) || c == '-' || c == '_' || c == '.' ? "%c" : "%%%02X", c);
    }
}

static void write_query(buffer *out, json_t *fields)
{
    const char *name, *separator = "?";
    json_t *value;
    json_object_foreach (fields, name, value) {
        if (json_is_null(value))
            continue;
        buffer text = {0};
        if (json_is_string(value))
            buffer_text(&text, json_string_value(value));
        else
            json_write_tree(&text, value);
        buffer_text(out, separator);
        escape(out, name, strlen(name));
        buffer_text(out, "=");
        escape(out, text.bytes, text.size);
        out->failed = out->failed || text.failed;
        buffer_release(&text);
        separator = "&";
    }
}

void target_write(buffer *out, const operation *op, const char *const *parameters, json_t *fields)
{
    for (const char *at = op->path; *at; at++) {
        if (*at == '{') {
            escape(out, *parameters, strlen(*parameters));
            parameters++;
            at += strcspn(at, "}");
        } else {
            buffer_append(out, at, 1);
        }
    }
    if (target_takes_query(op))
        write_query(out, fields);
    buffer_append(out, "", 1);
}
