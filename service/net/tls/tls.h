/* The daemon's certificate, its key, and the authorities that vouch for its clients. They are read
 * once, at the start. Any thread may call. */
#pragma once
#include <gnutls/gnutls.h>

#include "service/base/buffer.h"
#include "service/host/state/host.h"

#define TLS_PRIORITIES "NORMAL:-VERS-ALL:+VERS-TLS1.3:+VERS-TLS1.2"

/* PEM, with a NUL after it. `client_ca.bytes` is NULL unless clients need certificates. */
struct tls_files {
    buffer cert, key, client_ca;
    gnutls_certificate_credentials_t credentials;
};

/* Reads and checks the files that the settings name. Returns NULL with advice in `err`. */
tls_files *tls_load(const settings *chosen, problem *err);
void tls_destroy(tls_files *tls);

/* After a handshake: whether the client has proved that one of the authorities vouches for it. */
bool tls_client_is_trusted(gnutls_session_t session);
