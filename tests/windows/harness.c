/* The main function and the helpers for tests/c_client on Windows. The daemon is a Linux process,
 * so run.py tends it: each line printed here is an order, and each line read is its answer. */
#include "tests/c_client/system.h"

#ifdef _WIN32
#include <stdarg.h>

#include "tests/daemon/wire.h"
#include "tests/support/suite.h"

/* Returns the daemon's nng port. */
static int order(const char *verb, const char *const *words)
{
    (void)fputs(verb, stdout);
    for (; words && *words; words++)
        (void)printf(" %s", *words);
    (void)puts("");
    (void)fflush(stdout);
    char answer[16];
    ck_assert(fgets(answer, sizeof answer, stdin));
    return (int)strtol(answer, NULL, 10);
}

daemon_process daemon_start(const char *const *flags)
{
    return (daemon_process){.nng_port = order("start", flags)};
}

void daemon_hold(const daemon_process *d, bool is_held)
{
    (void)d;
    order(is_held ? "hold" : "release", NULL);
}

void daemon_stop(daemon_process *d)
{
    (void)d;
    order("stop", NULL);
}

int wire_connect(int port)
{
    struct sockaddr_in to = {.sin_family = AF_INET, .sin_port = htons((u_short)port)};
    to.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    const SOCKET s = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert(connect(s, (struct sockaddr *)&to, sizeof to) == 0);
    return (int)s;
}

bool wire_send(int fd, const void *bytes, size_t size)
{
    return send((SOCKET)fd, bytes, (int)size, 0) == (int)size;
}

char *wire_quote(const char *text)
{
    char *copy = _strdup(text);
    for (char *at = strchr(copy, '\''); at; at = strchr(at, '\''))
        *at = '"';
    return copy;
}

char *format_into(char *out, size_t room, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int size = vsnprintf(out, room, format, arguments);
    va_end(arguments);
    ck_assert(size >= 0 && (size_t)size < room);
    return out;
}

int main(void)
{
    WSADATA unused;
    ck_assert(WSAStartup(MAKEWORD(2, 2), &unused) == 0);
    TCase tests = {0};
    add_tests(&tests);
    (void)printf("passed %d\n", tests.passed);
    return tests.passed == 0;
}
#endif
