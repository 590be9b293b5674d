/* All that the library asks of the operating system. platform_posix.c and platform_windows.c each
 * compile to nothing on the other's system. No system header gets past them, so the rest of the
 * library is plain C11 and meets none of the macros of windows.h. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "clients/c/include/downrange/client.h"

/* Before and after a client's use of the rest. Returns false if the system has no sockets. */
bool downrange_platform_start(void);
void downrange_platform_stop(void);

/* On a clock that never goes back. */
int64_t downrange_now_ms(void);

/* Returns false if the system has no random bytes. */
bool downrange_random(void *out, size_t size);

/* Words for the `error` of an io_result. */
void downrange_error_text(int error, char *text, size_t size);

typedef struct {
    uint64_t storage[16]; /* A sockaddr. */
    int size;
    bool is_loopback;
} socket_address;

/* These two return NULL, or why not. The first may block. `*count` is the room in `found`, and then
 * how much of it is filled. */
const char *downrange_resolve(const char *host, const char *port, socket_address *found,
                              size_t *count);
const char *downrange_resolve_path(const char *path, socket_address *found);

typedef enum {
    IO_DONE,
    IO_WAITING,
    IO_LOST,
    IO_TLS_FAILED, /* Only from tls.h. */
} io_state;

typedef struct {
    io_state state;
    int error;   /* With IO_LOST: the system's number, or 0 if the peer hung up. */
    size_t size; /* With IO_DONE, of a send or receive: how many bytes moved, at least 1. */
} io_result;

typedef struct {
    const void *data;
    size_t size;
} io_part;

enum { NO_SOCKET = -1 };

/* Opens a socket that never blocks, raises no signal and is not inherited, and starts to connect
 * it. Even after IO_LOST, a `*fd` other than NO_SOCKET must be closed. */
io_result downrange_socket_connect(const socket_address *to, dr_socket *fd);
/* After IO_WAITING from that: how the connection stands. */
io_result downrange_socket_connected(dr_socket fd);
/* Sends from the two parts in order. */
io_result downrange_socket_send(dr_socket fd, const io_part parts[2]);
io_result downrange_socket_receive(dr_socket fd, void *room, size_t size);
void downrange_socket_close(dr_socket fd);

/* For the `events` of a dr_waiting. */
short downrange_poll_events(bool read, bool write);
/* Blocks until the socket, if there is one, is ready or has failed, or until the timeout. */
void downrange_socket_wait(dr_waiting waiting);
