/* Tells whether two requests are the same one. Any thread may call. */
#pragma once
#include <jansson.h>
#include <stdint.h>

/* Folds `text`, which may be NULL, into a fingerprint. */
uint64_t fingerprint_text(uint64_t seed, const char *text);
uint64_t fingerprint_bytes(uint64_t seed, const void *bytes, size_t size);

/* Spelling makes no difference: neither the order of keys, nor 5 against 5.0, nor a null member
 * against an absent one, nor NULL against {}. */
uint64_t fingerprint_json(uint64_t seed, json_t *value);
