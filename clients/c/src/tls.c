#include "clients/c/src/tls.h"

#include <stdio.h>

#ifdef DOWNRANGE_TLS
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <string.h>

#include "clients/c/src/address.h"

struct tls {
    const allocator *from;
    SSL_CTX *context;
    BIO_METHOD *on_socket;
    bool is_borrower; /* Of those two. */
    char host[MAX_HOST_BYTES + 1];

    SSL *connection;
    dr_socket fd;
    bool is_broken; /* The socket is, with `error` or else by the peer's hanging up. */
    int error;
    bool was_asked_in_vain; /* For a certificate. */
    char why[TLS_WHY_SIZE];
    unsigned char record[TLS_RECORD_SIZE];
};

static int after_socket(BIO *bio, io_result io, int direction)
{
    tls *t = BIO_get_data(bio);
    BIO_clear_retry_flags(bio);
    if (io.state == IO_WAITING) {
        BIO_set_flags(bio, direction | BIO_FLAGS_SHOULD_RETRY);
    } else if (io.state == IO_LOST) {
        t->is_broken = true;
        t->error = io.error;
    }
    return io.state == IO_DONE ? (int)io.size : -1;
}

/* OpenSSL's own socket would raise SIGPIPE. */
static int write_socket(BIO *bio, const char *data, int size)
{
    const tls *t = BIO_get_data(bio);
    const io_part parts[] = {{data, (size_t)size}, {data, 0}};
    return after_socket(bio, downrange_socket_send(t->fd, parts), BIO_FLAGS_WRITE);
}

static int read_socket(BIO *bio, char *room, int size)
{
    const tls *t = BIO_get_data(bio);
    return after_socket(bio, downrange_socket_receive(t->fd, room, (size_t)size), BIO_FLAGS_READ);
}

static long control_socket(BIO *bio, int command, long number, void *pointer)
{
    (void)bio;
    (void)number;
    (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

static int note_request(SSL *connection, void *context)
{
    tls *t = context;
    t->was_asked_in_vain = !SSL_get_certificate(connection);
    return 1;
}

/* The first of OpenSSL's errors, which is the root of the rest. */
static void write_cause(char *text, size_t size)
{
    const unsigned long error = ERR_peek_error();
    const char *reason = ERR_reason_error_string(error);
    if (ERR_GET_LIB(error) == ERR_LIB_SYS)
        downrange_error_text(ERR_GET_REASON(error), text, size);
    else
        (void)snprintf(text, size, "%s", reason ? reason : "out of memory");
    ERR_clear_error();
}

/* Only a name is announced, and not an address. */
static bool expect_host(tls *t)
{
    X509_VERIFY_PARAM *checks = SSL_get0_param(t->connection);
    if (X509_VERIFY_PARAM_set1_ip_asc(checks, t->host))
        return true;
    ERR_clear_error();
    X509_VERIFY_PARAM_set_hostflags(checks, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    return *t->host && X509_VERIFY_PARAM_set1_host(checks, t->host, 0) &&
           SSL_set_tlsext_host_name(t->connection, t->host);
}

/* On Windows, OpenSSL's default folder is not the system's list, and any user may be able to write
 * to it. */
static bool trust_the_system(SSL_CTX *context)
{
#ifndef _WIN32
    return SSL_CTX_set_default_verify_paths(context);
#elif OPENSSL_VERSION_NUMBER >= 0x30200000L
    return SSL_CTX_load_verify_store(context, "org.openssl.winstore://");
#else
    (void)context;
    ERR_PUT_error(ERR_LIB_SSL, 0, ERR_R_DISABLED, __FILE__, __LINE__);
    return false;
#endif
}

/* Returns NULL, or the setting that cannot be used. */
static const char *configure(tls *t, const dr_config *config, const char *host)
{
    SSL_CTX *context = t->context = SSL_CTX_new(TLS_client_method());
    t->on_socket = BIO_meth_new(BIO_TYPE_SOURCE_SINK, "downrange");
    if (!context || !t->on_socket || !SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION))
        return "OpenSSL";
    BIO_meth_set_write(t->on_socket, write_socket);
    BIO_meth_set_read(t->on_socket, read_socket);
    BIO_meth_set_ctrl(t->on_socket, control_socket);
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION);
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, NULL);
    SSL_CTX_set_default_passwd_cb_userdata(context, ""); /* Or it would ask at the terminal. */
    (void)snprintf(t->host, sizeof t->host, "%s", host);
    if (config->ca_file && !SSL_CTX_load_verify_locations(context, config->ca_file, NULL))
        return "ca_file";
    if (!config->ca_file && !trust_the_system(context))
        return "the system's authorities in place of ca_file";
    if (!config->client_cert)
        return NULL;
    if (!SSL_CTX_use_certificate_chain_file(context, config->client_cert))
        return "client_cert";
    const char *key = config->client_key ? config->client_key : config->client_cert;
    if (!SSL_CTX_use_PrivateKey_file(context, key, SSL_FILETYPE_PEM) ||
        !SSL_CTX_check_private_key(context))
        return config->client_key ? "client_key" : "the key in client_cert";
    return NULL;
}

tls *downrange_tls_create(const allocator *from, const dr_config *config, const char *host,
                          char why[TLS_WHY_SIZE])
{
    tls *t = from->reallocate(from->context, NULL, sizeof *t);
    if (!t) {
        (void)snprintf(why, TLS_WHY_SIZE, "out of memory");
        return NULL;
    }
    *t = (tls){.from = from};
    ERR_clear_error();
    const char *setting = configure(t, config, host);
    if (!setting)
        return t;
    char cause[TLS_WHY_SIZE / 2];
    write_cause(cause, sizeof cause);
    (void)snprintf(why, TLS_WHY_SIZE, "cannot use %s: %s", setting, cause);
    downrange_tls_destroy(t);
    return NULL;
}

