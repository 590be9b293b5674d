/* JSON to messages, by their field tables. Any thread may call. */
#pragma once
#include <jansson.h>

#include "proto/generated/messages.h"
#include "service/base/arena.h"
#include "service/base/problem.h"

/* Text with arrays and objects nested deeper than this is refused. */
enum { JSON_READ_MAX_DEPTH = 64 };

/* A field of this name takes any 64 bits: signed or unsigned, as a number or as its digits. */
#define JSON_READ_SEED "seed"

/* Call once, before any thread starts. */
void json_read_setup(void);

/* Parses text in any encoding of text_decode.h; nothing at all is `{}`. Returns a new
 * reference, or NULL with PROBLEM_MALFORMED naming the line and column. */
json_t *json_read_text(const char *text, size_t size, problem *err);

/* The same within the `max_json_` limits, which are checked before anything is allocated. */
json_t *json_read_request(const char *text, size_t size, const msg_process_limits *limits,
                          problem *err);

/* Decodes `value` (NULL or null is `{}`) into the zeroed `message`, which then points only into
 * `memory`. Checks shape alone: types, enum values, unknown and required fields. Defaults and
 * bounds are message_prepare's; a whole number beyond 64 bits saturates, for it to refuse, unless
 * the field has no bound on that side. */
bool json_read_message(const json_t *value, const message_type *type, void *message, arena *memory,
                       problem *err);

/* Both steps in one. */
bool json_read(const char *text, size_t size, const message_type *type, void *message,
               arena *memory, problem *err);
