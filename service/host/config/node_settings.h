/* The settings that make the daemon one node of several. */
#pragma once
#include "service/host/config/settings.h"
#include "service/host/runtime/transport.h"

/* In place of an advertised URL: tell callers none. */
#define NODE_URL_WITHHELD "none"

/* Refuses a name or an advertised URL that is not well formed. */
bool node_check_settings(const settings *chosen, problem *err);

/* Whether another machine could call it: it has one of the transport's schemes, and no wildcard. */
bool node_url_names_one_host(const char *url, transport via);
