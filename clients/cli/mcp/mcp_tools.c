#include "clients/cli/mcp/mcp_tools.h"

#include <string.h>

#include "clients/cli/input/options.h"
#include "clients/cli/input/url_target.h"
#include "clients/cli/mcp/mcp_arsenal.h"
#include "clients/cli/mcp/mcp_result.h"
#include "clients/cli/mcp/mcp_schema.h"
#include "clients/cli/output/show.h"
#include "proto/generated/operations.h"
#include "service/base/did_you_mean.h"

#define DESCRIBE "describe"
#define KEY_ARGUMENT "idempotency_key"
#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"

enum { MAX_PATH_PARAMETERS = 8, MAX_NAME_BYTES = 64, ID_SIZE = 2 * MAX_NAME_BYTES + 2 };

/* Files and streams do not fit in a model's context, and the probes tell it less than `info`. */
/* A drain stops the daemon and cannot be called off, so it is left to people. */
static bool is_tool(const operation *op)
{
    return !op->upload && !op->download && op->scope != SCOPE_OPEN && op != &operations[OP_DRAIN] &&
           target_parameter_count(op) <= MAX_PATH_PARAMETERS;
}

static bool only_reads(const operation *op)
{
    return !op->changes && op->scope <= SCOPE_READ;
}

static bool is_offered(const mcp_tools *tools, const operation *op)
{
    return is_tool(op) && (tools->allows_writes || only_reads(op));
}

static const operation *find_operation(const mcp_tools *tools, const char *name)
{
    for (const operation *op = operations; op < operations + OP_COUNT; op++)
        if (is_tool(op) && strcmp(mcp_schema_operation_id(tools->api, op), name) == 0)
            return op;
    return NULL;
}

mcp_tool_standing mcp_tools_standing(const mcp_tools *tools, const char *name)
{
    const operation *op = find_operation(tools, name);
    if (op)
        return is_offered(tools, op) ? MCP_TOOL_OFFERED : MCP_TOOL_WITHHELD;
    return strcmp(name, DESCRIBE) == 0 ? MCP_TOOL_OFFERED : MCP_TOOL_UNKNOWN;
}

static json_t *read_only_hints(void)
{
    return json_pack("{sb sb}", "readOnlyHint", true, "openWorldHint", false);
}

/* Only what creates something is sure to destroy nothing: a tick can kill. */
static json_t *hints_of(const operation *op)
{
    if (only_reads(op))
        return read_only_hints();
    return json_pack("{sb sb sb sb}", "readOnlyHint", false, "destructiveHint", op->status != 201,
                     "idempotentHint", strcmp(op->verb, "DELETE") == 0, "openWorldHint", false);
}

static json_t *tool_of(const mcp_tools *tools, const operation *op)
{
    json_t *schema = mcp_schema_of_arguments(tools->api, op);
    json_t *fields = json_object_get(schema, "properties");
    if ((op->changes &&
         json_object_set_new(fields, KEY_ARGUMENT,
                             json_pack("{ss ss}", "type", "string", "description",
                                       "Leave it out, unless an error told you to give it.")) !=
             0) ||
        (op == &operations[OP_ARSENAL_GET] &&
         json_object_set_new(fields, MCP_ARSENAL_NAMES, mcp_arsenal_names_schema()) != 0)) {
        json_decref(schema);
        return NULL;
    }
    const char *reply = mcp_schema_reply_name(tools->api, op);
    return json_pack(
        "{ss so so so}", "name", mcp_schema_operation_id(tools->api, op), "description",
        json_sprintf("%s%s%s%s", op->help, *reply ? " Returns " : "", reply, *reply ? "." : ""),
        "inputSchema", schema, "annotations", hints_of(op));
}

static json_t *describing_tool(void)
{
    return json_pack("{ss ss s{ss s{s{ss ss}} s[s]} so}", "name", DESCRIBE, "description",
                     "Explains each field of a type that a tool takes or returns.", "inputSchema",
                     "type", "object", "properties", "type", "type", "string", "description",
                     "Its name, such as Actor, Weapon, LaneResult or Event.", "required", "type",
                     "annotations", read_only_hints());
}

json_t *mcp_tools_list(const mcp_tools *tools)
{
    json_t *list = json_array();
    bool ok = json_array_append_new(list, describing_tool()) == 0;
    for (const operation *op = operations; ok && op < operations + OP_COUNT; op++)
        ok = !is_offered(tools, op) || json_array_append_new(list, tool_of(tools, op)) == 0;
    if (ok)
        return list;
    json_decref(list);
    return NULL;
}

#define refusal(...) mcp_result_error(json_sprintf(__VA_ARGS__), NULL)

static json_t *describe(const mcp_tools *tools, const json_t *arguments)
{
    did_you_mean search = {.typed = show_text_of(arguments, "type")};
    if (!*search.typed)
        return refusal("/type: give the name of a type, such as Actor");
    json_t *types = mcp_schema_types(tools->api), *type;
    const char *name;
    json_object_foreach (types, name, type)
        did_you_mean_offer(&search, name);
    if (search.distance > 0)
        return refusal("/type: there is no such type; the nearest is %s", search.word);
    json_t *schema = mcp_schema_of_type(tools->api, json_object_get(types, search.word));
    json_t *result = schema ? mcp_result_of(schema, tools->max_result_bytes, false) : NULL;
    json_decref(schema);
    return result;
}

