/* Flags, and what the daemon says when it cannot start. */
#include <netinet/in.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/daemon/daemon.h"
#include "tests/daemon/wire.h"
#include "tests/support/suite.h"

#define FREE_HTTP "--http=127.0.0.1:0"
#define FREE_NNG "--nng=tcp://127.0.0.1:0"

static void write_file(const char *path, const char *text)
{
    char *quoted = wire_quote(text);
    FILE *file = fopen(path, "w");
    ck_assert(file && fputs(quoted, file) >= 0 && fclose(file) == 0);
    free(quoted);
}

START_TEST(it_says_where_it_listens_and_that_nothing_is_saved)
{
    daemon_process d = daemon_start(NULL);
    ck_assert_str_eq(d.ready, TEXT("ready http=http://127.0.0.1:%d nng=tcp://127.0.0.1:%d\n",
                                   d.http_port, d.nng_port));
    ck_assert(daemon_logged(&d, "everything is in memory"));
    daemon_stop(&d);
}
END_TEST

START_TEST(help_and_version_need_no_server)
{
    daemon_expect_exit(FLAGS("--version"), 0, "downranged 0.1.0\n");
    daemon_expect_exit(FLAGS("--help"), 0, "--max-worlds N\n      Worlds at a time. Default 4096.");
}
END_TEST

START_TEST(a_bad_flag_is_told_what_to_be)
{
    daemon_expect_exit(FLAGS("--max-wrolds", "1"), 2, "the nearest is --max-worlds;");
    daemon_expect_exit(FLAGS("--htp", "1"), 2, "the nearest is --http;");
    daemon_expect_exit(FLAGS("--http", FREE_NNG), 2, "--http needs a value: --http HOST:PORT");
    daemon_expect_exit(FLAGS("--workers", "1.5"), 2, "a whole number from 1 to 1024, not \"1.5\"");
    daemon_expect_exit(FLAGS("--max-worlds=0"), 2, "a whole number from 1");
    daemon_expect_exit(FLAGS(FREE_HTTP, FREE_HTTP), 2, "only once");
    daemon_expect_exit(FLAGS("two\nlines\x1b"), 2, "\"two\\x0alines\\x1b\" is not an option");
    daemon_expect_exit(FLAGS("--http=7420", FREE_NNG), 1, "--http takes HOST:PORT");
    daemon_expect_exit(FLAGS("--http=127.0.0.1:65536", FREE_NNG), 1, "--http takes HOST:PORT");
    daemon_expect_exit(FLAGS(FREE_HTTP, "--nng=127.0.0.1:0"), 1, "--nng takes tcp://HOST:PORT");
    daemon_expect_exit(FLAGS(FREE_HTTP, "--nng=tcp://:0"), 1, "--nng takes tcp://HOST:PORT");
}
END_TEST

START_TEST(a_second_daemon_cannot_take_the_first_ones_addresses)
{
    char folder[] = "/tmp/downrange-XXXXXX";
    ck_assert(mkdtemp(folder));
    const char *path = TEXT("%s/socket", folder), *ipc = TEXT("--nng=ipc://%s", path);
    daemon_process d = daemon_start(FLAGS(ipc));
    daemon_expect_exit(FLAGS(TEXT("--http=127.0.0.1:%d", d.http_port), FREE_NNG), 1,
                       "in use; stop what is using it, or choose another with --http");
    daemon_expect_exit(FLAGS(FREE_HTTP, TEXT("--nng=tcp://127.0.0.1:%d", d.nng_port)), 1,
                       "in use; stop what is using it, or choose another with --nng");
    daemon_expect_exit(FLAGS(FREE_HTTP, ipc), 1, "in use");
    EXPECT(sp(sp_open(wire_connect_ipc(path), true), "{'method': 'info'}"), 200, "{}");

    /* The socket of a daemon that was killed is fair game. */
    ck_assert(kill(d.pid, SIGKILL) == 0 && waitpid(d.pid, NULL, 0) == d.pid);
    daemon_process heir = daemon_start(FLAGS(ipc));
    daemon_stop(&heir);
    ck_assert_int_eq(rmdir(folder), 0);
}
END_TEST

START_TEST(a_file_in_an_ipc_sockets_place_is_left_alone)
{
    char path[] = "/tmp/downrange-XXXXXX";
    ck_assert_int_ge(mkstemp(path), 0);
    daemon_expect_exit(FLAGS(FREE_HTTP, TEXT("--nng=ipc://%s", path)), 1, "other than a socket");
    ck_assert_int_eq(unlink(path), 0);
    daemon_expect_exit(FLAGS(FREE_HTTP, TEXT("--nng=ipc://%s/socket", path)), 1,
                       "the folder does not exist");
}
END_TEST

START_TEST(an_arsenal_file_reaches_every_world_or_stops_the_start)
{
    char path[] = "/tmp/downrange-XXXXXX";
    ck_assert_int_ge(mkstemp(path), 0);
    write_file(path, "{'bullets': {'dart': {'speed': 12}}}");
    daemon_process d = daemon_start(FLAGS("--arsenal", path));
    const int fd = wire_connect(d.http_port);
    EXPECT(http(fd, "POST /v1/worlds", "{'name': 'w'}"), 201, "{}");
    EXPECT(http(fd, "GET /v1/worlds/w/arsenal", NULL), 200,
           "{'bullets': {'dart': {'speed': 12}}, 'weapons': {'ak47': {}}}");
    daemon_stop(&d);

    const char *const *flags = FLAGS(FREE_HTTP, FREE_NNG, "--arsenal", path);
    write_file(path, "{'bullets': {'dart': {'speed': -1}}}");
    daemon_expect_exit(flags, 1, TEXT("%s: /bullets/dart/speed: ", path));
    daemon_expect_exit(flags, 1, "(line 1, column 23)");
    write_file(path, "{\n'bullets'}");
    daemon_expect_exit(flags, 1, "line 2");
    ck_assert_int_eq(unlink(path), 0);
    daemon_expect_exit(flags, 1, TEXT("%s: No such file", path));
}
END_TEST

START_TEST(ipv6_literals_are_served_where_the_machine_has_them)
{
    const struct sockaddr_in6 loopback = {.sin6_family = AF_INET6, .sin6_addr = in6addr_loopback};
    const char *const *flags = FLAGS("--http=[::1]:0", "--nng=tcp://[::1]:0");
    if (bind(socket(AF_INET6, SOCK_STREAM, 0), (const void *)&loopback, sizeof loopback) != 0) {
        daemon_expect_exit(flags, 1, "this machine has no such address");
        return;
    }
    daemon_process d = daemon_start_with(flags);
    ck_assert_str_eq(
        d.ready, TEXT("ready http=http://[::1]:%d nng=tcp://[::1]:%d\n", d.http_port, d.nng_port));
    EXPECT(http(wire_connect_ipv6(d.http_port), "GET /livez", NULL), 200, "{}");
    EXPECT(sp(sp_open(wire_connect_ipv6(d.nng_port), false), "{'method': 'info'}"), 200, "{}");
    daemon_stop(&d);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, it_says_where_it_listens_and_that_nothing_is_saved);
    tcase_add_test(tests, help_and_version_need_no_server);
    tcase_add_test(tests, a_bad_flag_is_told_what_to_be);
    tcase_add_test(tests, a_second_daemon_cannot_take_the_first_ones_addresses);
    tcase_add_test(tests, a_file_in_an_ipc_sockets_place_is_left_alone);
    tcase_add_test(tests, an_arsenal_file_reaches_every_world_or_stops_the_start);
    tcase_add_test(tests, ipv6_literals_are_served_where_the_machine_has_them);
}
