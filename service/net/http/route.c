#include "service/net/http/route.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "service/codec/json/json_parse.h"

static bool matches(const char *pattern, const char *path)
{
    while (*pattern) {
        if (*pattern == '{') {
            const size_t size = strcspn(path, "/");
            if (size == 0)
                return false;
            path += size;
            pattern += strcspn(pattern, "/");
        } else if (*pattern++ != *path++) {
            return false;
        }
    }
    return *path == '\0';
}

static void add_verb(char allow[ROUTE_ALLOW_SIZE], const char *verb)
{
    const size_t used = strlen(allow);
    (void)snprintf(allow + used, ROUTE_ALLOW_SIZE - used, "%s%s%s", used > 0 ? ", " : "", verb,
                   strcmp(verb, "GET") == 0 ? ", HEAD" : "");
}

static const char *way_out(const char *path)
{
    for (const operation *op = operations; op < operations + OP_COUNT; op++)
        if (strncmp(op->path, "/v1/", 4) == 0 && matches(op->path + 3, path))
            return "put /v1 before it";
    return strncmp(path, "/nodes/", 7) == 0
               ? "only the proxy knows nodes by name, and this is a daemon: use the node's own URL"
               : "/openapi.json lists every path";
}

const operation *route_find(const char *verb, const char *path, char allow[ROUTE_ALLOW_SIZE],
                            problem *err)
{
    const char *wanted = strcmp(verb, "HEAD") == 0 ? "GET" : verb;
    allow[0] = '\0';
    for (const operation *op = operations; op < operations + OP_COUNT; op++)
        if (strcmp(op->verb, wanted) == 0 && matches(op->path, path))
            return op;

    for (const operation *op = operations; op < operations + OP_COUNT; op++)
        if (matches(op->path, path))
            add_verb(allow, op->verb);
    if (allow[0] == '\0')
        problem_fail(err, PROBLEM_NOT_FOUND, NULL, "there is nothing at %.200s; %s", path,
                     way_out(path));
    else
        problem_fail(err, PROBLEM_METHOD_NOT_ALLOWED, NULL, "%.200s takes %s, not %.20s", path,
                     allow, verb);
    return NULL;
}

bool route_takes_query(const operation *op)
{
    return op->upload || strcmp(op->verb, "GET") == 0 || strcmp(op->verb, "DELETE") == 0;
}

/* Returns the text in the call's memory, or NULL with a problem. */
static char *unescape(call *c, const char *escaped, size_t size)
{
    char *text = arena_alloc(&c->x.memory, size + 1, 1);
    if (!text) {
        problem_no_memory(&c->x.err);
        return NULL;
    }
    char *out = text;
    for (size_t i = 0; i < size; i++, out++) {
        *out = escaped[i];
        if (*out != '%')
            continue;
        const bool is_escape = i + 2 < size && isxdigit((unsigned char)escaped[i + 1]) &&
                               isxdigit((unsigned char)escaped[i + 2]);
        *out = is_escape ? (char)strtol((char[]){escaped[i + 1], escaped[i + 2], 0}, NULL, 16) : 0;
        if (*out == '\0') {
            problem_fail(&c->x.err, PROBLEM_MALFORMED, NULL,
                         "in a URL, %% must be followed by two hexadecimal digits other than 00");
            return NULL;
        }
        i += 2;
    }
    return text;
}

static bool wants_literal(const message_type *request, const char *name)
{
    for (size_t i = 0; request && i < request->field_count; i++) {
        const value_kind kind = request->fields[i].type->kind;
        if (strcmp(request->fields[i].name, name) == 0)
            return kind == VALUE_BOOL || kind == VALUE_INT || kind == VALUE_REAL;
    }
    return false;
}

/* What is not the literal that its field wants stays a string, for the decoder to refuse. */
static bool set_parameter(call *c, const char *name, const char *text, json_t *params)
{
    if (json_object_get(params, name))
        return problem_fail(&c->x.err, PROBLEM_INVALID, PATH_KEY(NULL, name),
                            "the URL gives this twice");
    json_t *value = wants_literal(c->op->request, name)
                        ? json_parse(text, strlen(text), JSON_DECODE_ANY, NULL)
                        : NULL;
    if (json_object_set_new(params, name, value ? value : json_string(text)) != 0)
        return problem_fail(&c->x.err, PROBLEM_MALFORMED, NULL, "the URL is not UTF-8");
    return true;
}

bool route_read_path(call *c, const char *path, json_t *params)
{
    for (const char *pattern = c->op->path; *pattern;) {
        if (*pattern != '{') {
            pattern++;
            path++;
            continue;
        }
        const size_t name_size = strcspn(pattern, "}") - 1, value_size = strcspn(path, "/");
        const char *name = unescape(c, pattern + 1, name_size);
        const char *value = name ? unescape(c, path, value_size) : NULL;
        if (!value)
            return false;
        if (strcmp(name, "world") == 0)
            c->world_id = value;
        else if (!set_parameter(c, name, value, params))
            return false;
        pattern += name_size + 2;
        path += value_size;
    }
    return true;
}

bool route_read_query(call *c, const char *name, const char *value, json_t *params)
{
    name = unescape(c, name, strlen(name));
    value = name ? unescape(c, value, strlen(value)) : NULL;
    if (!value)
        return false;
    if (!route_takes_query(c->op))
        return problem_fail(&c->x.err, PROBLEM_INVALID, PATH_KEY(NULL, name),
                            "%s takes no query parameters; send its fields as a JSON body",
                            c->op->method);
    return set_parameter(c, name, value, params);
}
