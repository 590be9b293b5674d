#define _GNU_SOURCE /* NOLINT: the name is glibc's. */
#include "service/net/common/accepted.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/sockios.h>
#include <linux/tcp.h>
#include <netinet/in.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "service/base/mem.h"
#include "service/host/runtime/clock.h"
#include "service/host/runtime/descriptors.h"
#include "service/host/runtime/log.h"

enum {
    SWEEP_MS = 1000,
    PAUSE_MS = 10,
    SECONDS_A_WARNING = 10,
    /* A peer that has vanished is given up after two minutes. */
    KEEPALIVE_IDLE_SECONDS = 60,
    KEEPALIVE_GAP_SECONDS = 10,
    KEEPALIVE_PROBES = 6,
};

typedef struct {
    ino_t inode;       /* Tells the socket from a later one with its number. 0 if there is none. */
    uint64_t progress; /* Changes as the peer reads. */
    int64_t moved_ns;
} watched_socket;

/* libc's callers bring no context, so there is one for the process. */
static struct {
    atomic_bool is_running;
    pthread_mutex_t lock;
    pthread_t sweeper;
    int stop_fd;
    int spare_fd; /* Given up for a moment, to refuse a connection when no other is left. */
    int64_t patience_ns, warned_ns;
    ARRAY_OF(watched_socket) by_fd;
} all = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* Whether the peer has yet to take something that was sent to it. */
static bool is_backed_up(int fd, uint64_t *progress)
{
    int unread = 0;
    if (ioctl(fd, SIOCOUTQ, &unread) != 0 || unread == 0)
        return false;
    struct tcp_info tcp = {0};
    const bool is_tcp = getsockopt(fd, IPPROTO_TCP, TCP_INFO, &tcp, &(socklen_t){sizeof tcp}) == 0;
    *progress = (uint64_t)unread;
    if (is_tcp)
        *progress = tcp.tcpi_bytes_acked;
    /* A Unix socket keeps no total, and a busy one may show the same count each time. */
    return is_tcp || poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, 0) == 0;
}

/* Its library may close the socket at any moment, so this works on a duplicate. That is made by a
 * bare system call, since ThreadSanitizer would report the race that the inode settles. */
static bool drop_if_stalled(int number, watched_socket *s, int64_t now_ns)
{
    const int fd = (int)syscall(SYS_fcntl, number, F_DUPFD_CLOEXEC, 0);
    if (fd < 0) {
        s->inode = errno == EBADF ? 0 : s->inode;
        return false;
    }
    struct stat facts;
    uint64_t progress = 0;
    bool is_dropped = false;
    if (fstat(fd, &facts) != 0 || !S_ISSOCK(facts.st_mode) || facts.st_ino != s->inode) {
        s->inode = 0;
    } else if (!is_backed_up(fd, &progress) || progress != s->progress) {
        *s = (watched_socket){s->inode, progress, now_ns};
    } else if (now_ns - s->moved_ns > all.patience_ns) {
        is_dropped = shutdown(fd, SHUT_RDWR) == 0;
        s->inode = 0;
    }
    close(fd);
    return is_dropped;
}

static void *sweep(void *unused)
{
    while (poll(&(struct pollfd){.fd = all.stop_fd, .events = POLLIN}, 1, SWEEP_MS) <= 0) {
        const int64_t now_ns = clock_steady_ns();
        size_t dropped = 0;
        pthread_mutex_lock(&all.lock);
        for (size_t fd = 0; fd < all.by_fd.count; fd++)
            if (all.by_fd.items[fd].inode != 0)
                dropped += drop_if_stalled((int)fd, &all.by_fd.items[fd], now_ns);
        pthread_mutex_unlock(&all.lock);
        if (dropped > 0)
            log_line(LOG_LEVEL_WARNING,
                     "dropped %zu nng client%s that stopped reading; see max_stall_seconds",
                     dropped, dropped == 1 ? "" : "s");
    }
    return unused;
}

bool accepted_start(int64_t max_stall_seconds)
{
    all.patience_ns = max_stall_seconds * SECOND_NS;
    all.spare_fd = eventfd(0, EFD_CLOEXEC);
    all.stop_fd = eventfd(0, EFD_CLOEXEC);
    all.is_running = all.stop_fd >= 0 && pthread_create(&all.sweeper, NULL, sweep, NULL) == 0;
    return all.is_running;
}

void accepted_stop(void)
{
    if (atomic_exchange(&all.is_running, false) && eventfd_write(all.stop_fd, 1) == 0)
        pthread_join(all.sweeper, NULL);
    pthread_mutex_lock(&all.lock);
    mem_free(all.by_fd.items);
    all.by_fd.items = NULL;
    all.by_fd.count = all.by_fd.capacity = 0;
    pthread_mutex_unlock(&all.lock);
}

