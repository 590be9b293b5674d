#include "service/api/batch.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "service/api/packed_call.h"
#include "service/codec/json/json_read.h"
#include "service/codec/json/json_write.h"
#include "service/codec/packed/packed_write.h"

enum {
    /* More than one, so that the workers stay busy while some items wait for their worlds. */
    RUNNERS_A_WORKER = 2,
    /* Further ones where each item waits for the disk, so that their syncs overlap. */
    SYNCING_RUNNERS = 32,
    KEY_PREFIX_SIZE = 32,
};

typedef struct runner runner;

typedef struct item {
    const char *world; /* NULL if it names none. */
    struct item *next; /* For the same world. */
    size_t earlier;    /* Items before it for that world. */
    const runner *ran_by;
    size_t offset, size; /* Of its answer, among that runner's. */
    bool failed;
} item;

/* Takes one world after another, and makes the calls of that world's items one at a time. */
struct runner {
    batch *batch;
    call call;
    item *item;
    problem_code setback; /* Why an earlier item for this world could not run. */
    buffer answers;
    size_t replayed;
    bool left_key_unused;
};

struct batch {
    call *call;
    json_t *list;              /* The items, if the request is JSON. */
    packed_batch packed;       /* Or if it is a frame. */
    _Atomic int64_t allowance; /* Bytes that those may still unpack to, between them. */
    item *items;
    item **firsts; /* The first item for each world. */
    runner *runners;
    size_t item_count, world_count, runner_count;
    atomic_size_t worlds_taken, runners_left, answer_bytes;
};

static const msg_process_limits *limits_of(const batch *b)
{
    return &b->call->x.host->settings.limits.process;
}

static int compare_worlds(const item *a, const item *b)
{
    return strcmp(a->world ? a->world : "", b->world ? b->world : "");
}

static int compare_items(const void *left, const void *right)
{
    const item *a = *(item *const *)left, *b = *(item *const *)right;
    const int order = compare_worlds(a, b);
    return order != 0 ? order : (a > b) - (a < b);
}

static void chain_by_world(batch *b)
{
    for (size_t i = 0; i < b->item_count; i++)
        b->firsts[i] = &b->items[i];
    qsort(b->firsts, b->item_count, sizeof(item *), compare_items);
    item *last = NULL;
    for (size_t i = 0; i < b->item_count; i++) {
        item *it = b->firsts[i];
        if (last && compare_worlds(last, it) == 0) {
            last->next = it;
            it->earlier = last->earlier + 1;
        } else {
            b->firsts[b->world_count++] = it;
        }
        last = it;
    }
}

/* Without its `world`, an item is the body of a tick. */
static bool take_world(batch *b, size_t index, const char **world)
{
    if (packed_call_is(b->call))
        return packed_read_item_world(&b->packed, index, world);
    json_t *tick = json_array_get(b->list, index);
    const char *id = json_string_value(json_object_get(tick, "world"));
    *world = id ? arena_text(&b->call->x.memory, id) : NULL;
    const bool ok = *world || !id;
    json_object_del(tick, "world");
    return ok || problem_no_memory(&b->call->x.err);
}

static bool decode_tick(batch *b, size_t index, msg_tick *tick, exchange *x)
{
    if (!packed_call_is(b->call))
        return json_read_message(json_array_get(b->list, index), &msg_tick_type, tick, &x->memory,
                                 &x->err);
    const int64_t shared = atomic_load(&b->allowance);
    const size_t before = shared > 0 ? (size_t)shared : 0;
    size_t left = before;
    const bool ok = packed_read_item(&b->packed, index, &left, tick, &x->memory, &x->err);
    atomic_fetch_sub(&b->allowance, (int64_t)(before - left));
    return ok;
}

/* The key is the world's to remember and to journal. A control character sets it apart from the
 * keys of other calls. */
static bool derive_key(runner *r)
{
    call *c = &r->call;
    const char *key = r->batch->call->key;
    const int64_t most = limits_of(r->batch)->max_keys;
    if (r->item->earlier >= (size_t)most)
        return problem_fail(&c->x.err, PROBLEM_TOO_LARGE, NULL,
                            "with a key, a batch has at most max_keys ticks for one world, which "
                            "is %" PRId64,
                            most);
    const size_t size = KEY_PREFIX_SIZE + strlen(key);
    char *derived = arena_alloc(&c->x.memory, size, 1);
    if (!derived)
        return problem_no_memory(&c->x.err);
    (void)snprintf(derived, size, "\x1f%zu %s", r->item->earlier, key);
    c->key = derived;
    return true;
}

