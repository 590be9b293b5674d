#include "service/net/tls/tls_front.h"

#include <gnutls/crypto.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include "service/base/mem.h"
#include "service/host/runtime/clock.h"
#include "service/host/runtime/log.h"
#include "service/net/common/bounds.h"
#include "service/net/tls/tls_relay.h"

#define ABSTRACT_SCHEME "abstract://"

enum {
    /* Beyond what the socket itself takes: handshakes, and clients that it will refuse. */
    SPARE_CLIENTS = 128,
    STACK_BYTES = 512 << 10,
    URL_SIZE = 64,
    PAUSE_MS = 10,
};

struct tls_front {
    tls_front *next;
    const host *host;
    int fd, stop_fd;
    char inner_url[URL_SIZE];
    deadlines *deadlines;
    pthread_t acceptor;
    bool has_acceptor, is_full;
    atomic_size_t clients;
};

typedef struct {
    tls_front *front;
    deadline deadline;
} client;

static void end_client(client *c)
{
    tls_front *front = c->front;
    deadlines_remove(front->deadlines, &c->deadline);
    close(c->deadline.fd);
    mem_free(c);
    atomic_fetch_sub(&front->clients, 1);
}

static void *serve_client(void *context)
{
    client *c = context;
    tls_relay_run(c->front->host, &c->deadline, c->front->inner_url + strlen(ABSTRACT_SCHEME));
    end_client(c);
    return NULL;
}

static bool start_thread(client *c)
{
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    const bool ok = pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED) == 0 &&
                    pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0 &&
                    pthread_create(&thread, &attributes, serve_client, c) == 0;
    pthread_attr_destroy(&attributes);
    return ok;
}

static bool has_room(tls_front *front)
{
    const msg_process_limits *limits = &front->host->settings.limits.process;
    const int64_t most = limits->max_connections > limits->max_streams ? limits->max_connections
                                                                       : limits->max_streams;
    const bool was_full = front->is_full;
    front->is_full = atomic_load(&front->clients) >= (size_t)most + SPARE_CLIENTS;
    if (front->is_full && !was_full)
        log_line(LOG_LEVEL_WARNING, "refusing tls+tcp clients; see max_connections");
    return !front->is_full;
}

static void take_client(tls_front *front, int fd)
{
    client *c = has_room(front) ? mem_alloc(1, sizeof *c) : NULL;
    if (!c) {
        close(fd);
        return;
    }
    (void)setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    c->front = front;
    atomic_fetch_add(&front->clients, 1);
    deadlines_add(front->deadlines, &c->deadline, fd);
    if (!start_thread(c))
        end_client(c);
}

static void *accept_clients(void *context)
{
    tls_front *front = context;
    mem_use_share(MEM_SHARE_RESERVE);
    struct pollfd watched[] = {{.fd = front->fd, .events = POLLIN},
                               {.fd = front->stop_fd, .events = POLLIN}};
    while (poll(watched, 2, -1) < 0 || !watched[1].revents) {
        const int fd = accept(front->fd, NULL, NULL);
        if (fd >= 0)
            take_client(front, fd);
        else
            clock_sleep_ms(PAUSE_MS); /* Files may have run out. */
    }
    return NULL;
}

int tls_front_start(tls_front **fronts, const host *h, nng_socket socket, int fd)
{
    tls_front *front = mem_alloc(1, sizeof *front);
    if (!front) {
        close(fd);
        return NNG_ENOMEM;
    }
    *front = (tls_front){.next = *fronts,
                         .host = h,
                         .fd = fd,
                         .stop_fd = eventfd(0, 0),
                         .deadlines = deadlines_create("tls+tcp")};
    *fronts = front;
    uint64_t unguessable = 0;
    if (front->stop_fd < 0 || !front->deadlines ||
        gnutls_rnd(GNUTLS_RND_NONCE, &unguessable, sizeof unguessable) < 0)
        return NNG_ENOMEM;
    (void)snprintf(front->inner_url, URL_SIZE, ABSTRACT_SCHEME "downrange-%" PRIx64, unguessable);
    const int result = nng_listen(socket, front->inner_url, NULL, 0);
    if (result != 0)
        return result;
    front->has_acceptor = pthread_create(&front->acceptor, NULL, accept_clients, front) == 0;
    return front->has_acceptor ? 0 : NNG_ENOMEM;
}

bool tls_front_admits(nng_pipe pipe)
{
    nng_sockaddr address;
    uint64_t peer = 0;
    return nng_listener_get_addr(nng_pipe_listener(pipe), NNG_OPT_LOCADDR, &address) == 0 &&
           (address.s_family != NNG_AF_ABSTRACT ||
            (nng_pipe_get_uint64(pipe, NNG_OPT_IPC_PEER_PID, &peer) == 0 &&
             peer == (uint64_t)getpid()));
}

static void stop_one(tls_front *front, int64_t patience_ends_ns)
{
    if (front->has_acceptor && eventfd_write(front->stop_fd, 1) == 0)
        pthread_join(front->acceptor, NULL);
    close(front->fd);
    while (atomic_load(&front->clients) > 0) {
        if (clock_steady_ns() > patience_ends_ns)
            deadlines_drop_all(front->deadlines);
        clock_sleep_ms(PAUSE_MS);
    }
    deadlines_destroy(front->deadlines);
    if (front->stop_fd >= 0)
        close(front->stop_fd);
    mem_free(front);
}

void tls_front_stop(tls_front *fronts)
{
    const int64_t patience_ends_ns = clock_steady_ns() + NET_LINGER_SECONDS * SECOND_NS;
    for (tls_front *next; fronts; fronts = next) {
        next = fronts->next;
        stop_one(fronts, patience_ends_ns);
    }
}
