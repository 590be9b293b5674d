#include "tests/speed/web.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/speed/measure.h"

enum { READ_SIZE = 65536 };

web web_connect(int port)
{
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons((uint16_t)port),
                                        .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const int fd = socket(AF_INET, SOCK_STREAM, 0), on = 1;
    REQUIRE(fd >= 0 && setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0 &&
                connect(fd, (const struct sockaddr *)&address, sizeof address) == 0,
            "cannot connect to the daemon's HTTP port");
    return (web){.fd = fd};
}

void web_close(web *w)
{
    close(w->fd);
    buffer_release(&w->out);
    buffer_release(&w->in);
}

static void send_all(const web *w)
{
    REQUIRE(!w->out.failed, "out of memory");
    for (size_t sent = 0; sent < w->out.size;) {
        const ssize_t more = send(w->fd, w->out.bytes + sent, w->out.size - sent, MSG_NOSIGNAL);
        REQUIRE(more > 0, "the daemon stopped reading");
        sent += (size_t)more;
    }
}

/* Keeps a NUL after what has come. */
static void receive_more(web *w)
{
    char *room = buffer_reserve(&w->in, READ_SIZE + 1);
    const ssize_t size = room ? recv(w->fd, room, READ_SIZE, 0) : -1;
    REQUIRE(size > 0, "the daemon's answer broke off");
    room[size] = '\0';
    w->in.size += (size_t)size;
}

web_body web_call(web *w, const char *line, const char *key, const void *body, size_t size)
{
    static const char length_header[] = "\r\nContent-Length:", blank_line[] = "\r\n\r\n";
    w->out.size = w->in.size = 0;
    buffer_format(&w->out, "%s HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: %zu\r\n", line, size);
    if (key)
        buffer_format(&w->out, "Idempotency-Key: %s\r\n", key);
    buffer_text(&w->out, "\r\n");
    buffer_append(&w->out, body, size);
    send_all(w);

    const char *end;
    do
        receive_more(w);
    while (!(end = strstr(w->in.bytes, blank_line)));
    const char *length = strstr(w->in.bytes, length_header);
    REQUIRE(length, "%s: the answer has no length", line);
    const size_t head_size = (size_t)(end - w->in.bytes) + strlen(blank_line);
    const size_t body_size = strtoul(length + strlen(length_header), NULL, 10);
    while (w->in.size < head_size + body_size)
        receive_more(w);
    REQUIRE(strncmp(w->in.bytes, "HTTP/1.1 2", 10) == 0, "%s: %s", line, w->in.bytes + head_size);
    return (web_body){w->in.bytes + head_size, body_size};
}
