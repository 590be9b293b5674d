/* Idempotency keys, over real connections. */
#include <string.h>

#include "tests/daemon/daemon.h"
#include "tests/daemon/wire.h"
#include "tests/support/suite.h"

#define TICK "POST /v1/worlds/w/tick"

START_TEST(a_repeat_runs_nothing_whatever_its_spelling_or_transport)
{
    daemon_process d = daemon_start(NULL);
    const int fd = wire_connect(d.http_port);
    const sp_link link = sp_open(wire_connect(d.nng_port), false);
    EXPECT(http(fd, "POST /v1/worlds", "{'name': 'w', " DUEL "}"), 201, "{}");
    reply first = http_keyed(fd, TICK, "k", "{'dt':1,'commands':[{'actor':1,'do':'fire'}]}");
    const char *respelled = "{'commands': [{'do': 'fire', 'actor': 1.0}], 'time': null, 'dt': 1e0}";
    reply again = http_keyed(fd, TICK, "k", respelled);
    reply over_nng =
        sp(link, TEXT("{'method': 'tick', 'world': 'w', 'key': 'k', 'params': %s}", respelled));

    ck_assert_str_eq(again.text, first.text);
    ck_assert(json_equal(over_nng.json, first.json));
    ck_assert(strstr(again.head, "Idempotent-Replayed: true") && !strstr(first.head, "Replayed"));
    EXPECT(first, 200, "{'time': 1}");
    reply_release(&again);
    reply_release(&over_nng);
    EXPECT(http(fd, "GET /v1/worlds/w/dump", NULL), 200, "{'ticks': 1, 'shots': 1}");
    daemon_stop(&d);
}
END_TEST

START_TEST(a_key_belongs_to_one_request_in_one_world)
{
    daemon_process d = daemon_start(FLAGS("--max-key-bytes=3"));
    const int fd = wire_connect(d.http_port);
    EXPECT(http(fd, "POST /v1/worlds", "{'name': 'w', " DUEL "}"), 201, "{}");
    EXPECT(http(fd, "POST /v1/worlds", "{'name': 'v'}"), 201, "{}");
    EXPECT(http_keyed(fd, TICK, "k", "{'dt': 1}"), 200, "{}");
    EXPECT(http_keyed(fd, TICK, "k", "{'dt': 2}"), 422, "{'detail': '~different request'}");
    EXPECT(http_keyed(fd, TICK, "k", "{'time': 1}"), 422, "{}");
    EXPECT(http_keyed(fd, "POST /v1/worlds/v/tick", "k", "{'dt': 2}"), 200, "{'time': 2}");
    EXPECT(http_keyed(fd, "POST /v1/worlds/w/preview", "p", "{'actor': 1, 'do': 'fire'}"), 200,
           "{}");
    EXPECT(http_keyed(fd, "POST /v1/worlds/w/fire", "p", "{'actor': 1, 'do': 'fire'}"), 422, "{}");
    EXPECT(http_keyed(fd, TICK, "long", "{'dt': 1}"), 422, "{'detail': '~max_key_bytes'}");
    EXPECT(http(fd, "GET /v1/worlds/w", NULL), 200, "{'time': 1}");
    daemon_stop(&d);
}
END_TEST

START_TEST(the_process_remembers_creations_deletions_and_levels)
{
    daemon_process d = daemon_start(NULL);
    const int fd = wire_connect(d.http_port);
    const json_int_t fresh = take_integer(http_keyed(fd, "POST /v1/worlds", "c", NULL), "epoch");
    ck_assert_int_eq(take_integer(http_keyed(fd, "POST /v1/worlds", "c", "{}"), "epoch"), fresh);

    EXPECT(http(fd, "POST /v1/worlds", "{'name': 'w', 'time': 1}"), 201, "{}");
    EXPECT(http_keyed(fd, "DELETE /v1/worlds/w", "d", NULL), 200, "{'time': 1}");
    EXPECT(http_keyed(fd, "DELETE /v1/worlds/w", "d", NULL), 200, "{'time': 1}");
    EXPECT(http(fd, "POST /v1/worlds", "{'name': 'w', 'time': 2}"), 201, "{}");
    EXPECT(http_keyed(fd, "DELETE /v1/worlds/w", "d", NULL), 200, "{'time': 1}");
    EXPECT(http_keyed(fd, "DELETE /v1/worlds/other", "d", NULL), 422, "{}");
    EXPECT(http(fd, "GET /v1/dump", NULL), 200, "{'worlds': 2}");

    EXPECT(http_keyed(fd, "PUT /v1/levels/a", "p", WALL_AT(1)), 200, "{}");
    EXPECT(http_keyed(fd, "PUT /v1/levels/a", "p", WALL_AT(2)), 422, "{}");
    EXPECT(http_keyed(fd, "DELETE /v1/levels/a", "l", NULL), 200, "{}");
    EXPECT(sp(sp_open(wire_connect(d.nng_port), false),
              "{'method': 'level.delete', 'key': 'l', 'params': {'name': 'a'}}"),
           200, "{'triangles': 2}");
    daemon_stop(&d);
}
END_TEST

START_TEST(a_lasting_refusal_is_remembered_and_a_passing_one_is_not)
{
    daemon_process d = daemon_start(FLAGS("--max-worlds=1"));
    const int fd = wire_connect(d.http_port);
    EXPECT(http(fd, "POST /v1/worlds", "{'name': 'w'}"), 201, "{}");
    EXPECT(http_keyed(fd, "POST /v1/worlds", "taken", "{'name': 'w'}"), 409, "{}");
    EXPECT(http_keyed(fd, "POST /v1/worlds", "full", "{'name': 'v'}"), 429, "{}");
    EXPECT(http(fd, "DELETE /v1/worlds/w", NULL), 200, "{}");
    EXPECT(http_keyed(fd, "POST /v1/worlds", "taken", "{'name': 'w'}"), 409, "{'code': 'exists'}");
    EXPECT(http_keyed(fd, "POST /v1/worlds", "full", "{'name': 'v'}"), 201, "{}");
    daemon_stop(&d);
}
END_TEST

START_TEST(a_key_outlasts_its_answer)
{
    daemon_process d = daemon_start(FLAGS("--max-answer-bytes=50"));
    const int fd = wire_connect(d.http_port);
    EXPECT(http(fd, "POST /v1/worlds", "{'name': 'w'}"), 201, "{}");
    EXPECT(http_keyed(fd, TICK, "a", "{'dt': 1}"), 200, "{}");
    EXPECT(http_keyed(fd, TICK, "b", "{'dt': 1}"), 200, "{}");
    EXPECT(http_keyed(fd, TICK, "a", "{'dt': 1}"), 409, "{'code': 'answer_expired'}");
    EXPECT(http_keyed(fd, TICK, "b", "{'dt': 1}"), 200, "{'time': 2}");
    daemon_stop(&d);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_repeat_runs_nothing_whatever_its_spelling_or_transport);
    tcase_add_test(tests, a_key_belongs_to_one_request_in_one_world);
    tcase_add_test(tests, the_process_remembers_creations_deletions_and_levels);
    tcase_add_test(tests, a_lasting_refusal_is_remembered_and_a_passing_one_is_not);
    tcase_add_test(tests, a_key_outlasts_its_answer);
}
