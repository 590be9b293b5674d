/* Events over nng PUB, as a stock subscriber sees them. */
#include <nng/nng.h>
#include <nng/protocol/pubsub0/sub.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/daemon/daemon.h"
#include "tests/daemon/listening.h"
#include "tests/support/suite.h"

#define PUB "--nng-pub", "tcp://127.0.0.1:0"
#define SUBSCRIBERS "downrange_stream_listeners{stream=\"pub\"}"
#define SENT "downrange_stream_events_total{stream=\"pub\"}"
#define MISSED "downrange_stream_missed_events_total{stream=\"pub\"}"

static daemon_process served;
static int caller;
static char url[256];

static void start(const char *const *flags)
{
    served = daemon_start(flags);
    caller = wire_connect(served.http_port);
    const char *word = strstr(served.ready, " pub=");
    ck_assert(word && sscanf(word, " pub=%255s", url) == 1);
    world_open(caller, "w", "");
}

/* Requires the message to be world w's. */
static reply receive(nng_socket socket)
{
    nng_msg *message = NULL;
    ck_assert_int_eq(nng_recvmsg(socket, &message, 0), 0);
    ck_assert_mem_eq(nng_msg_body(message), "w {", 3);
    char *text = strndup((const char *)nng_msg_body(message) + 2, nng_msg_len(message) - 2);
    nng_msg_free(message);
    return (reply){.status = 200, .text = text, .json = json_loads(text, 0, NULL)};
}

static size_t count_events(reply r)
{
    return json_array_size(json_object_get(r.json, "events"));
}

/* Passes over heartbeats. */
static reply receive_news(nng_socket socket)
{
    for (;;) {
        reply r = receive(socket);
        if (count_events(r) > 0 || json_object_get(r.json, "end"))
            return r;
        reply_release(&r);
    }
}

/* The first heartbeat shows that the subscription is in place. */
static nng_socket subscribe(const char *heartbeat)
{
    nng_socket socket;
    ck_assert_int_eq(nng_sub0_open(&socket), 0);
    ck_assert_int_eq(nng_socket_set(socket, NNG_OPT_SUB_SUBSCRIBE, "w ", 2), 0);
    ck_assert_int_eq(nng_socket_set_int(socket, NNG_OPT_RECVBUF, 8192), 0);
    ck_assert_int_eq(nng_dial(socket, url, NULL, 0), 0);
    EXPECT(receive(socket), 200, heartbeat);
    return socket;
}

static void unsubscribe(nng_socket socket)
{
    nng_close(socket);
    nng_fini();
}

START_TEST(a_subscriber_gets_one_worlds_events_numbered_through_to_each_end)
{
    start(FLAGS(PUB, "--max-silence-seconds", "0.05"));
    world_open(caller, "w2", "");
    world_raise(caller, "w", 3);
    ck_assert_int_eq(metric(caller, SENT), 0);
    const long long epoch = take_integer(http(caller, "GET /v1/worlds/w", NULL), "epoch");
    const nng_socket socket =
        subscribe(TEXT("{'world': 'w', 'epoch': %lld, 'after': 3, 'events': []}", epoch));
    world_raise(caller, "w2", 1);
    world_raise(caller, "w", 66);
    EXPECT(http(caller, "DELETE /v1/worlds/w", NULL), 200, "{}");
    world_open(caller, "w", "");
    world_raise(caller, "w", 1);
    daemon_stop(&served);

    const reply first = receive_news(socket);
    ck_assert_uint_eq(count_events(first), 64);
    EXPECT(first, 200, "{'after': 3}");
    EXPECT(receive_news(socket), 200, "{'after': 67, 'events': [{'seq': 68}, {'seq': 69}]}");
    EXPECT(receive_news(socket), 200, "{'after': 69, 'events': [], 'end': 'deleted'}");
    ck_assert_int_gt(take_integer(receive_news(socket), "epoch"), epoch);
    EXPECT(receive_news(socket), 200, "{'after': 1, 'end': 'stopping'}");
    unsubscribe(socket);
}
END_TEST

START_TEST(one_tick_beyond_max_pub_bytes_is_published_whole)
{
    start(FLAGS(PUB, "--max-silence-seconds", "0.05", "--max-pub-bytes", "4096"));
    const nng_socket socket = subscribe("{'after': 0}");
    world_raise(caller, "w", 50);
    reply news = receive_news(socket);
    ck_assert_uint_eq(count_events(news), 50);
    reply_release(&news);
    EXPECT(receive(socket), 200, "{'after': 50, 'events': []}");
    ck_assert_int_eq(metric(caller, MISSED), 0);
    unsubscribe(socket);
    daemon_stop(&served);
}
END_TEST

START_TEST(a_subscriber_that_never_reads_costs_another_nothing)
{
    char folder[] = "/tmp/downrange-XXXXXX";
    ck_assert(mkdtemp(folder));
    const char *path = TEXT("%s/events", folder);
    start(FLAGS("--nng-pub", TEXT("ipc://%s", path), "--max-silence-seconds", "0.2",
                "--max-pub-messages", "32"));
    const int stalled = wire_connect_ipc(path);
    ck_assert(wire_send(stalled, "\0SP\0\0\x21\0\0", 8));
    const nng_socket socket = subscribe("{'after': 0}");
    await_metric(caller, SUBSCRIBERS, 2);
    /* More than its socket and its queue hold. */
    for (json_int_t seq = 0; seq < 6400;) {
        world_raise(caller, "w", 320);
        for (int i = 0; i < 5; i++, seq += 64)
            ck_assert_int_eq(take_integer(receive_news(socket), "after"), seq);
    }
    unsubscribe(socket);
    daemon_stop(&served);
    ck_assert_msg(rmdir(folder) == 0, "the socket must be gone");
}
END_TEST

START_TEST(a_subscriber_past_the_limit_is_closed)
{
    start(FLAGS(PUB, "--max-streams", "1", "--max-silence-seconds", "0.05"));
    const nng_socket socket = subscribe("{}");
    const int extra = wire_connect((int)strtol(strrchr(url, ':') + 1, NULL, 10));
    char greeting[9];
    ck_assert(wire_send(extra, "\0SP\0\0\x21\0\0", 8));
    ck_assert_int_eq(recv(extra, greeting, sizeof greeting, MSG_WAITALL), 8);
    ck_assert(daemon_logged(&served, "max_streams is 1"));
    await_metric(caller, SUBSCRIBERS, 1);
    unsubscribe(socket);
    daemon_stop(&served);
}
END_TEST

START_TEST(a_file_in_the_way_of_the_socket_is_left_alone)
{
    char path[] = "/tmp/downrange-XXXXXX";
    ck_assert_int_ge(mkstemp(path), 0);
    daemon_expect_exit(FLAGS("--http", "127.0.0.1:0", "--nng", "tcp://127.0.0.1:0", "--nng-pub",
                             TEXT("ipc://%s", path)),
                       1, "choose another path with --nng-pub");
    ck_assert_int_eq(unlink(path), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_subscriber_gets_one_worlds_events_numbered_through_to_each_end);
    tcase_add_test(tests, one_tick_beyond_max_pub_bytes_is_published_whole);
    tcase_add_test(tests, a_subscriber_that_never_reads_costs_another_nothing);
    tcase_add_test(tests, a_subscriber_past_the_limit_is_closed);
    tcase_add_test(tests, a_file_in_the_way_of_the_socket_is_left_alone);
}
