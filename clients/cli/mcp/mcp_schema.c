#include "clients/cli/mcp/mcp_schema.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "clients/cli/output/show.h"

extern const unsigned char openapi_json[];
extern const size_t openapi_json_size;

enum { DEEPEST = 3 };

/* A bound as wide as this only guards the arithmetic, and tells a model nothing. */
#define WIDE_BOUND 86400.0

typedef struct {
    json_t *api;
    bool shows_replies; /* Keeps the fields that a request cannot set. */
    bool failed;
} cutter;

json_t *mcp_schema_load(void)
{
    return json_loadb((const char *)openapi_json, openapi_json_size, 0, NULL);
}

json_t *mcp_schema_types(json_t *api)
{
    return json_object_get(json_object_get(api, "components"), "schemas");
}

static json_t *find_operation(json_t *api, const operation *op)
{
    char verb[16] = "";
    for (size_t i = 0; op->verb[i] && i + 1 < sizeof verb; i++)
        verb[i] = (char)tolower((unsigned char)op->verb[i]);
    return json_object_get(json_object_get(json_object_get(api, "paths"), op->path), verb);
}

static json_t *json_content(json_t *body)
{
    return json_object_get(json_object_get(json_object_get(body, "content"), "application/json"),
                           "schema");
}

/* The name at the end of a `$ref`, or "". */
static const char *referred_name(const json_t *schema)
{
    const char *slash = strrchr(show_text_of(schema, "$ref"), '/');
    return slash ? slash + 1 : "";
}

/* What a `$ref` into that section of the components leads to; anything else is itself. */
static json_t *resolve(json_t *api, const char *section, json_t *value)
{
    json_t *found = json_object_get(json_object_get(json_object_get(api, "components"), section),
                                    referred_name(value));
    return found ? found : value;
}

const char *mcp_schema_operation_id(json_t *api, const operation *op)
{
    return show_text_of(find_operation(api, op), "operationId");
}

const char *mcp_schema_reply_name(json_t *api, const operation *op)
{
    char code[16];
    (void)snprintf(code, sizeof code, "%d", op->status);
    json_t *responses = json_object_get(find_operation(api, op), "responses");
    return referred_name(json_content(json_object_get(responses, code)));
}

/* Takes over `value`. */
static void set(cutter *c, json_t *object, const char *key, json_t *value)
{
    c->failed = json_object_set_new(object, key, value) != 0 || c->failed;
}

static void add_sentence(buffer *text, const char *lead, const char *words, const char *end)
{
    if (*words)
        buffer_format(text, "%s%s%s%s", text->size ? " " : "", lead, words, end);
}

static void describe(cutter *c, json_t *out, const json_t *use, const json_t *type, int depth)
{
    buffer text = {0};
    if (depth >= 0)
        add_sentence(&text, "", show_text_of(use, "description"), "");
    if (depth >= 0 && text.size == 0)
        add_sentence(&text, "", show_text_of(type, "description"), "");
    if (depth <= 0 && !json_object_get(type, "enum"))
        add_sentence(&text, "See describe(", referred_name(use), ").");
    if (text.size > 0)
        set(c, out, "description", json_stringn(text.bytes, text.size));
    c->failed = c->failed || text.failed;
    buffer_release(&text);
}

static void copy_constraints(cutter *c, json_t *out, const json_t *type, int depth)
{
    static const char *const shape[] = {"type", "enum", "const", "minItems", "maxItems"};
    static const char *const bounds[] = {"minimum", "exclusiveMinimum", "maximum"};
    for (size_t i = 0; i < sizeof shape / sizeof *shape; i++) {
        json_t *value = json_object_get(type, shape[i]);
        if (value)
            set(c, out, shape[i], json_incref(value));
    }
    for (size_t i = 0; depth >= 0 && i < sizeof bounds / sizeof *bounds; i++) {
        json_t *value = json_object_get(type, bounds[i]);
        if (value && fabs(json_number_value(value)) < WIDE_BOUND)
            set(c, out, bounds[i], json_incref(value));
    }
}

static json_t *cut(cutter *c, json_t *use, int depth);

