/* Idempotency keys: which requests have run, and what they were told. Any thread may call, and
 * nobody needs to own the world that the table belongs to.
 *
 * The newest keys keep their answers. Bulky ones have room of their own, so that they push out no
 * others, and the latest of them is kept whatever its size. Older keys leave only a digest. */
#pragma once
#include <stdint.h>

#include "proto/generated/messages.h"
#include "service/base/buffer.h"
#include "service/base/problem.h"
#include "service/host/idempotency/digest_ring.h"
#include "service/host/runtime/task.h"

typedef struct key_cache key_cache;
typedef struct key_entry key_entry;

typedef struct {
    int status;
    buffer body;
} answer;

/* One call's use of a key. The caller sets the first six fields and zeroes the rest. */
typedef struct {
    const char *key;
    uint64_t fingerprint;        /* Equal for equal requests. */
    uint64_t former_fingerprint; /* As an earlier release would have stored it, or 0. */
    answer *reply;               /* Empty; a repeat's is filled in. */
    task *wake;
    bool is_bulky; /* If it succeeds. */
    task link;
    key_entry *running;
    bool answered;
} key_claim;

typedef enum {
    KEY_FIRST,    /* Run the request, then call key_cache_settle or key_cache_abandon. */
    KEY_ANSWERED, /* `reply` holds the first answer. */
    KEY_WAITING,  /* The first is running. Claim again when `wake` runs, which may be at once. */
    KEY_REFUSED,  /* See `err`. */
} key_outcome;

/* Returns NULL when memory runs out. No claim may be open when the table is destroyed. */
key_cache *key_cache_create(const msg_process_limits *limits);
void key_cache_destroy(key_cache *table);

key_outcome key_cache_claim(key_cache *table, key_claim *claim, problem *err);

/* Remembers the key with the claim's `reply`, and gives that to those who wait. An answer that is
 * too large, or whose buffer failed, is remembered as expired. */
void key_cache_settle(key_cache *table, key_claim *claim);

/* A key that has been settled. Everything is borrowed. */
typedef struct {
    const char *key;
    uint64_t fingerprint;
    int status;
    const char *body; /* NULL once expired. */
    size_t body_size;
    bool is_bulky;
} key_memory;

/* What settling the claim would leave in the table. */
key_memory key_cache_preview(const key_cache *table, const key_claim *claim);

typedef struct {
    void (*digests)(void *context, const digest_ring *ring);
    void (*key)(void *context, const key_memory *kept);
    void *context;
} key_visitor;

/* Shows the digests, then each settled key, older before newer, under the table's lock. */
void key_cache_visit(key_cache *table, key_visitor visitor);

/* These add a settled key or a digest as the newest, to a table that no call uses yet. False when
 * memory runs out. */
bool key_cache_remember(key_cache *table, const key_memory *kept);
bool key_cache_remember_digest(key_cache *table, key_digest digest);

/* Forgets the key, because the request did not run and may be tried again. */
void key_cache_abandon(key_cache *table, key_claim *claim);
