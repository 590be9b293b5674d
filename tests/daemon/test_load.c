/* Many clients at once, half of them on each transport. */
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

#include "service/host/runtime/clock.h"
#include "tests/daemon/daemon.h"
#include "tests/daemon/wire.h"
#include "tests/support/suite.h"

enum { CLIENTS = 8, ROUNDS = 100 };

typedef struct client {
    pthread_t thread;
    void (*play)(struct client *c);
    int number, fd;
    atomic_int done;
} client;

/* Sends one call over the client's transport. `key` may be NULL. */
static reply ask(const client *c, const char *request, const char *method, const char *key,
                 const char *params)
{
    if (c->number % 2 == 0)
        return key ? http_keyed(c->fd, request, key, params) : http(c->fd, request, params);
    return sp((sp_link){c->fd, false}, TEXT("{'method': %s, 'key': %s, 'params': %s}", method,
                                            key ? TEXT("'%s'", key) : "null", params));
}

static reply tick(const client *c, const char *key)
{
    return ask(c, "POST /v1/worlds/w/tick", "'tick', 'world': 'w'", key,
               "{'dt': 1, 'commands': [{'actor': 1, 'do': 'fire'}]}");
}

static int status_of(reply r)
{
    const int status = r.status;
    reply_release(&r);
    return status;
}

static void *run_client(void *context)
{
    client *c = context;
    c->play(c);
    return NULL;
}

static void start_clients(const daemon_process *d, client *clients, void (*play)(client *))
{
    json_object_seed(1);
    EXPECT(http(wire_connect(d->http_port), "POST /v1/worlds", "{'name': 'w', " DUEL "}"), 201,
           "{}");
    for (int i = 0; i < CLIENTS; i++) {
        client *c = &clients[i];
        c->play = play;
        c->number = i;
        c->fd = i % 2 ? sp_open(wire_connect(d->nng_port), false).fd : wire_connect(d->http_port);
        ck_assert_int_eq(pthread_create(&c->thread, NULL, run_client, c), 0);
    }
}

/* Returns the sum of their `done`. */
static int join_clients(client *clients)
{
    int done = 0;
    for (int i = 0; i < CLIENTS; i++) {
        ck_assert_int_eq(pthread_join(clients[i].thread, NULL), 0);
        done += clients[i].done;
    }
    return done;
}

static void tick_and_add_up_times(client *c)
{
    for (int i = 0; i < ROUNDS; i++)
        c->done += (int)take_integer(tick(c, NULL), "time");
}

START_TEST(every_tick_has_the_world_to_itself)
{
    daemon_process d = daemon_start(NULL);
    client clients[CLIENTS] = {0};
    start_clients(&d, clients, tick_and_add_up_times);
    const int ticks = CLIENTS * ROUNDS;
    ck_assert_int_eq(join_clients(clients), ticks * (ticks + 1) / 2);
    daemon_stop(&d);
}
END_TEST

static void tick_with_shared_keys(client *c)
{
    for (int i = 1; i <= ROUNDS; i++)
        ck_assert_int_eq(take_integer(tick(c, TEXT("k%d", i)), "time"), i);
}

START_TEST(racing_repeats_run_once)
{
    daemon_process d = daemon_start(NULL);
    client clients[CLIENTS] = {0};
    start_clients(&d, clients, tick_with_shared_keys);
    join_clients(clients);
    ck_assert_int_eq(take_integer(http(wire_connect(d.http_port), "GET /v1/dump", NULL), "ticks"),
                     ROUNDS);
    daemon_stop(&d);
}
END_TEST

static void tick_delete_and_create(client *c)
{
    for (int i = 0; i < ROUNDS; i++) {
        int status = status_of(tick(c, TEXT("%d-%d", c->number, i)));
        ck_assert(status == 200 || status == 404);
        c->done += status == 200;
        if (i % CLIENTS != c->number)
            continue;
        status =
            status_of(ask(c, "DELETE /v1/worlds/w", "'world.delete', 'world': 'w'", NULL, "{}"));
        ck_assert(status == 200 || status == 404);
        status =
            status_of(ask(c, "POST /v1/worlds", "'world.create'", NULL, "{'name': 'w', " DUEL "}"));
        ck_assert(status == 200 || status == 201 || status == 409);
        EXPECT(ask(c, "GET /v1/worlds", "'world.list'", NULL, "{}"), 200, "{}");
    }
}

START_TEST(worlds_deleted_under_load_lose_no_count)
{
    daemon_process d = daemon_start(NULL);
    client clients[CLIENTS] = {0};
    start_clients(&d, clients, tick_delete_and_create);
    const int ticks = join_clients(clients);
    EXPECT(http(wire_connect(d.http_port), "GET /v1/dump", NULL), 200,
           TEXT("{'ticks': %d, 'worlds': 1, 'actors': 2}", ticks));
    daemon_stop(&d);
}
END_TEST

static void tick_until_refused(client *c)
{
    int status = 200;
    for (int i = 0; status == 200 && i < 1000 * ROUNDS; i++) {
        status = status_of(tick(c, NULL));
        c->done++;
    }
    ck_assert_msg(status == 503 || status == 0, "got %d", status);
}

START_TEST(a_signal_under_load_stops_it_cleanly)
{
    daemon_process d = daemon_start(NULL);
    client clients[CLIENTS] = {0};
    start_clients(&d, clients, tick_until_refused);
    for (int i = 0; i < CLIENTS; i++)
        while (clients[i].done < 10)
            clock_sleep_ms(1);
    ck_assert_int_eq(kill(d.pid, _i == 0 ? SIGTERM : SIGINT), 0);
    join_clients(clients);
    daemon_await_exit(&d);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_tick_has_the_world_to_itself);
    tcase_add_test(tests, racing_repeats_run_once);
    tcase_add_test(tests, worlds_deleted_under_load_lose_no_count);
    tcase_add_loop_test(tests, a_signal_under_load_stops_it_cleanly, 0, 2);
}
