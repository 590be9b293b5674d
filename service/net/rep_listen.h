/* Listening on an nng URL, with the checks that the library leaves to us. */
#pragma once
#include <nng/nng.h>

#include "service/net/listen.h"

/* Takes tcp:// and ipc:// URLs. Writes the URL with its real port to `bound`, or fails with advice
 * about `flag`. An ipc socket is for its owner alone, and replaces nothing but a dead socket. */
bool rep_listen(nng_socket socket, const char *flag, const char *url, char bound[LISTEN_URL_SIZE],
                problem *err);
