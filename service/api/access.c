#include "service/api/access.h"

#include <inttypes.h>
#include <string.h>

#include "service/base/field.h"
#include "service/host/auth/token_file.h"
#include "service/host/runtime/clock.h"

enum { FRESH_NAME_SIZE = TOKEN_FILE_MAX_PREFIX_BYTES + 17, KEY_MARK_SIZE = 18 };

static bool is_checked(const call *c)
{
    return c->x.host->tokens && !c->is_internal;
}

static bool is_limited(const call *c)
{
    return c->x.caller && grant_is_limited(c->x.caller);
}

static bool refuse_stranger(call *c)
{
    return problem_fail(&c->x.err, PROBLEM_UNAUTHORIZED, NULL, "this daemon needs a token, as %s",
                        c->source->via == TRANSPORT_HTTP
                            ? "the header `Authorization: Bearer TOKEN`"
                            : "the request's `token`");
}

bool access_identify(call *c, const char *token, size_t size)
{
    token_table *tokens = c->x.host->tokens;
    if (!tokens)
        return true;
    if (!token)
        return refuse_stranger(c);
    c->x.caller = tokens_find(tokens, tokens_digest(token, size), &c->x.memory, &c->x.err);
    return c->x.caller != NULL;
}

static bool refuse_name(call *c, const field_path *at, const char *what, const char *name)
{
    const char *prefixes = c->x.caller->prefixes;
    return problem_fail(&c->x.err, PROBLEM_FORBIDDEN, at,
                        "%s \"%.128s\" is under none of this token's prefixes: %.*s", what, name,
                        (int)strlen(prefixes) - 1, prefixes);
}

static bool shows_every_world(const operation *op)
{
    return op == &operations[OP_PROCESS_DUMP] || op == &operations[OP_METRICS];
}

bool access_check_target(call *c)
{
    const grant *caller = c->x.caller;
    if (!is_checked(c) || c->op->scope == SCOPE_OPEN)
        return true;
    if (!caller)
        return refuse_stranger(c);
    if (caller->scope < c->op->scope)
        return problem_fail(&c->x.err, PROBLEM_FORBIDDEN, NULL,
                            "%s needs the scope `%s`, and this token has `%s`", c->op->method,
                            grant_scope_names[c->op->scope], grant_scope_names[caller->scope]);
    if (is_limited(c) && shows_every_world(c->op))
        return problem_fail(&c->x.err, PROBLEM_FORBIDDEN, NULL,
                            "the process's %s would show every world; use a token with no prefix",
                            c->op->method);
    return !c->world_id || grant_reaches_world(caller, c->world_id) ||
           refuse_name(c, NULL, "world", c->world_id);
}

bool access_check_name(call *c, const char *name)
{
    if (!name || !is_limited(c) || !c->op->changes || grant_find_prefix(c->x.caller, name))
        return true;
    return refuse_name(c, PATH_KEY(NULL, "name"), "the name", name);
}

/* As an epoch, it is new even after a restart. */
static uint64_t fresh_number(void)
{
    static _Atomic int64_t latest;
    const int64_t now = clock_wall_us();
    int64_t seen = atomic_load(&latest);
    while (seen < now && !atomic_compare_exchange_weak(&latest, &seen, now))
        continue;
    return (uint64_t)atomic_fetch_add(&latest, 1);
}

/* A fork stays under the prefix of its original. */
static bool name_new_world(call *c, const char **name, bool *has_name)
{
    if (*has_name)
        return access_check_name(c, *name);
    if (c->op == &operations[OP_SNAPSHOT_PUT])
        return true;
    const grant *caller = c->x.caller;
    const char *prefix =
        c->world_id ? grant_find_prefix(caller, grant_world_name(c->world_id)) : caller->prefixes;
    char *fresh = arena_alloc(&c->x.memory, FRESH_NAME_SIZE, 1);
    if (!fresh)
        return problem_no_memory(&c->x.err);
    const int size = (int)strcspn(prefix, " ");
    (void)snprintf(fresh, FRESH_NAME_SIZE, "%.*s%sw%" PRIx64, size, prefix,
                   grant_is_separator(prefix[size - 1]) ? "" : "-", fresh_number());
    *name = fresh;
    *has_name = true;
    return true;
}

static const char *name_in(const message_type *type, const void *request)
{
    const message_field *field = type->fields;
    while (strcmp(field->name, "name") != 0)
        field++;
    return *(const char *const *)field_value(field, request);
}

bool access_check_request(call *c)
{
    if (!is_limited(c) || !c->op->changes)
        return true;
    if (c->op->request == &msg_world_create_type) {
        msg_world_create *request = c->x.request;
        return name_new_world(c, &request->name, &request->has.name);
    }
    if (c->op->request == &msg_world_copy_type) {
        msg_world_copy *request = c->x.request;
        return name_new_world(c, &request->name, &request->has.name);
    }
    if (c->op == &operations[OP_LEVEL_PUT] || c->op == &operations[OP_LEVEL_DELETE])
        return access_check_name(c, name_in(c->op->request, c->x.request));
    /* So that a new operation is closed to such tokens until it has a rule here. */
    return c->op->in_world || c->op == &operations[OP_TICKS] ||
           problem_fail(&c->x.err, PROBLEM_FORBIDDEN, NULL, "%s needs a token with no prefix",
                        c->op->method);
}

bool access_keeps_keys(const call *c)
{
    return !is_checked(c) || (c->x.caller && c->x.caller->scope > SCOPE_READ);
}

bool access_separate_key(call *c)
{
    if (!c->x.caller)
        return true;
    const size_t size = KEY_MARK_SIZE + strlen(c->key);
    char *key = arena_alloc(&c->x.memory, size, 1);
    if (!key)
        return problem_no_memory(&c->x.err);
    (void)snprintf(key, size, "\x1e%016" PRIx64 "%s", c->x.caller->digest.words[0], c->key);
    c->claim.key = key;
    return true;
}
