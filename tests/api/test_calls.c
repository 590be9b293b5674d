/* Which thread runs a call, and when. A test makes a world busy by taking its turn. */
#include <string.h>

#include "service/api/call.h"
#include "service/base/mem.h"
#include "service/codec/json/json_read.h"
#include "service/host/process/host_create.h"
#include "service/host/worlds/registry.h"
#include "service/persist/arsenal_file.h"
#include "tests/support/suite.h"

enum { QUEUE = 3 };

typedef struct {
    call call;
    const char *params;
    pthread_t read_on, answered_on;
    sem_t answered;
} probe;

static bool read_probe(call *c)
{
    probe *p = c->context;
    p->read_on = pthread_self();
    json_t *params = json_read_text(p->params, strlen(p->params), &c->x.err);
    const bool ok = params && call_decode_json(c, params);
    json_decref(params);
    return ok;
}

static void on_answer(call *c)
{
    probe *p = c->context;
    p->answered_on = pthread_self();
    sem_post(&p->answered);
}

static probe *prepare(host *h, operation_id op, const char *id, const char *key, const char *params)
{
    static const call_source source = {TRANSPORT_NNG, read_probe, on_answer};
    probe *p = mem_alloc(1, sizeof *p);
    p->params = params;
    sem_init(&p->answered, 0, 0);
    call_init(&p->call, h, &source, p);
    p->call.op = &operations[op];
    p->call.world_id = id;
    p->call.key = key;
    return p;
}

static probe *start(host *h, operation_id op, const char *id, const char *key, const char *params)
{
    probe *p = prepare(h, op, id, key, params);
    call_start(&p->call, true);
    return p;
}

static probe *tick(host *h, const char *id, const char *key)
{
    return start(h, OP_TICK, id, key, "{\"dt\": 0.01}");
}

static bool is_answered(probe *p)
{
    int count = 0;
    sem_getvalue(&p->answered, &count);
    return count > 0;
}

typedef struct {
    bool read_here, answered_here;
} whereabouts;

/* Waits for an answer that holds `text`, and frees the probe. */
static whereabouts finish(probe *p, int status, const char *text)
{
    ck_assert_int_eq(sem_wait(&p->answered), 0);
    size_t size = 0;
    const char *bytes = call_body(&p->call, &size);
    char *body = strndup(bytes, size);
    ck_assert_msg(p->call.answer.status == status && strstr(body, text),
                  "wanted %d %s, got %d %.500s", status, text, p->call.answer.status, body);
    free(body);
    const whereabouts where = {pthread_equal(p->read_on, pthread_self()),
                               pthread_equal(p->answered_on, pthread_self())};
    call_release(&p->call);
    mem_free(p);
    return where;
}

/* One worker, and the worlds "a" and "b". */
static host *open_host(void)
{
    json_read_setup();
    settings chosen;
    settings_begin(&chosen);
    chosen.workers = 1;
    chosen.limits.process.max_queued_calls = QUEUE;
    host *h = host_create(&chosen, arsenal_file_load(NULL, 0, &chosen.limits.world, &(problem){0}));
    finish(start(h, OP_WORLD_CREATE, NULL, NULL, "{\"name\": \"a\"}"), 201, "");
    finish(start(h, OP_WORLD_CREATE, NULL, NULL, "{\"name\": \"b\"}"), 201, "");
    return h;
}

static void close_host(host *h)
{
    base_arsenal *shared = (base_arsenal *)h->base_arsenal;
    ck_assert(in_flight_close(&h->calls, 60));
    host_destroy(h);
    base_arsenal_destroy(shared);
    ck_assert_uint_eq(mem_in_use(), 0);
}

static hosted_world *occupy(host *h, const char *id)
{
    hosted_world *w = registry_find(h->worlds, id);
    ck_assert_int_eq(strand_take(&w->strand, NULL, 0), TURN_NOW);
    return w;
}

static void vacate(hosted_world *w)
{
    strand_pass(&w->strand);
    hosted_release(w);
}

static probe *tick_on_worker(host *h, const char *id)
{
    probe *p = prepare(h, OP_TICK, id, NULL, "{}");
    call_start(&p->call, false);
    return p;
}

START_TEST(a_call_runs_where_its_transport_says)
{
    host *h = open_host();
    const whereabouts here = finish(tick(h, "a", NULL), 200, "");
    ck_assert(here.read_here && here.answered_here);
    const whereabouts away = finish(tick_on_worker(h, "a"), 200, "");
    ck_assert(!away.read_here && !away.answered_here);
    close_host(h);
}
END_TEST

static void block(void *gate)
{
    sem_wait(gate);
}

START_TEST(work_that_never_ends_holds_up_no_call)
{
    enum { BLOCKED = 20 };
    host *h = open_host();
    task tasks[BLOCKED];
    sem_t gate;
    sem_init(&gate, 0, 0);
    for (int i = 0; i < BLOCKED; i++) {
        tasks[i] = (task){.run = block, .context = &gate};
        workers_submit(h->workers, &tasks[i]);
    }
    finish(tick_on_worker(h, "a"), 200, "");
    for (int i = 0; i < BLOCKED; i++)
        sem_post(&gate);
    close_host(h);
}
END_TEST

