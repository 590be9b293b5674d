/* What is left of old idempotency keys: enough to know that their requests have run. One thread at
 * a time. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key;     /* The XXH3-64 of the key. */
    uint32_t request; /* The low half of the request's fingerprint. */
} key_digest;

typedef struct digest_slot digest_slot;

/* A zeroed ring with `most` set is empty and ready. */
typedef struct {
    digest_slot *slots;
    uint32_t *buckets; /* They share one block with the slots. */
    size_t capacity, most;
    size_t first, count;
} digest_ring;

void digest_ring_release(digest_ring *ring);

/* Makes room for `more`, as far as `most` allows. False when memory runs out. */
bool digest_ring_reserve(digest_ring *ring, size_t more);

/* Without room, it takes the place of the oldest. */
void digest_ring_add(digest_ring *ring, key_digest digest);

/* Finds the newest with this `key`. */
bool digest_ring_find(const digest_ring *ring, uint64_t key, key_digest *found);

/* `index` counts from the oldest. */
key_digest digest_ring_at(const digest_ring *ring, size_t index);
