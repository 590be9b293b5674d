#include "service/host/idempotency/key_cache.h"

#include <pthread.h>
#include <string.h>
#include <xxhash.h>

#include "service/base/mem.h"

struct key_entry {
    key_entry *same_bucket, *newer;
    uint64_t fingerprint;
    bool settled;
    task_queue repeats; /* The links of claims that wait for it to settle. */
    int status;
    char *body; /* NULL once expired. */
    size_t body_size;
    char key[];
};

struct key_cache {
    pthread_mutex_t lock;
    key_entry **buckets; /* `max_keys` of them, from the first claim on. */
    /* Settled entries. Those before `oldest_answer` have no body any more. */
    key_entry *oldest, *oldest_answer, *newest;
    size_t settled, answer_bytes;
    size_t max_keys, max_answer_bytes, max_repeats;
};

key_cache *key_cache_create(const msg_process_limits *limits)
{
    key_cache *table = mem_alloc(1, sizeof *table);
    if (table)
        *table = (key_cache){.lock = PTHREAD_MUTEX_INITIALIZER,
                             .max_keys = (size_t)limits->max_keys,
                             .max_answer_bytes = (size_t)limits->max_answer_bytes,
                             .max_repeats = (size_t)limits->max_queued_calls};
    return table;
}

/* The link that points at the key's entry, or else the null link at the end of its bucket. */
static key_entry **link_to(const key_cache *table, const char *key)
{
    key_entry **link = &table->buckets[XXH3_64bits(key, strlen(key)) % table->max_keys];
    while (*link && strcmp((*link)->key, key) != 0)
        link = &(*link)->same_bucket;
    return link;
}

static void remove_entry(key_cache *table, key_entry *entry)
{
    *link_to(table, entry->key) = entry->same_bucket;
    mem_free(entry);
}

static void expire_oldest_answer(key_cache *table)
{
    key_entry *entry = table->oldest_answer;
    table->oldest_answer = entry->newer;
    table->answer_bytes -= entry->body_size;
    mem_free(entry->body);
    entry->body = NULL;
}

static void forget_oldest(key_cache *table)
{
    key_entry *entry = table->oldest;
    if (entry == table->oldest_answer)
        expire_oldest_answer(table);
    table->oldest = entry->newer;
    table->settled--;
    remove_entry(table, entry);
}

void key_cache_destroy(key_cache *table)
{
    if (!table)
        return;
    while (table->oldest)
        forget_oldest(table);
    mem_free(table->buckets);
    mem_free(table);
}

static void replay(key_claim *claim, int status, const char *body, size_t size)
{
    claim->reply->status = status;
    buffer_append(&claim->reply->body, body, size);
    claim->answered = true;
}

static key_outcome claim_again(key_cache *table, key_entry *entry, key_claim *claim, problem *err)
{
    if (entry->fingerprint != claim->fingerprint) {
        problem_fail(err, PROBLEM_INVALID, NULL,
                     "this idempotency key was used for a different request; use a new key");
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

/* Returns NULL when memory runs out, or already had for `link`. */
static key_entry *add_entry(key_entry **link, const char *key, uint64_t fingerprint)
{
    const size_t key_size = strlen(key) + 1;
    key_entry *entry = link ? mem_alloc(1, sizeof *entry + key_size) : NULL;
    if (entry) {
        entry->fingerprint = fingerprint;
        memcpy(entry->key, key, key_size);
        *link = entry;
    }
    return entry;
}

static key_outcome claim_locked(key_cache *table, key_claim *claim, problem *err)
{
    key_entry **link = find_link(table, claim->key);
    if (link && *link)
        return claim_again(table, *link, claim, err);

    /* Made now, so that a request which has run cannot fail to be remembered. */
    claim->running = add_entry(link, claim->key, claim->fingerprint);
    if (claim->running)
        return KEY_FIRST;
    problem_no_memory(err);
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
    entry->settled = true;
    if (table->settled++ == 0)
        table->oldest = entry;
    else
        table->newest->newer = entry;
    table->newest = entry;
    if (!table->oldest_answer)
        table->oldest_answer = entry;
    table->answer_bytes += entry->body_size;

    if (table->settled > table->max_keys)
        forget_oldest(table);
    while (table->oldest_answer && table->answer_bytes > table->max_answer_bytes)
        expire_oldest_answer(table);
}

key_memory key_cache_preview(const key_cache *table, const key_claim *claim)
{
    const buffer *body = &claim->reply->body;
    const bool fits = !body->failed && body->size <= table->max_answer_bytes;
    return (key_memory){.key = claim->key,
                        .fingerprint = claim->fingerprint,
                        .status = claim->reply->status,
                        .body = fits ? body->bytes : NULL,
                        .body_size = fits ? body->size : 0};
}

/* NULL if it has expired, or memory runs out. */
static char *copy_body(const key_memory *kept)
{
    char *body = kept->body ? mem_resize(NULL, kept->body_size, 1) : NULL;
    return body ? memcpy(body, kept->body, kept->body_size) : NULL;
}

void key_cache_visit(key_cache *table, void (*visit)(void *context, const key_memory *kept),
                     void *context)
{
    pthread_mutex_lock(&table->lock);
    for (const key_entry *entry = table->oldest; entry; entry = entry->newer)
        visit(context, &(key_memory){entry->key, entry->fingerprint, entry->status, entry->body,
                                     entry->body ? entry->body_size : 0});
    pthread_mutex_unlock(&table->lock);
}

bool key_cache_remember(key_cache *table, const key_memory *kept)
{
    /* A key comes twice if it was forgotten in between, as was everything older. */
    while (table->oldest && *link_to(table, kept->key))
        forget_oldest(table);
    key_entry *entry = add_entry(find_link(table, kept->key), kept->key, kept->fingerprint);
    if (!entry)
        return false;
    entry->status = kept->status;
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
    entry->status = claim->reply->status;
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
