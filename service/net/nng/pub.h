/* Every world's events on one nng PUB socket. A thread of its own encodes and sends them. */
#pragma once
#include "service/host/state/host.h"

typedef struct pub_server pub_server;

/* Serves on the host's `nng_pub` setting. Returns NULL with advice in `err`. */
pub_server *pub_start(host *h, problem *err);

/* Where it listens, with the real port. */
const char *pub_url(const pub_server *server);

/* Call after registry_stop_streams and before rep_stop. Sends what is waiting, gives it a moment to
 * leave, and closes every connection. NULL is allowed. */
void pub_stop(pub_server *server);
