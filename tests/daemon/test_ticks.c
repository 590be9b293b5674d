/* Many worlds in one call. */
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "service/base/buffer.h"
#include "tests/daemon/daemon.h"
#include "tests/daemon/listening.h"
#include "tests/support/suite.h"

#define TICKS "POST /v1/ticks"
#define A_B_A                                                                                      \
    "{'ticks': [{'world': 'a', 'dt': 1}, {'world': 'b', 'dt': 5}, {'world': 'a', 'dt': 1}]}"
#define A_B_A_RAN                                                                                  \
    "{'ticks': [{'result': {'time': 1}}, {'result': {'time': 5}}, {'result': {'time': 2}}]}"

static daemon_process served;
static int caller;

static void start_again(const char *const *flags)
{
    served = daemon_start(flags);
    caller = wire_connect(served.http_port);
}

static void start(const char *const *flags)
{
    start_again(flags);
    world_open(caller, "a", ", " DUEL);
    world_open(caller, "b", "");
}

static void expect_times(int a, int b)
{
    EXPECT(http(caller, "GET /v1/worlds", NULL), 200,
           TEXT("{'worlds': [{'time': %d}, {'time': %d}]}", a, b));
}

static void expect_replay(reply r, const char *pattern)
{
    ck_assert(strstr(r.head, "Idempotent-Replayed: true"));
    EXPECT(r, 200, pattern);
}

START_TEST(each_item_is_answered_in_its_place_and_a_bad_one_fails_alone)
{
    start(NULL);
    world_open(caller, "live", ", 'clock': 'realtime'");
    EXPECT(
        http(caller, TICKS,
             "{'ticks': [{'world': 'a', 'time': 2, 'commands': [{'actor': 1, 'do': 'fire'}],"
             "  'event_types': ['shot']},"
             "{'world': 'none'}, {'world': 'a', 'time': 1}, {'world': 'b', 'dtt': 1}, {'dt': 1},"
             "7, {'world': 'live', 'dt': 1}, {'world': 'b', 'dt': 3}, {'world': 'a', 'dt': 1}]}"),
        200,
        "{'ticks': [{'world': 'a', 'result': {'time': 2, 'events': [{'type': 'shot'}]}},"
        "{'world': 'none', 'error': {'status': 404}}, {'error': {'code': 'time_reversed'}},"
        "{'error': {'pointer': '/dtt'}}, {'error': {'pointer': '/world'}},"
        "{'error': {'status': 422}}, {'error': {'detail': '~realtime'}},"
        "{'world': 'b', 'result': {'time': 3}}, {'world': 'a', 'result': {'time': 3}}]}");
    daemon_stop(&served);
}
END_TEST

START_TEST(a_batch_of_the_wrong_shape_or_size_runs_nothing)
{
    start(FLAGS("--max-batch-ticks", "2"));
    EXPECT(http(caller, TICKS, A_B_A), 413, "{'detail': '~max_batch_ticks'}");
    EXPECT(http(caller, TICKS, "{'ticks': {}}"), 422, "{'pointer': '/ticks'}");
    EXPECT(http(caller, TICKS, "{'ticks': [{'world': 'a', 'dt': 1}], 'dt': 1}"), 422,
           "{'pointer': '/dt'}");
    EXPECT(http(caller, TICKS, "[]"), 422, "{}");
    EXPECT(http(caller, TICKS, NULL), 200, "{'ticks': []}");
    EXPECT(sp(sp_open(wire_connect(served.nng_port), false), "{'method': 'ticks'}"), 200,
           "{'ticks': []}");
    expect_times(0, 0);
    daemon_stop(&served);
}
END_TEST

START_TEST(no_tick_starts_once_the_reply_is_too_large)
{
    start(FLAGS("--max-batch-bytes", "1"));
    EXPECT(http(caller, TICKS, "{'ticks': [{'world': 'a', 'dt': 1}, {'world': 'a', 'dt': 1}]}"),
           200,
           "{'ticks': [{'result': {}}, {'error': {'status': 429, 'detail': '~max_batch_bytes'}}]}");
    expect_times(1, 0);
    daemon_stop(&served);
}
END_TEST

