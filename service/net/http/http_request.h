/* The requests of one HTTP connection, one after another, on that connection's thread. */
#pragma once
#include <microhttpd.h>

#include "proto/packed.h"
#include "service/api/call.h"
#include "service/api/packed_call.h"
#include "service/net/common/listen.h"
#include "service/net/http/route.h"

typedef struct {
    call call;
    struct MHD_Connection *connection;
    const char *path, *host;         /* The host may be NULL. */
    char authority[LISTEN_URL_SIZE]; /* Of an absolute target. */
    char allow[ROUTE_ALLOW_SIZE];
    buffer body;
    uint64_t received;
    char lead[PACKED_MAGIC_SIZE]; /* The body's first bytes, kept even if the rest is refused. */
    packed_spare spare;
    bool last;         /* The connection closes after this answer. */
    bool checks_host;  /* Set for the connection: it is on loopback, and there are no tokens. */
    bool is_certified; /* The connection's client certificate has been verified. */
    bool is_preflight, is_head;
} http_request;

/* One with no value is left out. */
typedef struct {
    const char *name, *value;
} http_header;

bool http_add_headers(struct MHD_Response *response, const http_header *headers, size_t count);

/* NULL if the request has none. */
const char *http_request_header(const http_request *r, const char *name);

void http_request_init(http_request *r, host *h, struct MHD_Connection *connection);
void http_request_release(http_request *r);

/* Looks at the head. Returns false if the request must be answered without reading its body.
 * `target` is borrowed until http_request_end. */
bool http_request_begin(http_request *r, const char *verb, const char *target);

/* Takes more of the body. Returns false if there is so much that the connection must be dropped. */
bool http_request_receive(http_request *r, const char *bytes, size_t size);

/* Runs the call, waiting if need be, and queues the response. */
enum MHD_Result http_request_answer(http_request *r);

/* The response has been sent, or never will be. */
void http_request_end(http_request *r);