static void cut_fields(cutter *c, json_t *out, json_t *type, int depth)
{
    json_t *fields = json_object(), *field;
    const char *name;
    json_object_foreach (json_object_get(type, "properties"), name, field) {
        if (!c->shows_replies && json_is_true(json_object_get(field, "readOnly")))
            continue;
        json_t *made = cut(c, field, depth);
        if (strcmp(name, "unset") == 0) /* Its choices only repeat the names beside it. */
            json_object_del(json_object_get(made, "items"), "enum");
        set(c, fields, name, made);
    }
    set(c, out, "properties", fields);
    if (json_array_size(json_object_get(type, "required")) > 0)
        set(c, out, "required", json_copy(json_object_get(type, "required")));
}

static void cut_choices(cutter *c, json_t *out, json_t *type, const char *key, int depth)
{
    const json_t *choices = json_object_get(type, key);
    if (!choices)
        return;
    json_t *made = json_array();
    for (size_t i = 0; i < json_array_size(choices); i++)
        c->failed = json_array_append_new(made, cut(c, json_array_get(choices, i), depth)) != 0 ||
                    c->failed;
    set(c, out, key, made);
}

/* At a `depth` above 0 an object's fields have their help, at 0 only their types, and below that
 * the object has no fields. */
static json_t *cut(cutter *c, json_t *use, int depth)
{
    json_t *type = resolve(c->api, "schemas", use), *out = json_object();
    copy_constraints(c, out, type, depth);
    describe(c, out, use, type, depth);
    if (json_object_get(type, "items"))
        set(c, out, "items", cut(c, json_object_get(type, "items"), depth));
    if (json_object_get(type, "additionalProperties"))
        set(c, out, "additionalProperties",
            cut(c, json_object_get(type, "additionalProperties"), depth));
    cut_choices(c, out, type, "anyOf", depth);
    if (depth >= 0)
        cut_choices(c, out, type, "oneOf", -1);
    if (depth >= 0 && json_object_get(type, "properties"))
        cut_fields(c, out, type, depth - 1);
    return out;
}

/* The deepest cut that fits, or else the shallowest. */
static json_t *cut_to_size(cutter *c, json_t *type)
{
    json_t *made = NULL;
    for (int depth = DEEPEST; depth > 0; depth--) {
        json_decref(made);
        made = cut(c, type, depth);
        if (json_dumpb(made, NULL, 0, JSON_COMPACT) <= MCP_SCHEMA_BYTES)
            break;
    }
    if (!c->failed)
        return made;
    json_decref(made);
    return NULL;
}

json_t *mcp_schema_of_type(json_t *api, json_t *type)
{
    return cut_to_size(&(cutter){.api = api, .shows_replies = true}, type);
}

static void add_parameter(cutter *c, json_t *fields, json_t *required, json_t *parameter)
{
    if (strcmp(show_text_of(parameter, "in"), "header") == 0)
        return;
    json_t *field = json_copy(json_object_get(parameter, "schema"));
    if (!json_object_get(field, "description"))
        set(c, field, "description", json_incref(json_object_get(parameter, "description")));
    set(c, fields, show_text_of(parameter, "name"), field);
    if (json_is_true(json_object_get(parameter, "required")))
        c->failed =
            json_array_append(required, json_object_get(parameter, "name")) != 0 || c->failed;
}

json_t *mcp_schema_of_arguments(json_t *api, const operation *op)
{
    cutter c = {.api = api};
    json_t *described = find_operation(api, op), *fields = json_object(), *required = json_array();
    const json_t *parameters = json_object_get(described, "parameters");
    for (size_t i = 0; i < json_array_size(parameters); i++)
        add_parameter(&c, fields, required,
                      resolve(api, "parameters", json_array_get(parameters, i)));

    json_t *body = resolve(api, "schemas", json_content(json_object_get(described, "requestBody")));
    json_t *needed = json_object_get(body, "required");
    c.failed =
        c.failed || (needed && json_array_extend(required, needed) != 0) ||
        (body && json_object_update_missing(fields, json_object_get(body, "properties")) != 0);

    json_t *whole =
        json_pack("{ss so so}", "type", "object", "properties", fields, "required", required);
    json_t *made = whole ? cut_to_size(&c, whole) : NULL;
    json_decref(whole);
    return made;
}
