/* TLS over a socket that never blocks, one connection after another. Without DOWNRANGE_TLS defined,
 * downrange_tls_create refuses, and the library needs only libc. */
#pragma once
#include "clients/c/include/downrange/client.h"
#include "clients/c/src/bytes.h"
#include "clients/c/src/platform.h"

/* The most that one record holds. */
enum { TLS_RECORD_SIZE = 16384, TLS_WHY_SIZE = 256 };

typedef struct tls tls;

/* Reads the files that `config` names. The peer must prove to be `host`, a name or an address.
 * Returns NULL with the cause in `why`. */
tls *downrange_tls_create(const allocator *from, const dr_config *config, const char *host,
                          char why[TLS_WHY_SIZE]);
/* One for another host, with the files of `model`, which must outlive it. NULL without memory. */
tls *downrange_tls_share(const tls *model, const char *host);
void downrange_tls_destroy(tls *t);

/* Forgets the connection, if there is one. The socket stays the caller's. */
void downrange_tls_end(tls *t);

/* These three are like the socket's own calls. After IO_TLS_FAILED, downrange_tls_why says how. */

/* Takes the handshake on `fd` further. */
io_result downrange_tls_shake(tls *t, dr_socket fd);
/* After IO_WAITING the next call must have the same bytes. */
io_result downrange_tls_send(tls *t, const io_part parts[2]);
/* With room for a whole record it holds nothing back, so poll tells when there is more. */
io_result downrange_tls_receive(tls *t, void *room, size_t size);

/* Whether an unfinished handshake waits to read, and not to write. */
bool downrange_tls_wants_to_read(const tls *t);

const char *downrange_tls_why(const tls *t);
