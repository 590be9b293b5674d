/* The C client against the real daemon, with nothing going wrong between them. */
#include <stdlib.h>
#include <string.h>

#include "tests/c_client/duel.h"
#include "tests/c_client/system.h"
#include "tests/daemon/daemon.h"
#include "tests/daemon/wire.h"
#include "tests/support/suite.h"

static dr_tick step(double dt)
{
    dr_tick tick = {0};
    DR_SET(tick, dt, dt);
    return tick;
}

static void make_every_packed_call(dr_client *client)
{
    dr_reply r;
    dr_actor friend = {.id = 3};
    DR_SET(friend, team, 1);
    DR_SET(friend, position, (dr_vec3){5, 0, 0});
    dr_lane_query lane = {.shooter = 1};
    DR_SET(lane, target, 2);
    dr_tick tick = step(0.5);
    tick.actors = (dr_actor_list){&friend, 1};
    tick.lanes = (dr_lane_query_list){&lane, 1};
    EXPECT_STATUS(client, dr_call_tick(client, "w", &tick, &r), DR_OK);
    ck_assert(r.tick->time == 0.5 && !r.fire && !r.problem && r.tick->lanes.count == 1);
    ck_assert_int_eq(r.tick->lanes.items[0].blocker, 3);

    lane.ignore = (dr_int_list){(const int64_t[]){3}, 1};
    EXPECT_STATUS(client, dr_call_lanes(client, "w", &(dr_lanes){.lanes = {&lane, 1}}, &r), DR_OK);
    ck_assert(r.lanes->lanes.items[0].can_fire && !r.lanes->lanes.items[0].has.blocker);

    const dr_sight sight = {.sights = {&(dr_sight_query){.actor = 1}, 1}};
    EXPECT_STATUS(client, dr_call_sight(client, "w", &sight, &r), DR_OK);
    ck_assert_int_eq(r.sight->sights.items[0].seen.items[0].actor, 2);
    dr_odds_query pull = {.shooter = 1};
    DR_SET(pull, target, 2);
    const dr_odds odds = {.odds = {&pull, 1}};
    EXPECT_STATUS(client, dr_call_odds(client, "w", &odds, &r), DR_OK);
    ck_assert(r.odds->odds.items[0].has.hit_chance);
    const dr_threats threats = {.threats = {&(dr_threat_query){.actor = 2}, 1}};
    EXPECT_STATUS(client, dr_call_threats(client, "w", &threats, &r), DR_OK);
    ck_assert(r.threats->threats.items[0].has.incoming);

    const dr_ray ray = {.origin = {7, 0, 1}, .direction = {1, 0, 0}};
    EXPECT_STATUS(client, dr_call_trace(client, "w", &(dr_trace){.rays = {&ray, 1}}, &r), DR_OK);
    ck_assert_double_eq_tol(r.trace->hits.items[0].distance, 3 - 0.34, 1e-9);
    ck_assert_str_eq(r.trace->hits.items[0].zone, "torso");

    const dr_command shot = duel_shot();
    EXPECT_STATUS(client, dr_call_fire(client, "w", &shot, &r), DR_OK);
    const dr_event *event = r.fire->events.items;
    while (event->type != DR_EVENT_TYPE_SHOT)
        event++;
    ck_assert(r.fire->result.accepted && event->shot.ammo == 29);
    ck_assert_str_eq(event->shot.weapon, "ak47");

    const dr_batch_tick items[] = {{"w", .dt = 0.25, .has.dt = true}, {"gone", .has = {0}}};
    EXPECT_STATUS(client, dr_call_ticks(client, &(dr_ticks){.ticks = {items, 2}}, &r), DR_OK);
    ck_assert(r.ticks->ticks.items[0].result.time == 0.75 && !items[0].has.if_epoch);
    ck_assert_str_eq(r.ticks->ticks.items[1].error.code, "not_found");
}

static void call_at(const char *url)
{
    dr_client *client =
        dr_client_create(&(dr_config){.url = url, .token = "t", .timeout_ms = PATIENT_MS}, NULL);
    make_every_packed_call(client);
    dr_client_destroy(client);
}

START_TEST(every_packed_call_works_over_tcp)
{
    daemon_process d = daemon_start(NULL);
    duel_create(d.nng_port);
    call_at(TEXT("tcp://localhost:%d", d.nng_port));
    daemon_stop(&d);
}
END_TEST

