/* What is particular to HTTP. */
#include <string.h>
#include <unistd.h>

#include "tests/daemon/daemon.h"
#include "tests/daemon/wire.h"
#include "tests/support/suite.h"

static bool send_text(int fd, const char *text)
{
    return wire_send(fd, text, strlen(text));
}

START_TEST(a_wrong_path_or_verb_is_a_problem_and_keeps_the_connection)
{
    daemon_process d = daemon_start(NULL);
    const int fd = wire_connect(d.http_port);
    reply r = http(fd, "POST /v1/nothing", "{'some': 'body'}");
    ck_assert(strstr(r.head, "Content-Type: application/problem+json\r\n"));
    EXPECT(r, 404, "{'status': 404, 'code': 'not_found', 'title': '~', 'detail': '~/v1/nothing'}");
    EXPECT(http(fd, "GET /worlds", NULL), 404, "{'detail': '~put /v1 before it'}");
    EXPECT(http(fd, "GET /nodes/b/v1/info", NULL), 404, "{'detail': '~only the proxy'}");
    r = http(fd, "PUT /v1/worlds/w", NULL);
    ck_assert(strstr(r.head, "Allow: GET, HEAD, PATCH, DELETE\r\n"));
    EXPECT(r, 405, "{'code': 'method_not_allowed'}");
    EXPECT(http(fd, "GET /v1/worlds//dump", NULL), 404, "{}");
    EXPECT(http(fd, "GET /\xff\xfe", NULL), 404, "{}");
    daemon_stop(&d);
}
END_TEST

START_TEST(head_is_get_without_the_body)
{
    daemon_process d = daemon_start(NULL);
    const int fd = wire_connect(d.http_port);
    ck_assert(http_send(fd, "HEAD /livez", NULL, NULL));
    reply r = http_receive(fd, false);
    ck_assert_int_eq(r.status, 200);
    ck_assert(strstr(r.head, "Content-Length: 15\r\n"));
    reply_release(&r);
    r = http(fd, "GET /livez", NULL);
    ck_assert_mem_eq(r.head, "HTTP/", 5);
    EXPECT(r, 200, "{'status': 'ok'}");
    daemon_stop(&d);
}
END_TEST

START_TEST(a_url_is_read_strictly)
{
    daemon_process d = daemon_start(NULL);
    const int fd = wire_connect(d.http_port);
    EXPECT(http(fd, "POST /v1/worlds", "{'name': 'w'}"), 201, "{}");
    EXPECT(http(fd, "GET /v1/worlds/%77?", NULL), 200, "{'id': 'w'}");
    EXPECT(http(fd, "DELETE /v1/worlds/w%00x", NULL), 400, "{'code': 'malformed'}");
    EXPECT(http(fd, "GET /v1/worlds/w%7", NULL), 400, "{'code': 'malformed'}");
    EXPECT(http(fd, "GET /v1/worlds/w%2Fdump", NULL), 404, "{}");
    EXPECT(http(fd, "GET /v1/worlds/w/events?after=1%002", NULL), 400, "{}");
    EXPECT(http(fd, "GET /v1/worlds/w/events?afer=1", NULL), 422,
           "{'pointer': '/afer', 'detail': '~after'}");
    EXPECT(http(fd, "GET /v1/worlds/w/events?after=soon", NULL), 422, "{'pointer': '/after'}");
    EXPECT(http(fd, "GET /v1/worlds/w/events?after=1&after=2", NULL), 422, "{'detail': '~twice'}");
    EXPECT(http(fd, "GET /v1/worlds/w/events", "{'after': 1}"), 422, "{'detail': '~URL'}");
    EXPECT(http(fd, "GET /v1/worlds?limit=1", NULL), 422, "{'pointer': '/limit'}");
    EXPECT(http(fd, "POST /v1/worlds/w/tick?dt=1", NULL), 422, "{'pointer': '/dt'}");
    EXPECT(http(fd, "GET /v1/levels/%ff", NULL), 400, "{'detail': '~UTF-8'}");
    EXPECT(http(fd, "PUT /v1/levels/123", WALL_AT(1)), 200, "{'name': '123'}");
    EXPECT(http(fd, "GET /v1/worlds/w", NULL), 200, "{'time': 0}");
    daemon_stop(&d);
}
END_TEST

