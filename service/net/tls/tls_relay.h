/* One tls+tcp connection, carried to and from a plain ipc connection to nng. */
#pragma once
#include "service/net/common/deadlines.h"
#include "service/net/tls/tls.h"

/* Shakes hands on the blocking socket `d->fd`, connects to the abstract socket `inner_name`, and
 * relays until either side has gone. The caller closes `d->fd`. */
void tls_relay_run(const host *h, deadline *d, const char *inner_name);
