#include "service/net/common/linger.h"

#include <poll.h>
#include <sys/socket.h>

#include "service/host/runtime/clock.h"
#include "service/net/common/bounds.h"

enum { MOST_SECONDS = 5 };

void linger_until_quiet(int fd)
{
    const int64_t end_ns = clock_steady_ns() + MOST_SECONDS * SECOND_NS;
    char unwanted[1 << 14];
    shutdown(fd, SHUT_WR);
    while (clock_steady_ns() < end_ns &&
           poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, NET_LINGER_SECONDS * 1000) > 0 &&
           recv(fd, unwanted, sizeof unwanted, MSG_DONTWAIT) > 0)
        continue;
}
