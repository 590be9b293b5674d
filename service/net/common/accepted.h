/* What the daemon does for every connection that it accepts, and nng and libmicrohttpd have no
 * options for: it refuses one when descriptors are short, notices a dead peer, and drops a client
 * that has stopped reading. This module defines `accept` and `accept4`, which thereby take the
 * place of libc's for those libraries too. Any thread may call. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/* Before any listener starts, and after all have stopped. In between a thread looks for stalls.
 * False if the system is out of resources. */
bool accepted_start(int64_t max_stall_seconds);
void accepted_stop(void);

/* For a connection whose owner watches it for stalls itself. A dead peer is still noticed. */
void accepted_unwatch(int fd);