START_TEST(a_recovering_daemon_is_alive_but_not_ready)
{
    host *h = open_host();
    h->is_recovering = true;
    finish(start(h, OP_LIVEZ, NULL, NULL, ""), 200, "ok");
    finish(start(h, OP_READYZ, NULL, NULL, ""), 503, "recovering");
    finish(tick(h, "not-loaded-yet", NULL), 503, "recovering");
    close_host(h);
}
END_TEST

START_TEST(a_busy_world_queues_in_order_and_then_refuses)
{
    host *h = open_host();
    hosted_world *busy = occupy(h, "a");
    probe *queued[QUEUE];
    for (int i = 0; i < QUEUE; i++)
        queued[i] = tick(h, "a", NULL);
    finish(tick(h, "a", "k"), 429, "max_queued_calls is 3");
    ck_assert(!is_answered(queued[0]));

    vacate(busy);
    ck_assert(!finish(queued[0], 200, "\"time\":0.01,").answered_here);
    finish(queued[1], 200, "\"time\":0.02,");
    finish(queued[2], 200, "\"time\":0.03,");
    finish(tick(h, "a", "k"), 200, "\"time\":0.04,");
    close_host(h);
}
END_TEST

START_TEST(a_busy_world_holds_up_neither_other_worlds_nor_monitoring)
{
    host *h = open_host();
    hosted_world *busy = occupy(h, "a");
    probe *queued = start(h, OP_WORLD_GET, "a", NULL, "");
    finish(start(h, OP_WORLD_GET, "b", NULL, ""), 200, "\"id\":\"b\"");
    finish(start(h, OP_WORLD_LIST, NULL, NULL, ""), 200, "\"id\":\"a\"");
    finish(start(h, OP_WORLD_DUMP, "a", NULL, ""), 200, "\"ticks\":0");
    finish(start(h, OP_PROCESS_DUMP, NULL, NULL, ""), 200, "\"worlds\":2");
    finish(start(h, OP_METRICS, NULL, NULL, ""), 200, "downrange_worlds 2");
    ck_assert(!is_answered(queued));
    vacate(busy);
    finish(queued, 200, "");
    close_host(h);
}
END_TEST

START_TEST(a_repeat_waits_for_the_first_without_a_thread)
{
    host *h = open_host();
    hosted_world *busy = occupy(h, "a");
    probe *first = tick(h, "a", "k");
    probe *repeat = tick(h, "a", "k");
    finish(start(h, OP_TICK, "a", "k", "{}"), 422, "different request");
    finish(start(h, OP_WORLD_GET, "b", NULL, ""), 200, "");
    ck_assert(!is_answered(repeat));
    vacate(busy);
    finish(first, 200, "\"time\":0.01,");
    finish(repeat, 200, "\"time\":0.01,");
    finish(start(h, OP_WORLD_DUMP, "a", NULL, ""), 200, "\"ticks\":1");
    close_host(h);
}
END_TEST

START_TEST(a_deletion_takes_its_turn_even_in_a_full_queue)
{
    host *h = open_host();
    hosted_world *busy = occupy(h, "a");
    probe *before = tick(h, "a", NULL);
    probe *deletion = start(h, OP_WORLD_DELETE, "a", NULL, "");
    probe *after = tick(h, "a", NULL);
    probe *late_deletion = start(h, OP_WORLD_DELETE, "a", NULL, "");
    vacate(busy);
    finish(before, 200, "");
    finish(deletion, 200, "\"time\":0.01,");
    finish(after, 404, "not_found");
    finish(late_deletion, 404, "not_found");
    close_host(h);
}
END_TEST

START_TEST(a_stop_refuses_new_calls_and_finishes_the_queued)
{
    host *h = open_host();
    hosted_world *busy = occupy(h, "a");
    probe *queued = tick(h, "a", NULL);
    ck_assert(!in_flight_close(&h->calls, 0));
    finish(tick(h, "b", NULL), 503, "stopping");
    finish(start(h, OP_READYZ, NULL, NULL, ""), 503, "stopping");
    finish(start(h, OP_LIVEZ, NULL, NULL, ""), 200, "ok");
    vacate(busy);
    finish(queued, 200, "");
    close_host(h);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_call_runs_where_its_transport_says);
    tcase_add_test(tests, work_that_never_ends_holds_up_no_call);
    tcase_add_test(tests, a_recovering_daemon_is_alive_but_not_ready);
    tcase_add_test(tests, a_busy_world_queues_in_order_and_then_refuses);
    tcase_add_test(tests, a_busy_world_holds_up_neither_other_worlds_nor_monitoring);
    tcase_add_test(tests, a_repeat_waits_for_the_first_without_a_thread);
    tcase_add_test(tests, a_deletion_takes_its_turn_even_in_a_full_queue);
    tcase_add_test(tests, a_stop_refuses_new_calls_and_finishes_the_queued);
}
