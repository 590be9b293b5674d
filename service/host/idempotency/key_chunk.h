/* Idempotency keys and their answers in stored files. Any thread may call. */
#pragma once
#include "service/codec/tagged/chunk.h"
#include "service/host/idempotency/key_cache.h"

/* Adds the second and third parts of a chunk that is open: the key of a claim whose reply has been
 * written, and that reply. Does nothing for NULL. */
void key_chunk_add_claim(buffer *out, key_cache *table, const key_claim *claim);

/* Appends one chunk for each key that the table remembers, oldest first. */
void key_chunk_write_table(buffer *out, key_cache *table);

/* Has the table remember the chunk's key, if it has one. */
bool key_chunk_read(key_cache *table, const chunk *stored, arena *memory, problem *err);