static bool may_run(const runner *r, problem *err)
{
    const int64_t most = limits_of(r->batch)->max_batch_bytes;
    if (!r->item->world)
        return problem_fail(err, PROBLEM_INVALID, PATH_KEY(NULL, "world"),
                            "an item is an object with the id of its `world`, as a string");
    if (atomic_load(&r->batch->answer_bytes) > (size_t)most)
        return problem_fail(err, PROBLEM_OVER_LIMIT, NULL,
                            "the reply has reached max_batch_bytes, which is %" PRId64
                            "; send this tick in another batch",
                            most);
    /* Otherwise a retry would run the earlier tick after this one. */
    return r->setback == PROBLEM_NONE ||
           problem_fail(err, r->setback, NULL,
                        "an earlier tick for this world could not run; try both again");
}

static bool read_item(call *c)
{
    runner *r = c->context;
    const call *whole = r->batch->call;
    exchange *x = &c->x;
    if (!may_run(r, &x->err) || (whole->key && !derive_key(r)))
        return false;
    msg_tick *request = arena_alloc(&x->memory, 1, sizeof *request);
    if (!request)
        return problem_no_memory(&x->err);
    c->world_id = r->item->world;
    call_take_item(c, request, whole);
    return decode_tick(r->batch, (size_t)(r->item - r->batch->items), request, x);
}

static void leave(batch *b)
{
    task *wake = &b->call->wake;
    if (atomic_fetch_sub(&b->runners_left, 1) == 1)
        wake->run(wake->context);
}

static void run_next(runner *r)
{
    batch *b = r->batch;
    r->item = r->item ? r->item->next : NULL;
    if (!r->item) {
        const size_t taken = atomic_fetch_add(&b->worlds_taken, 1);
        if (taken >= b->world_count) {
            leave(b);
            return;
        }
        r->item = b->firsts[taken];
        r->setback = PROBLEM_NONE;
    }
    r->call.op = &operations[OP_TICK];
    r->call.encode = b->call->encode;
    r->call.x.caller = b->call->x.caller;
    r->call.is_internal = b->call->is_internal;
    r->call.is_spent = b->call->is_spent;
    call_start_item(&r->call);
}

static void keep_answer(call *c)
{
    runner *r = c->context;
    item *it = r->item;
    packed_spare spare;
    const char *body =
        packed_call_is(c) ? packed_call_body(c, &spare, &it->size) : call_body(c, &it->size);
    it->ran_by = r;
    it->offset = r->answers.size;
    it->failed = c->answer.status != c->op->status;
    buffer_append(&r->answers, body, it->size);
    atomic_fetch_add(&r->batch->answer_bytes, it->size);
    r->replayed += c->replayed;
    if (problem_is_transient(c->x.err.code))
        r->setback = c->x.err.code;
    r->left_key_unused |= call_leaves_key_unused(c->x.err.code);
    call_reset(c);
    run_next(r);
}

static bool add_runners(batch *b)
{
    static const call_source sources[TRANSPORT_COUNT] = {
        [TRANSPORT_HTTP] = {TRANSPORT_HTTP, read_item, keep_answer},
        [TRANSPORT_NNG] = {TRANSPORT_NNG, read_item, keep_answer},
    };
    exchange *x = &b->call->x;
    const bool syncs = x->host->disk && x->host->disk->fsync == FSYNC_ALWAYS;
    const size_t most =
        RUNNERS_A_WORKER * x->host->settings.workers + (syncs ? SYNCING_RUNNERS : 0);
    const size_t count = b->world_count < most ? b->world_count : most;
    b->runners = arena_alloc(&x->memory, count, sizeof *b->runners);
    while (b->runners && b->runner_count < count) {
        runner *r = &b->runners[b->runner_count++];
        r->batch = b;
        call_init(&r->call, x->host, &sources[b->call->source->via], r);
    }
    return b->runners != NULL;
}

static bool create(call *c)
{
    c->x.batch = arena_alloc(&c->x.memory, 1, sizeof *c->x.batch);
    if (!c->x.batch)
        return problem_no_memory(&c->x.err);
    c->x.batch->call = c;
    return true;
}

