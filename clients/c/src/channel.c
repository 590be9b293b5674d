#include "clients/c/src/channel.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#include "clients/c/src/http.h"

enum { GREETING_SIZE = 8, LENGTH_SIZE = 8, ID_SIZE = 4, IPC_MESSAGE = 1, MIN_READ = 4096 };

static const unsigned char req_greeting[GREETING_SIZE] = {0, 'S', 'P', 0, 0, 0x30, 0, 0};
static const unsigned char rep_greeting[GREETING_SIZE] = {0, 'S', 'P', 0, 0, 0x31, 0, 0};

static channel_result lose(channel *c, int error)
{
    c->error = error;
    return CHANNEL_LOST;
}

static channel_result after_errno(channel *c)
{
    if (errno == EAGAIN || errno == EINTR)
        return CHANNEL_WAITING;
    return c->tls && errno == EPROTO && !c->greeted ? CHANNEL_TLS_FAILED : lose(c, errno);
}

/* After a call that gave `moved`, which is not positive. */
static channel_result stall(channel *c, ssize_t moved)
{
    return moved == 0 ? lose(c, 0) : after_errno(c);
}

static bool open_socket(channel *c)
{
    const struct sockaddr *to = (const struct sockaddr *)&c->addresses.items[c->address_index];
    c->fd = socket(to->sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (c->fd < 0)
        return false;
    if (!c->addresses.ipc)
        (void)setsockopt(c->fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    c->shaking = c->tls != NULL;
    c->connecting = connect(c->fd, to, c->addresses.sizes[c->address_index]) != 0;
    return !c->connecting || errno == EINPROGRESS || errno == EINTR;
}

static channel_result finish_connecting(channel *c)
{
    if (poll(&(struct pollfd){.fd = c->fd, .events = POLLOUT}, 1, 0) <= 0)
        return CHANNEL_WAITING;
    int error = 0;
    if (getsockopt(c->fd, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error}) != 0)
        error = errno;
    c->connecting = false;
    return error == 0 ? CHANNEL_DONE : lose(c, error);
}

static void add_big_endian(channel *c, uint64_t number, size_t size)
{
    while (size-- > 0)
        c->head[c->head_size++] = (unsigned char)(number >> 8 * size);
}

static uint64_t big_endian(const unsigned char *at, size_t size)
{
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | at[i];
    return number;
}

static void write_head(channel *c, const bytes *request, bool is_first)
{
    if (is_first) {
        /* The request follows at once: waiting for the peer's greeting would cost a round trip. */
        memcpy(c->head, req_greeting, GREETING_SIZE);
        c->head_size = GREETING_SIZE;
    }
    if (c->addresses.ipc)
        add_big_endian(c, IPC_MESSAGE, 1);
    add_big_endian(c, ID_SIZE + request->size, LENGTH_SIZE);
    c->request_id = (c->request_id + 1) | UINT32_C(1) << 31;
    add_big_endian(c, c->request_id, ID_SIZE);
}

channel_result downrange_channel_begin(channel *c, const bytes *request)
{
    const bool is_first = c->fd < 0;
    if (is_first && !open_socket(c))
        return lose(c, errno);
    c->head_size = 0;
    if (!c->addresses.http)
        write_head(c, request, is_first);
    c->request = request;
    c->unsent = c->head_size + request->size;
    return c->shaking ? CHANNEL_WAITING : downrange_channel_flush(c);
}

channel_result downrange_channel_flush(channel *c)
{
    const channel_result connected = c->connecting ? finish_connecting(c) : CHANNEL_DONE;
    if (connected != CHANNEL_DONE)
        return connected;
    const ssize_t shaken = c->shaking ? downrange_tls_shake(c->tls, c->fd) : 1;
    if (shaken <= 0)
        return stall(c, shaken);
    c->shaking = false;
    while (c->unsent > 0) {
        const size_t body = c->unsent < c->request->size ? c->unsent : c->request->size;
        const size_t head = c->unsent - body;
        struct iovec parts[] = {{c->head + c->head_size - head, head},
                                {c->request->data + c->request->size - body, body}};
        const ssize_t sent =
            c->tls
                ? downrange_tls_send(c->tls, parts)
                : sendmsg(c->fd, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2}, MSG_NOSIGNAL);
        if (sent <= 0)
            return stall(c, sent);
        c->unsent -= (size_t)sent;
    }
    return CHANNEL_DONE;
}

