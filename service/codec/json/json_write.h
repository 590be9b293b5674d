/* Messages to JSON text, by their field tables, with no tree in between. Any thread may call. */
#pragma once
#include <jansson.h>

#include "proto/describe.h"
#include "service/base/buffer.h"

/* Appends the message. A number is the shortest that reads back the same; -0 is 0, and one that is
 * not finite is null. A field that is unset and has no value to show is named in `unset`. */
void json_write_message(buffer *out, const message_type *type, const void *message);

/* Appends `text` as a JSON string. Bytes that are not UTF-8 become U+FFFD. */
void json_write_string(buffer *out, const char *text);

/* Appends a parsed value, with numbers as short as a message's. */
void json_write_tree(buffer *out, const json_t *value);
