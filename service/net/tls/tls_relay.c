#define _GNU_SOURCE /* For struct ucred. */
#include "service/net/tls/tls_relay.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "service/net/common/linger.h"

enum {
    MAX_HANDSHAKE_SECONDS = 10,
    GREETING_BYTES = 8,
    LENGTH_BYTES = 8,
    IPC_MARK = 1, /* Comes before each frame's length, over ipc alone. */
    PIECE_BYTES = 16 << 10,
};

/* The bytes of one direction. */
typedef struct {
    bool adds_marks; /* Otherwise it takes them out. */
    uint64_t rest;   /* Of the greeting or the frame's body. */
    uint64_t length;
    size_t head; /* Bytes of the mark and the length so far. */
    size_t size, sent;
    unsigned char bytes[PIECE_BYTES + PIECE_BYTES / LENGTH_BYTES + 1];
} flow;

typedef struct {
    gnutls_session_t session;
    deadline *deadline;
    int64_t stall_seconds;
    int inner;
    bool is_timed;
    flow up, down;
} relay;

typedef enum { BLOCKED, MOVED, ENDED } outcome;

static void translate(flow *f, const unsigned char *at, size_t size)
{
    f->size = f->sent = 0;
    for (const unsigned char *end = at + size; at < end;) {
        if (f->rest > 0) {
            const size_t count = f->rest < (size_t)(end - at) ? f->rest : (size_t)(end - at);
            memcpy(f->bytes + f->size, at, count);
            f->size += count;
            f->rest -= count;
            at += count;
        } else if (f->head++ > 0) {
            f->length = f->length << 8 | *at;
            f->bytes[f->size++] = *at++;
            if (f->head > LENGTH_BYTES) {
                f->rest = f->length;
                f->head = 0;
            }
        } else if (f->adds_marks) {
            f->bytes[f->size++] = IPC_MARK;
        } else {
            at++;
        }
    }
}

static bool is_empty(const flow *f)
{
    return f->sent == f->size;
}

static bool is_mid_frame(const flow *f)
{
    return f->rest > 0 || f->head > 0;
}

static void time_client(relay *r, bool is_timed)
{
    if (is_timed && !r->is_timed)
        deadline_set(r->deadline, r->stall_seconds);
    if (!is_timed)
        deadline_lift(r->deadline);
    r->is_timed = is_timed;
}

static outcome tls_failure(ssize_t result)
{
    return result == GNUTLS_E_AGAIN || result == GNUTLS_E_INTERRUPTED ? BLOCKED : ENDED;
}

static outcome move_up(relay *r)
{
    flow *f = &r->up;
    if (is_empty(f)) {
        unsigned char piece[PIECE_BYTES];
        const ssize_t size = gnutls_record_recv(r->session, piece, sizeof piece);
        if (size <= 0)
            return tls_failure(size);
        if ((uint64_t)size >= f->rest && f->rest > 0)
            time_client(r, false); /* The next frame has a deadline of its own. */
        deadline_extend(r->deadline, (size_t)size);
        translate(f, piece, (size_t)size);
    }
    const ssize_t sent = send(r->inner, f->bytes + f->sent, f->size - f->sent, MSG_NOSIGNAL);
    if (sent < 0 && errno == EAGAIN)
        return BLOCKED;
    /* If nng has hung up, its last answers are still to be passed on. */
    f->sent = sent < 0 ? f->size : f->sent + (size_t)sent;
    return sent < 0 ? BLOCKED : MOVED;
}

static outcome move_down(relay *r)
{
    flow *f = &r->down;
    if (is_empty(f)) {
        unsigned char piece[PIECE_BYTES];
        const ssize_t size = recv(r->inner, piece, sizeof piece, 0);
        if (size <= 0)
            return size < 0 && errno == EAGAIN ? BLOCKED : ENDED;
        translate(f, piece, (size_t)size);
        if (is_empty(f))
            return MOVED;
    }
    const ssize_t sent = gnutls_record_send(r->session, f->bytes + f->sent, f->size - f->sent);
    if (sent < 0)
        return tls_failure(sent);
    f->sent += (size_t)sent;
    time_client(r, false);
    return MOVED;
}

