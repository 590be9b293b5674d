#include "service/base/problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "service/base/mem.h"
#include "service/base/utf8.h"

#undef problem_fail
#undef problem_no_memory

static const struct {
    int status;
    const char *name, *title;
} kinds[PROBLEM_CODE_COUNT] = {
    [PROBLEM_NONE] = {200, "none", "No problem"},
    [PROBLEM_MALFORMED] = {400, "malformed", "The request cannot be read"},
    [PROBLEM_UNAUTHORIZED] = {401, "unauthorized", "A valid token is needed"},
    [PROBLEM_FORBIDDEN] = {403, "forbidden", "The caller may not do this"},
    [PROBLEM_NOT_FOUND] = {404, "not_found", "Not found"},
    [PROBLEM_METHOD_NOT_ALLOWED] = {405, "method_not_allowed", "Method not allowed"},
    [PROBLEM_EXISTS] = {409, "exists", "The name is taken"},
    [PROBLEM_CHANGED] = {409, "changed", "The world has changed"},
    [PROBLEM_REPLACED] = {409, "replaced", "The world has been replaced"},
    [PROBLEM_TIME_REVERSED] = {409, "time_reversed", "The clock cannot go back"},
    [PROBLEM_ANSWER_EXPIRED] = {409, "answer_expired", "The first answer is no longer kept"},
    [PROBLEM_PRECONDITION_FAILED] = {412, "precondition_failed", "A precondition is not met"},
    [PROBLEM_TOO_LARGE] = {413, "too_large", "The request is too large"},
    [PROBLEM_MISDIRECTED] = {421, "misdirected", "This is for another node"},
    [PROBLEM_INVALID] = {422, "invalid", "The request is not valid"},
    [PROBLEM_BUSY] = {429, "busy", "Too many requests are waiting"},
    [PROBLEM_OVER_LIMIT] = {429, "over_limit", "A limit was reached"},
    [PROBLEM_UNAVAILABLE] = {503, "unavailable", "The service is unavailable"},
    [PROBLEM_DRAINING] = {503, "draining", "The node is draining"},
};

typedef struct {
    char *next, *last; /* `last` is kept for the NUL. */
} cursor;

/* A piece goes in whole or ends the text, so that no escape or character is cut in two. */
static void put(cursor *out, const char *piece, size_t size)
{
    if (size > (size_t)(out->last - out->next)) {
        out->last = out->next;
        return;
    }
    memcpy(out->next, piece, size);
    out->next += size;
}

static void spell_key(cursor *out, const char *key)
{
    while (*key) {
        const size_t size = utf8_character_size(key);
        if (*key == '~' || *key == '/')
            put(out, *key == '~' ? "~0" : "~1", 2);
        else if (size == 0)
            put(out, "?", 1);
        else
            put(out, key, size);
        key += size ? size : 1;
    }
}

static void spell_path(cursor *out, const field_path *at)
{
    if (!at)
        return;
    spell_path(out, at->parent);
    put(out, "/", 1);
    if (at->key) {
        spell_key(out, at->key);
    } else {
        char digits[24];
        put(out, digits, (size_t)snprintf(digits, sizeof digits, "%zu", at->index));
    }
}

bool problem_fail(problem *err, problem_code code, const field_path *at, const char *format, ...)
{
    /* Built apart, so that a caller may quote the problem that it is replacing. */
    problem made = {.code = code};
    spell_path(&(cursor){made.pointer, made.pointer + sizeof made.pointer - 1}, at);

    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(made.detail, sizeof made.detail, format, arguments);
    va_end(arguments);
    utf8_repair(made.detail);
    *err = made;
    return false;
}

bool problem_no_memory(problem *err)
{
    if (mem_budget() == 0)
        return problem_fail(err, PROBLEM_UNAVAILABLE, NULL, "out of memory");
    return problem_fail(err, PROBLEM_UNAVAILABLE, NULL,
                        "there is no memory for this: max_memory_bytes is %zu, of which %zu are in "
                        "use; delete worlds or levels, ask for less, or raise it",
                        mem_budget(), mem_in_use());
}

int problem_status(problem_code code)
{
    return kinds[code].status;
}

const char *problem_name(problem_code code)
{
    return kinds[code].name;
}

const char *problem_title(problem_code code)
{
    return kinds[code].title;
}
