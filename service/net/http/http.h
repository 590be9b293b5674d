/* The HTTP transport. Each connection has a thread, so a slow call or client delays no other. */
#pragma once
#include "service/host/state/host.h"

typedef struct http_server http_server;

/* Serves on the host's `http` setting. Returns NULL with advice in `err`. */
http_server *http_start(host *h, problem *err);

/* Where it listens, with the real port. */
const char *http_url(const http_server *server);

/* Call once the host's gate has closed and emptied. Gives answers a moment to be read, then closes
 * every connection. NULL is allowed. */
void http_stop(http_server *server);