static void set_watch(int fd, ino_t inode)
{
    pthread_mutex_lock(&all.lock);
    const mem_share share = mem_use_share(MEM_SHARE_RESERVE);
    if (all.is_running && ARRAY_RESERVE(&all.by_fd, (size_t)fd + 1)) {
        while (all.by_fd.count <= (size_t)fd)
            all.by_fd.items[all.by_fd.count++] = (watched_socket){0};
        all.by_fd.items[fd] = (watched_socket){.inode = inode, .moved_ns = clock_steady_ns()};
    }
    mem_use_share(share);
    pthread_mutex_unlock(&all.lock);
}

/* Keep-alive probes only a peer that has acknowledged everything, which one that vanished in the
 * middle of a stream has not. The kernel would go on trying for a quarter of an hour. */
void accepted_unwatch(int fd)
{
    const int64_t least_ms =
        (KEEPALIVE_IDLE_SECONDS + KEEPALIVE_GAP_SECONDS * KEEPALIVE_PROBES) * INT64_C(1000);
    const int64_t patience_ms = all.patience_ns / (SECOND_NS / 1000);
    const unsigned timeout_ms = (unsigned)(patience_ms > least_ms ? patience_ms : least_ms);
    (void)setsockopt(fd, IPPROTO_TCP, TCP_USER_TIMEOUT, &timeout_ms, sizeof timeout_ms);
    set_watch(fd, 0);
}

/* A Unix socket refuses TCP's options, and needs none. */
static void watch(int fd)
{
    (void)setsockopt(fd, SOL_SOCKET, SO_KEEPALIVE, &(int){1}, sizeof(int));
    (void)setsockopt(fd, IPPROTO_TCP, TCP_KEEPIDLE, &(int){KEEPALIVE_IDLE_SECONDS}, sizeof(int));
    (void)setsockopt(fd, IPPROTO_TCP, TCP_KEEPINTVL, &(int){KEEPALIVE_GAP_SECONDS}, sizeof(int));
    (void)setsockopt(fd, IPPROTO_TCP, TCP_KEEPCNT, &(int){KEEPALIVE_PROBES}, sizeof(int));
    struct stat facts;
    if (fstat(fd, &facts) == 0)
        set_watch(fd, facts.st_ino);
}

static int accept_from_libc(int listener, __SOCKADDR_ARG peer, socklen_t *size, int flags)
{
    static __typeof__(accept4) *_Atomic original;
    if (!original)
        original = (__typeof__(accept4) *)dlsym(RTLD_NEXT, "accept4");
    return (*original)(listener, peer, size, flags);
}

/* Hangs up on `fd`, or for -1 on the connection that there was no descriptor for. Left waiting,
 * that one would keep its listener spinning. Returns what the listener is to take for the cause. */
static int refuse(int listener, int fd)
{
    int cause = fd < 0 ? EMFILE : ECONNABORTED;
    pthread_mutex_lock(&all.lock);
    if (fd < 0 && all.spare_fd >= 0) {
        close(all.spare_fd);
        all.spare_fd = -1;
        fd = accept_from_libc(listener, (__SOCKADDR_ARG){NULL}, NULL, SOCK_CLOEXEC);
        cause = fd < 0 ? errno : ECONNABORTED;
    }
    if (fd >= 0)
        close(fd);
    if (all.spare_fd < 0)
        all.spare_fd = eventfd(0, EFD_CLOEXEC);
    const int64_t now_ns = clock_steady_ns();
    const bool warns = all.warned_ns == 0 || now_ns - all.warned_ns > SECONDS_A_WARNING * SECOND_NS;
    all.warned_ns = warns ? now_ns : all.warned_ns;
    pthread_mutex_unlock(&all.lock);
    if (warns) {
        problem shortage;
        descriptors_refuse(&shortage);
        log_line(LOG_LEVEL_ERROR, "hanging up on new connections: %s", shortage.detail);
    }
    if (cause == EMFILE || cause == ENFILE)
        clock_sleep_ms(PAUSE_MS); /* Another thread took the spare. */
    return cause;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved. */
int accept4(int listener, __SOCKADDR_ARG peer, socklen_t *size, int flags)
{
    const int fd = accept_from_libc(listener, peer, size, flags);
    const int cause = errno;
    if (!all.is_running || (fd < 0 && cause != EMFILE && cause != ENFILE))
        return fd;
    if (fd >= 0 && descriptors_allow(DESCRIPTOR_FOR_REFUSAL)) {
        watch(fd);
        return fd;
    }
    errno = refuse(listener, fd);
    return -1;
}

int accept(int listener, __SOCKADDR_ARG peer, socklen_t *size)
{
    return accept4(listener, peer, size, 0);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
