/* From a URL to an operation and its parameters. URLs come here still percent-encoded, so that
 * neither %2F nor %00 can change where one leads. Any thread may call. */
#pragma once
#include "service/api/call.h"

enum { ROUTE_ALLOW_SIZE = 64 };

/* Returns the operation, or NULL with a 404 or 405 in `err`; for a 405, `allow` lists the verbs
 * that the path has. HEAD is GET. */
const operation *route_find(const char *verb, const char *path, char allow[ROUTE_ALLOW_SIZE],
                            problem *err);

/* Sets the call's `world_id` from the path that found its `op`, and puts other path parameters in
 * `params`. */
bool route_read_path(call *c, const char *path, json_t *params);

/* Puts one query parameter in `params`, as the type that the operation's field has. */
bool route_read_query(call *c, const char *name, const char *value, json_t *params);

/* Whether the operation's request comes in the URL, rather than as a JSON body. */
bool route_takes_query(const operation *op);
