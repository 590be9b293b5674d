/* Server-sent events. */
#define _GNU_SOURCE /* NOLINT: the name is glibc's. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include "proto/generated/messages.h"
#include "tests/daemon/daemon.h"
#include "tests/daemon/listening.h"
#include "tests/support/suite.h"

#define STREAM "/v1/worlds/w/stream"
#define LISTENERS "downrange_stream_listeners{stream=\"sse\"}"
#define SENT "downrange_stream_events_total{stream=\"sse\"}"
#define MISSED "downrange_stream_missed_events_total{stream=\"sse\"}"

static daemon_process served;
static int caller;

static void start(const char *const *flags)
{
    served = daemon_start(flags);
    caller = wire_connect(served.http_port);
    world_open(caller, "w", "");
}

static sse_reader listen_to(const char *path, const char *headers)
{
    return sse_open(wire_connect(served.http_port), path, headers);
}

static void expect_events(sse_reader *r, int first, int last)
{
    for (int seq = first; seq <= last; seq++)
        EXPECT_SSE(r, "message", TEXT("%d", seq), TEXT("{'seq': %d, 'type': 'prediction'}", seq));
}

static void expect_end(sse_reader *r, const char *id, const char *pattern)
{
    EXPECT_SSE(r, "end", id, pattern);
    EXPECT_SSE(r, "", NULL, NULL);
    sse_close(r);
}

START_TEST(every_listener_gets_its_worlds_events_from_now_until_the_deletion)
{
    start(NULL);
    world_open(caller, "w2", "");
    world_raise(caller, "w", 2);
    const long long epoch = take_integer(http(caller, "GET /v1/worlds/w", NULL), "epoch");
    sse_reader readers[] = {
        listen_to(STREAM, NULL),
        listen_to("/v1/worlds/w/events", "Accept: text/plain, Text/Event-Stream;q=1\r\n")};
    world_raise(caller, "w2", 1);
    world_raise(caller, "w", 100);
    world_raise(caller, "w", 1);
    EXPECT(http(caller, "DELETE /v1/worlds/w", NULL), 200, "{}");
    for (sse_reader *r = readers; r < readers + 2; r++) {
        ck_assert(strstr(r->head, "Content-Type: text/event-stream\r\n"));
        EXPECT_SSE(r, "start", "2", TEXT("{'world': 'w', 'epoch': %lld, 'after': 2}", epoch));
        expect_events(r, 3, 103);
        expect_end(r, "", "{'reason': 'deleted', 'seq': 103}");
    }
    await_metric(caller, LISTENERS, 0);
    ck_assert_int_eq(metric(caller, SENT), 202);
    daemon_stop(&served);
}
END_TEST

START_TEST(a_stream_resumes_from_the_header_or_else_the_query_until_the_stop)
{
    start(NULL);
    world_raise(caller, "w", 90);
    const struct {
        const char *path, *headers;
        int after;
    } cases[] = {
        {STREAM "?after=0", NULL, 0},
        {STREAM, "Last-Event-ID: 88\r\n", 88},
        {STREAM "?after=1", "Last-Event-ID: 89\r\n", 89},
        {STREAM "?after=500", NULL, 90},
    };
    sse_reader readers[4];
    for (size_t i = 0; i < 4; i++)
        readers[i] = listen_to(cases[i].path, cases[i].headers);
    world_raise(caller, "w", 2);
    ck_assert_int_eq(kill(served.pid, SIGTERM), 0);
    for (size_t i = 0; i < 4; i++) {
        EXPECT_SSE(&readers[i], "start", TEXT("%d", cases[i].after), "{'seq': 90}");
        expect_events(&readers[i], cases[i].after + 1, 92);
        expect_end(&readers[i], NULL, "{'reason': 'stopping', 'seq': 92}");
    }
    daemon_await_exit(&served);
}
END_TEST

START_TEST(events_that_are_no_longer_kept_are_counted_in_a_notice)
{
    start(FLAGS("--max-event-bytes", "4096"));
    for (int i = 0; i < 10; i++)
        world_raise(caller, "w", 5);
    const int gone = (int)take_integer(http(caller, "GET /v1/worlds/w/events", NULL), "missed");
    ck_assert_int_gt(gone, 5);
    sse_reader r = listen_to(STREAM "?after=5", NULL);
    EXPECT_SSE(&r, "start", "5", "{}");
    EXPECT_SSE(&r, "missed", TEXT("%d", gone), TEXT("{'after': 5, 'missed': %d}", gone - 5));
    expect_events(&r, gone + 1, 50);
    ck_assert_int_eq(metric(caller, MISSED), gone - 5);
    sse_close(&r);
    daemon_stop(&served);
}
END_TEST

