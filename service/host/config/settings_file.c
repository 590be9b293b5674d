#include "service/host/config/settings_file.h"

#include <string.h>

#include "service/codec/json/json_file.h"
#include "service/codec/json/json_parse.h"
#include "service/codec/json/json_place.h"
#include "service/codec/json/json_read.h"
#include "service/host/runtime/whole_file.h"

enum { NUMBER_SIZE = 32 };

typedef struct {
    settings *settings;
    arena *memory;
    bool seen[SETTINGS_MAX_COUNT];
    problem err;
} reader;

static bool set_text(reader *r, const setting *which, const char *text)
{
    const char *config = r->settings->config, *slash = strrchr(config, '/');
    const bool relative = which->kind == SETTING_PATH && text[0] && text[0] != '/' && slash;
    const int folder_size = relative ? (int)(slash + 1 - config) : 0;
    const size_t size = (size_t)folder_size + strlen(text) + 1;
    char *kept = arena_alloc(r->memory, size, 1);
    if (!kept)
        return problem_no_memory(&r->err);
    (void)snprintf(kept, size, "%.*s%s", folder_size, config, text);
    return settings_set(r->settings, which, FROM_FILE, kept, &r->err);
}

static bool set_scalar(reader *r, const setting *which, const json_t *value)
{
    const bool is_switch = which->kind == SETTING_SWITCH;
    const bool is_number = which->kind == SETTING_WORKERS || which->kind == SETTING_LIMIT;
    if (json_is_string(value))
        return set_text(r, which, json_string_value(value));
    if (is_switch && json_is_boolean(value))
        return set_text(r, which, json_is_true(value) ? "true" : "false");
    if ((is_number || is_switch) && json_is_number(value)) {
        char number[NUMBER_SIZE];
        (void)snprintf(number, sizeof number, "%.15g", json_number_value(value));
        return set_text(r, which, number);
    }
    const char *wanted = which->kind == SETTING_LIST ? "a string, or an array of them" : "a string";
    if (is_number || is_switch)
        wanted = is_number ? "a number" : "true or false";
    return problem_fail(&r->err, PROBLEM_INVALID, NULL, "%s takes %s",
                        settings_spell(which, FROM_FILE).text, wanted);
}

static bool read_member(reader *r, const char *key, const json_t *value)
{
    setting which;
    if (!settings_find(key, &which))
        return problem_fail(&r->err, PROBLEM_INVALID, NULL,
                            "there is no setting \"%.64s\"; the nearest is \"%s\"", key,
                            settings_spell(&which, FROM_FILE).text);
    if (r->seen[which.index])
        return problem_fail(&r->err, PROBLEM_INVALID, NULL,
                            "duplicate key \"%s\", in another spelling", key);
    r->seen[which.index] = true;
    if (json_is_null(value))
        return true;
    if (which.kind != SETTING_LIST || !json_is_array(value))
        return set_scalar(r, &which, value);
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!set_scalar(r, &which, json_array_get(value, i)))
            return false;
    return true;
}

/* Where the key of an object's `index`th member starts, in text that is known to be good JSON. */
static const char *find_key(const char *text, size_t index)
{
    const size_t flags = JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL;
    const char *at = strchr(text, '"');
    for (size_t i = 0; i < 2 * index; i++) {
        json_error_t end = {0};
        json_decref(json_parse(at, strlen(at), flags, &end));
        at += end.position;
        at += strspn(at, " \t\r\n:,");
    }
    return at;
}

static bool refuse_member(const reader *r, const char *text, size_t index, problem *err)
{
    const json_place at = json_place_of(text, (size_t)(find_key(text, index) - text));
    return problem_fail(err, PROBLEM_INVALID, NULL, "line %zu, column %zu: %s", at.line, at.column,
                        r->err.detail);
}

static bool read_object(reader *r, json_t *object, const char *text, problem *err)
{
    /* More likely left by a failed export than meant to drop the tokens and all the rest. */
    if (text[strspn(text, " \t\r\n")] == '\0')
        return problem_fail(err, PROBLEM_INVALID, NULL, "it is empty; write {} for no settings");
    if (!json_is_object(object))
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "expected an object such as {\"max_worlds\": 64}");
    size_t index = 0;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at), index++)
        if (!read_member(r, json_object_iter_key(at), json_object_iter_value(at)))
            return refuse_member(r, text, index, err);
    return true;
}

bool settings_file_read(settings *s, arena *memory, problem *err)
{
    buffer file = {0}, text = {0};
    problem cause;
    json_t *object = whole_file_read_small(s->config, &file, &cause) &&
                             json_file_to_plain(file.bytes, file.size, &text, &cause)
                         ? json_read_text(text.bytes, text.size, &cause)
                         : NULL;
    reader r = {.settings = s, .memory = memory};
    const bool ok = object && read_object(&r, object, text.bytes, &cause);
    json_decref(object);
    buffer_release(&text);
    buffer_release(&file);
    return ok || problem_fail(err, PROBLEM_INVALID, NULL, "cannot use the settings in %s: %s",
                              s->config, cause.detail);
}

static json_t *schema_of(const setting *which)
{
    json_t *schema =
        which->kind == SETTING_LIST
            ? json_pack("{s[ss] s{ss}}", "type", "string", "array", "items", "type", "string")
            : json_pack("{ss}", "type",
                        which->kind == SETTING_SWITCH ? "boolean"
                        : which->kind == SETTING_WORKERS || which->kind == SETTING_LIMIT
                            ? "number"
                            : "string");
    json_object_set_new(schema, "description", json_string(which->help));
    return schema;
}

bool settings_file_print_schema(FILE *out)
{
    json_t *keys = json_pack("{s{ss}}", "$schema", "type", "string");
    setting each;
    for (size_t i = 0; settings_describe(i, &each); i++)
        if (each.lowest <= FROM_FILE)
            json_object_set_new(keys, settings_spell(&each, FROM_FILE).text, schema_of(&each));
    json_t *schema = json_pack(
        "{ss ss sb sb ss sb so}", "$schema", "https://json-schema.org/draft/2020-12/schema",
        "title", "The settings of downranged", "allowComments", true, "allowTrailingCommas", true,
        "type", "object", "additionalProperties", false, "properties", keys);
    const bool ok = json_dumpf(schema, out, JSON_INDENT(1)) == 0 && fputc('\n', out) != EOF;
    json_decref(schema);
    return ok;
}