/* False once the client has gone. */
static bool await_either(relay *r)
{
    const bool needs_more = is_empty(&r->up), has_answer = !is_empty(&r->down);
    time_client(r, has_answer || (needs_more && is_mid_frame(&r->up)));
    const short inner = (short)((has_answer ? 0 : POLLIN) | (needs_more ? 0 : POLLOUT));
    struct pollfd ends[] = {
        {.fd = r->deadline->fd,
         .events = (short)((needs_more ? POLLIN : 0) | (has_answer ? POLLOUT : 0))},
        {.fd = inner ? r->inner : -1, .events = inner},
    };
    return (poll(ends, 2, -1) >= 0 || errno == EINTR) && !(ends[0].revents & (POLLERR | POLLHUP));
}

static void carry(relay *r)
{
    for (;;) {
        const outcome up = move_up(r), down = move_down(r);
        if (up == ENDED || down == ENDED || (up == BLOCKED && down == BLOCKED && !await_either(r)))
            return;
    }
}

static bool shake_hands(gnutls_session_t session, const tls_files *tls, int fd)
{
    if (gnutls_priority_set_direct(session, TLS_PRIORITIES, NULL) < 0 ||
        gnutls_credentials_set(session, GNUTLS_CRD_CERTIFICATE, tls->credentials) < 0)
        return false;
    if (tls->client_ca.bytes)
        gnutls_certificate_server_set_request(session, GNUTLS_CERT_REQUIRE);
    gnutls_transport_set_int(session, fd);
    int result = GNUTLS_E_AGAIN;
    while (result < 0 && !gnutls_error_is_fatal(result))
        result = gnutls_handshake(session);
    if (result >= 0 && tls->client_ca.bytes && !tls_client_is_trusted(session))
        result = GNUTLS_E_CERTIFICATE_ERROR;
    if (result < 0) {
        gnutls_alert_send_appropriate(session, result);
        linger_until_quiet(fd);
    }
    return result >= 0;
}

/* Once a stop has closed the socket, another process could take its name. */
static bool connect_inner(int fd, const char *name)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    const size_t size = strlen(name);
    memcpy(address.sun_path + 1, name, size);
    struct ucred peer = {0};
    return connect(fd, (const struct sockaddr *)&address,
                   (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + size)) == 0 &&
           getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) == 0 &&
           peer.pid == getpid();
}

void tls_relay_run(const host *h, deadline *d, const char *inner_name)
{
    const int64_t stall = h->settings.limits.process.max_stall_seconds;
    relay r = {.deadline = d,
               .stall_seconds = stall,
               .is_timed = true,
               .up = {.adds_marks = true, .rest = GREETING_BYTES},
               .down = {.rest = GREETING_BYTES}};
    deadline_set(d, stall < MAX_HANDSHAKE_SECONDS ? stall : MAX_HANDSHAKE_SECONDS);
    if (gnutls_init(&r.session, GNUTLS_SERVER | GNUTLS_NO_SIGNAL) < 0)
        return;
    r.inner = shake_hands(r.session, h->tls, d->fd) ? socket(AF_UNIX, SOCK_STREAM, 0) : -1;
    if (r.inner >= 0 && connect_inner(r.inner, inner_name) &&
        fcntl(r.inner, F_SETFL, O_NONBLOCK) == 0 && fcntl(d->fd, F_SETFL, O_NONBLOCK) == 0) {
        carry(&r);
        gnutls_bye(r.session, GNUTLS_SHUT_WR);
    }
    if (r.inner >= 0)
        close(r.inner);
    gnutls_deinit(r.session);
}
