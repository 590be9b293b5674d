/* Calling several daemons, each with the token and TLS files of the command line. */
#pragma once
#include "clients/cli/commands/command.h"

/* Makes the call to each of --nodes, whatever comes of the others, and appends what they say to the
 * array `outcomes`: a `url`, with a `result` or an `error`. Failures are told to the user, and so
 * are all outcomes with --json. Returns the status of the first failure. */
status nodes_ask(const invocation *in, const remote_request *request, json_t *outcomes);

/* Reaches a node by its URL or its name. A name is sought among --nodes, or without those behind
 * the proxy at --url. `node->link` is for http_destroy in any case. */
status nodes_find(const invocation *in, const char *word, remote *node);
