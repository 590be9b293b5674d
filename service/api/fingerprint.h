/* Tells whether two requests are the same one. Any thread may call. */
#pragma once
#include <jansson.h>
#include <stdint.h>

#include "proto/describe.h"
#include "service/base/arena.h"

/* Folds `text`, which may be NULL, into a fingerprint. */
uint64_t fingerprint_text(uint64_t seed, const char *text);
uint64_t fingerprint_bytes(uint64_t seed, const void *bytes, size_t size);

/* Spelling makes no difference: neither the order of keys, nor 5 against 5.0, nor a null member
 * against an absent one, nor NULL against {}. Nor does `if_epoch`, which says where a request may
 * run and not what it does: a client that repeats one may have learnt an epoch meanwhile. */
uint64_t fingerprint_json(uint64_t seed, json_t *request);

/* Of the values in a packed request of `type`, wherever they lie, and again but for `if_epoch`. A
 * frame that is broken somewhere, as one item of a batch may be, counts byte for byte. */
uint64_t fingerprint_frame(uint64_t seed, const void *bytes, size_t size, const message_type *type,
                           arena *memory);