START_TEST(a_key_runs_a_batch_once_on_either_transport)
{
    start(NULL);
    EXPECT(http_keyed(caller, TICKS, "k", A_B_A), 200, A_B_A_RAN);
    expect_replay(http_keyed(caller, TICKS, "k", A_B_A), A_B_A_RAN);
    EXPECT(sp(sp_open(wire_connect(served.nng_port), false),
              "{'method': 'ticks', 'key': 'k', 'params': " A_B_A "}"),
           200, A_B_A_RAN);
    EXPECT(http_keyed(caller, TICKS, "k", "{'ticks': [{'world': 'a', 'dt': 1}]}"), 422, "{}");
    expect_times(2, 5);
    EXPECT(http_keyed(caller, "POST /v1/worlds/a/tick", "k", "{'dt': 1}"), 200, "{'time': 3}");
    daemon_stop(&served);
}
END_TEST

START_TEST(a_batch_whose_answer_is_gone_is_answered_by_its_worlds_and_never_run_again)
{
    start(FLAGS("--max-answer-bytes", "200", "--max-keys", "2"));
    EXPECT(http_keyed(caller, TICKS, "k", A_B_A), 200, A_B_A_RAN);
    expect_replay(http_keyed(caller, TICKS, "k", A_B_A), A_B_A_RAN);
    EXPECT(http_keyed(caller, "POST /v1/worlds/a/tick", "other", NULL), 200, "{}");
    EXPECT(http_keyed(caller, TICKS, "k", A_B_A), 200,
           "{'ticks': [{'error': {'code': 'answer_expired'}}, {'result': {'time': 5}},"
           "{'result': {'time': 2}}]}");
    EXPECT(http_keyed(caller, TICKS, "long",
                      "{'ticks': [{'world': 'b'}, {'world': 'b'}, {'world': 'b', 'dt': 1}]}"),
           200, "{'ticks': [{'result': {}}, {'result': {}}, {'error': {'detail': '~max_keys'}}]}");
    expect_times(2, 5);
    daemon_stop(&served);
}
END_TEST

START_TEST(a_retry_after_a_crash_doubles_no_tick)
{
    char folder[] = "/tmp/downrange-XXXXXX";
    ck_assert(mkdtemp(folder));
    const char *const *flags = FLAGS("--data-dir", folder, "--fsync", "never");
    start(flags);
    EXPECT(http_keyed(caller, TICKS, "k", A_B_A), 200, A_B_A_RAN);
    EXPECT(http(caller, TICKS, "{'ticks': [{'world': 'b', 'dt': 1}]}"), 200, "{}");
    ck_assert(kill(served.pid, SIGKILL) == 0 && waitpid(served.pid, NULL, 0) == served.pid);

    start_again(flags);
    expect_replay(http_keyed(caller, TICKS, "k", A_B_A), A_B_A_RAN);
    expect_times(2, 6);
    daemon_stop(&served);
    remove_folder(folder);
}
END_TEST

enum { CLIENTS = 8, ROUNDS = 20, SHARED_WORLDS = 6, MANY_WORLDS = 2000 };

/* Two ticks of a second for each world, beginning with the `first`. */
static buffer write_batch(int worlds, int first)
{
    buffer body = {0};
    buffer_text(&body, "{'ticks': [");
    for (int i = 0; i < 2 * worlds; i++)
        buffer_format(&body, "%s{'world': 'w%d', 'dt': 1}", i ? "," : "", (first + i) % worlds);
    buffer_append(&body, "]}", sizeof "]}");
    return body;
}

static double time_of(reply r, int item)
{
    const json_t *outcome = json_array_get(json_object_get(r.json, "ticks"), (size_t)item);
    return json_number_value(json_object_get(json_object_get(outcome, "result"), "time"));
}