/* Looks through what has arrived, passing over answers to earlier requests. */
static channel_result find_reply(channel *c, unsigned char **reply, size_t *size)
{
    if (!c->greeted) {
        if (c->in.size < GREETING_SIZE)
            return CHANNEL_WAITING;
        if (memcmp(c->in.data, rep_greeting, GREETING_SIZE) != 0)
            return CHANNEL_FOREIGN;
        c->greeted = true;
        c->consumed = GREETING_SIZE;
    }
    const size_t lead = (size_t)c->addresses.ipc + LENGTH_SIZE;
    while (c->in.size - c->consumed >= lead) {
        unsigned char *message = c->in.data + c->consumed + lead;
        const uint64_t length = big_endian(message - LENGTH_SIZE, LENGTH_SIZE);
        if (length < ID_SIZE)
            return CHANNEL_FOREIGN;
        if (length - ID_SIZE > c->max_reply_bytes)
            return CHANNEL_TOO_LARGE;
        if (length > c->in.size - c->consumed - lead)
            break;
        c->consumed += lead + (size_t)length;
        if (big_endian(message, ID_SIZE) == c->request_id) {
            *reply = message + ID_SIZE;
            *size = (size_t)length - ID_SIZE;
            return CHANNEL_DONE;
        }
    }
    return CHANNEL_WAITING;
}

static channel_result find_http_reply(channel *c, unsigned char **reply, size_t *size)
{
    size_t head = 0;
    uint64_t length = 0;
    const channel_result result = downrange_http_read_head(&c->in, &c->http_status, &head, &length);
    if (result != CHANNEL_DONE)
        return result;
    c->greeted = true;
    if (length > c->max_reply_bytes)
        return CHANNEL_TOO_LARGE;
    if (length > c->in.size - head)
        return CHANNEL_WAITING;
    if (!downrange_bytes_reserve(&c->in, 1))
        return CHANNEL_NO_MEMORY;
    c->consumed = c->in.size;
    *reply = c->in.data + head;
    *size = (size_t)length;
    (*reply)[length] = '\0';
    return CHANNEL_DONE;
}

static channel_result read_more(channel *c)
{
    if (c->consumed > 0) {
        c->in.size -= c->consumed;
        memmove(c->in.data, c->in.data + c->consumed, c->in.size);
        c->consumed = 0;
    }
    unsigned char *room = downrange_bytes_reserve(&c->in, c->tls ? TLS_RECORD_SIZE : MIN_READ);
    if (!room)
        return CHANNEL_NO_MEMORY;
    const size_t size = c->in.capacity - c->in.size;
    const ssize_t got =
        c->tls ? downrange_tls_receive(c->tls, room, size) : recv(c->fd, room, size, 0);
    if (got <= 0)
        return stall(c, got);
    c->in.size += (size_t)got;
    return CHANNEL_DONE;
}

channel_result downrange_channel_receive(channel *c, unsigned char **reply, size_t *size)
{
    /* A bound, so that a peer that never stops sending cannot hold the caller. */
    for (int reads = 0; reads < 64 && !c->connecting && !c->shaking; reads++) {
        channel_result result = read_more(c);
        if (result != CHANNEL_DONE)
            return result;
        result = c->addresses.http ? find_http_reply(c, reply, size) : find_reply(c, reply, size);
        if (result != CHANNEL_WAITING)
            return result;
    }
    return CHANNEL_WAITING;
}

short downrange_channel_awaited(const channel *c)
{
    if (c->shaking)
        return downrange_tls_awaited(c->tls);
    return c->unsent > 0 ? POLLIN | POLLOUT : POLLIN;
}

void downrange_channel_close(channel *c)
{
    if (c->tls)
        downrange_tls_end(c->tls);
    if (c->fd >= 0)
        close(c->fd);
    if (!c->greeted)
        c->address_index = (c->address_index + 1) % c->addresses.count;
    c->fd = -1;
    c->connecting = c->shaking = c->greeted = false;
    c->consumed = c->unsent = 0;
    downrange_bytes_clear(&c->in);
}

void downrange_channel_release(channel *c)
{
    if (c->fd >= 0)
        downrange_channel_close(c);
    if (c->tls)
        downrange_tls_destroy(c->tls);
    downrange_bytes_release(&c->in);
}
