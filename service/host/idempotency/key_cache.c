#include "service/host/idempotency/key_cache.h"

#include <pthread.h>
#include <string.h>
#include <xxhash.h>

#include "service/base/mem.h"

struct key_entry {
    key_entry *same_bucket, *newer;
    uint64_t fingerprint;
    bool settled, is_bulky;
    task_queue repeats; /* The links of claims that wait for it to settle. */
    int status;
    char *body; /* NULL once expired. */
    size_t body_size;
    char key[];
};

/* Settled entries. Those before `oldest_answer` have no body any more. */
typedef struct {
    key_entry *oldest, *oldest_answer, *newest;
    size_t count, answer_bytes;
} entry_queue;

struct key_cache {
    pthread_mutex_t lock;
    key_entry **buckets;   /* `max_keys` of them, from the first claim on. */
    entry_queue queues[2]; /* By `is_bulky`. */
    size_t entry_count;    /* Running ones too. */
    digest_ring digests;
    size_t max_keys, max_answer_bytes, max_repeats;
};

key_cache *key_cache_create(const msg_process_limits *limits)
{
    key_cache *table = mem_alloc(1, sizeof *table);
    if (table)
        *table = (key_cache){.lock = PTHREAD_MUTEX_INITIALIZER,
                             .digests = {.most = (size_t)limits->max_key_digests},
                             .max_keys = (size_t)limits->max_keys,
                             .max_answer_bytes = (size_t)limits->max_answer_bytes,
                             .max_repeats = (size_t)limits->max_queued_calls};
    return table;
}

static uint64_t hash_of(const char *key)
{
    return XXH3_64bits(key, strlen(key));
}

/* The link that points at the key's entry, or else the null link at the end of its bucket. */
static key_entry **link_to(const key_cache *table, const char *key)
{
    key_entry **link = &table->buckets[hash_of(key) % table->max_keys];
    while (*link && strcmp((*link)->key, key) != 0)
        link = &(*link)->same_bucket;
    return link;
}

static void remove_entry(key_cache *table, key_entry *entry)
{
    *link_to(table, entry->key) = entry->same_bucket;
    table->entry_count--;
    mem_free(entry);
}

static void expire_answer(entry_queue *queue, key_entry *entry)
{
    queue->answer_bytes -= entry->body_size;
    mem_free(entry->body);
    entry->body = NULL;
    entry->body_size = 0;
}

static void expire_oldest_answer(entry_queue *queue)
{
    expire_answer(queue, queue->oldest_answer);
    queue->oldest_answer = queue->oldest_answer->newer;
}

static void reduce_oldest_to_digest(key_cache *table, entry_queue *queue)
{
    key_entry *entry = queue->oldest;
    if (entry == queue->oldest_answer)
        expire_oldest_answer(queue);
    queue->oldest = entry->newer;
    queue->count--;
    digest_ring_add(&table->digests,
                    (key_digest){hash_of(entry->key), (uint32_t)entry->fingerprint});
    remove_entry(table, entry);
}

void key_cache_destroy(key_cache *table)
{
    if (!table)
        return;
    for (size_t i = 0; i < 2; i++)
        while (table->queues[i].oldest)
            reduce_oldest_to_digest(table, &table->queues[i]);
    digest_ring_release(&table->digests);
    mem_free(table->buckets);
    mem_free(table);
}

static void replay(key_claim *claim, int status, const char *body, size_t size)
{
    claim->reply->status = status;
    buffer_append(&claim->reply->body, body, size);
    claim->answered = true;
}

static void refuse_reuse(problem *err)
{
    problem_fail(err, PROBLEM_INVALID, NULL,
                 "this idempotency key was used for a different request; use a new key");
}

static key_outcome claim_again(key_cache *table, key_entry *entry, key_claim *claim, problem *err)
{
    if (entry->fingerprint != claim->fingerprint &&
        (claim->former_fingerprint == 0 || entry->fingerprint != claim->former_fingerprint)) {
        refuse_reuse(err);
    } else if (entry->body) {
        replay(claim, entry->status, entry->body, entry->body_size);
        return KEY_ANSWERED;
    } else if (entry->settled) {
        problem_fail(err, PROBLEM_ANSWER_EXPIRED, NULL,
                     "this request has run, but its answer is gone: max_answer_bytes is %zu",
                     table->max_answer_bytes);
    } else if (entry->repeats.count >= table->max_repeats) {
        problem_fail(err, PROBLEM_BUSY, NULL,
                     "this request is still running, and max_queued_calls is %zu; try again",
                     table->max_repeats);
    } else {
        claim->link.context = claim;
        task_queue_push(&entry->repeats, &claim->link);
        return KEY_WAITING;
    }
    return KEY_REFUSED;
}

/* As link_to, but NULL if there is no memory for the buckets. */
static key_entry **find_link(key_cache *table, const char *key)
{
    if (!table->buckets)
        table->buckets = mem_alloc(table->max_keys, sizeof(key_entry *));
    return table->buckets ? link_to(table, key) : NULL;
}

/* Returns NULL when memory runs out, or already had for `link`. Room is made for each entry's
 * digest before it is needed, so that a request which has run cannot fail to be remembered. */
static key_entry *add_entry(key_cache *table, key_entry **link, const char *key,
                            uint64_t fingerprint)
{
    const size_t key_size = strlen(key) + 1, count = table->entry_count + 1;
    if (!link ||
        (count > table->max_keys && !digest_ring_reserve(&table->digests, count - table->max_keys)))
        return NULL;
    key_entry *entry = mem_alloc(1, sizeof *entry + key_size);
    if (entry) {
        entry->fingerprint = fingerprint;
        memcpy(entry->key, key, key_size);
        *link = entry;
        table->entry_count++;
    }
    return entry;
}

