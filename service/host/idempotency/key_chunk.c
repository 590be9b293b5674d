#include "service/host/idempotency/key_chunk.h"

#include <string.h>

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
    }
}

static void write_key(void *out, const key_memory *kept)
{
    const size_t start = chunk_open(out, CHUNK_KEY);
    chunk_add_bytes(out, NULL, 0);
    add_parts(out, kept);
    chunk_close(out, start);
}

void key_chunk_write_table(buffer *out, key_cache *table)
{
    key_cache_visit(table, write_key, out);
}

bool key_chunk_read(key_cache *table, const chunk *stored, arena *memory, problem *err)
{
    msg_key_memo memo = {0};
    if (stored->parts[1].size == 0)
        return true;
    if (!chunk_read_note(stored->parts[1], &msg_key_memo_type, &memo, memory, err))
        return false;
    const size_t size = memo.has.key ? strlen(memo.key) : 0;
    if (size == 0 || size % 2 != 0 || strspn(memo.key, digits) != size || !memo.has.status)
        return problem_fail(err, PROBLEM_MALFORMED, NULL, "the file has a bad idempotency key");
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
                             .body_size = memo.expired ? 0 : stored->parts[2].size};
    return key_cache_remember(table, &kept) || problem_no_memory(err);
}
