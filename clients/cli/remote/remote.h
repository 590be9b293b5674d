/* Calling the daemon. A call that gets no answer, or finds the daemon busy, is sent again; a change
 * carries an idempotency key, so it runs once at most. */
#pragma once
#include <jansson.h>

#include "clients/cli/remote/http.h"
#include "proto/describe.h"

typedef struct {
    http *link;
    const char *key; /* Or NULL, for a fresh one each call. */
    int retries;
    bool shows_problems; /* As JSON, on standard output. */
    bool is_one_of_many; /* So a failure has to say whose it is. */
} remote;

typedef struct {
    const operation *op;
    const char *const *parameters; /* One for each in the operation's path. */
    json_t *fields;                /* Or NULL. */
    const char *upload_path;       /* If the operation takes a file. */
    const buffer *upload;          /* Or the file's bytes. */
    const char *download_path;     /* Or NULL. The answer's file is written there, however large. */
    bool may_be_gone;              /* `not_found` is a success, without a `message`. */
} remote_request;

/* One of the two, as the operation has it. With a `download_path` there is only `saved_bytes`. */
typedef struct {
    json_t *message;
    buffer file;
    size_t saved_bytes;
} remote_reply;

/* Why a call that was made did not succeed. */
typedef struct {
    json_t *problem; /* The daemon's, or NULL. */
    buffer text;     /* A sentence for the user, with a NUL; empty if he has been told. */
    buffer key;      /* With a NUL, if the change may have run and can be repeated under this. */
} remote_failure;

/* Fills the zeroed `reply`, or tells the user why it could not and leaves it as it was. */
status remote_call(const remote *daemon, const remote_request *request, remote_reply *reply);
void remote_reply_release(remote_reply *reply);

/* As remote_call, but fills the zeroed `failure` and leaves the telling to the caller. */
status remote_try(const remote *daemon, const remote_request *request, remote_reply *reply,
                  remote_failure *failure);
void remote_failure_release(remote_failure *failure);
