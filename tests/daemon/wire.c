#include "tests/daemon/wire.h"

#include <arpa/inet.h>
#include <check.h>
#include <errno.h>
#include <math.h>
#include <netinet/tcp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/un.h>

static int connect_to(const void *address, socklen_t size)
{
    const int fd = socket(((const struct sockaddr *)address)->sa_family, SOCK_STREAM, 0);
    ck_assert(fd >= 0 && connect(fd, address, size) == 0);
    (void)setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    /* Only to end a hang. */
    (void)setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){30, 0}, sizeof(struct timeval));
    return fd;
}

int wire_connect(int port)
{
    const struct sockaddr_in to = {.sin_family = AF_INET,
                                   .sin_port = htons((uint16_t)port),
                                   .sin_addr = {htonl(INADDR_LOOPBACK)}};
    return connect_to(&to, sizeof to);
}

int wire_connect_ipv6(int port)
{
    const struct sockaddr_in6 to = {
        .sin6_family = AF_INET6, .sin6_port = htons((uint16_t)port), .sin6_addr = in6addr_loopback};
    return connect_to(&to, sizeof to);
}

int wire_connect_ipc(const char *path)
{
    struct sockaddr_un to = {.sun_family = AF_UNIX};
    format_into(to.sun_path, sizeof to.sun_path, "%s", path);
    return connect_to(&to, sizeof to);
}

bool wire_send(int fd, const void *bytes, size_t size)
{
    return send(fd, bytes, size, MSG_NOSIGNAL) == (ssize_t)size;
}

static bool receive(int fd, void *bytes, size_t size)
{
    const ssize_t got = size > 0 ? recv(fd, bytes, size, MSG_WAITALL) : 0;
    if (got < 0 && errno == EAGAIN)
        ck_abort_msg("the daemon neither answered nor hung up");
    return got == (ssize_t)size;
}

char *format_into(char *out, size_t room, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int size = vsnprintf(out, room, format, arguments);
    va_end(arguments);
    if (size < 0 || (size_t)size >= room)
        ck_abort_msg("a text is too long");
    return out;
}

char *wire_quote(const char *text)
{
    char *copy = strdup(text);
    for (char *at = strchr(copy, '\''); at; at = strchr(at, '\''))
        *at = '"';
    return copy;
}

static bool send_quoted(int fd, const char *text)
{
    char *quoted = wire_quote(text);
    const bool sent = wire_send(fd, quoted, strlen(quoted));
    free(quoted);
    return sent;
}

bool http_send(int fd, const char *request, const char *headers, const char *body)
{
    const char *head = TEXT("%s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %zu\r\n%s\r\n",
                            request, body ? strlen(body) : 0, headers ? headers : "");
    return wire_send(fd, head, strlen(head)) && (!body || send_quoted(fd, body));
}

reply http_receive(int fd, bool has_body)
{
    reply r = {0};
    for (size_t size = 0; size < 4 || strcmp(r.head + size - 4, "\r\n\r\n") != 0; size++)
        if (size + 1 == sizeof r.head || !receive(fd, r.head + size, 1))
            return r;
    const char *length = strstr(r.head, "Content-Length: ");
    const size_t size = has_body && length ? strtoul(strchr(length, ' '), NULL, 10) : 0;
    r.text = calloc(size + 1, 1);
    if (receive(fd, r.text, size))
        r.status = (int)strtol(strchr(r.head, ' '), NULL, 10);
    r.json = json_loads(r.text, 0, NULL);
    return r;
}

reply http(int fd, const char *request, const char *body)
{
    return http_send(fd, request, NULL, body) ? http_receive(fd, true) : (reply){0};
}

reply http_keyed(int fd, const char *request, const char *key, const char *body)
{
    return http_send(fd, request, TEXT("Idempotency-Key: %s\r\n", key), body)
               ? http_receive(fd, true)
               : (reply){0};
}