static json_t *tell_failure(const remote_failure *failure, status why)
{
    if (failure->text.size == 0)
        return refusal("the MCP server could not make the call; its standard error says why");
    if (failure->key.size > 0)
        return refusal("%s; to repeat it safely, give the same arguments and \"" KEY_ARGUMENT
                       "\": \"%s\"",
                       failure->text.bytes, failure->key.bytes);
    const json_int_t code = json_integer_value(json_object_get(failure->problem, "status"));
    const bool needs_user = why == STATUS_NO_DAEMON || code == 401 || code == 403;
    return mcp_result_error(
        json_sprintf("%s%s", failure->text.bytes,
                     needs_user ? ". Nothing changed. Only the user can mend this." : ""),
        failure->problem);
}

/* `names` narrows an arsenal, and is otherwise NULL. */
static json_t *tell_success(const mcp_tools *tools, const remote_request *request, json_t *reply,
                            const json_t *names)
{
    json_t *refused = names && !json_is_null(names) ? mcp_arsenal_narrow(reply, names) : NULL;
    if (refused)
        return mcp_result_error(refused, NULL);
    json_t *result = mcp_result_of(reply, tools->max_result_bytes, request->op->changes);
    json_t *warning = mcp_arsenal_warning(json_object_get(request->fields, "arsenal"));
    return warning ? mcp_result_add_note(result, warning) : result;
}

static json_t *ask(const mcp_tools *tools, const remote_request *request, const char *key)
{
    json_t *names = NULL;
    if (request->op == &operations[OP_ARSENAL_GET]) {
        names = json_incref(json_object_get(request->fields, MCP_ARSENAL_NAMES));
        json_object_del(request->fields, MCP_ARSENAL_NAMES);
    }
    remote daemon = tools->daemon;
    daemon.key = key;
    remote_reply reply = {0};
    remote_failure failure = {0};
    const status outcome = remote_try(&daemon, request, &reply, &failure);
    json_t *result = outcome == STATUS_OK ? tell_success(tools, request, reply.message, names)
                                          : tell_failure(&failure, outcome);
    json_decref(names);
    remote_reply_release(&reply);
    remote_failure_release(&failure);
    return result;
}

/* Returns what follows the name that `text` starts with, or NULL if there is none. */
static const char *after_name(const char *text)
{
    const size_t size = strspn(text, NAME_CHARACTERS);
    return size > 0 && size <= MAX_NAME_BYTES ? text + size : NULL;
}

/* Moves an argument into `value`. Only a name will do, or a node's and a world's, so that no value
 * can lead to another path, even through a proxy that decodes escapes and follows dots. */
static bool take_parameter(json_t *arguments, const char *name, char value[ID_SIZE])
{
    const json_t *given = json_object_get(arguments, name);
    const int size =
        json_is_integer(given)
            ? snprintf(value, ID_SIZE, "%" JSON_INTEGER_FORMAT, json_integer_value(given))
            : snprintf(value, ID_SIZE, "%s", show_text_of(arguments, name));
    json_object_del(arguments, name);
    const char *rest = after_name(value);
    if (rest && *rest == '.' && strcmp(name, "world") == 0)
        rest = after_name(rest + 1);
    return rest && !*rest && size < ID_SIZE;
}

static json_t *run(const mcp_tools *tools, const operation *op, json_t *arguments)
{
    char values[MAX_PATH_PARAMETERS][ID_SIZE];
    const char *parameters[MAX_PATH_PARAMETERS] = {0};
    size_t count = 0;
    for (const char *at = strchr(op->path, '{'); at; at = strchr(at + 1, '{'), count++) {
        char name[ID_SIZE];
        (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(at + 1, "}"), at + 1);
        if (!take_parameter(arguments, name, values[count]))
            return refusal("/%s: give a name, which is 1 to 64 of A-Z a-z 0-9 _ -; a world's id "
                           "may have its node's name and a dot before that",
                           name);
        parameters[count] = values[count];
    }

    json_t *key = op->changes ? json_incref(json_object_get(arguments, KEY_ARGUMENT)) : NULL;
    if (key)
        json_object_del(arguments, KEY_ARGUMENT);
    const char *text = json_string_value(key);
    const remote_request request = {.op = op, .parameters = parameters, .fields = arguments};
    json_t *result = !key || json_is_null(key) || (text && option_fits_header(text))
                         ? ask(tools, &request, text && *text ? text : NULL)
                         : refusal("/" KEY_ARGUMENT ": give ASCII letters, digits and punctuation");
    json_decref(key);
    return result;
}

json_t *mcp_tools_call(const mcp_tools *tools, const char *name, json_t *arguments)
{
    const operation *op = find_operation(tools, name);
    return op ? run(tools, op, arguments) : describe(tools, arguments);
}
