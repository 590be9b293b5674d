/* Keeps other sites' pages from using a visitor's browser to call the daemon. Any thread may call.
 */
#pragma once
#include "service/host/config/settings.h"

/* Refuses an --allow-origin or an --allow-host that no browser would send. */
bool cors_check_settings(const settings *chosen, problem *err);

/* For a loopback listener without tokens, which a page could reach by pointing its own name there.
 * `host` is the header, or NULL. */
bool cors_check_host(const settings *chosen, const char *host, problem *err);

/* Passes no origin, the daemon's own, and those of --allow-origin. Either header may be NULL. */
bool cors_check_origin(const settings *chosen, const char *origin, const char *host, problem *err);

/* Whether --allow-origin names it. */
bool cors_is_guest(const settings *chosen, const char *origin);
