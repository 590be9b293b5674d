#include "service/api/call.h"

#include <inttypes.h>
#include <string.h>

#include "service/api/access.h"
#include "service/api/batch.h"
#include "service/api/call_answer.h"
#include "service/api/if_epoch.h"
#include "service/host/events/streams.h"
#include "service/host/runtime/clock.h"
#include "service/host/state/cpu_limit.h"
#include "service/host/state/node.h"
#include "service/host/worlds/changes.h"
#include "service/host/worlds/registry.h"

enum { MAX_KEPT_ANSWER_BYTES = 256 << 10 };

enum { STEP_READ, STEP_CLAIM, STEP_QUEUE, STEP_RUN, STEP_GATHER, STEP_ENCODE, STEP_FINISH };

/* What a step returns. After PAUSED another thread may have the call, so nothing may touch it. */
typedef enum { ONWARD, PAUSED } progress;

static const msg_process_limits *limits_of(const call *c)
{
    return &c->x.host->settings.limits.process;
}

static progress go_to(call *c, int step)
{
    c->step = step;
    return ONWARD;
}

/* The present step starts over on a worker. */
static void move_to_worker(call *c)
{
    workers_submit(c->x.host->workers, &c->resume);
}

static bool refuse_missing_world(call *c)
{
    return node_refuse_id(c->x.host, c->world_id, &c->x.err);
}

static bool find_world(call *c)
{
    if (c->op->in_world && !c->x.world) {
        c->x.world = registry_find(c->x.host->worlds, c->world_id);
        if (!c->x.world)
            return refuse_missing_world(c);
        if (!handlers_find(c->op)->only_watches)
            hosted_note_call(c->x.world);
    }
    return true;
}

static bool takes_turn(const call *c)
{
    return c->op->in_world && handlers_find(c->op)->use != WORLD_PUBLISHED;
}

/* Whether what the call changes, and its key, belong to its world rather than to the process. */
static bool stays_in_world(const call *c)
{
    const world_use use = handlers_find(c->op)->use;
    return c->op->in_world && use != WORLD_COPIED && use != WORLD_ENDED;
}

/* Finds the table that remembers the call's key. A file is never kept as an answer. */
static bool find_keys(call *c)
{
    if (!c->key || c->op->download || !access_keeps_keys(c))
        return true;
    const bool fits = c->key[0] != '\0' && strlen(c->key) <= (size_t)limits_of(c)->max_key_bytes;
    if (!fits && !c->is_item)
        return problem_fail(&c->x.err, PROBLEM_INVALID, NULL,
                            "an idempotency key has 1 to %" PRId64 " bytes (max_key_bytes)",
                            limits_of(c)->max_key_bytes);
    if (!access_separate_key(c))
        return false;
    if (!stays_in_world(c))
        c->keys = c->x.batch ? c->x.host->batch_keys : c->x.host->keys;
    else if (find_world(c) && if_epoch_check_for_key(&c->x, c->op->request))
        c->keys = c->x.world->keys;
    return c->keys != NULL;
}

/* A failed allocation can pass for a bad request, or for a query that ran out of work. */
static bool had_memory(call *c, size_t failures_before)
{
    return mem_failures() == failures_before || problem_no_memory(&c->x.err);
}

static progress step_read(call *c)
{
    const size_t failures = mem_failures();
    const bool is_read = c->source->read(c);
    if (!had_memory(c, failures) || !is_read || !access_check_target(c) ||
        !access_check_request(c) || !find_keys(c))
        return go_to(c, STEP_ENCODE);
    return go_to(c, c->keys ? STEP_CLAIM : STEP_QUEUE);
}

static progress refuse_spent(call *c)
{
    key_cache_abandon(c->keys, &c->claim);
    problem_fail(&c->x.err, PROBLEM_ANSWER_EXPIRED, NULL,
                 "this request has run, but its answer is gone: max_keys is %" PRId64,
                 limits_of(c)->max_keys);
    return go_to(c, STEP_ENCODE);
}

/* The batch's answer is gone, but its worlds may still have their parts of it. */
static progress ask_worlds_again(call *c)
{
    c->x.err.code = PROBLEM_NONE;
    c->is_spent = true;
    return go_to(c, STEP_QUEUE);
}

static progress step_claim(call *c)
{
    switch (key_cache_claim(c->keys, &c->claim, &c->x.err)) {
    case KEY_FIRST:
        return c->is_spent ? refuse_spent(c) : go_to(c, STEP_QUEUE);
    case KEY_ANSWERED:
        c->replayed = true;
        return go_to(c, STEP_FINISH);
    case KEY_WAITING:
        return PAUSED;
    default:
        if (c->x.batch && c->x.err.code == PROBLEM_ANSWER_EXPIRED)
            return ask_worlds_again(c);
        return go_to(c, STEP_ENCODE);
    }
}

