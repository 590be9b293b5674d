#include "service/net/http/http_headers.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t"

/* Whether `value` starts with the whole of `word`, in any letter case. */
static bool starts_with_word(const char *value, const char *word)
{
    return value && strcspn(value, ",;" BLANKS) == strlen(word) &&
           strncasecmp(value, word, strlen(word)) == 0;
}

void http_headers_read_target(http_request *r, const char *target)
{
    r->path = target;
    r->host = http_request_header(r, MHD_HTTP_HEADER_HOST);
    if (strncasecmp(target, "http://", strlen("http://")) != 0 &&
        strncasecmp(target, "https://", strlen("https://")) != 0)
        return;
    const char *authority = strchr(target, '/') + 2;
    const size_t size = strcspn(authority, "/");
    (void)snprintf(r->authority, sizeof r->authority, "%.*s", (int)size, authority);
    r->host = r->authority;
    r->path = authority[size] ? authority + size : "/";
}

/* The weight that `accept` gives `type` by name, from 0 to 1. */
static double weight_of(const char *accept, const char *type)
{
    for (const char *at = accept; at; at = strchr(at, ',')) {
        at += strspn(at, "," BLANKS);
        if (!starts_with_word(at, type))
            continue;
        for (at += strcspn(at, ",;"); *at == ';'; at += strcspn(at, ",;")) {
            at += strspn(at, ";" BLANKS);
            if (strncasecmp(at, "q=", 2) == 0)
                return strtod(at + 2, NULL);
        }
        return 1;
    }
    return 0;
}

bool http_headers_prefer(const http_request *r, const char *type)
{
    const char *accept = http_request_header(r, MHD_HTTP_HEADER_ACCEPT);
    const double weight = weight_of(accept, type);
    return weight > 0 && weight >= weight_of(accept, "application/json");
}

bool http_headers_read_key(http_request *r)
{
    call *c = &r->call;
    /* The library has removed the blanks before it. */
    c->key = http_request_header(r, "Idempotency-Key");
    size_t size = c->key ? strlen(c->key) : 0;
    while (size > 0 && strchr(BLANKS, c->key[size - 1]))
        size--;
    if (!c->key || c->key[size] == '\0')
        return true;
    char *trimmed = arena_alloc(&c->x.memory, size + 1, 1);
    c->key = trimmed ? memcpy(trimmed, c->key, size) : NULL;
    return trimmed || problem_no_memory(&c->x.err);
}

static const char *failed_condition(const http_request *r)
{
    /* A `*` asks that the target exist. Every call but a level's upload needs that anyway. */
    const char *match = http_request_header(r, MHD_HTTP_HEADER_IF_MATCH);
    if (match && (!starts_with_word(match, "*") || r->call.op == &operations[OP_LEVEL_PUT]))
        return MHD_HTTP_HEADER_IF_MATCH;
    if (starts_with_word(http_request_header(r, MHD_HTTP_HEADER_IF_NONE_MATCH), "*"))
        return MHD_HTTP_HEADER_IF_NONE_MATCH;
    if (http_request_header(r, MHD_HTTP_HEADER_IF_UNMODIFIED_SINCE))
        return MHD_HTTP_HEADER_IF_UNMODIFIED_SINCE;
    return NULL;
}

bool http_headers_check_conditions(http_request *r)
{
    const char *header = failed_condition(r);
    return !header || problem_fail(&r->call.x.err, PROBLEM_PRECONDITION_FAILED, NULL,
                                   "%s cannot be met, since nothing here has an ETag or a date; "
                                   "leave it out, and guard a change with `if_epoch` or `if_hash`",
                                   header);
}

static bool refuse_nulls(json_t *object, const field_path *at, problem *err)
{
    const char *key;
    json_t *member;
    json_object_foreach (object, key, member) {
        const field_path here = {.parent = at, .key = key};
        if (json_is_null(member))
            return problem_fail(err, PROBLEM_INVALID, &here,
                                "a merge patch's null is not supported; to restore a default, put "
                                "\"unset\": [\"%.64s\"] in its place",
                                key);
        if (!refuse_nulls(member, &here, err))
            return false;
    }
    return true;
}

bool http_headers_check_merge_patch(http_request *r, json_t *body)
{
    const char *type = http_request_header(r, MHD_HTTP_HEADER_CONTENT_TYPE);
    return !starts_with_word(type, "application/merge-patch+json") ||
           refuse_nulls(body, NULL, &r->call.x.err);
}
