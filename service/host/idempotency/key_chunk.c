#include "service/host/idempotency/key_chunk.h"

#include <string.h>

#include "service/codec/tagged/little_endian.h"

enum { KEY_BYTES = 8, REQUEST_BYTES = 4, DIGEST_BYTES = KEY_BYTES + REQUEST_BYTES };

static const char digits[] = "0123456789abcdef";

static void add_parts(buffer *out, const key_memory *kept)
{
    buffer spelled = {0};
    for (const unsigned char *at = (const unsigned char *)kept->key; *at; at++)
        buffer_append(&spelled, (char[]){digits[*at >> 4], digits[*at & 15]}, 2);
    buffer_append(&spelled, "", 1);
    if (spelled.failed) {
        out->failed = true;
    } else {
        const msg_key_memo memo = {.key = spelled.bytes,
                                   .fingerprint = (int64_t)kept->fingerprint,
                                   .status = kept->status,
                                   .expired = !kept->body,
                                   .bulky = kept->is_bulky,
                                   .has = {.key = true, .status = true}};
        chunk_add_message(out, &msg_key_memo_type, &memo);
        chunk_add_bytes(out, kept->body, kept->body_size);
    }
    buffer_release(&spelled);
}

void key_chunk_add_claim(buffer *out, key_cache *table, const key_claim *claim)
{
    if (claim) {
        const key_memory kept = key_cache_preview(table, claim);
        add_parts(out, &kept);
    } else {
        chunk_add_bytes(out, NULL, 0);
        chunk_add_bytes(out, NULL, 0);
    }
}

static void write_key(void *out, const key_memory *kept)
{
    const size_t start = chunk_open(out, CHUNK_KEY);
    chunk_add_bytes(out, NULL, 0);
    add_parts(out, kept);
    chunk_close(out, start);
}

static void write_digests(void *out, const digest_ring *ring)
{
    if (ring->count == 0)
        return;
    const size_t start = chunk_open(out, CHUNK_DIGESTS);
    char *room = chunk_add_room(out, ring->count * DIGEST_BYTES);
    for (size_t i = 0; room && i < ring->count; i++, room += DIGEST_BYTES) {
        const key_digest digest = digest_ring_at(ring, i);
        little_endian_put(room, digest.key, KEY_BYTES);
        little_endian_put(room + KEY_BYTES, digest.request, REQUEST_BYTES);
    }
    chunk_close(out, start);
}

void key_chunk_write_table(buffer *out, key_cache *table)
{
    key_cache_visit(table, (key_visitor){write_digests, write_key, out});
}

static bool refuse_key(problem *err)
{
    return problem_fail(err, PROBLEM_MALFORMED, NULL, "the file has a bad idempotency key");
}

static bool read_digests(key_cache *table, byte_span all, problem *err)
{
    if (all.size % DIGEST_BYTES != 0)
        return refuse_key(err);
    for (const char *at = all.bytes; at < all.bytes + all.size; at += DIGEST_BYTES) {
        const key_digest digest = {little_endian_get(at, KEY_BYTES),
                                   (uint32_t)little_endian_get(at + KEY_BYTES, REQUEST_BYTES)};
        if (!key_cache_remember_digest(table, digest))
            return problem_no_memory(err);
    }
    return true;
}

bool key_chunk_read(key_cache *table, const chunk *stored, arena *memory, problem *err)
{
    msg_key_memo memo = {0};
    if (stored->kind == CHUNK_DIGESTS)
        return read_digests(table, stored->parts[0], err);
    if (stored->parts[1].size == 0)
        return true;
    if (!chunk_read_note(stored->parts[1], &msg_key_memo_type, &memo, memory, err))
        return false;
    const size_t size = memo.has.key ? strlen(memo.key) : 0;
    if (size == 0 || size % 2 != 0 || strspn(memo.key, digits) != size || !memo.has.status)
        return refuse_key(err);
    char *key = arena_alloc(memory, size / 2 + 1, 1);
    if (!key)
        return problem_no_memory(err);
    for (size_t i = 0; i < size; i++)
        key[i / 2] =
            (char)((unsigned char)key[i / 2] << 4 | (strchr(digits, memo.key[i]) - digits));
    const key_memory kept = {.key = key,
                             .fingerprint = (uint64_t)memo.fingerprint,
                             .status = (int)memo.status,
                             .body = memo.expired ? NULL : stored->parts[2].bytes,
                             .body_size = memo.expired ? 0 : stored->parts[2].size,
                             .is_bulky = memo.bulky};
    return key_cache_remember(table, &kept) || problem_no_memory(err);
}