static progress step_queue(call *c)
{
    if (c->x.batch) {
        c->step = STEP_GATHER;
        batch_start(c->x.batch);
        return PAUSED;
    }
    if (!find_world(c))
        return go_to(c, STEP_ENCODE);
    c->step = STEP_RUN;
    if (!takes_turn(c))
        return ONWARD;
    const size_t room = c->is_item || handlers_find(c->op)->use == WORLD_ENDED
                            ? SIZE_MAX
                            : (size_t)limits_of(c)->max_queued_calls;
    const turn_outcome outcome = strand_take(&c->x.world->strand, &c->wake, room);
    if (outcome != TURN_REFUSED)
        return outcome == TURN_NOW ? ONWARD : PAUSED;
    problem_fail(&c->x.err, PROBLEM_BUSY, NULL,
                 "world \"%s\" is busy and its queue is full: max_queued_calls is %zu; try again",
                 c->world_id, room);
    return go_to(c, STEP_ENCODE);
}

static bool run_handler(call *c)
{
    exchange *x = &c->x;
    if (!if_epoch_check(x, c->op->request))
        return false;
    if (c->op->reply) {
        x->reply = arena_alloc(&x->memory, 1, c->op->reply->size);
        if (!x->reply)
            return problem_no_memory(&x->err);
    }
    const size_t failures = mem_failures();
    const mem_share share = mem_use_share(handlers_find(c->op)->share);
    cpu_limit limit;
    cpu_limit_begin(&limit, x->host);
    const bool has_run = handlers_find(c->op)->run(x);
    cpu_limit_end(&limit);
    mem_use_share(share);
    const bool is_binding = has_run && (c->op->changes || x->listener);
    if (!is_binding && !(had_memory(c, failures) && has_run))
        return false;
    x->err.code = PROBLEM_NONE;
    return true;
}

/* A key goes to the disk in one piece with its change, so its answer is written early. A refusal
 * changes nothing, and leaves only its key. */
static void commit(call *c, bool has_run)
{
    exchange *x = &c->x;
    const bool stores_key = c->claim.running && x->host->disk;
    if (stores_key)
        call_encode_answer(c);
    key_claim *claim = stores_key && !call_leaves_key_unused(x->err.code) ? &c->claim : NULL;
    const catalog_change *staged = has_run ? &x->staged : &(catalog_change){0};
    if (!(stays_in_world(c) ? changes_commit(x->world, claim, &x->err)
                            : catalog_commit(x->host, staged, claim, &x->err)))
        c->is_encoded = false;
}

static void run(call *c)
{
    const bool has_run = run_handler(c);
    if (c->op->changes)
        commit(c, has_run);
    else if (has_run && takes_turn(c))
        hosted_publish(c->x.world);
}

/* The world was restored or mended while the call waited, and its keys went with it. */
static progress follow_successor(call *c)
{
    const bool has_world_key = c->claim.running && stays_in_world(c);
    if (has_world_key) {
        key_cache_abandon(c->keys, &c->claim);
        c->keys = NULL;
    }
    hosted_release(c->x.world);
    c->x.world = NULL;
    if (!has_world_key)
        return go_to(c, STEP_QUEUE);
    return go_to(c, find_keys(c) ? STEP_CLAIM : STEP_ENCODE);
}

static progress step_run(call *c)
{
    if (!takes_turn(c)) {
        run(c);
        return go_to(c, STEP_ENCODE);
    }
    hosted_world *w = c->x.world;
    if (w->replaced) {
        strand_pass(&w->strand);
        return follow_successor(c);
    }
    if (w->deleted)
        refuse_missing_world(c);
    else if (handlers_find(c->op)->use == WORLD_ENDED || hosted_is_available(w, &c->x.err))
        run(c);
    strand_pass(&w->strand);
    return go_to(c, STEP_ENCODE);
}

/* The items' keys are on the disk with their ticks, so the batch's own need not be. It stays free
 * while a retry has anything left to run. */
static progress step_gather(call *c)
{
    handlers_find(c->op)->run(&c->x);
    c->answer.status = c->op->status;
    c->is_encoded = true;
    c->replayed = batch_was_replayed(c->x.batch);
    if (c->claim.running && !batch_is_final(c->x.batch))
        key_cache_abandon(c->keys, &c->claim);
    return go_to(c, STEP_ENCODE);
}

static progress step_encode(call *c)
{
    const exchange *x = &c->x;
    if (!c->is_encoded)
        call_encode_answer(c);
    if (c->claim.running && call_leaves_key_unused(x->err.code))
        key_cache_abandon(c->keys, &c->claim);
    else if (c->claim.running)
        key_cache_settle(c->keys, &c->claim);
    return go_to(c, STEP_FINISH);
}

