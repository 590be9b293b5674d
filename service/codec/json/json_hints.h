/* What people write that JSON does not allow, put into words. For json_text.c. */
#pragma once
#include <stddef.h>

/* Returns the likely cause and its cure, or "". jansson stopped just before the byte at `end`,
 * saying `complaint`. */
const char *json_hint(const char *text, size_t size, size_t end, const char *complaint);

/* "YAML" or "TOML" if the text starts as one of those does, or else NULL. */
const char *json_hint_format(const char *text, size_t size);
