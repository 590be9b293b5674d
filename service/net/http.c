#include "service/net/http.h"

#include <string.h>
#include <unistd.h>

#include "service/base/mem.h"
#include "service/net/bounds.h"
#include "service/net/http_request.h"
#include "service/net/listen.h"

/* At the library's own limit a new client hangs, so it gets room for those that we refuse. */
enum { SPARE_CONNECTIONS = 64, SPARE_TIMEOUT_SECONDS = 2 };

struct http_server {
    host *host;
    struct MHD_Daemon *daemon;
    gate answers; /* Requests that are complete, until their response has been sent. */
    char url[LISTEN_URL_SIZE];
};

typedef struct {
    http_request request;
    bool spare, answering;
} client;

static client *client_of(struct MHD_Connection *connection)
{
    const union MHD_ConnectionInfo *info =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT);
    return info ? info->socket_context : NULL;
}

static void on_connection(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_ConnectionNotificationCode change)
{
    host *h = ((http_server *)context)->host;
    atomic_size_t *open = &h->traffic.connections[TRANSPORT_HTTP];
    client *c = *state;
    if (change == MHD_CONNECTION_NOTIFY_STARTED) {
        *state = c = mem_alloc(1, sizeof *c);
        if (!c)
            return;
        http_request_init(&c->request, h, connection);
        c->spare = atomic_load(open) >= (size_t)h->settings.limits.process.max_connections;
        if (c->spare)
            MHD_set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT,
                                      (unsigned)SPARE_TIMEOUT_SECONDS);
        else
            atomic_fetch_add(open, 1);
    } else if (c) {
        if (!c->spare)
            atomic_fetch_sub(open, 1);
        http_request_release(&c->request);
        mem_free(c);
    }
}

static enum MHD_Result answer_client(http_server *server, client *c)
{
    c->answering = gate_enter(&server->answers);
    if (c->spare) {
        c->request.last = true;
        problem_fail(&c->request.call.x.err, PROBLEM_UNAVAILABLE, NULL,
                     "max_connections is %" PRId64 "; use fewer connections, and keep them open",
                     server->host->settings.limits.process.max_connections);
    }
    return http_request_answer(&c->request);
}

/* Called for the head, for each piece of the body, and once more. Only on that last call can a
 * response be queued and the connection kept. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *verb, const char *version,
                                  const char *bytes, size_t *size, void **state)
{
    (void)version;
    client *c = *state;
    if (!c) {
        *state = c = client_of(connection);
        if (!c)
            return MHD_NO;
        return http_request_begin(&c->request, verb, path) ? MHD_YES : answer_client(context, c);
    }
    if (*size == 0)
        return answer_client(context, c);
    const bool ok = http_request_receive(&c->request, bytes, *size);
    *size = 0;
    return ok ? MHD_YES : MHD_NO;
}

static void on_request_end(void *context, struct MHD_Connection *connection, void **state,
                           enum MHD_RequestTerminationCode why)
{
    (void)connection;
    (void)why;
    client *c = *state;
    if (!c)
        return;
    *state = NULL;
    http_request_end(&c->request);
    if (c->answering)
        gate_leave(&((http_server *)context)->answers);
    c->answering = false;
}

/* The library's decoding would cut a URL at %00, so routing does its own. */
static size_t leave_escaped(void *context, struct MHD_Connection *connection, char *text)
{
    (void)context;
    (void)connection;
    return strlen(text);
}

static struct MHD_Daemon *start_daemon(http_server *server, int fd)
{
    const msg_process_limits *limits = &server->host->settings.limits.process;
    const unsigned flags =
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC;
    /* clang-format off */
    return MHD_start_daemon(flags, 0, NULL, NULL, on_request, server,
        MHD_OPTION_LISTEN_SOCKET, fd,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)limits->max_connections + SPARE_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)limits->max_stall_seconds,
        MHD_OPTION_THREAD_STACK_SIZE, (size_t)THREAD_STACK_BYTES,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_end, server,
        MHD_OPTION_UNESCAPE_CALLBACK, leave_escaped, NULL,
        MHD_OPTION_END);
    /* clang-format on */
}

http_server *http_start(host *h, problem *err)
{
    http_server *server = mem_alloc(1, sizeof *server);
    if (!server) {
        problem_no_memory(err);
        return NULL;
    }
    server->host = h;
    const int fd = listen_open(h->settings.http, server->url, err);
    if (fd >= 0) {
        server->daemon = start_daemon(server, fd);
        if (server->daemon)
            return server;
        close(fd);
        problem_fail(err, PROBLEM_UNAVAILABLE, NULL,
                     "cannot start the HTTP server; check the limits on threads and open files");
    }
    mem_free(server);
    return NULL;
}

const char *http_url(const http_server *server)
{
    return server->url;
}

void http_stop(http_server *server)
{
    if (!server)
        return;
    gate_close(&server->answers, NET_LINGER_SECONDS);
    MHD_stop_daemon(server->daemon);
    mem_free(server);
}
