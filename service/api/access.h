/* Who is calling, and whether he may. Every call passes these checks in its Read step; a transport
 * may make them sooner too. With no token file all of them pass. Each fills `x.err` if it refuses.
 */
#pragma once
#include "service/api/call.h"

/* Sets `x.caller`. `token` is NULL if the request has none. */
bool access_identify(call *c, const char *token, size_t size);

/* Checks `op`, and `world_id` if it is known yet. Whether that world exists makes no difference. */
bool access_check_target(call *c);

/* Checks the name of the world or level that the call would make. NULL passes. */
bool access_check_name(call *c, const char *name);

/* Checks the decoded request, and names a new world that has to start with a prefix. */
bool access_check_request(call *c);

/* A token that only reads needs no idempotency keys, and must not push out those of others. */
bool access_keeps_keys(const call *c);

/* Sets the claim's key apart from those of every other token. */
bool access_separate_key(call *c);