static sse_reader listen_through_a_small_window(void)
{
    const int fd = wire_connect(served.http_port);
    ck_assert_int_eq(setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &(int){1 << 16}, sizeof(int)), 0);
    return sse_open(fd, "/v1/worlds/storm/stream", NULL);
}

/* Reads up to `last`, requiring each event to come in its place or to be counted as missed. */
static json_int_t count_missed(sse_reader *r, json_int_t last)
{
    json_int_t seq = 0, missed = 0;
    while (seq < last) {
        sse_entry entry = sse_next_event(r);
        const json_int_t gap = json_integer_value(json_object_get(entry.data.json, "missed"));
        missed += gap;
        seq += gap > 0 ? gap : 1;
        if (strtoll(entry.id, NULL, 10) != seq)
            ck_abort_msg("wanted %lld, got %s", seq, entry.id);
        reply_release(&entry.data);
    }
    return missed;
}

START_TEST(a_listener_that_does_not_read_holds_up_neither_the_world_nor_the_stop)
{
    start(NULL);
    world_open(caller, "storm",
               ", 'arsenal': {'bullets': {'b': {'hitscan': true, 'count': 500,"
               "'launch': {'spread': 10}}}}");
    sse_reader late = listen_through_a_small_window(), never = listen_through_a_small_window();
    /* Far more than the ring and the kernel's buffers hold between them. */
    json_int_t seq = 0;
    while (seq < 100000)
        seq = take_integer(http(caller, "POST /v1/worlds/storm/tick",
                                "{'event_types': [], 'commands': [{'do': 'spawn', 'bullet': 'b',"
                                "'origin': [0, 0, 0], 'aim': [1, 0, 0]}]}"),
                           "seq");
    EXPECT_SSE(&late, "start", "0", "{}");
    const json_int_t missed = count_missed(&late, seq);
    ck_assert_int_gt(missed, 0);
    ck_assert_int_ge(metric(caller, MISSED), missed);
    world_raise(caller, "storm", 1);
    expect_events(&late, (int)seq + 1, (int)seq + 1);
    daemon_stop(&served);
    expect_end(&late, NULL, "{'reason': 'stopping'}");
    sse_close(&never);
}
END_TEST

START_TEST(a_restore_in_place_ends_the_stream_and_the_next_counts_from_the_snapshot)
{
    start(NULL);
    world_raise(caller, "w", 3);
    reply file = http(caller, "GET /v1/worlds/w/snapshot", NULL);
    const size_t size = strtoul(strchr(strstr(file.head, "Content-Length: "), ' '), NULL, 10);
    world_raise(caller, "w", 2);
    sse_reader r = listen_to(STREAM, NULL);
    const char *head = TEXT("PUT /v1/worlds/w/snapshot HTTP/1.1\r\nHost: localhost\r\n"
                            "Content-Length: %zu\r\n\r\n",
                            size);
    ck_assert(wire_send(caller, head, strlen(head)) && wire_send(caller, file.text, size));
    const long long epoch = take_integer(http_receive(caller, true), "epoch");
    EXPECT_SSE(&r, "start", "5", "{}");
    expect_end(&r, "", "{'reason': 'restored', 'seq': 5}");

    r = listen_to(STREAM, NULL);
    world_raise(caller, "w", 1);
    EXPECT_SSE(&r, "start", "3", TEXT("{'epoch': %lld}", epoch));
    expect_events(&r, 4, 4);
    sse_close(&r);
    reply_release(&file);
    daemon_stop(&served);
}
END_TEST

START_TEST(a_tick_that_the_journal_refused_is_not_streamed_until_its_retry)
{
    char folder[] = "/tmp/downrange-XXXXXX";
    ck_assert(mkdtemp(folder));
    start(FLAGS("--data-dir", folder, "--fsync", "never"));
    const char *batch = "{'ticks': [{'world': 'w', 'commands': [{'actor': 9, 'do': 'fire',"
                        "'prediction': 1}]}, {'world': 'w', 'dt': 1}]}";
    sse_reader r = listen_to(STREAM, NULL);
    struct rlimit usual;
    ck_assert_int_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
    const struct rlimit full = {0, usual.rlim_max};
    ck_assert_int_eq(prlimit(served.pid, RLIMIT_FSIZE, &full, NULL), 0);
    EXPECT(http_keyed(caller, "POST /v1/ticks", "k", batch), 200,
           "{'ticks': [{'error': {'status': 503}}, {'error': {'detail': '~an earlier tick'}}]}");
    ck_assert_int_eq(prlimit(served.pid, RLIMIT_FSIZE, &usual, NULL), 0);
    EXPECT_SSE(&r, "start", "0", "{}");
    expect_end(&r, NULL, "{'reason': 'reloaded', 'seq': 0}");

    r = listen_to(STREAM, "Last-Event-ID: 0\r\n");
    EXPECT(http_keyed(caller, "POST /v1/ticks", "k", batch), 200,
           "{'ticks': [{'result': {'seq': 1}}, {'result': {'time': 1}}]}");
    EXPECT_SSE(&r, "start", "0", "{}");
    expect_events(&r, 1, 1);
    sse_close(&r);
    daemon_stop(&served);
    remove_folder(folder);
}
END_TEST

