/* The listening socket for HTTP. We open it ourselves so as to say what went wrong. */
#pragma once
#include "service/base/problem.h"

enum { LISTEN_URL_SIZE = 320 };

/* `address` is HOST:PORT, with an IPv6 host in brackets. Returns the socket and writes the URL that
 * reaches it, or returns -1 with advice in `err`. */
int listen_open(const char *address, char url[LISTEN_URL_SIZE], problem *err);

/* Whether `text` is a port: 0 to 65535, in digits alone. */
bool listen_is_port(const char *text);
