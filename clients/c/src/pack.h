/* Requests to packed frames. */
#pragma once
#include "clients/c/src/bytes.h"
#include "proto/describe.h"

/* What accompanies a request. Each may be NULL. */
typedef struct {
    const char *world, *key, *token;
} request_labels;

/* Fills the empty `out`, or leaves it failed. */
void downrange_pack(bytes *out, const operation *op, request_labels labels, const void *request);
