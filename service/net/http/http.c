#include "service/net/http/http.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "service/base/mem.h"
#include "service/net/common/bounds.h"
#include "service/net/common/deadlines.h"
#include "service/net/common/linger.h"
#include "service/net/common/listen.h"
#include "service/net/http/http_request.h"
#include "service/net/tls/tls.h"

/* At the library's own limit a new client hangs, so it gets room for those that we refuse,
 * and they get this long. */
enum { SPARE_TIMEOUT_SECONDS = 2 };

struct http_server {
    host *host;
    struct MHD_Daemon *daemon;
    in_flight answers; /* Requests that are complete, until their response has been sent. */
    deadlines *deadlines;
    bool checks_host;
    char url[LISTEN_URL_SIZE];
};

typedef struct {
    http_request request;
    deadline deadline;
    bool spare, answering;
    bool is_cut_short; /* It was answered before its body was read. */
} client;

static client *client_of(struct MHD_Connection *connection)
{
    const union MHD_ConnectionInfo *info =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT);
    return info ? info->socket_context : NULL;
}

/* The client's turn begins: to send a head or a body, or to read an answer. */
static void start_clock(client *c)
{
    const msg_process_limits *limits = &c->request.call.x.host->settings.limits.process;
    deadline_set(&c->deadline, c->spare ? SPARE_TIMEOUT_SECONDS : limits->max_stall_seconds);
}

/* Returns NULL when memory runs out. */
static client *open_client(http_server *server, struct MHD_Connection *connection)
{
    host *h = server->host;
    const mem_share share = mem_use_share(MEM_SHARE_RESERVE); /* For the sake of the probes. */
    client *c = mem_alloc(1, sizeof *c);
    mem_use_share(share);
    const int fd =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    if (!c) {
        shutdown(fd, SHUT_RDWR);
        return NULL;
    }
    http_request_init(&c->request, h, connection);
    c->request.checks_host = server->checks_host;
    atomic_size_t *open = &h->traffic.connections[TRANSPORT_HTTP];
    c->spare = atomic_load(open) >= (size_t)h->settings.limits.process.max_connections ||
               !descriptors_allow(DESCRIPTOR_FOR_CLIENT);
    if (c->spare)
        MHD_set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT,
                                  (unsigned)SPARE_TIMEOUT_SECONDS);
    else
        atomic_fetch_add(open, 1);
    deadlines_add(server->deadlines, &c->deadline, fd);
    start_clock(c);
    return c;
}

static void on_connection(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_ConnectionNotificationCode change)
{
    http_server *server = context;
    client *c = *state;
    if (change == MHD_CONNECTION_NOTIFY_STARTED) {
        *state = open_client(server, connection);
    } else if (c) {
        deadlines_remove(server->deadlines, &c->deadline);
        if (!c->spare)
            atomic_fetch_sub(&server->host->traffic.connections[TRANSPORT_HTTP], 1);
        http_request_release(&c->request);
        mem_free(c);
    }
}

static enum MHD_Result answer_client(http_server *server, client *c)
{
    c->answering = in_flight_enter(&server->answers);
    if (c->spare) {
        c->request.last = true;
        /* A full daemon is alive, and its supervisor must not restart it. */
        if (c->request.call.op != &operations[OP_LIVEZ])
            net_refuse_connection(&c->request.call.x.err,
                                  server->host->traffic.connections[TRANSPORT_HTTP],
                                  server->host->settings.limits.process.max_connections);
    }
    deadline_lift(&c->deadline);
    const enum MHD_Result result = http_request_answer(&c->request);
    const call *made = &c->request.call;
    if (made->op != &operations[OP_EVENTS_STREAM] || made->x.err.code != PROBLEM_NONE) {
        start_clock(c);
        deadline_extend(&c->deadline, call_download_size(made));
    }
    return result;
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
        start_clock(c);
        c->is_cut_short = !http_request_begin(&c->request, verb, path);
        return c->is_cut_short ? answer_client(context, c) : MHD_YES;
    }
    if (*size == 0)
        return answer_client(context, c);
    deadline_extend(&c->deadline, *size);
    const bool ok = http_request_receive(&c->request, bytes, *size);
    *size = 0;
    return ok ? MHD_YES : MHD_NO;
}

static void on_request_end(void *context, struct MHD_Connection *connection, void **state,
                           enum MHD_RequestTerminationCode why)
{
    (void)connection;
    client *c = *state;
    if (!c)
        return;
    *state = NULL;
    http_request_end(&c->request);
    if (c->answering)
        in_flight_leave(&((http_server *)context)->answers);
    c->answering = false;
    start_clock(c);
    if (c->is_cut_short && why == MHD_REQUEST_TERMINATED_COMPLETED_OK)
        linger_until_quiet(c->deadline.fd);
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
    const tls_files *tls = server->host->tls;
    const unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD |
                           MHD_USE_ITC | (tls ? MHD_USE_TLS : 0);
    /* With authorities, the library asks for a client's certificate but leaves the verdict to us.
     */
    struct MHD_OptionItem secure[] = {
        {tls ? MHD_OPTION_HTTPS_MEM_CERT : MHD_OPTION_END, 0, tls ? tls->cert.bytes : NULL},
        {MHD_OPTION_HTTPS_MEM_KEY, 0, tls ? tls->key.bytes : NULL},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, TLS_PRIORITIES},
        {MHD_OPTION_HTTPS_MEM_TRUST, 0, tls ? tls->client_ca.bytes : NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    /* clang-format off */
    return MHD_start_daemon(flags, 0, NULL, NULL, on_request, server,
        MHD_OPTION_LISTEN_SOCKET, fd,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)limits->max_connections + NET_SPARE_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)limits->max_stall_seconds,
        MHD_OPTION_THREAD_STACK_SIZE, (size_t)THREAD_STACK_BYTES,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_end, server,
        MHD_OPTION_UNESCAPE_CALLBACK, leave_escaped, NULL,
        MHD_OPTION_ARRAY, secure,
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
    const int fd = listen_open(h->settings.http, h->tls ? "https" : "http", server->url, err);
    if (fd >= 0) {
        server->checks_host = !h->tokens && listen_is_local(fd);
        server->deadlines = deadlines_create("HTTP");
        server->daemon = server->deadlines ? start_daemon(server, fd) : NULL;
        if (server->daemon)
            return server;
        deadlines_destroy(server->deadlines);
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
    in_flight_close(&server->answers, NET_LINGER_SECONDS);
    MHD_stop_daemon(server->daemon);
    deadlines_destroy(server->deadlines);
    mem_free(server);
}
