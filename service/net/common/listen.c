#include "service/net/common/listen.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { PORT_SIZE = 8 };

bool listen_is_port(const char *text)
{
    const size_t digits = strspn(text, "0123456789");
    return digits > 0 && digits <= 5 && text[digits] == '\0' && strtol(text, NULL, 10) <= 65535;
}

/* Returns the port, or NULL if the address is not well formed. */
static const char *split(const char *address, char host[LISTEN_HOST_SIZE])
{
    const char *colon = strrchr(address, ':');
    if (!colon || !listen_is_port(colon + 1))
        return NULL;
    size_t size = (size_t)(colon - address);
    if (size > 2 && address[0] == '[' && address[size - 1] == ']') {
        address++;
        size -= 2;
    } else if (strcspn(address, ":/") < size) {
        return NULL;
    }
    if (size == 0 || size >= LISTEN_HOST_SIZE)
        return NULL;
    memcpy(host, address, size);
    host[size] = '\0';
    return colon + 1;
}

static bool is_loopback(const void *address)
{
    const struct sockaddr_in *four = address;
    const struct in6_addr *six = &((const struct sockaddr_in6 *)address)->sin6_addr;
    if (four->sin_family == AF_INET)
        return ntohl(four->sin_addr.s_addr) >> 24 == 127;
    return IN6_IS_ADDR_LOOPBACK(six) || (IN6_IS_ADDR_V4MAPPED(six) && six->s6_addr[12] == 127);
}

bool listen_is_local(int fd)
{
    struct sockaddr_storage bound = {0};
    socklen_t size = sizeof bound;
    return getsockname(fd, (struct sockaddr *)&bound, &size) != 0 || is_loopback(&bound);
}

listen_outcome listen_resolve(const char *address, listen_place *place)
{
    char host[LISTEN_HOST_SIZE];
    const char *port = split(address, host);
    if (!port)
        return LISTEN_MALFORMED;
    const struct addrinfo hints = {.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    struct addrinfo *found = NULL;
    if (getaddrinfo(strcmp(host, "*") == 0 ? "0.0.0.0" : host, port, &hints, &found) != 0)
        return LISTEN_UNKNOWN_HOST;

    /* Of a name such as localhost, callers are surest to try the IPv4 address. */
    const struct addrinfo *chosen = found;
    while (chosen->ai_family != AF_INET && chosen->ai_next)
        chosen = chosen->ai_next;
    *place = (listen_place){.size = chosen->ai_addrlen, .is_local = true};
    memcpy(&place->address, chosen->ai_addr, chosen->ai_addrlen);
    for (const struct addrinfo *each = found; each; each = each->ai_next)
        place->is_local &= is_loopback(each->ai_addr);
    freeaddrinfo(found);
    return LISTEN_FOUND;
}

int listen_at(const listen_place *where)
{
    const int fd = socket(where->address.ss_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0)
        return -1;
    /* A restart gets its port back at once. SO_REUSEPORT would let two daemons share it unseen. */
    const int on = 1;
    if (setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
        bind(fd, (const struct sockaddr *)&where->address, where->size) == 0 &&
        listen(fd, SOMAXCONN) == 0)
        return fd;
    const int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

int listen_port(int fd)
{
    struct sockaddr_in6 bound = {0}; /* An IPv4 address has its port in the same place. */
    socklen_t size = sizeof bound;
    return getsockname(fd, (struct sockaddr *)&bound, &size) == 0 ? ntohs(bound.sin6_port) : 0;
}

static bool write_url(int fd, const char *scheme, char url[LISTEN_URL_SIZE])
{
    struct sockaddr_storage bound = {0};
    socklen_t size = sizeof bound;
    char host[LISTEN_HOST_SIZE], port[PORT_SIZE];
    if (getsockname(fd, (struct sockaddr *)&bound, &size) != 0 ||
        getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0)
        return false;
    const bool brackets = bound.ss_family == AF_INET6;
    (void)snprintf(url, LISTEN_URL_SIZE, "%s://%s%s%s:%s", scheme, brackets ? "[" : "", host,
                   brackets ? "]" : "", port);
    return true;
}

static int fail(problem *err, const char *address, const char *cause)
{
    problem_fail(err, PROBLEM_UNAVAILABLE, NULL, "cannot serve HTTP on %s: %s", address, cause);
    return -1;
}

static const char *advice(int cause)
{
    switch (cause) {
    case EADDRINUSE:
        return "the port is in use; stop what is using it, or choose another with --http HOST:PORT";
    case EACCES:
        return "permission denied; choose a port above 1023 with --http HOST:PORT";
    case EADDRNOTAVAIL:
    case EAFNOSUPPORT:
        return "this machine has no such address; choose another with --http HOST:PORT";
    default:
        return strerror(cause);
    }
}

static bool resolve_http(const char *address, listen_place *place, problem *err)
{
    const listen_outcome outcome = listen_resolve(address, place);
    if (outcome == LISTEN_MALFORMED)
        fail(err, address, "--http takes HOST:PORT, such as 127.0.0.1:7420 or [::1]:7420");
    if (outcome == LISTEN_UNKNOWN_HOST)
        fail(err, address, "the host is unknown; give --http an address of this machine");
    return outcome == LISTEN_FOUND;
}

bool listen_check(const char *address, bool *is_local, problem *err)
{
    listen_place place = {0};
    const bool ok = resolve_http(address, &place, err);
    *is_local = place.is_local;
    return ok;
}

int listen_open(const char *address, const char *scheme, char url[LISTEN_URL_SIZE], problem *err)
{
    listen_place place;
    if (!resolve_http(address, &place, err))
        return -1;
    const int fd = listen_at(&place);
    if (fd < 0)
        return fail(err, address, advice(errno));
    if (write_url(fd, scheme, url))
        return fd;
    close(fd);
    return fail(err, address, "the socket has no address");
}