START_TEST(a_realtime_clocks_events_are_streamed)
{
    start(NULL);
    world_open(caller, "live", ", 'clock': 'realtime', " DUEL);
    sse_reader r = listen_to("/v1/worlds/live/stream", NULL);
    EXPECT(http(caller, "POST /v1/worlds/live/tick", "{'commands': [{'actor': 1, 'do': 'press'}]}"),
           200, "{}");
    EXPECT_SSE(&r, "start", "0", "{}");
    /* Only the first shot is the call's. */
    for (int shots = 0, seq = 1; shots < 2; seq++) {
        const sse_entry entry = sse_next_event(&r);
        shots += strstr(entry.data.text, "\"type\":\"shot\"") != NULL;
        EXPECT(entry.data, 200, TEXT("{'seq': %d}", seq));
    }
    sse_close(&r);
    daemon_stop(&served);
}
END_TEST

START_TEST(keep_alive_comments_free_the_place_of_a_listener_that_has_left)
{
    start(FLAGS("--max-streams", "1", "--max-silence-seconds", "0.01"));
    sse_reader r = listen_to(STREAM, NULL);
    EXPECT_SSE(&r, "start", "0", "{}");
    ck_assert_str_eq(sse_next(&r).event, ":");
    EXPECT(http(caller, "GET " STREAM, NULL), 429, "{'detail': '~max_streams'}");
    sse_close(&r);
    await_metric(caller, LISTENERS, 0);
    r = listen_to(STREAM, NULL);
    EXPECT_SSE(&r, "start", "0", "{}");
    sse_close(&r);
    daemon_stop(&served);
}
END_TEST

START_TEST(a_refusal_or_a_head_request_opens_no_stream)
{
    start(NULL);
    EXPECT(http(caller, "GET /v1/worlds/none/stream", NULL), 404, "{}");
    EXPECT(http(caller, "GET " STREAM "?after=-1", NULL), 422, "{'pointer': '/after'}");
    ck_assert(http_send(caller, "GET " STREAM, "Last-Event-ID: 7th\r\n", NULL));
    EXPECT(http_receive(caller, true), 422, "{'detail': '~Last-Event-ID'}");
    const int other = wire_connect(served.http_port);
    ck_assert(http_send(other, "HEAD " STREAM, NULL, NULL));
    reply head = http_receive(other, false);
    ck_assert_int_eq(head.status, 200);
    reply_release(&head);
    await_metric(caller, LISTENERS, 0);
    daemon_stop(&served);
}
END_TEST

START_TEST(ticks_beyond_max_stream_bytes_are_streamed_whole)
{
    start(FLAGS("--max-event-bytes", "4096", "--max-stream-bytes",
                TEXT("%zu", 30 * sizeof(msg_event))));
    sse_reader r = listen_to(STREAM, NULL);
    EXPECT_SSE(&r, "start", "0", "{}");
    world_raise(caller, "w", 50);
    world_raise(caller, "w", 500);
    world_raise(caller, "w", 5);
    expect_events(&r, 1, 555);
    sse_close(&r);
    daemon_stop(&served);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_listener_gets_its_worlds_events_from_now_until_the_deletion);
    tcase_add_test(tests, a_stream_resumes_from_the_header_or_else_the_query_until_the_stop);
    tcase_add_test(tests, events_that_are_no_longer_kept_are_counted_in_a_notice);
    tcase_add_test(tests, a_listener_that_does_not_read_holds_up_neither_the_world_nor_the_stop);
    tcase_add_test(tests, a_restore_in_place_ends_the_stream_and_the_next_counts_from_the_snapshot);
    tcase_add_test(tests, a_tick_that_the_journal_refused_is_not_streamed_until_its_retry);
    tcase_add_test(tests, a_realtime_clocks_events_are_streamed);
    tcase_add_test(tests, keep_alive_comments_free_the_place_of_a_listener_that_has_left);
    tcase_add_test(tests, a_refusal_or_a_head_request_opens_no_stream);
    tcase_add_test(tests, ticks_beyond_max_stream_bytes_are_streamed_whole);
}
