#include "tests/c_client/proxy.h"

#include <check.h>
#include <sched.h>

#include "tests/c_client/system.h"
#include "tests/daemon/wire.h"

enum { LENGTH_SIZE = 8, MAX_MESSAGE = 1 << 16 };

int proxy_bind(int *port)
{
    struct sockaddr_in at = {.sin_family = AF_INET};
    at.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    const int fd = (int)socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    ck_assert(fd >= 0 && bind(fd, (struct sockaddr *)&at, sizeof at) == 0);
    ck_assert(getsockname(fd, (struct sockaddr *)&at, &(socklen_t){sizeof at}) == 0);
    *port = ntohs(at.sin_port);
    return fd;
}

/* Returns whether the connection goes on. */
static bool pass_answer(proxy *p, int daemon, int client)
{
    unsigned char message[LENGTH_SIZE + MAX_MESSAGE];
    if (!receive_all(daemon, message, LENGTH_SIZE))
        return false;
    if (message[1] == 'S') /* The greeting. */
        return wire_send(client, message, LENGTH_SIZE);
    const size_t length = (size_t)message[6] << 8 | message[7], size = LENGTH_SIZE + length;
    if (!receive_all(daemon, message + LENGTH_SIZE, length))
        return false;
    p->answers++;
    if (p->faults_left == 0)
        return wire_send(client, message, size);
    p->faults_left--;
    if (p->fault == PROXY_CUT)
        wire_send(client, message, size / 2);
    for (size_t i = 0; p->fault == PROXY_DRIBBLE && i < size; i++) {
        wire_send(client, message + i, 1);
        sched_yield();
    }
    return p->fault == PROXY_SWALLOW || p->fault == PROXY_DRIBBLE;
}

static void carry(proxy *p, int client)
{
    const int daemon = wire_connect(p->daemon_port);
    struct pollfd ends[] = {{.fd = client, .events = POLLIN}, {.fd = daemon, .events = POLLIN}};
    for (bool open = true; open && poll(ends, 2, -1) > 0;) {
        if (ends[1].revents) {
            open = pass_answer(p, daemon, client);
            continue;
        }
        char piece[4096];
        const ssize_t size = recv(client, piece, sizeof piece, 0);
        open = size > 0 && wire_send(daemon, piece, (size_t)size);
    }
    close_socket(daemon);
}

static void *serve(void *context)
{
    proxy *p = context;
    for (int client; (client = (int)accept(p->listener, NULL, NULL)) >= 0 && !p->is_stopping;
         close_socket(client)) {
        setsockopt(client, IPPROTO_TCP, TCP_NODELAY, (void *)&(int){1}, sizeof(int));
        carry(p, client);
    }
    return NULL;
}

void proxy_start(proxy *p, int daemon_port, proxy_fault fault, int count)
{
    *p = (proxy){.faults_left = count, .fault = fault, .daemon_port = daemon_port};
    p->listener = proxy_bind(&p->port);
    ck_assert(listen(p->listener, 64) == 0 && pthread_create(&p->thread, NULL, serve, p) == 0);
}

void proxy_stop(proxy *p)
{
    p->is_stopping = true;
    const int waker = wire_connect(p->port);
    pthread_join(p->thread, NULL);
    close_socket(waker);
    close_socket(p->listener);
}
