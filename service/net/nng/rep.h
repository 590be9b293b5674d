/* The nng transport: one REP socket behind every listener. Its callbacks run on the library's few
 * shared threads, so none of them waits or works for long. */
#pragma once
#include "service/host/state/host.h"

typedef struct rep_server rep_server;

/* Serves on the host's `nng` settings. Returns NULL with advice in `err`. */
rep_server *rep_start(host *h, problem *err);

/* Where the `index`th of those listens, with the real port. */
const char *rep_url(const rep_server *server, size_t index);

/* Call once the host's gate has closed and emptied. Gives answers a moment to be read, and closes
 * every connection. The library's threads last until the process ends. NULL is allowed. */
void rep_stop(rep_server *server);
