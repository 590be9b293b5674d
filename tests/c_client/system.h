/* What these tests need of the system. They also run on Windows, with tests/windows in place of
 * Check and of the helpers in tests/daemon. */
#pragma once
#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#undef TEXT
#define poll WSAPoll
#define close_socket closesocket
#define SOCK_CLOEXEC 0
#else
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>
#define close_socket close
#endif

#include "tests/daemon/daemon.h"

/* Stops the daemon where it is, or lets it go on. */
void daemon_hold(const daemon_process *d, bool is_held);

static inline bool receive_all(int fd, void *bytes, size_t size)
{
    for (size_t at = 0; at < size;) {
        const ssize_t got = recv(fd, (char *)bytes + at, size - at, 0);
        if (got <= 0)
            return false;
        at += (size_t)got;
    }
    return true;
}
