#include "clients/c/src/channel.h"

#include <string.h>

#include "clients/c/src/http.h"

enum { GREETING_SIZE = 8, LENGTH_SIZE = 8, ID_SIZE = 4, IPC_MESSAGE = 1, MIN_READ = 4096 };

static const unsigned char req_greeting[GREETING_SIZE] = {0, 'S', 'P', 0, 0, 0x30, 0, 0};
static const unsigned char rep_greeting[GREETING_SIZE] = {0, 'S', 'P', 0, 0, 0x31, 0, 0};

static channel_result result_of(channel *c, io_result io)
{
    if (io.state == IO_DONE || io.state == IO_WAITING)
        return io.state == IO_DONE ? CHANNEL_DONE : CHANNEL_WAITING;
    c->error = io.error;
    /* Once the peer has spoken, a failure of TLS is a broken link and no refusal. */
    return io.state == IO_TLS_FAILED && !c->greeted ? CHANNEL_TLS_FAILED : CHANNEL_LOST;
}

static channel_result open_socket(channel *c)
{
    const io_result io = downrange_socket_connect(&c->addresses.items[c->address_index], &c->fd);
    c->shaking = c->tls != NULL;
    c->connecting = io.state != IO_DONE;
    return result_of(c, io);
}

static channel_result finish_connecting(channel *c)
{
    if (c->connecting) {
        const io_result io = downrange_socket_connected(c->fd);
        if (io.state != IO_DONE)
            return result_of(c, io);
        c->connecting = false;
    }
    if (c->shaking) {
        const io_result io = downrange_tls_shake(c->tls, c->fd);
        if (io.state != IO_DONE)
            return result_of(c, io);
        c->shaking = false;
    }
    return CHANNEL_DONE;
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
    const bool is_first = c->fd == NO_SOCKET;
    if (is_first && open_socket(c) == CHANNEL_LOST)
        return CHANNEL_LOST;
    c->head_size = 0;
    if (!c->addresses.http)
        write_head(c, request, is_first);
    c->request = request;
    c->unsent = c->head_size + request->size;
    return c->shaking ? CHANNEL_WAITING : downrange_channel_flush(c);
}

channel_result downrange_channel_flush(channel *c)
{
    const channel_result connected = finish_connecting(c);
    if (connected != CHANNEL_DONE)
        return connected;
    while (c->unsent > 0) {
        const size_t body = c->unsent < c->request->size ? c->unsent : c->request->size;
        const size_t head = c->unsent - body;
        const io_part parts[] = {{c->head + c->head_size - head, head},
                                 {c->request->data + c->request->size - body, body}};
        const io_result sent =
            c->tls ? downrange_tls_send(c->tls, parts) : downrange_socket_send(c->fd, parts);
        if (sent.state != IO_DONE)
            return result_of(c, sent);
        c->unsent -= sent.size;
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
    const channel_result result = downrange_http_read_head(&c->in, &c->http);
    if (result != CHANNEL_DONE)
        return result;
    const size_t head = c->http.size;
    const uint64_t length = c->http.body_size;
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
    const io_result got = c->tls ? downrange_tls_receive(c->tls, room, size)
                                 : downrange_socket_receive(c->fd, room, size);
    c->in.size += got.size;
    return result_of(c, got);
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
    if (!c->shaking)
        return downrange_poll_events(true, c->unsent > 0);
    const bool reads = downrange_tls_wants_to_read(c->tls);
    return downrange_poll_events(reads, !reads);
}

void downrange_channel_close(channel *c)
{
    if (c->tls)
        downrange_tls_end(c->tls);
    if (c->fd != NO_SOCKET)
        downrange_socket_close(c->fd);
    if (!c->greeted)
        c->address_index = (c->address_index + 1) % c->addresses.count;
    c->fd = NO_SOCKET;
    c->connecting = c->shaking = c->greeted = false;
    c->consumed = c->unsent = 0;
    downrange_bytes_clear(&c->in);
}

void downrange_channel_release(channel *c)
{
    if (c->fd != NO_SOCKET)
        downrange_channel_close(c);
    if (c->tls)
        downrange_tls_destroy(c->tls);
    downrange_bytes_release(&c->in);
}
