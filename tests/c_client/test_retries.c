/* The C client when the way to the daemon fails. */
#include <stdlib.h>
#include <string.h>

#include "tests/c_client/duel.h"
#include "tests/c_client/proxy.h"
#include "tests/c_client/system.h"
#include "tests/daemon/daemon.h"
#include "tests/daemon/wire.h"
#include "tests/support/suite.h"

static dr_status shoot(dr_client *client, int way)
{
    const dr_command shot = duel_shot();
    dr_reply r;
    if (way == 0)
        return dr_call_fire(client, "w", &shot, &r);
    if (way == 1)
        return dr_call_tick(client, "w", &(dr_tick){.commands = {&shot, 1}}, &r);
    return dr_call_json(client, "fire", "w", "{\"actor\": 1}", &r);
}

START_TEST(a_connection_lost_just_after_the_shot_spends_one_round)
{
    const proxy_fault fault = (proxy_fault)_i;
    daemon_process d = daemon_start(NULL);
    duel_create(d.nng_port);
    proxy p;
    proxy_start(&p, d.nng_port, fault, 0);
    dr_client *client =
        duel_client(p.port, (dr_config){.attempt_ms = fault == PROXY_SWALLOW ? 50 : 0});
    for (int way = 0; way < 3; way++) {
        p.answers = 0;
        p.faults_left = 2;
        EXPECT_STATUS(client, shoot(client, way), DR_OK);
        ck_assert_int_ge(p.answers, fault == PROXY_DRIBBLE ? 1 : 3);
        ck_assert_int_eq(duel_rounds_left(d.nng_port), 29 - way);
    }
    dr_client_destroy(client);
    proxy_stop(&p);
    daemon_stop(&d);
}
END_TEST

START_TEST(two_calls_are_two_shots_from_one_client_or_two)
{
    daemon_process d = daemon_start(NULL);
    duel_create(d.nng_port);
    for (int i = 1; i <= 2; i++) {
        dr_client *client = duel_client(d.nng_port, (dr_config){0});
        EXPECT_STATUS(client, shoot(client, 0), DR_OK);
        EXPECT_STATUS(client, shoot(client, 0), DR_OK);
        ck_assert_int_eq(duel_rounds_left(d.nng_port), 30 - 2 * i);
        dr_client_destroy(client);
    }
    daemon_stop(&d);
}
END_TEST

START_TEST(after_a_timeout_a_resend_fetches_the_first_answer)
{
    daemon_process d = daemon_start(NULL);
    duel_create(d.nng_port);
    proxy p;
    proxy_start(&p, d.nng_port, PROXY_SWALLOW, 1);
    dr_client *client = duel_client(p.port, (dr_config){.timeout_ms = 100});
    dr_status status = shoot(client, 0);
    EXPECT_STATUS(client, status, DR_TIMEOUT);
    dr_reply r = {0};
    while (status == DR_TIMEOUT && dr_resend(client) == DR_OK)
        status = dr_wait(client, &r);
    EXPECT_STATUS(client, status, DR_OK);
    ck_assert(r.fire->result.accepted && r.fire->events.count > 0);
    ck_assert_int_eq(duel_rounds_left(d.nng_port), 29);
    dr_client_destroy(client);
    proxy_stop(&p);
    daemon_stop(&d);
}
END_TEST

START_TEST(with_no_daemon_a_call_times_out_and_says_why)
{
    int port;
    const int closed = proxy_bind(&port);
    dr_client *client = duel_client(port, (dr_config){.timeout_ms = 200});
    EXPECT_STATUS(client, shoot(client, 0), DR_TIMEOUT);
    const char *opening = TEXT("no answer from tcp://127.0.0.1:%d within 200 ms: ", port);
    ck_assert_msg(strstr(dr_error(client), opening) && strstr(dr_error(client), " refused"), "%s",
                  dr_error(client));
    dr_client_destroy(client);
    close_socket(closed);
}
END_TEST

typedef struct {
    int listener, peer;
    dr_client *client;
} mock;

