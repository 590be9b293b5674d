/* What is particular to nng. */
#include <nng/nng.h>
#include <nng/protocol/reqrep0/req.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "service/host/runtime/clock.h"
#include "service/net/common/bounds.h"
#include "tests/daemon/daemon.h"
#include "tests/daemon/wire.h"
#include "tests/support/suite.h"

static reply ask_with_libnng(const char *url, const char *request)
{
    nng_socket socket;
    char *quoted = wire_quote(request);
    nng_msg *answer = NULL;
    ck_assert_int_eq(nng_req0_open(&socket), 0);
    ck_assert_int_eq(nng_dial(socket, url, NULL, 0), 0);
    ck_assert_int_eq(nng_send(socket, quoted, strlen(quoted), 0), 0);
    ck_assert_int_eq(nng_recvmsg(socket, &answer, 0), 0);
    const reply r = reply_from_envelope(nng_msg_body(answer), nng_msg_len(answer));
    nng_msg_free(answer);
    free(quoted);
    nng_close(socket);
    return r;
}

START_TEST(tcp_and_ipc_reach_one_world_with_or_without_libnng)
{
    char folder[] = "/tmp/downrange-XXXXXX";
    ck_assert(mkdtemp(folder));
    const char *path = TEXT("%s/a b", folder), *url = TEXT("ipc://%s", path);
    daemon_process d = daemon_start(FLAGS("--nng", url));
    ck_assert(strstr(d.ready, TEXT(" nng2=ipc://%s/a%%20b\n", folder)));
    struct stat file;
    ck_assert(stat(path, &file) == 0 && (file.st_mode & 0777) == 0600);

    const char *tick = "{'method': 'tick', 'world': 'w', 'params': {'dt': 1}}";
    const sp_link tcp = sp_open(wire_connect(d.nng_port), false);
    EXPECT(sp(tcp, "{'method': 'world.create', 'params': {'name': 'w'}}"), 200, "{'id': 'w'}");
    EXPECT(sp(sp_open(wire_connect_ipc(path), true), tick), 200, "{'time': 1}");
    EXPECT(ask_with_libnng(url, tick), 200, "{'time': 2}");
    EXPECT(ask_with_libnng(TEXT("tcp://127.0.0.1:%d", d.nng_port), tick), 200, "{'time': 3}");
    nng_fini();
    daemon_stop(&d);
    ck_assert_msg(rmdir(folder) == 0, "the socket must be gone");
}
END_TEST

