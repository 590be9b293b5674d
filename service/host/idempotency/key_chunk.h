/* Idempotency keys and their answers in stored files. Any thread may call. */
#pragma once
#include "service/codec/tagged/chunk.h"
#include "service/host/idempotency/key_cache.h"

/* Adds the second and third parts of a chunk that is open: the key of a claim whose reply has been
 * written, and that reply. For NULL they are empty. */
void key_chunk_add_claim(buffer *out, key_cache *table, const key_claim *claim);

/* Appends a chunk of the table's digests, and one for each key that it keeps whole. */
void key_chunk_write_table(buffer *out, key_cache *table);

/* Has the table remember the chunk's key or digests, if it has any. */
bool key_chunk_read(key_cache *table, const chunk *stored, arena *memory, problem *err);
