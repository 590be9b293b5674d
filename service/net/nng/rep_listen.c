#include "service/net/nng/rep_listen.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>

#include "service/base/text.h"

#define IPC_SCHEME "ipc://"
#define TCP_SCHEME "tcp://"
#define TLS_SCHEME "tls+tcp://"

/* Where `cause` says FLAG, the message names the option that gave the URL. */
static bool fail(problem *err, const char *flag, const char *url, const char *cause)
{
    const char *mark = strstr(cause, "FLAG");
    if (!mark)
        return problem_fail(err, PROBLEM_UNAVAILABLE, NULL, "cannot serve nng on %s: %s", url,
                            cause);
    return problem_fail(err, PROBLEM_UNAVAILABLE, NULL, "cannot serve nng on %s: %.*s%s%s", url,
                        (int)(mark - cause), cause, flag, mark + strlen("FLAG"));
}

/* Returns what is wrong with the URL, or NULL. */
static const char *fault_in(const char *url, listen_reach *reach)
{
    *reach = (listen_reach){.is_local = true,
                            .is_ipc = text_starts_with(url, IPC_SCHEME),
                            .is_tls = text_starts_with(url, TLS_SCHEME)};
    if (reach->is_ipc) {
        const char *path = url + strlen(IPC_SCHEME);
        struct stat there;
        if (path[0] == '\0' || strlen(path) >= sizeof((struct sockaddr_un *)NULL)->sun_path)
            return "a socket's path has 1 to 107 bytes; choose another with FLAG";
        /* The library would delete whatever is in its way. */
        if (lstat(path, &there) == 0 && !S_ISSOCK(there.st_mode))
            return "something other than a socket is there; choose another path with FLAG";
        return NULL;
    }
    listen_place place = {0};
    listen_outcome outcome = LISTEN_MALFORMED;
    if ((reach->is_tls || text_starts_with(url, TCP_SCHEME)) &&
        strlen(url) + sizeof "65535" <= LISTEN_URL_SIZE)
        outcome = listen_resolve(strchr(url, '/') + 2, &place);
    reach->is_local = place.is_local;
    if (outcome == LISTEN_MALFORMED)
        return "FLAG takes tcp://HOST:PORT, tls+tcp://HOST:PORT or ipc://PATH, such as "
               "tcp://127.0.0.1:7421";
    return outcome == LISTEN_FOUND ? NULL
                                   : "the host is unknown; give FLAG an address of this machine";
}

bool rep_listen_check(const char *flag, const char *url, listen_reach *reach, problem *err)
{
    const char *fault = fault_in(url, reach);
    return !fault || fail(err, flag, url, fault);
}

static const char *advice(int cause)
{
    switch (cause) {
    case NNG_EADDRINUSE:
        return "the address is in use; stop what is using it, or choose another with FLAG URL";
    case NNG_EPERM:
        return "permission denied; give FLAG a port above 1023, or a folder that you can write to";
    case NNG_ENOENT:
        return "the folder does not exist; create it, or choose another path with FLAG";
    case NNG_EADDRINVAL:
        return "this machine has no such address; choose another with FLAG URL";
    default:
        return nng_strerror(cause);
    }
}

/* These two return 0 or one of nng's errors. */
static int listen_plainly(nng_socket socket, const char *url, bool is_ipc, int *port)
{
    nng_listener listener;
    int result = nng_listener_create(&listener, socket, url);
    if (result == 0)
        result = is_ipc ? nng_listener_set_int(listener, NNG_OPT_IPC_PERMISSIONS, S_IRUSR | S_IWUSR)
                        : nng_listener_set_bool(listener, NNG_OPT_TCP_KEEPALIVE, true);
    if (result == 0)
        result = nng_listener_start(listener, 0);
    if (result == 0 && !is_ipc)
        result = nng_listener_get_int(listener, NNG_OPT_TCP_BOUND_PORT, port);
    return result;
}

static int listen_securely(nng_socket socket, const host *h, const char *url, tls_front **fronts,
                           int *port)
{
    listen_place place;
    if (listen_resolve(url + strlen(TLS_SCHEME), &place) != LISTEN_FOUND)
        return NNG_EADDRINVAL;
    const int fd = listen_at(&place);
    if (fd >= 0) {
        *port = listen_port(fd);
        return tls_front_start(fronts, h, socket, fd);
    }
    if (errno == EADDRNOTAVAIL || errno == EAFNOSUPPORT)
        return NNG_EADDRINVAL;
    return errno == EADDRINUSE ? NNG_EADDRINUSE : errno == EACCES ? NNG_EPERM : NNG_ESYSERR + errno;
}

bool rep_listen(nng_socket socket, const host *h, const char *flag, const char *url,
                char bound[LISTEN_URL_SIZE], tls_front **fronts, problem *err)
{
    listen_reach reach;
    if (!rep_listen_check(flag, url, &reach, err))
        return false;
    int port = 0;
    const int result = reach.is_tls ? listen_securely(socket, h, url, fronts, &port)
                                    : listen_plainly(socket, url, reach.is_ipc, &port);
    if (result != 0)
        return fail(err, flag, url, advice(result));

    if (reach.is_ipc)
        (void)snprintf(bound, LISTEN_URL_SIZE, "%s", url);
    else
        (void)snprintf(bound, LISTEN_URL_SIZE, "%.*s:%d", (int)(strrchr(url, ':') - url), url,
                       port);
    return true;
}