/* Over nng only reading tells what a request is, so a small one is read from the reserve. */
static mem_share share_of(const call *c)
{
    const bool is_urgent = c->op ? handlers_find(c->op)->share == MEM_SHARE_RESERVE : c->is_small;
    return is_urgent ? MEM_SHARE_RESERVE : MEM_SHARE_PLAY;
}

/* Returns true with the call answered, or false with it paused. */
static bool advance(call *c)
{
    static progress (*const steps[STEP_FINISH])(call *) = {
        [STEP_READ] = step_read, [STEP_CLAIM] = step_claim,   [STEP_QUEUE] = step_queue,
        [STEP_RUN] = step_run,   [STEP_GATHER] = step_gather, [STEP_ENCODE] = step_encode,
    };
    while (c->step != STEP_FINISH) {
        const mem_share share = mem_use_share(share_of(c));
        const progress made = steps[c->step](c);
        mem_use_share(share);
        if (made == PAUSED)
            return false;
    }

    if (c->answer.body.failed) {
        c->x.err.code = PROBLEM_UNAVAILABLE;
        c->answer.status = problem_status(PROBLEM_UNAVAILABLE);
    }
    hosted_release(c->x.world);
    hosted_release(c->x.staged.arriving);
    levels_unpin(c->x.staged.level);
    batch_destroy(c->x.batch);
    c->x.batch = NULL;
    c->x.world = NULL;
    c->x.staged = (catalog_change){0};
    if (!c->is_internal)
        traffic_record(&c->x.host->traffic, c->op, c->source->via, c->x.err.code,
                       clock_steady_ns() - c->started_ns);
    return true;
}

static void admit(call *c)
{
    c->started_ns = clock_steady_ns();
    c->admitted = in_flight_enter(&c->x.host->calls);
    const bool is_recovering = atomic_load(&c->x.host->is_recovering) && !c->is_internal;
    if ((!c->admitted || is_recovering) && c->op != &operations[OP_LIVEZ])
        problem_fail(&c->x.err, PROBLEM_UNAVAILABLE, NULL, "the daemon is %s",
                     is_recovering ? "recovering its worlds; try again" : "stopping");
    c->step = c->x.err.code == PROBLEM_NONE ? STEP_READ : STEP_ENCODE;
}

void call_run(call *c)
{
    c->may_block = true;
    admit(c);
    while (!advance(c))
        while (sem_wait(&c->woken) != 0)
            continue; /* Interrupted by a signal. */
    if (c->admitted)
        in_flight_leave(&c->x.host->calls);
}

static void advance_and_deliver(void *context)
{
    call *c = context;
    if (!advance(c))
        return;
    /* The transport may use the call again as soon as it has the answer. */
    in_flight *entered = c->admitted ? &c->x.host->calls : NULL;
    c->source->answered(c);
    if (entered)
        in_flight_leave(entered);
}

void call_start(call *c, bool on_this_thread)
{
    c->may_block = false;
    admit(c);
    if (on_this_thread)
        advance_and_deliver(c);
    else
        move_to_worker(c);
}

void call_start_item(call *c)
{
    c->is_item = true;
    c->started_ns = clock_steady_ns();
    c->step = STEP_READ;
    move_to_worker(c);
}

/* It runs on the thread that ends the wait, which has its own call to finish. */
static void wake(void *context)
{
    call *c = context;
    if (c->may_block)
        sem_post(&c->woken);
    else
        move_to_worker(c);
}

void call_init(call *c, host *h, const call_source *source, void *context)
{
    *c = (call){.context = context,
                .x = {.host = h, .download = &c->answer.body},
                .source = source,
                .wake = {.run = wake, .context = c},
                .resume = {.run = advance_and_deliver, .context = c}};
    sem_init(&c->woken, 0, 0);
}

void call_release(call *c)
{
    listener_close(c->x.listener);
    hosted_release(c->x.splice.world);
    sem_destroy(&c->woken);
    arena_release(&c->x.memory);
    buffer_release(&c->answer.body);
}

void call_reset(call *c)
{
    listener_close(c->x.listener);
    c->x.listener = NULL;
    hosted_release(c->x.splice.world);
    c->x.splice = (recording_splice){0};
    const bool is_tight = mem_is_tight();
    (is_tight ? arena_release : arena_reset)(&c->x.memory);
    if (is_tight || c->answer.body.failed || c->answer.body.capacity > MAX_KEPT_ANSWER_BYTES)
        buffer_release(&c->answer.body);
    c->answer.body.size = 0;
    c->op = NULL;
    c->encode = NULL;
    c->world_id = c->key = NULL;
    c->keys = NULL;
    c->x.request = c->x.reply = NULL;
    c->x.caller = NULL;
    c->x.upload = NULL;
    c->x.page_type = NULL;
    c->x.err.code = PROBLEM_NONE;
    c->replayed = c->is_spent = c->is_encoded = c->x.reply_lost = false;
}