/* Clients come in pairs, one on each transport, that send the same batches under the same keys. */
static void *send_batches(void *context)
{
    const int number = *(const int *)context, pair = number / 2;
    const int fd = number % 2 ? sp_open(wire_connect(served.nng_port), false).fd
                              : wire_connect(served.http_port);
    buffer body = write_batch(SHARED_WORLDS, pair);
    for (int round = 0; round < ROUNDS; round++) {
        const char *key = TEXT("%d-%d", pair, round);
        reply r = number % 2
                      ? sp((sp_link){fd, false},
                           TEXT("{'method': 'ticks', 'key': '%s', 'params': %s}", key, body.bytes))
                      : http_keyed(fd, TICKS, key, body.bytes);
        for (int i = 0; i < SHARED_WORLDS; i++)
            ck_assert(time_of(r, i) > 0 && time_of(r, i + SHARED_WORLDS) > time_of(r, i));
        reply_release(&r);
    }
    buffer_release(&body);
    return NULL;
}

START_TEST(overlapping_batches_all_finish_even_on_one_worker)
{
    json_object_seed(1);
    start_again(FLAGS("--workers", _i == 0 ? "1" : "4", "--max-queued-calls", "1"));
    for (int i = 0; i < SHARED_WORLDS; i++)
        world_open(caller, TEXT("w%d", i), "");
    pthread_t threads[CLIENTS];
    int numbers[CLIENTS];
    for (int i = 0; i < CLIENTS; i++) {
        numbers[i] = i;
        ck_assert_int_eq(pthread_create(&threads[i], NULL, send_batches, &numbers[i]), 0);
    }
    for (int i = 0; i < CLIENTS; i++)
        ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
    for (int i = 0; i < SHARED_WORLDS; i++)
        EXPECT(http(caller, TEXT("GET /v1/worlds/w%d", i), NULL), 200,
               TEXT("{'time': %d}", CLIENTS / 2 * ROUNDS * 2));
    daemon_stop(&served);
}
END_TEST

START_TEST(a_batch_of_thousands_of_worlds_is_finished_during_a_stop)
{
    start_again(NULL);
    for (int i = 0; i < MANY_WORLDS; i++)
        world_open(caller, TEXT("w%d", i), "");
    buffer body = write_batch(MANY_WORLDS, 0);
    const int watcher = wire_connect(served.http_port);
    ck_assert(http_send(caller, TICKS, NULL, body.bytes));
    while (take_integer(http(watcher, "GET /v1/dump", NULL), "ticks") == 0)
        continue;
    ck_assert_int_eq(kill(served.pid, SIGTERM), 0);
    reply r = http_receive(caller, true);
    int in_order = 0;
    for (int i = 0; i < MANY_WORLDS; i++)
        in_order += time_of(r, i) == 1 && time_of(r, i + MANY_WORLDS) == 2;
    ck_assert_int_eq(in_order, MANY_WORLDS);
    reply_release(&r);
    buffer_release(&body);
    daemon_await_exit(&served);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_item_is_answered_in_its_place_and_a_bad_one_fails_alone);
    tcase_add_test(tests, a_batch_of_the_wrong_shape_or_size_runs_nothing);
    tcase_add_test(tests, no_tick_starts_once_the_reply_is_too_large);
    tcase_add_test(tests, a_key_runs_a_batch_once_on_either_transport);
    tcase_add_test(tests,
                   a_batch_whose_answer_is_gone_is_answered_by_its_worlds_and_never_run_again);
    tcase_add_test(tests, a_retry_after_a_crash_doubles_no_tick);
    tcase_add_loop_test(tests, overlapping_batches_all_finish_even_on_one_worker, 0, 2);
    tcase_add_test(tests, a_batch_of_thousands_of_worlds_is_finished_during_a_stop);
}
