/* Why a request was refused, and which field is at fault. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef enum {
    PROBLEM_NONE,
    PROBLEM_MALFORMED,
    PROBLEM_UNAUTHORIZED,
    PROBLEM_FORBIDDEN,
    PROBLEM_NOT_FOUND,
    PROBLEM_METHOD_NOT_ALLOWED,
    PROBLEM_EXISTS,
    PROBLEM_CHANGED,
    PROBLEM_REPLACED,
    PROBLEM_TIME_REVERSED,
    PROBLEM_ANSWER_EXPIRED,
    PROBLEM_PRECONDITION_FAILED,
    PROBLEM_TOO_LARGE,
    PROBLEM_MISDIRECTED,
    PROBLEM_INVALID,
    PROBLEM_BUSY,
    PROBLEM_OVER_LIMIT,
    PROBLEM_UNAVAILABLE,
    PROBLEM_DRAINING,
    PROBLEM_CODE_COUNT
} problem_code;

/* Where a value sits in a request: a member `key`, or without one an array `index`. NULL is the
 * root. Paths live on the stack and are only spelled out when something fails. */
typedef struct field_path {
    const struct field_path *parent;
    const char *key;
    size_t index;
} field_path;

#define PATH_KEY(from, name) (&(const field_path){.parent = (from), .key = (name)})
#define PATH_INDEX(from, place) (&(const field_path){.parent = (from), .index = (place)})

/* Both texts are valid UTF-8, cut short if need be. */
typedef struct {
    problem_code code;
    char pointer[512]; /* A JSON Pointer; empty if no field is at fault. */
    char detail[1024];
} problem;

/* Fills `err` and returns false, so that a caller can `return problem_fail(...)`. */
bool problem_fail(problem *err, problem_code code, const field_path *at, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
bool problem_no_memory(problem *err);

#ifdef __clang_analyzer__
/* The analyzer sees one file at a time, and would otherwise follow these returning true. */
#define problem_fail(...) (problem_fail(__VA_ARGS__), false)
#define problem_no_memory(err) (problem_no_memory(err), false)
#endif

/* Whether the same request might succeed later. */
static inline bool problem_is_transient(problem_code code)
{
    return code == PROBLEM_BUSY || code == PROBLEM_OVER_LIMIT || code == PROBLEM_UNAVAILABLE ||
           code == PROBLEM_DRAINING;
}

int problem_status(problem_code code);
const char *problem_name(problem_code code);
const char *problem_title(problem_code code);
