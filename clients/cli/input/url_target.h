/* Where in a URL an operation's arguments go. */
#pragma once
#include <jansson.h>

#include "proto/describe.h"
#include "service/base/buffer.h"

/* How many {parameters} the operation's path has. */
size_t target_parameter_count(const operation *op);

/* Whether `name` is one of them. */
bool target_has_parameter(const operation *op, const char *name);

/* Whether its fields go in the query string, and not in the body. */
bool target_takes_query(const operation *op);

/* Appends the path with `parameters` filled in, any query from `fields`, and a NUL. */
void target_write(buffer *out, const operation *op, const char *const *parameters, json_t *fields);
