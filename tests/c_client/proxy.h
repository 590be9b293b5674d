/* A TCP proxy on loopback, in a thread, that mistreats the daemon's answers. It carries one
 * connection at a time. */
#pragma once
#include <pthread.h>
#include <stdatomic.h>

typedef enum {
    PROXY_DROP,    /* Hangs up in place of the answer. */
    PROXY_CUT,     /* Hangs up halfway through it. */
    PROXY_SWALLOW, /* Says nothing, and stays connected. */
    PROXY_DRIBBLE, /* Passes it on a byte at a time. */
} proxy_fault;

typedef struct {
    int port;
    atomic_int faults_left; /* How many more answers it mistreats. */
    atomic_int answers;     /* How many the daemon has given. */

    atomic_bool is_stopping;
    proxy_fault fault;
    int daemon_port, listener;
    pthread_t thread;
} proxy;

void proxy_start(proxy *p, int daemon_port, proxy_fault fault, int count);

/* Its client must have hung up. */
void proxy_stop(proxy *p);

/* Returns a socket bound to a free loopback port. It refuses connections until it listens. */
int proxy_bind(int *port);