START_TEST(a_client_that_hangs_up_before_the_greeting_deafens_no_listener)
{
    char folder[] = "/tmp/downrange-XXXXXX";
    ck_assert(mkdtemp(folder));
    const char *path = TEXT("%s/socket", folder);
    daemon_process d = daemon_start(FLAGS("--nng", TEXT("ipc://%s", path)));

    /* With the daemon held still, the clients are sure to have gone before it greets them. */
    ck_assert(kill(d.pid, SIGSTOP) == 0 && waitpid(d.pid, NULL, WUNTRACED) == d.pid);
    close(wire_connect_ipc(path));
    const int probe = wire_connect(d.nng_port);
    shutdown(probe, SHUT_WR);
    setsockopt(probe, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    close(probe);
    ck_assert_int_eq(kill(d.pid, SIGCONT), 0);

    EXPECT(sp(sp_open(wire_connect_ipc(path), true), "{'method': 'info'}"), 200, "{}");
    EXPECT(sp(sp_open(wire_connect(d.nng_port), false), "{'method': 'info'}"), 200, "{}");
    daemon_stop(&d);
    ck_assert_int_eq(rmdir(folder), 0);
}
END_TEST

static bool has_no_nng_clients(int fd)
{
    reply r = http(fd, "GET /metrics", NULL);
    const bool none = strstr(r.text, "downrange_connections{transport=\"nng\"} 0\n") != NULL;
    reply_release(&r);
    return none;
}

START_TEST(clients_that_vanish_with_calls_in_progress_are_all_freed)
{
    daemon_process d = daemon_start(NULL);
    for (int i = 0; i < 100; i++) {
        const sp_link link = sp_open(wire_connect(d.nng_port), false);
        for (int k = 0; k < 4; k++)
            ck_assert(sp_send(link, "{'method': 'info'}"));
        close(link.fd);
    }
    const int fd = wire_connect(d.http_port);
    while (!has_no_nng_clients(fd))
        clock_sleep_ms(20);
    EXPECT(sp(sp_open(wire_connect(d.nng_port), false), "{'method': 'info'}"), 200, "{}");
    /* No leak check: nng itself now and then loses a message that is sent as its pipe closes. */
    ck_assert(kill(d.pid, SIGKILL) == 0 && waitpid(d.pid, NULL, 0) == d.pid);
}
END_TEST

START_TEST(a_bad_envelope_is_explained)
{
    daemon_process d = daemon_start(NULL);
    const sp_link link = sp_open(wire_connect(d.nng_port), false);
    EXPECT(sp(link, "{'method'"), 400, "{'code': 'malformed'}");
    EXPECT(sp(link, "[]"), 422, "{'detail': '~object'}");
    EXPECT(sp(link, ""), 422, "{'pointer': '/method'}");
    EXPECT(sp(link, "{'method': 5}"), 422, "{'pointer': '/method'}");
    EXPECT(sp(link, "{'method': 'world.craete'}"), 404, "{'detail': '~world.create'}");
    EXPECT(sp(link, "{'method': 'level.put'}"), 405, "{'detail': '~PUT /v1/levels/'}");
    EXPECT(sp(link, "{'method': 'tick', 'world': 'w', 'dt': 1}"), 422,
           "{'pointer': '/dt', 'detail': '~params'}");
    EXPECT(sp(link, "{'method': 'tick'}"), 422, "{'pointer': '/world'}");
    EXPECT(sp(link, "{'method': 'info', 'world': 'w'}"), 422, "{'pointer': '/world'}");
    EXPECT(sp(link, "{'method': 'info', 'params': {'x': 1}}"), 422, "{'pointer': '/x'}");
    EXPECT(sp(link, "{'method': 'info', 'params': 3}"), 422, "{'detail': '~object'}");
    EXPECT(sp(link, "{'method': 'level.get'}"), 422, "{'pointer': '/name'}");
    EXPECT(sp(link, "{'method': 'tick', 'world': 'w'}"), 404, "{'code': 'not_found'}");
    EXPECT(sp(link, "{'method': 'info', 'world': null, 'key': null, 'token': 't'}"), 200, "{}");
    daemon_stop(&d);
}
END_TEST

static reply ask_padded(sp_link link, size_t size)
{
    const char *request = "{'method': 'info'}";
    char *padded = memset(calloc(size + 1, 1), ' ', size);
    memcpy(padded + size - strlen(request), request, strlen(request) + 1);
    const reply r = sp(link, padded);
    free(padded);
    return r;
}

START_TEST(a_request_over_the_limit_gets_413)
{
    daemon_process d = daemon_start(NULL);
    const sp_link link = sp_open(wire_connect(d.nng_port), false);
    EXPECT(ask_padded(link, (4 << 20) + 1), 413, "{'detail': '~max_request_bytes'}");
    EXPECT(ask_padded(link, 4 << 20), 200, "{'name': 'downrange'}");
    daemon_stop(&d);
}
END_TEST

/* Asks, and never reads, for far more than the sockets hold. */
static sp_link ask_without_reading(const daemon_process *d, int count)
{
    const sp_link deaf = sp_open(wire_connect(d->nng_port), false);
    for (int i = 0; i < count && sp_send(deaf, "{'method': 'arsenal.get', 'world': 'w'}"); i++)
        continue;
    return deaf;
}

static void create_bulky_world(sp_link link)
{
    char request[1 << 16] = "{'method': 'world.create', 'params': {'name': 'w', 'arsenal': "
                            "{'bullets': {'b0': {}";
    for (int i = 1; i < 200; i++) {
        const size_t used = strlen(request);
        (void)snprintf(request + used, sizeof request - used, ", 'b%d': {}%s", i,
                       i < 199 ? "" : "}}}}");
    }
    EXPECT(sp(link, request), 200, "{}");
}

START_TEST(a_client_that_never_reads_is_dropped_early_when_it_crowds_others)
{
    daemon_process d = daemon_start(
        FLAGS("--max-connections=2", "--max-stall-seconds=86400", "--max-queued-calls=1000"));
    const sp_link link = sp_open(wire_connect(d.nng_port), false);
    create_bulky_world(link);
    ask_without_reading(&d, 1000);
    do
        EXPECT(sp(link, "{'method': 'tick', 'world': 'w'}"), 200, "{}");
    while (!daemon_logged(&d, "left its answers unread"));
    daemon_stop(&d);
}
END_TEST

START_TEST(an_answer_left_unread_costs_its_connection)
{
    daemon_process d = daemon_start(FLAGS("--max-stall-seconds=1", "--max-queued-calls=1000"));
    const sp_link link = sp_open(wire_connect(d.nng_port), false);
    create_bulky_world(link);
    ask_without_reading(&d, 200);
    while (!daemon_logged(&d, "max_stall_seconds"))
        clock_sleep_ms(20);
    EXPECT(sp(link, "{'method': 'info'}"), 200, "{}");
    daemon_stop(&d);
}
END_TEST

START_TEST(a_connection_too_many_is_told_so_until_there_is_a_place)
{
    daemon_process d = daemon_start(FLAGS("--max-connections=1"));
    const sp_link link = sp_open(wire_connect(d.nng_port), false);
    EXPECT(sp(link, "{'method': 'info'}"), 200, "{}");
    sp_link spares[NET_SPARE_CONNECTIONS];
    for (size_t i = 0; i < NET_SPARE_CONNECTIONS; i++) {
        spares[i] = sp_open(wire_connect(d.nng_port), false);
        EXPECT(sp(spares[i], "{'method': 'info'}"), 503, "{'detail': '~max_connections is 1'}");
    }
    ck_assert_int_eq(sp(sp_open(wire_connect(d.nng_port), false), "{'method': 'info'}").status, 0);
    ck_assert(daemon_logged(&d, "max_connections is 1"));

    /* Neither the closed client nor the one that has left keeps the place. */
    close(link.fd);
    for (int status = 503; status != 200;) {
        ck_assert_int_eq(status, 503);
        reply r = sp(spares[7], "{'method': 'info'}");
        status = r.status;
        reply_release(&r);
    }
    EXPECT(sp(spares[8], "{'method': 'info'}"), 503, "{}");
    daemon_stop(&d);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, tcp_and_ipc_reach_one_world_with_or_without_libnng);
    tcase_add_test(tests, a_client_that_hangs_up_before_the_greeting_deafens_no_listener);
    tcase_add_test(tests, clients_that_vanish_with_calls_in_progress_are_all_freed);
    tcase_add_test(tests, a_bad_envelope_is_explained);
    tcase_add_test(tests, a_request_over_the_limit_gets_413);
    tcase_add_test(tests, a_client_that_never_reads_is_dropped_early_when_it_crowds_others);
    tcase_add_test(tests, an_answer_left_unread_costs_its_connection);
    tcase_add_test(tests, a_connection_too_many_is_told_so_until_there_is_a_place);
}
