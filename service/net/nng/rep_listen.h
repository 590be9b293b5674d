/* Listening on an nng URL, with the checks that the library leaves to us. */
#pragma once
#include <nng/nng.h>

#include "service/net/common/listen.h"
#include "service/net/tls/tls_front.h"

/* Checks a tcp://, tls+tcp:// or ipc:// URL without listening. Fails with advice about `flag`. */
bool rep_listen_check(const char *flag, const char *url, listen_reach *reach, problem *err);

/* Writes the URL with its real port to `bound`. An ipc socket is for its owner alone, and replaces
 * nothing but a dead socket. A tls+tcp:// URL adds to `fronts`, even if it fails. */
bool rep_listen(nng_socket socket, const host *h, const char *flag, const char *url,
                char bound[LISTEN_URL_SIZE], tls_front **fronts, problem *err);