static bool split(batch *b, size_t count)
{
    exchange *x = &b->call->x;
    const int64_t most = limits_of(b)->max_batch_ticks;
    if (count > (size_t)most)
        return problem_fail(&x->err, PROBLEM_TOO_LARGE, PATH_KEY(NULL, "ticks"),
                            "max_batch_ticks is %" PRId64 "; send the rest in another batch", most);
    b->item_count = count;
    b->items = arena_alloc(&x->memory, count, sizeof *b->items);
    b->firsts = arena_alloc(&x->memory, count, sizeof(item *));
    if (!b->items || !b->firsts)
        return problem_no_memory(&x->err);
    for (size_t i = 0; i < count; i++)
        if (!take_world(b, i, &b->items[i].world))
            return false;
    chain_by_world(b);
    return add_runners(b) || problem_no_memory(&x->err);
}

bool batch_read(call *c, json_t *params)
{
    if (!create(c))
        return false;
    batch *b = c->x.batch;
    /* Anything but an array stays, for the decoder to refuse. */
    if (json_is_array(json_object_get(params, "ticks"))) {
        b->list = json_incref(json_object_get(params, "ticks"));
        json_object_del(params, "ticks");
    }
    return split(b, json_array_size(b->list));
}

bool batch_read_packed(call *c, const packed_batch *items)
{
    if (!create(c))
        return false;
    batch *b = c->x.batch;
    b->packed = *items;
    if (!split(b, items->items.count))
        return false;
    atomic_store(&b->allowance, (int64_t)b->packed.frame.allowance);
    return true;
}

void batch_destroy(batch *b)
{
    if (!b)
        return;
    for (size_t i = 0; i < b->runner_count; i++) {
        call_release(&b->runners[i].call);
        buffer_release(&b->runners[i].answers);
    }
    json_decref(b->list);
}

void batch_start(batch *b)
{
    /* Counting ourselves keeps the batch in memory until every runner has started. */
    atomic_store(&b->runners_left, b->runner_count + 1);
    for (size_t i = 0; i < b->runner_count; i++)
        run_next(&b->runners[i]);
    leave(b);
}

static const char *answer_of(const item *it)
{
    return it->ran_by->answers.bytes + it->offset;
}

/* A replayed answer exists only as text, so msg_batch_outcome is spelled out here. */
static void write_outcome(buffer *out, const item *it)
{
    buffer_text(out, "{");
    if (it->world) {
        buffer_text(out, "\"world\":");
        json_write_string(out, it->world);
        buffer_text(out, ",");
    }
    buffer_text(out, it->failed ? "\"error\":" : "\"result\":");
    buffer_append(out, answer_of(it), it->size);
    buffer_text(out, "}");
}

static void write_json(buffer *out, const batch *b)
{
    buffer_text(out, "{\"ticks\":[");
    for (size_t i = 0; i < b->item_count; i++) {
        if (i > 0)
            buffer_text(out, ",");
        write_outcome(out, &b->items[i]);
    }
    buffer_text(out, "]}");
}

static void write_frame(buffer *out, const batch *b)
{
    bool has_errors = false;
    for (size_t i = 0; i < b->item_count; i++)
        has_errors |= b->items[i].failed;
    packed_write_batch_begin(out, b->item_count, has_errors);
    for (size_t i = 0; i < b->item_count; i++) {
        const item *it = &b->items[i];
        packed_write_batch_item(out, i, it->world, it->failed, answer_of(it), it->size);
    }
    packed_write_batch_end(out);
}

bool api_batch_gather(exchange *x)
{
    const batch *b = x->batch;
    for (size_t i = 0; i < b->runner_count; i++)
        x->download->failed |= b->runners[i].answers.failed;
    if (!x->download->failed)
        (packed_call_is(b->call) ? write_frame : write_json)(x->download, b);
    return true;
}

bool batch_is_final(const batch *b)
{
    for (size_t i = 0; i < b->runner_count; i++)
        if (b->runners[i].left_key_unused)
            return false;
    return true;
}

bool batch_was_replayed(const batch *b)
{
    size_t replayed = 0;
    for (size_t i = 0; i < b->runner_count; i++)
        replayed += b->runners[i].replayed;
    return replayed > 0 && replayed == b->item_count;
}
