/* Winsock 2. It waits in select, because WSAPoll misses a failed connection before Windows 10
 * version 2004. A Windows fd_set is a list, so any socket fits in it. */
#include "clients/c/src/platform.h"

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>

#include <bcrypt.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#ifdef _MSC_VER
#pragma comment(lib, "ws2_32")
#pragma comment(lib, "bcrypt")
#endif

C_ASSERT(sizeof(struct sockaddr_storage) <= sizeof((socket_address *)0)->storage);

/* Winsock counts its users, so this leaves the game's own sockets alone. */
bool downrange_platform_start(void)
{
    WSADATA unused;
    return WSAStartup(MAKEWORD(2, 2), &unused) == 0;
}

void downrange_platform_stop(void)
{
    (void)WSACleanup();
}

int64_t downrange_now_ms(void)
{
    LARGE_INTEGER count, rate;
    (void)QueryPerformanceCounter(&count);
    (void)QueryPerformanceFrequency(&rate);
    return count.QuadPart / rate.QuadPart * 1000 +
           count.QuadPart % rate.QuadPart * 1000 / rate.QuadPart;
}

bool downrange_random(void *out, size_t size)
{
    return BCryptGenRandom(NULL, out, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}

/* Windows words its errors in the user's language, and dr_error is UTF-8. */
void downrange_error_text(int error, char *text, size_t size)
{
    WCHAR wide[256];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL,
                                  (DWORD)error, 0, wide, sizeof wide / sizeof *wide, NULL);
    while (length > 0 && (wide[length - 1] <= L' ' || wide[length - 1] == L'.'))
        length--;
    const int written =
        WideCharToMultiByte(CP_UTF8, 0, wide, (int)length, text, (int)size - 1, NULL, NULL);
    if (written > 0)
        text[written] = '\0';
    else
        (void)snprintf(text, size, "Winsock error %d", error);
}

static bool is_loopback(const struct sockaddr *a)
{
    if (a->sa_family == AF_INET)
        return ntohl(((const struct sockaddr_in *)a)->sin_addr.s_addr) >> 24 == 127;
    return a->sa_family == AF_INET6 &&
           IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)a)->sin6_addr);
}

const char *downrange_resolve(const char *host, const char *port, socket_address *found,
                              size_t *count)
{
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    struct addrinfo *first;
    /* Windows would take an empty name for this machine's. Its gai_strerror is not thread-safe. */
    if (*host == '\0' || getaddrinfo(host, port, &hints, &first) != 0)
        return "no address was found for the host name";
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
    (void)path;
    (void)found;
    return "Windows cannot reach the daemon's ipc:// socket; use tcp://";
}

static io_result after_error(int error)
{
    return error == WSAEWOULDBLOCK ? (io_result){.state = IO_WAITING}
                                   : (io_result){.state = IO_LOST, .error = error};
}

/* Windows repeats a refused SYN for two seconds, even on loopback. Without this, `localhost` would
 * spend a whole attempt on ::1. Older SDKs lack the names, which are SIO_TCP_INITIAL_RTO,
 * TCP_INITIAL_RTO_UNSPECIFIED_RTT and TCP_INITIAL_RTO_NO_SYN_RETRANSMISSIONS. */
static void take_the_first_refusal(SOCKET s)
{
    struct {
        USHORT round_trip;
        UCHAR retransmissions;
    } parameters = {0xffff, 0xfe};
    DWORD returned;
    (void)WSAIoctl(s, _WSAIOW(IOC_VENDOR, 17), &parameters, sizeof parameters, NULL, 0, &returned,
                   NULL, NULL);
}

io_result downrange_socket_connect(const socket_address *to, dr_socket *fd)
{
    struct sockaddr_storage address;
    memcpy(&address, to->storage, sizeof address);
    const SOCKET s = WSASocketW(address.ss_family, SOCK_STREAM, IPPROTO_TCP, NULL, 0,
                                WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    *fd = (dr_socket)s;
    u_long on = 1;
    if (s == INVALID_SOCKET || ioctlsocket(s, (long)FIONBIO, &on) != 0)
        return after_error(WSAGetLastError());
    (void)setsockopt(s, IPPROTO_TCP, TCP_NODELAY, (const char *)&on, sizeof on);
    if (to->is_loopback)
        take_the_first_refusal(s);
    if (connect(s, (const struct sockaddr *)&address, to->size) != 0)
        return after_error(WSAGetLastError());
    return (io_result){.state = IO_DONE};
}

/* Returns whether the socket is ready, or has failed to connect. */
static bool select_one(dr_waiting waiting)
{
    const SOCKET s = (SOCKET)waiting.fd;
    fd_set reads = {(waiting.events & POLLIN) != 0, {s}};
    fd_set writes = {(waiting.events & POLLOUT) != 0, {s}};
    fd_set failures = {1, {s}};
    struct timeval timeout = {waiting.timeout_ms / 1000, waiting.timeout_ms % 1000 * 1000};
    return select(0, &reads, &writes, &failures, &timeout) > 0;
}

io_result downrange_socket_connected(dr_socket fd)
{
    if (!select_one((dr_waiting){.fd = fd, .events = POLLOUT}))
        return (io_result){.state = IO_WAITING};
    int error = 0, size = sizeof error;
    if (getsockopt((SOCKET)fd, SOL_SOCKET, SO_ERROR, (char *)&error, &size) != 0)
        error = WSAGetLastError();
    return error == 0 ? (io_result){.state = IO_DONE} : after_error(error);
}

static int at_most_int(size_t size)
{
    return size < INT_MAX ? (int)size : INT_MAX;
}

static io_result after_transfer(size_t moved)
{
    return (io_result){.state = moved > 0 ? IO_DONE : IO_LOST, .size = moved};
}

io_result downrange_socket_send(dr_socket fd, const io_part parts[2])
{
    WSABUF buffers[] = {{(ULONG)at_most_int(parts[0].size), (char *)parts[0].data},
                        {(ULONG)at_most_int(parts[1].size), (char *)parts[1].data}};
    DWORD sent = 0;
    if (WSASend((SOCKET)fd, buffers, 2, &sent, 0, NULL, NULL) != 0)
        return after_error(WSAGetLastError());
    return after_transfer(sent);
}

io_result downrange_socket_receive(dr_socket fd, void *room, size_t size)
{
    const int got = recv((SOCKET)fd, room, at_most_int(size), 0);
    return got < 0 ? after_error(WSAGetLastError()) : after_transfer((size_t)got);
}

void downrange_socket_close(dr_socket fd)
{
    (void)closesocket((SOCKET)fd);
}

short downrange_poll_events(bool read, bool write)
{
    return (short)((read ? POLLIN : 0) | (write ? POLLOUT : 0));
}

/* select refuses to wait for no socket at all. */
void downrange_socket_wait(dr_waiting waiting)
{
    if (waiting.fd == NO_SOCKET)
        Sleep((DWORD)waiting.timeout_ms);
    else
        (void)select_one(waiting);
}
#endif
