/* One HTTP exchange at a time with one server, over a connection that is kept. It never repeats a
 * request that was answered, and follows no redirect. */
#pragma once
#include <stdbool.h>

#include "clients/cli/input/token.h"
#include "clients/cli/output/status.h"
#include "service/base/buffer.h"

typedef struct http http;

/* The paths are borrowed until http_destroy. Each may be NULL, and counts only for https. */
typedef struct {
    const char *url;
    double timeout_seconds;
    char token[TOKEN_SIZE]; /* Or empty. */
    const char *ca_file;    /* Replaces the system's authorities. */
    const char *client_cert, *client_key;
} http_settings;

typedef struct {
    const char *verb;
    const char *target;    /* The path and query, escaped. */
    const char *key;       /* Or NULL. */
    const buffer *body;    /* Or NULL. */
    const char *body_type; /* With a body. */
    bool moves_file;       /* It may take any time, so long as bytes move. */
    bool shows_progress;   /* Of the body, if standard error is a terminal. */
    const int *spool;      /* Or NULL. A success's body replaces what this file holds. */
} http_request;

/* Texts last until the next exchange. */
typedef struct {
    const char *failure; /* Why no whole answer came, or NULL. */
    bool was_sent;       /* Some of the request may have reached the server. */
    bool is_tls_failure; /* One side does not trust the other, which trying again cannot mend. */
    int spool_error;     /* An errno, if that is why. */
    long code;
    const char *type;
    buffer body; /* The caller's to release. */
} http_answer;

/* Tells the user if the settings cannot be used. `*made` is for http_destroy in any case. */
status http_create(const http_settings *settings, http **made);
/* The same, with the settings of `model` but for its URL. */
status http_create_like(const http *model, const char *url, http **made);
void http_destroy(http *h);

/* The server's address in full, without a final slash. */
const char *http_url(const http *h);

http_answer http_exchange(http *h, const http_request *request);
