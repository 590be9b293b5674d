/* The part of decoding that reads leaf values. For json_read.c. */
#pragma once
#include <jansson.h>

#include "proto/describe.h"
#include "service/base/arena.h"
#include "service/base/problem.h"

typedef struct {
    const message_field *field; /* That the value belongs to. */
    arena *memory;
    problem *err;
    bool in_entry; /* See field_holds_entries. */
} json_reader;

/* Reads any kind of value but a list, map or message. */
bool json_scalar_read(const json_reader *r, const json_t *json, const value_type *type, void *value,
                      const field_path *at);

/* Fails with "expected `wanted`, not" and what `json` is. */
bool json_scalar_mismatch(const json_t *json, const char *wanted, const field_path *at,
                          problem *err);
