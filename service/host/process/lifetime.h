/* From the moment that the daemon is ready until it should stop: signals, draining, and what
 * systemd is told. */
#pragma once
#include <signal.h>

#include "service/host/state/host.h"

/* Any thread may call. A second call moves the deadline. */
void lifetime_drain(host *h, double seconds);

/* For the main thread. `signals` are SIGTERM, SIGINT and SIGHUP, and every thread blocks them. */
void lifetime_await_stop(host *h, const sigset_t *signals);