tls *downrange_tls_share(const tls *model, const char *host)
{
    tls *t = model->from->reallocate(model->from->context, NULL, sizeof *t);
    if (t) {
        *t = (tls){.from = model->from,
                   .context = model->context,
                   .on_socket = model->on_socket,
                   .is_borrower = true};
        (void)snprintf(t->host, sizeof t->host, "%s", host);
    }
    return t;
}

void downrange_tls_destroy(tls *t)
{
    downrange_tls_end(t);
    if (!t->is_borrower) {
        SSL_CTX_free(t->context);
        BIO_meth_free(t->on_socket);
    }
    t->from->reallocate(t->from->context, t, 0);
}

void downrange_tls_end(tls *t)
{
    SSL_free(t->connection);
    t->connection = NULL;
    t->is_broken = t->was_asked_in_vain = false;
}

static io_result fail(io_state state, int error)
{
    ERR_clear_error();
    return (io_result){.state = state, .error = error};
}

static io_result outcome(tls *t, int result)
{
    if (result > 0)
        return (io_result){.state = IO_DONE, .size = (size_t)result};
    const int kind = SSL_get_error(t->connection, result);
    if (kind == SSL_ERROR_WANT_READ || kind == SSL_ERROR_WANT_WRITE)
        return fail(IO_WAITING, 0);
    /* nng hangs up on a client without a certificate, and sends no alert. */
    if (t->was_asked_in_vain && !SSL_is_init_finished(t->connection)) {
        (void)snprintf(t->why, sizeof t->why, "it wants a client certificate");
        return fail(IO_TLS_FAILED, 0);
    }
    if (t->is_broken || kind == SSL_ERROR_ZERO_RETURN)
        return fail(IO_LOST, t->is_broken ? t->error : 0);
    const long verdict = SSL_get_verify_result(t->connection);
    if (verdict == X509_V_OK)
        write_cause(t->why, sizeof t->why);
    else
        (void)snprintf(t->why, sizeof t->why, "its certificate is not trusted: %s",
                       X509_verify_cert_error_string(verdict));
    return fail(IO_TLS_FAILED, 0);
}

static bool begin(tls *t, dr_socket fd)
{
    t->fd = fd;
    t->connection = SSL_new(t->context);
    BIO *bio = t->connection ? BIO_new(t->on_socket) : NULL;
    if (!bio)
        return false;
    BIO_set_data(bio, t);
    BIO_set_init(bio, 1);
    SSL_set_bio(t->connection, bio, bio);
    SSL_set_cert_cb(t->connection, note_request, t);
    return expect_host(t);
}

/* Each clears the thread's errors first: SSL_get_error would take a game's own for ours. */
io_result downrange_tls_shake(tls *t, dr_socket fd)
{
    ERR_clear_error();
    if (!t->connection && !begin(t, fd))
        return fail(IO_LOST, 0);
    return outcome(t, SSL_connect(t->connection));
}

/* The parts are joined, so that a small request is one record and one packet. */
io_result downrange_tls_send(tls *t, const io_part parts[2])
{
    size_t size = 0;
    for (size_t i = 0; i < 2; i++) {
        const size_t room = sizeof t->record - size;
        const size_t taken = parts[i].size < room ? parts[i].size : room;
        memcpy(t->record + size, parts[i].data, taken);
        size += taken;
    }
    ERR_clear_error();
    return outcome(t, SSL_write(t->connection, t->record, (int)size));
}

io_result downrange_tls_receive(tls *t, void *room, size_t size)
{
    ERR_clear_error();
    return outcome(
        t, SSL_read(t->connection, room, size < TLS_RECORD_SIZE ? (int)size : TLS_RECORD_SIZE));
}

bool downrange_tls_wants_to_read(const tls *t)
{
    return t->connection && SSL_want_read(t->connection);
}

const char *downrange_tls_why(const tls *t)
{
    return t->why;
}

#else

tls *downrange_tls_create(const allocator *from, const dr_config *config, const char *host,
                          char why[TLS_WHY_SIZE])
{
    (void)from;
    (void)config;
    (void)host;
    (void)snprintf(why, TLS_WHY_SIZE, "this libdownrange was built without TLS");
    return NULL;
}

/* With no `tls` to be had, nothing reaches the rest. */

tls *downrange_tls_share(const tls *model, const char *host)
{
    (void)model;
    (void)host;
    return NULL;
}

void downrange_tls_destroy(tls *t)
{
    (void)t;
}

void downrange_tls_end(tls *t)
{
    (void)t;
}

io_result downrange_tls_shake(tls *t, dr_socket fd)
{
    (void)t;
    (void)fd;
    return (io_result){.state = IO_TLS_FAILED};
}

io_result downrange_tls_send(tls *t, const io_part parts[2])
{
    (void)t;
    (void)parts;
    return (io_result){.state = IO_TLS_FAILED};
}

io_result downrange_tls_receive(tls *t, void *room, size_t size)
{
    (void)t;
    (void)room;
    (void)size;
    return (io_result){.state = IO_TLS_FAILED};
}

bool downrange_tls_wants_to_read(const tls *t)
{
    (void)t;
    return false;
}

const char *downrange_tls_why(const tls *t)
{
    (void)t;
    return "";
}

#endif