START_TEST(ipc_works_too_but_on_windows_is_refused)
{
#ifdef _WIN32
    char error[DR_ERROR_SIZE];
    ck_assert(!dr_client_create(&(dr_config){.url = "ipc://socket"}, error));
    ck_assert(strstr(error, "use tcp://"));
#else
    char folder[] = "/tmp/downrange-XXXXXX";
    ck_assert(mkdtemp(folder));
    const char *ipc = TEXT("ipc://%s/socket", folder);
    daemon_process d = daemon_start(FLAGS("--nng", ipc));
    duel_create(d.nng_port);
    call_at(ipc);
    daemon_stop(&d);
    rmdir(folder);
#endif
}
END_TEST

START_TEST(a_refusal_is_the_same_problem_packed_or_json)
{
    daemon_process d = daemon_start(NULL);
    duel_create(d.nng_port);
    dr_client *client = duel_client(d.nng_port, (dr_config){0});
    const char *world = "a \"}\\\n é";
    const dr_tick tick = step(1e30);
    for (int json = 0; json <= 1; json++) {
        dr_reply r;
        EXPECT_STATUS(client,
                      json ? dr_call_json(client, "tick", world, NULL, &r)
                           : dr_call_tick(client, world, &tick, &r),
                      DR_REFUSED);
        ck_assert(r.problem->status == 404 && !r.problem->pointer && !r.tick && !r.json);
        ck_assert_str_eq(r.problem->code, "not_found");
        ck_assert_str_eq(r.problem->detail, TEXT("there is no world \"%s\"", world));
        EXPECT_STATUS(client,
                      json ? dr_call_json(client, "tick", "w", "{\"dt\": 1e30}", &r)
                           : dr_call_tick(client, "w", &tick, &r),
                      DR_REFUSED);
        ck_assert_str_eq(r.problem->pointer, "/dt");
        ck_assert(strstr(dr_error(client), "invalid at /dt: "));
    }
    dr_client_destroy(client);
    daemon_stop(&d);
}
END_TEST

START_TEST(a_split_call_never_waits_even_when_the_socket_is_full)
{
    daemon_process d = daemon_start(FLAGS("--max-request-bytes", "33554432"));
    duel_create(d.nng_port);
    dr_client *client = duel_client(d.nng_port, (dr_config){0});
    enum { IDS = 2 << 20 };
    int64_t *ids = calloc(IDS, sizeof *ids);
    dr_tick tick = step(1);
    tick.remove_obstacles = (dr_int_list){ids, IDS};
    dr_reply r;
    EXPECT_STATUS(client, dr_poll(client, &r), DR_NO_CALL);

    daemon_hold(&d, true);
    EXPECT_STATUS(client, dr_send_tick(client, "w", &tick), DR_OK);
    dr_cancel(client); /* Half sent, so it never runs. */
    EXPECT_STATUS(client, dr_send_tick(client, "w", &tick), DR_OK);
    free(ids);
    EXPECT_STATUS(client, dr_poll(client, &r), DR_PENDING);
    EXPECT_STATUS(client, dr_send_json(client, "info", NULL, NULL), DR_IN_CALL);
    ck_assert(dr_waiting_for(client).fd >= 0 && dr_waiting_for(client).events & POLLOUT);

    daemon_hold(&d, false);
    dr_status status;
    while ((status = dr_poll(client, &r)) == DR_PENDING) {
        const dr_waiting w = dr_waiting_for(client);
        ck_assert_int_eq(poll(&(struct pollfd){w.fd, w.events, 0}, 1, w.timeout_ms), 1);
    }
    EXPECT_STATUS(client, status, DR_OK);
    ck_assert(r.tick->time == 1 && dr_waiting_for(client).timeout_ms == -1);
    dr_client_destroy(client);
    daemon_stop(&d);
}
END_TEST

START_TEST(the_answer_to_a_cancelled_call_is_passed_over)
{
    daemon_process d = daemon_start(NULL);
    duel_create(d.nng_port);
    dr_client *client = duel_client(d.nng_port, (dr_config){0});
    dr_reply r;
    const dr_tick tick = step(1);
    EXPECT_STATUS(client, dr_call_tick(client, "w", &tick, &r), DR_OK);
    EXPECT_STATUS(client, dr_send_tick(client, "w", &tick), DR_OK);
    ck_assert_int_eq(poll(&(struct pollfd){dr_waiting_for(client).fd, POLLIN, 0}, 1, -1), 1);
    dr_cancel(client);
    EXPECT_STATUS(client, dr_call_tick(client, "w", &tick, &r), DR_OK);
    ck_assert(r.tick->time == 3);
    dr_client_destroy(client);
    daemon_stop(&d);
}
END_TEST

typedef struct {
    int calls, live, fail_at;
} ledger;

static void *counted(void *context, void *memory, size_t size)
{
    ledger *l = context;
    if (size == 0) {
        l->live--;
        free(memory);
        return NULL;
    }
    if (++l->calls == l->fail_at)
        return NULL;
    l->live += memory == NULL;
    return realloc(memory, size);
}

