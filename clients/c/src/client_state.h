/* The inside of a client: client.c makes one and writes its requests, and call.c sees them through.
 */
#pragma once
#include "clients/c/include/downrange/client.h"
#include "clients/c/src/channel.h"
#include "clients/c/src/epochs.h"
#include "clients/c/src/node_cache.h"
#include "clients/c/src/tables.h"

enum { KEY_WORDS = 3, KEY_SIZE = KEY_WORDS * 16 + 1 };

typedef enum {
    CALL_NONE,
    CALL_RESTING, /* Until `due_ms`, before the next attempt. */
    CALL_TRYING,  /* Until `due_ms`, when the connection is replaced. */
} call_phase;

typedef enum {
    WAY_NONE,
    WAY_GIVEN,  /* To the client's `url`. */
    WAY_LOOKUP, /* There too, but only to ask for the world's owner. */
    WAY_OWNER,
} call_way;

struct dr_client {
    allocator memory;
    channel channel;
    owners owners;
    epochs epochs;
    bool follows_nodes;
    bytes url, token; /* With their NULs. No token is no bytes. */
    uint32_t timeout_ms, attempt_ms;
    uint64_t key_prefix[2], key_count;

    /* The latest call. */
    const operation *op; /* NULL for JSON. */
    bytes request;       /* Empty if there is none. */
    bytes world;         /* With its NUL, or empty. */
    bytes params;        /* For JSON: as they are sent, with a NUL. */
    epoch_news news;
    char key[KEY_SIZE]; /* Or empty. */
    call_phase phase;
    call_way way; /* Of its latest attempt, as are the next two. */
    channel *active;
    owner *owner; /* Or NULL. */
    int64_t deadline_ms, due_ms, rest_ms;
    char setback[DR_ERROR_SIZE / 2]; /* Why its latest attempt failed. */
    bytes unpacked;
    dr_problem json_problem;

    /* More of it, for a proxy. */
    const http_route *route;
    bytes http_request;
    bool has_node; /* Its world's id names one, and that is to be followed. */

    char error[DR_ERROR_SIZE];
};

/* Sets what dr_error says, and returns `status`. */
#if defined(__GNUC__) && !defined(_WIN32)
__attribute__((format(printf, 3, 4)))
#endif
dr_status
downrange_fail(dr_client *client, dr_status status, const char *format, ...);