START_TEST(a_bad_body_is_told_from_a_bad_field)
{
    daemon_process d = daemon_start(NULL);
    const int fd = wire_connect(d.http_port);
    EXPECT(http(fd, "POST /v1/worlds", "{'name': "), 400, "{'code': 'malformed'}");
    EXPECT(http(fd, "POST /v1/worlds", "{'nmae': 'w'}"), 422,
           "{'code': 'invalid', 'pointer': '/nmae', 'detail': '~name'}");
    EXPECT(http(fd, "GET /v1/worlds", NULL), 200, "{'worlds': []}");
    daemon_stop(&d);
}
END_TEST

START_TEST(an_oversized_body_gets_its_413_however_it_is_sent)
{
    daemon_process d = daemon_start(FLAGS("--max-request-bytes=8", "--max-file-bytes=100"));
    const char *refusal = "{'code': 'too_large', 'detail': '~max_request_bytes'}";
    const int fd = wire_connect(d.http_port);
    enum { SIZE = 8 << 20 }; /* More than the sockets hold. */
    char *big = memset(calloc(SIZE + 1, 1), ' ', SIZE);
    EXPECT(http(fd, "POST /v1/worlds", big), 413, refusal);
    EXPECT(http(fd, "PUT /v1/levels/a", big), 413, "{'detail': '~max_file_bytes'}");
    free(big);
    EXPECT(http(fd, "PUT /v1/levels/a", WALL_AT(1)), 200, "{}");
    EXPECT(http(fd, "POST /v1/worlds", "{      }"), 201, "{}");

    const char *chunked =
        "POST /v1/worlds HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n";
    ck_assert(send_text(fd, TEXT("%s1\r\n{\r\n1\r\n}\r\n0\r\n\r\n", chunked)));
    EXPECT(http_receive(fd, true), 201, "{}");
    ck_assert(send_text(fd, TEXT("%s5\r\n{    \r\n5\r\n    }\r\n0\r\n\r\n", chunked)));
    EXPECT(http_receive(fd, true), 413, refusal);

    const char *const unsent[] = {"9\r\nExpect: 100-continue", "9000000000"};
    for (size_t i = 0; i < 2; i++) {
        const int other = wire_connect(d.http_port);
        ck_assert(send_text(
            other, TEXT("POST /v1/worlds HTTP/1.1\r\nHost: localhost\r\nContent-Length: %s\r\n\r\n",
                        unsent[i])));
        EXPECT(http_receive(other, true), 413, refusal);
    }
    daemon_stop(&d);
}
END_TEST

START_TEST(a_connection_too_many_is_told_so)
{
    daemon_process d = daemon_start(FLAGS("--max-connections=1"));
    const int first = wire_connect(d.http_port);
    EXPECT(http(first, "GET /v1/info", NULL), 200, "{}");
    EXPECT(http(wire_connect(d.http_port), "GET /v1/info", NULL), 503,
           "{'detail': '~max_connections is 1'}");
    EXPECT(http(first, "GET /v1/info", NULL), 200, "{}");

    /* The place is free again once the daemon has noticed. */
    close(first);
    for (int status = 503; status != 200;) {
        const int next = wire_connect(d.http_port);
        reply r = http(next, "GET /v1/info", NULL);
        status = r.status;
        reply_release(&r);
        close(next);
    }
    daemon_stop(&d);
}
END_TEST

START_TEST(clients_that_stall_delay_nobody_and_are_dropped)
{
    daemon_process d = daemon_start(FLAGS("--max-stall-seconds=1"));
    const int deaf = wire_connect(d.http_port), mute = wire_connect(d.http_port);
    for (int i = 0; i < 100; i++)
        ck_assert(http_send(deaf, "GET /openapi.json", NULL, NULL));
    ck_assert(send_text(
        mute, "POST /v1/worlds HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"));
    EXPECT(http(wire_connect(d.http_port), "POST /v1/worlds", NULL), 201, "{}");
    ck_assert_int_eq(http_receive(mute, true).status, 0);
    daemon_stop(&d);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_wrong_path_or_verb_is_a_problem_and_keeps_the_connection);
    tcase_add_test(tests, head_is_get_without_the_body);
    tcase_add_test(tests, a_url_is_read_strictly);
    tcase_add_test(tests, a_bad_body_is_told_from_a_bad_field);
    tcase_add_test(tests, an_oversized_body_gets_its_413_however_it_is_sent);
    tcase_add_test(tests, a_connection_too_many_is_told_so);
    tcase_add_test(tests, clients_that_stall_delay_nobody_and_are_dropped);
}