sp_link sp_open(int fd, bool ipc)
{
    char greeting[8];
    ck_assert(wire_send(fd, "\0SP\0\0\x30\0\0", 8) && receive(fd, greeting, 8));
    ck_assert_mem_eq(greeting, "\0SP\0\0\x31\0\0", 8);
    return (sp_link){fd, ipc};
}

/* A frame starts with 1 (over ipc only), a length, and a request id whose top bit is set. */
enum { FRAME_HEAD = 1 + 8 + 4 };

bool sp_send(sp_link link, const char *request)
{
    unsigned char head[FRAME_HEAD] = {1, [9] = 0x80, [12] = 1};
    for (size_t i = 8, size = strlen(request) + 4; size > 0; i--, size >>= 8)
        head[i] = (unsigned char)size;
    return wire_send(link.fd, head + !link.ipc, sizeof head - !link.ipc) &&
           send_quoted(link.fd, request);
}

reply reply_from_envelope(const void *bytes, size_t size)
{
    json_t *envelope = json_loadb(bytes, size, 0, NULL);
    ck_assert_uint_eq(json_object_size(envelope), 1);
    json_t *error = json_object_get(envelope, "error");
    const reply r = {
        .status = error ? (int)json_integer_value(json_object_get(error, "status")) : 200,
        .text = strndup(bytes, size),
        .json = json_incref(error ? error : json_object_get(envelope, "result")),
    };
    json_decref(envelope);
    return r;
}

static reply sp_receive(sp_link link)
{
    unsigned char head[FRAME_HEAD];
    if (!receive(link.fd, head + !link.ipc, sizeof head - !link.ipc))
        return (reply){0};
    size_t size = 0;
    for (size_t i = 1; i <= 8; i++)
        size = size << 8 | head[i];
    char *bytes = malloc(size);
    const reply r =
        receive(link.fd, bytes, size - 4) ? reply_from_envelope(bytes, size - 4) : (reply){0};
    free(bytes);
    return r;
}

reply sp(sp_link link, const char *request)
{
    return sp_send(link, request) ? sp_receive(link) : (reply){0};
}

void reply_release(reply *r)
{
    free(r->text);
    json_decref(r->json);
    *r = (reply){0};
}

static bool fits(json_t *got, json_t *want)
{
    if (json_is_number(want))
        return json_is_number(got) && fabs(json_number_value(got) - json_number_value(want)) < 1e-6;
    if (json_is_string(want) && json_string_value(want)[0] == '~')
        return json_is_string(got) && strstr(json_string_value(got), json_string_value(want) + 1);
    if (json_is_array(want)) {
        bool all = json_is_array(got) && json_array_size(got) == json_array_size(want);
        for (size_t i = 0; all && i < json_array_size(want); i++)
            all = fits(json_array_get(got, i), json_array_get(want, i));
        return all;
    }
    if (!json_is_object(want))
        return json_equal(got, want);
    bool all = json_is_object(got);
    for (void *at = json_object_iter(want); all && at; at = json_object_iter_next(want, at))
        all = fits(json_object_get(got, json_object_iter_key(at)), json_object_iter_value(at));
    return all;
}

void expect_at(const char *file, int line, reply r, int status, const char *pattern)
{
    char *quoted = wire_quote(pattern);
    json_t *want = json_loads(quoted, 0, NULL);
    ck_assert_msg(want && r.status == status && fits(r.json, want),
                  "%s:%d: wanted %d %s, got %d %.1000s", file, line, status, quoted, r.status,
                  r.text ? r.text : "");
    json_decref(want);
    free(quoted);
    reply_release(&r);
}

json_int_t take_integer(reply r, const char *member)
{
    const json_t *value = json_object_get(r.json, member);
    ck_assert_msg(json_is_integer(value), "no %s in %.1000s", member, r.text ? r.text : "");
    const json_int_t number = json_integer_value(value);
    reply_release(&r);
    return number;
}