/* The test itself plays the daemon, for a call that has just been sent. */
static mock mock_start(const char *method, const char *greeting)
{
    int port;
    mock m = {.listener = proxy_bind(&port)};
    ck_assert(listen(m.listener, 1) == 0);
    m.client = duel_client(port, (dr_config){.max_reply_bytes = 100});
    EXPECT_STATUS(m.client, dr_send_json(m.client, method, "w", NULL), DR_OK);
    m.peer = (int)accept(m.listener, NULL, NULL);
    EXPECT_STATUS(m.client, dr_poll(m.client, &(dr_reply){0}), DR_PENDING);
    ck_assert(receive_all(m.peer, (char[8]){0}, 8) && wire_send(m.peer, greeting, 8));
    return m;
}

static void mock_answer(const mock *m, char request[256], const char *answer)
{
    while (poll(&(struct pollfd){m->peer, POLLIN, 0}, 1, 1) == 0)
        EXPECT_STATUS(m->client, dr_poll(m->client, &(dr_reply){0}), DR_PENDING);
    unsigned char head[12];
    ck_assert(receive_all(m->peer, head, sizeof head));
    ck_assert(receive_all(m->peer, memset(request, 0, 256), head[7] - 4U));
    head[7] = (unsigned char)(4 + strlen(answer));
    char *quoted = wire_quote(answer);
    ck_assert(wire_send(m->peer, head, sizeof head) && wire_send(m->peer, quoted, strlen(quoted)));
    free(quoted);
}

static void mock_expect(const mock *m, dr_status wanted, const char *words)
{
    EXPECT_STATUS(m->client, dr_wait(m->client, &(dr_reply){0}), wanted);
    ck_assert_msg(strstr(dr_error(m->client), words), "%s", dr_error(m->client));
    dr_client_destroy(m->client);
    close_socket(m->peer);
    close_socket(m->listener);
}

#define REP_GREETING "\0SP\0\0\x31\0\0"

START_TEST(a_busy_daemon_is_asked_again_under_the_same_key)
{
    char first[256], again[256];
    const mock m = mock_start("a.future.method", REP_GREETING);
    mock_answer(&m, first, "{'error': {'status': 429, 'code': 'busy'}}");
    mock_answer(&m, again, "{'error': {'status': 503, 'code': 'unavailable'}}");
    mock_answer(&m, again, "{'error': {'status': 429, 'code': 'over_limit', 'detail': 'full'}}");
    ck_assert(strstr(first, "\"key\":"));
    ck_assert_str_eq(first, again);
    mock_expect(&m, DR_REFUSED, "over_limit: full");
}
END_TEST

START_TEST(an_answer_that_cannot_be_read_ends_the_call)
{
    char request[256];
    mock m = mock_start("dump", "HTTP/1.1");
    mock_expect(&m, DR_BAD_REPLY, "is not the daemon's nng address");
    m = mock_start("dump", REP_GREETING);
    mock_answer(&m, request, "{'result': {'a': '}}");
    ck_assert_str_eq(request, "{\"method\":\"dump\",\"world\":\"w\"}"); /* A query needs no key. */
    mock_expect(&m, DR_BAD_REPLY, "malformed");
    m = mock_start("dump", REP_GREETING);
    mock_answer(&m, request, TEXT("%101s", ""));
    mock_expect(&m, DR_BAD_REPLY, "max_reply_bytes");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_connection_lost_just_after_the_shot_spends_one_round, PROXY_DROP,
                        PROXY_DRIBBLE + 1);
    tcase_add_test(tests, two_calls_are_two_shots_from_one_client_or_two);
    tcase_add_test(tests, after_a_timeout_a_resend_fetches_the_first_answer);
    tcase_add_test(tests, with_no_daemon_a_call_times_out_and_says_why);
    tcase_add_test(tests, a_busy_daemon_is_asked_again_under_the_same_key);
    tcase_add_test(tests, an_answer_that_cannot_be_read_ends_the_call);
}
