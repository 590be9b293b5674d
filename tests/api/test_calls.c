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

static probe *start(host *h, operation_id op, const char *id, const char *key, const char *params)
{
    static const call_source source = {TRANSPORT_NNG, read_probe, on_answer};
    probe *p = mem_alloc(1, sizeof *p);
    p->params = params;
    sem_init(&p->answered, 0, 0);
    call_init(&p->call, h, &source, p);
    p->call.op = &operations[op];
    p->call.world_id = id;
    p->call.key = key;
    call_start(&p->call, strlen(params));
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

START_TEST(only_light_work_stays_on_the_thread_that_brought_it)
{
    host *h = open_host();
    ck_assert(finish(tick(h, "a", NULL), 200, "").answered_here);

    const whereabouts heavy = finish(start(h, OP_ARSENAL_GET, "a", NULL, ""), 200, "ak47");
    ck_assert(heavy.read_here && !heavy.answered_here);

    const char *flight = "{\"lanes\": [{\"shooter\": 1, \"target\": 2, \"flight\": true}]}";
    ck_assert(!finish(start(h, OP_TICK, "a", NULL, flight), 200, "").answered_here);
    ck_assert(!finish(start(h, OP_TICK, "a", NULL, "{\"dt\": 30}"), 200, "").answered_here);

    char padded[20000] = "";
    memset(padded, ' ', sizeof padded - 1);
    ck_assert(!finish(start(h, OP_TICK, "a", NULL, padded), 200, "").read_here);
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
    tcase_add_test(tests, only_light_work_stays_on_the_thread_that_brought_it);
    tcase_add_test(tests, a_busy_world_queues_in_order_and_then_refuses);
    tcase_add_test(tests, a_busy_world_holds_up_neither_other_worlds_nor_monitoring);
    tcase_add_test(tests, a_repeat_waits_for_the_first_without_a_thread);
    tcase_add_test(tests, a_deletion_takes_its_turn_even_in_a_full_queue);
    tcase_add_test(tests, a_stop_refuses_new_calls_and_finishes_the_queued);
}