static dr_status crowded_tick(dr_client *client, int frame)
{
    enum { CROWD = 64 };
    dr_actor actors[CROWD];
    dr_lane_query lanes[CROWD];
    for (int i = 0; i < CROWD; i++) {
        actors[i] = (dr_actor){.id = i + 1};
        DR_SET(actors[i], position, (dr_vec3){2 * i, frame * 0.01, 0});
        lanes[i] = (dr_lane_query){.shooter = i + 1};
        DR_SET(lanes[i], target, CROWD - i);
    }
    const dr_command shot = duel_shot();
    dr_tick tick = step(0.2);
    tick.actors = (dr_actor_list){actors, CROWD};
    tick.lanes = (dr_lane_query_list){lanes, CROWD};
    tick.commands = (dr_command_list){&shot, 1};
    return dr_call_tick(client, "w", &tick, &(dr_reply){0});
}

START_TEST(a_warm_client_allocates_nothing)
{
    daemon_process d = daemon_start(NULL);
    duel_create(d.nng_port);
    ledger l = {0};
    dr_client *client =
        duel_client(d.nng_port, (dr_config){.reallocate = counted, .allocator_context = &l});
    int warm = 0;
    for (int frame = 0; frame < 100; frame++) {
        EXPECT_STATUS(client, crowded_tick(client, frame), DR_OK);
        warm = frame < 10 ? l.calls : warm;
    }
    ck_assert(warm > 0 && l.calls == warm);
    dr_client_destroy(client);
    ck_assert_int_eq(l.live, 0);
    daemon_stop(&d);
}
END_TEST

START_TEST(any_allocation_may_fail_and_the_next_call_works)
{
    daemon_process d = daemon_start(NULL);
    duel_create(d.nng_port);
    ledger l = {0};
    const dr_config config = {.url = TEXT("tcp://127.0.0.1:%d", d.nng_port),
                              .timeout_ms = PATIENT_MS,
                              .reallocate = counted,
                              .allocator_context = &l};
    do {
        l = (ledger){.fail_at = l.fail_at + 1};
        dr_client *client = dr_client_create(&config, NULL);
        if (client) {
            const dr_status first = crowded_tick(client, 0);
            EXPECT_STATUS(client, first, l.calls >= l.fail_at ? DR_NO_MEMORY : DR_OK);
            if (first != DR_OK)
                EXPECT_STATUS(client, crowded_tick(client, 0), DR_OK);
        }
        dr_client_destroy(client);
        ck_assert_int_eq(l.live, 0);
    } while (l.calls >= l.fail_at);
    ck_assert_int_gt(l.fail_at, 5);
    daemon_stop(&d);
}
END_TEST

START_TEST(what_cannot_work_is_refused_in_words)
{
    static const char *const urls[] = {"ws://127.0.0.1:7420",
                                       "http://u@127.0.0.1",
                                       "http://127.0.0.1/a b",
                                       "http://",
                                       "tcp://127.0.0.1",
                                       "tcp://:1",
                                       "tcp://127.0.0.1:65536",
                                       "tcp://127.0.0.1:x",
                                       "ipc://"};
    char error[DR_ERROR_SIZE];
    for (size_t i = 0; i < sizeof urls / sizeof *urls; i++) {
        ck_assert(!dr_client_create(&(dr_config){.url = urls[i]}, error));
        ck_assert(strstr(error, urls[i]));
    }
    ck_assert(!dr_client_create_for(DR_RECORDS_ID + 1, NULL, error));
    ck_assert(strstr(error, "compile it again"));

    dr_client *client = dr_client_create(&(dr_config){.url = "tcp://[::1]:1"}, error);
    ck_assert_msg(client, "%s", error);
    EXPECT_STATUS(client, dr_send_tick(client, NULL, &(dr_tick){0}), DR_BAD_ARGUMENT);
    EXPECT_STATUS(client, dr_send_json(client, NULL, NULL, NULL), DR_BAD_ARGUMENT);
    EXPECT_STATUS(client, dr_resend(client), DR_NO_CALL);
    dr_client_destroy(client);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_packed_call_works_over_tcp);
    tcase_add_test(tests, ipc_works_too_but_on_windows_is_refused);
    tcase_add_test(tests, a_refusal_is_the_same_problem_packed_or_json);
    tcase_add_test(tests, a_split_call_never_waits_even_when_the_socket_is_full);
    tcase_add_test(tests, the_answer_to_a_cancelled_call_is_passed_over);
    tcase_add_test(tests, a_warm_client_allocates_nothing);
    tcase_add_test(tests, any_allocation_may_fail_and_the_next_call_works);
    tcase_add_test(tests, what_cannot_work_is_refused_in_words);
}
