/* The inside of a client: client.c makes one and writes its requests, and call.c sees them through.
 */
#pragma once
#include "clients/c/include/downrange/client.h"
#include "clients/c/src/channel.h"
#include "proto/describe.h"

typedef enum {
    CALL_NONE,
    CALL_RESTING, /* Until `due_ms`, before the next attempt. */
    CALL_TRYING,  /* Until `due_ms`, when the connection is replaced. */
} call_phase;

struct dr_client {
    allocator memory;
    channel channel;
    bytes url, token; /* With their NULs. No token is no bytes. */
    uint32_t timeout_ms, attempt_ms;
    uint64_t key_prefix[2], key_count;

    /* The latest call. */
    const operation *op; /* NULL for JSON. */
    bytes request;       /* Empty if there is none. */
    call_phase phase;
    int64_t deadline_ms, due_ms, rest_ms;
    char setback[DR_ERROR_SIZE / 2]; /* Why its latest attempt failed. */
    bytes unpacked;
    dr_problem json_problem;

    char error[DR_ERROR_SIZE];
};

/* Sets what dr_error says, and returns `status`. */
dr_status downrange_fail(dr_client *client, dr_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
