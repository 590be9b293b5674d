/* nng's REQ protocol, or HTTP, on a socket that never blocks, plain or under TLS. It knows nothing
 * of time or retries. */
#pragma once
#include <stdint.h>

#include "clients/c/src/address.h"
#include "clients/c/src/bytes.h"
#include "clients/c/src/tls.h"

typedef enum {
    CHANNEL_WAITING,
    CHANNEL_DONE,
    CHANNEL_LOST,       /* With `error` set. After this and the rest, the channel must be closed. */
    CHANNEL_FOREIGN,    /* The peer speaks another protocol. */
    CHANNEL_TLS_FAILED, /* Before the peer read a request; downrange_tls_why says how. */
    CHANNEL_TOO_LARGE,
    CHANNEL_NO_MEMORY,
} channel_result;

typedef struct {
    int status;
    size_t size; /* With the blank line. */
    uint64_t body_size;
    int64_t retry_after_ms; /* Or 0. */
} http_head;

/* A greeting, a byte for ipc, a length and a request id. */
enum { CHANNEL_MAX_HEAD = 8 + 1 + 8 + 4 };

/* The owner sets the first five members, with `fd` NO_SOCKET, and zeroes the rest. */
typedef struct {
    address_list addresses;
    size_t max_reply_bytes;
    bytes in;
    dr_socket fd;
    tls *tls; /* Or NULL. */

    int error; /* The system's number, or 0 if the peer hung up. */
    size_t address_index;
    bool connecting, shaking, greeted;
    size_t consumed; /* Of `in`. */
    http_head http;  /* Of the latest answer over HTTP. */

    uint32_t request_id;
    unsigned char head[CHANNEL_MAX_HEAD];
    size_t head_size;
    const bytes *request;
    size_t unsent; /* Of the head and the request together. */
} channel;

/* Starts to send `request`, connecting if need be, and disowns any earlier one, which over HTTP
 * only closing can. It is borrowed until `unsent` is 0, and until then the channel takes no other
 * unless it is closed first. A TLS handshake is left to downrange_channel_flush. */
channel_result downrange_channel_begin(channel *c, const bytes *request);

/* Sends more of it. CHANNEL_DONE once all has gone. */
channel_result downrange_channel_flush(channel *c);

/* CHANNEL_DONE with the answer to the latest request, which lasts until this is called again. */
channel_result downrange_channel_receive(channel *c, unsigned char **reply, size_t *size);

/* What the open socket must be ready for, in poll's terms, before more can be done. */
short downrange_channel_awaited(const channel *c);

void downrange_channel_close(channel *c);
/* Closes it for good. */
void downrange_channel_release(channel *c);
