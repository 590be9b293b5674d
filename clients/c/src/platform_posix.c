/* POSIX 2008, with nothing newer than glibc 2.17. Under _GNU_SOURCE, strerror_r would differ. */
#ifndef _WIN32
#undef _GNU_SOURCE
#undef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif

#include "clients/c/src/platform.h"

#ifndef _WIN32
#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

_Static_assert(sizeof(struct sockaddr_storage) <= sizeof((socket_address *)0)->storage,
               "a socket_address holds any address");

bool downrange_platform_start(void)
{
    return true;
}

void downrange_platform_stop(void)
{
}

int64_t downrange_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* getentropy came with glibc 2.25. */
bool downrange_random(void *out, size_t size)
{
    const int fd = open("/dev/urandom", O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    const bool is_whole = read(fd, out, size) == (ssize_t)size;
    close(fd);
    return is_whole;
}

void downrange_error_text(int error, char *text, size_t size)
{
    if (strerror_r(error, text, size) != 0)
        (void)snprintf(text, size, "error %d", error);
}

static bool is_loopback(const struct sockaddr *a)
{
    if (a->sa_family == AF_INET)
        return ntohl(((const struct sockaddr_in *)a)->sin_addr.s_addr) >> 24 == 127;
    /* In glibc 2.17, IN6_IS_ADDR_LOOPBACK does not compile as strict POSIX. */
    return a->sa_family == AF_INET6 && memcmp(&((const struct sockaddr_in6 *)a)->sin6_addr,
                                              &in6addr_loopback, sizeof in6addr_loopback) == 0;
}

const char *downrange_resolve(const char *host, const char *port, socket_address *found,
                              size_t *count)
{
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *first;
    const int result = getaddrinfo(host, port, &hints, &first);
    if (result != 0)
        return gai_strerror(result);
    size_t filled = 0;
    for (const struct addrinfo *a = first; a && filled < *count; a = a->ai_next, filled++) {
        found[filled] =
            (socket_address){.size = (int)a->ai_addrlen, .is_loopback = is_loopback(a->ai_addr)};
        memcpy(found[filled].storage, a->ai_addr, a->ai_addrlen);
    }
    *count = filled;
    freeaddrinfo(first);
    return NULL;
}

const char *downrange_resolve_path(const char *path, socket_address *found)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (*path == '\0' || strlen(path) >= sizeof address.sun_path)
        return "the path is empty, or too long for a socket";
    memcpy(address.sun_path, path, strlen(path) + 1);
    *found = (socket_address){.size = sizeof address};
    memcpy(found->storage, &address, sizeof address);
    return NULL;
}

static io_result lost(int error)
{
    return (io_result){.state = IO_LOST, .error = error};
}

io_result downrange_socket_connect(const socket_address *to, dr_socket *fd)
{
    struct sockaddr_storage address;
    memcpy(&address, to->storage, sizeof address);
    *fd = socket(address.ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (*fd < 0)
        return lost(errno);
    if (address.ss_family != AF_UNIX)
        (void)setsockopt(*fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (connect(*fd, (const struct sockaddr *)&address, (socklen_t)to->size) == 0)
        return (io_result){.state = IO_DONE};
    return errno == EINPROGRESS || errno == EINTR ? (io_result){.state = IO_WAITING} : lost(errno);
}

io_result downrange_socket_connected(dr_socket fd)
{
    if (poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, 0) <= 0)
        return (io_result){.state = IO_WAITING};
    int error = 0;
    if (getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error}) != 0)
        error = errno;
    return error == 0 ? (io_result){.state = IO_DONE} : lost(error);
}

static io_result after_transfer(ssize_t moved)
{
    if (moved > 0)
        return (io_result){.state = IO_DONE, .size = (size_t)moved};
    if (moved == 0)
        return lost(0);
    return errno == EAGAIN || errno == EINTR ? (io_result){.state = IO_WAITING} : lost(errno);
}

io_result downrange_socket_send(dr_socket fd, const io_part parts[2])
{
    struct iovec vectors[] = {{(void *)parts[0].data, parts[0].size},
                              {(void *)parts[1].data, parts[1].size}};
    return after_transfer(
        sendmsg(fd, &(struct msghdr){.msg_iov = vectors, .msg_iovlen = 2}, MSG_NOSIGNAL));
}

io_result downrange_socket_receive(dr_socket fd, void *room, size_t size)
{
    return after_transfer(recv(fd, room, size, 0));
}

void downrange_socket_close(dr_socket fd)
{
    close(fd);
}

short downrange_poll_events(bool read, bool write)
{
    return (short)((read ? POLLIN : 0) | (write ? POLLOUT : 0));
}

void downrange_socket_wait(dr_waiting waiting)
{
    (void)poll(&(struct pollfd){.fd = waiting.fd, .events = waiting.events}, 1, waiting.timeout_ms);
}
#endif
