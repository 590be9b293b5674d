/* Addresses to listen on, and the sockets for HTTP and TLS. We open those ourselves so as to say
 * what went wrong. */
#pragma once
#include <sys/socket.h>

#include "service/base/problem.h"

enum { LISTEN_URL_SIZE = 320, LISTEN_HOST_SIZE = 256 };

/* Who could connect. */
typedef struct {
    bool is_local, is_ipc, is_tls;
} listen_reach;

typedef struct {
    struct sockaddr_storage address;
    socklen_t size;
    bool is_local; /* Every address that the host has is on loopback. */
} listen_place;

typedef enum { LISTEN_FOUND, LISTEN_MALFORMED, LISTEN_UNKNOWN_HOST } listen_outcome;

/* `address` is HOST:PORT, with an IPv6 host in brackets, or * for every IPv4 address. */
listen_outcome listen_resolve(const char *address, listen_place *place);

/* Returns a listening socket that does not block, or -1 with errno set. */
int listen_at(const listen_place *where);
int listen_port(int fd);

/* For --http, without listening. Fails with advice. */
bool listen_check(const char *address, bool *is_local, problem *err);

/* Returns the socket and writes the URL that reaches it, or returns -1 with advice in `err`. */
int listen_open(const char *address, const char *scheme, char url[LISTEN_URL_SIZE], problem *err);

/* Whether the socket is bound to loopback. */
bool listen_is_local(int fd);

/* Whether `text` is a port: 0 to 65535, in digits alone. */
bool listen_is_port(const char *text);
