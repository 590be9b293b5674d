#include "service/net/nng/envelope.h"

#include <string.h>

#include "service/api/access.h"
#include "service/base/did_you_mean.h"
#include "service/codec/json/json_read.h"

static bool check_members(json_t *envelope, problem *err)
{
    static const char *const known[] = {"method", "world", "params", "key", "token"};
    const size_t count = sizeof known / sizeof *known;
    if (!json_is_object(envelope))
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "expected an object such as {\"method\": \"info\"}");
    for (void *at = json_object_iter(envelope); at; at = json_object_iter_next(envelope, at)) {
        const char *name = json_object_iter_key(at);
        size_t i = 0;
        while (i < count && strcmp(known[i], name) != 0)
            i++;
        if (i == count)
            return problem_fail(err, PROBLEM_INVALID, PATH_KEY(NULL, name),
                                "unknown field; a request has method, world, params, key and "
                                "token, and the call's own fields go in params");
    }
    return true;
}

/* Leaves `text` alone if the member is absent. */
static bool read_text(call *c, const json_t *envelope, const char *name, const char **text)
{
    const json_t *value = json_object_get(envelope, name);
    if (!value || json_is_null(value))
        return true;
    if (!json_is_string(value))
        return problem_fail(&c->x.err, PROBLEM_INVALID, PATH_KEY(NULL, name), "expected a string");
    *text = arena_text(&c->x.memory, json_string_value(value));
    return *text || problem_no_memory(&c->x.err);
}

static bool refuse_unknown_method(const char *method, problem *err)
{
    did_you_mean search = {.typed = method};
    for (const operation *op = operations; op < operations + OP_COUNT; op++)
        if (!op->http_only)
            did_you_mean_offer(&search, op->method);
    return problem_fail(err, PROBLEM_NOT_FOUND, PATH_KEY(NULL, "method"),
                        "there is no method \"%.64s\"; the nearest is \"%s\"", method, search.word);
}

/* Operations that share a method differ in whether they name a world. */
static bool find_operation(call *c, const char *method)
{
    problem *err = &c->x.err;
    if (!method)
        return problem_fail(err, PROBLEM_INVALID, PATH_KEY(NULL, "method"),
                            "a request needs a method, such as \"info\"");
    const bool has_world = c->world_id != NULL;
    const operation *found = NULL;
    for (const operation *op = operations; op < operations + OP_COUNT; op++)
        if (strcmp(op->method, method) == 0 && (!found || op->in_world == has_world))
            found = op;
    if (!found)
        return refuse_unknown_method(method, err);
    if (found->http_only)
        return problem_fail(err, PROBLEM_METHOD_NOT_ALLOWED, PATH_KEY(NULL, "method"),
                            "this call is served over HTTP only: %s %s", found->verb, found->path);
    c->op = found;
    if (found->in_world != has_world)
        return problem_fail(err, PROBLEM_INVALID, PATH_KEY(NULL, "world"), "%s %s", method,
                            has_world ? "takes no world" : "needs a world's id");
    return true;
}

static bool identify(call *c, const json_t *envelope)
{
    const json_t *token = json_object_get(envelope, "token");
    return access_identify(c, json_string_value(token), json_string_length(token));
}

bool envelope_read(call *c, const char *text, size_t size)
{
    json_t *envelope =
        json_read_request(text, size, &c->x.host->settings.limits.process, &c->x.err);
    const char *method = NULL;
    const bool ok = envelope && check_members(envelope, &c->x.err) &&
                    read_text(c, envelope, "method", &method) &&
                    read_text(c, envelope, "world", &c->world_id) &&
                    read_text(c, envelope, "key", &c->key) && find_operation(c, method) &&
                    identify(c, envelope) && access_check_target(c) &&
                    call_decode_json(c, json_object_get(envelope, "params"));
    json_decref(envelope);
    return ok;
}

nng_msg *envelope_write(const call *c)
{
    static const char result[] = "{\"result\":", error[] = "{\"error\":";
    const bool failed = c->answer.status >= 400;
    const size_t opening_size = (failed ? sizeof error : sizeof result) - 1;
    size_t size = 0;
    const char *body = call_body(c, &size);

    nng_msg *message = NULL;
    if (nng_msg_alloc(&message, opening_size + size + 1) != 0)
        return NULL;
    char *out = nng_msg_body(message);
    memcpy(out, failed ? error : result, opening_size);
    memcpy(out + opening_size, body, size);
    out[opening_size + size] = '}';
    return message;
}
