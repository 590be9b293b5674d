/* Serves tls+tcp:// for an nng socket, with a thread for each client.
 *
 * nng's own TLS listener is not fit for strangers in 1.5.2: a client that hangs up at the end of
 * its handshake can deafen it for good, and one that never starts is never dropped. So we end TLS
 * with the library that HTTPS uses, and pass the frames to a private ipc listener of the same
 * socket. */
#pragma once
#include <nng/nng.h>

#include "service/host/state/host.h"

/* A list of them; NULL is empty. */
typedef struct tls_front tls_front;

/* Serves the listening socket `fd`, which it takes over either way, and adds itself to `fronts`.
 * Returns 0 or one of nng's errors. */
int tls_front_start(tls_front **fronts, const host *h, nng_socket socket, int fd);

/* The private listener has a name that any local process can connect to. The socket's ADD_PRE
 * callback must close the pipes for which this is false. */
bool tls_front_admits(nng_pipe pipe);

/* Call once the socket is closed. Gives clients a moment to take what is left. */
void tls_front_stop(tls_front *fronts);
