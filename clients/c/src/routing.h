/* Which way each attempt at a call goes. A client with an nng address has only that. One with a
 * proxy's tries the world's owner and the proxy in turn, with the same key and the same frame. */
#pragma once
#include "clients/c/src/client_state.h"

/* Sets the client's `way` and `active` to follow the way that it has. Returns what to send, or NULL
 * when memory runs out. */
const bytes *downrange_routing_next(dr_client *client, int64_t now_ms);

/* Whether a refusal suggests that the owner's address leads to some other daemon. */
bool downrange_routing_is_wrong(const dr_client *client, const dr_problem *problem);

/* Takes note of a success. `json` is its result, or NULL if that is packed. */
void downrange_routing_succeeded(dr_client *client, const char *json);