static key_outcome claim_locked(key_cache *table, key_claim *claim, problem *err)
{
    key_entry **link = find_link(table, claim->key);
    if (link && *link)
        return claim_again(table, *link, claim, err);
    key_digest known;
    if (!digest_ring_find(&table->digests, hash_of(claim->key), &known)) {
        claim->running = add_entry(table, link, claim->key, claim->fingerprint);
        if (claim->running)
            return KEY_FIRST;
        problem_no_memory(err);
    } else if (known.request == (uint32_t)claim->fingerprint) {
        problem_fail(err, PROBLEM_ANSWER_EXPIRED, NULL,
                     "this request has run, but its answer is gone: max_keys is %zu",
                     table->max_keys);
    } else {
        refuse_reuse(err);
    }
    return KEY_REFUSED;
}

key_outcome key_cache_claim(key_cache *table, key_claim *claim, problem *err)
{
    if (claim->answered)
        return KEY_ANSWERED;
    pthread_mutex_lock(&table->lock);
    const key_outcome outcome = claim_locked(table, claim, err);
    pthread_mutex_unlock(&table->lock);
    return outcome;
}

/* Without an answer to give them, the repeats claim again. */
static void wake_repeats(task_queue repeats, const answer *first)
{
    for (task *link = task_queue_pop(&repeats); link; link = task_queue_pop(&repeats)) {
        key_claim *claim = link->context;
        if (first)
            replay(claim, first->status, first->body.bytes, first->body.size);
        claim->wake->run(claim->wake->context);
    }
}

static void append_settled(key_cache *table, key_entry *entry)
{
    entry_queue *queue = &table->queues[entry->is_bulky];
    entry->settled = true;
    if (queue->count++ == 0) {
        queue->oldest = entry;
    } else {
        /* An answer that was kept only for being the latest goes alone. */
        if (queue->newest->body_size > table->max_answer_bytes)
            expire_answer(queue, queue->newest);
        queue->newest->newer = entry;
    }
    queue->newest = entry;
    if (!queue->oldest_answer)
        queue->oldest_answer = entry;
    queue->answer_bytes += entry->body_size;

    if (queue->count > table->max_keys)
        reduce_oldest_to_digest(table, queue);
    const size_t exempt = entry->is_bulky ? entry->body_size : 0;
    while (queue->answer_bytes - exempt > table->max_answer_bytes)
        expire_oldest_answer(queue);
}

key_memory key_cache_preview(const key_cache *table, const key_claim *claim)
{
    const buffer *body = &claim->reply->body;
    const bool is_bulky =
        claim->is_bulky && claim->reply->status < problem_status(PROBLEM_MALFORMED);
    const bool fits = !body->failed && (is_bulky || body->size <= table->max_answer_bytes);
    return (key_memory){.key = claim->key,
                        .fingerprint = claim->fingerprint,
                        .status = claim->reply->status,
                        .body = fits ? body->bytes : NULL,
                        .body_size = fits ? body->size : 0,
                        .is_bulky = is_bulky};
}

/* NULL if it has expired, or memory runs out. */
static char *copy_body(const key_memory *kept)
{
    char *body = kept->body ? mem_resize(NULL, kept->body_size, 1) : NULL;
    return body ? memcpy(body, kept->body, kept->body_size) : NULL;
}

void key_cache_visit(key_cache *table, key_visitor visitor)
{
    pthread_mutex_lock(&table->lock);
    visitor.digests(visitor.context, &table->digests);
    for (size_t i = 0; i < 2; i++)
        for (const key_entry *entry = table->queues[i].oldest; entry; entry = entry->newer)
            visitor.key(visitor.context,
                        &(key_memory){entry->key, entry->fingerprint, entry->status, entry->body,
                                      entry->body_size, entry->is_bulky});
    pthread_mutex_unlock(&table->lock);
}

bool key_cache_remember_digest(key_cache *table, key_digest digest)
{
    if (!digest_ring_reserve(&table->digests, 1))
        return false;
    digest_ring_add(&table->digests, digest);
    return true;
}

bool key_cache_remember(key_cache *table, const key_memory *kept)
{
    /* A key comes twice if it was forgotten in between, as was everything older. */
    key_entry **link = find_link(table, kept->key);
    for (; link && *link; link = link_to(table, kept->key))
        reduce_oldest_to_digest(table, &table->queues[(*link)->is_bulky]);
    key_entry *entry = add_entry(table, link, kept->key, kept->fingerprint);
    if (!entry)
        return false;
    entry->status = kept->status;
    entry->is_bulky = kept->is_bulky;
    entry->body = copy_body(kept);
    entry->body_size = entry->body ? kept->body_size : 0;
    append_settled(table, entry);
    return true;
}

void key_cache_settle(key_cache *table, key_claim *claim)
{
    const answer *first = claim->reply->body.failed ? NULL : claim->reply;
    const key_memory kept = key_cache_preview(table, claim);
    char *body = copy_body(&kept);

    key_entry *entry = claim->running;
    claim->running = NULL;
    pthread_mutex_lock(&table->lock);
    const task_queue repeats = entry->repeats;
    entry->status = kept.status;
    entry->is_bulky = kept.is_bulky;
    entry->body = body;
    entry->body_size = body ? kept.body_size : 0;
    append_settled(table, entry);
    pthread_mutex_unlock(&table->lock);
    wake_repeats(repeats, first);
}

void key_cache_abandon(key_cache *table, key_claim *claim)
{
    pthread_mutex_lock(&table->lock);
    const task_queue repeats = claim->running->repeats;
    remove_entry(table, claim->running);
    pthread_mutex_unlock(&table->lock);
    claim->running = NULL;
    wake_repeats(repeats, NULL);
}
