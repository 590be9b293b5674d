#include "service/net/nng/pub.h"

#include <inttypes.h>
#include <nng/nng.h>
#include <nng/protocol/pubsub0/pub.h>

#include "service/base/nanoseconds.h"
#include "service/codec/json/json_write.h"
#include "service/host/events/streams.h"
#include "service/host/runtime/clock.h"
#include "service/host/runtime/log.h"
#include "service/host/worlds/registry.h"
#include "service/net/nng/rep_listen.h"

enum {
    /* Keeps a message far below the 1 MiB that some subscribers accept by default. */
    EVENTS_A_MESSAGE = 64,
    /* A subscriber has nothing to say, and one that sends is dropped. */
    MAX_RECEIVED_BYTES = 64,
    /* The library cannot tell when its queues are empty, and closing discards them. */
    LINGER_MS = 250,
};

struct pub_server {
    host *host;
    nng_socket socket;
    char url[LISTEN_URL_SIZE];
    tls_front *fronts;
    pthread_t thread;
    bool has_thread;
    buffer text; /* The thread's own. */
};

static void send_bulletin(pub_server *server, const msg_bulletin *bulletin)
{
    buffer *text = &server->text;
    text->size = 0;
    /* Subscriptions match by prefix, and no id has a space. */
    buffer_text(text, bulletin->world);
    buffer_text(text, " ");
    json_write_message(text, &msg_bulletin_type, bulletin);
    const bool sent = !text->failed && nng_send(server->socket, text->bytes, text->size, 0) == 0;
    streams *s = server->host->streams;
    atomic_fetch_add(sent ? &s->sent[STREAM_PUB] : &s->missed[STREAM_PUB], bulletin->events.count);
    if (text->failed)
        buffer_release(text);
}

/* Its events start at `first` in the bag. */
static void send_parcel(pub_server *server, const parcel *p, const mailbag *bag, size_t first)
{
    msg_bulletin bulletin = {.world = p->world->id,
                             .epoch = p->world->epoch,
                             .end = p->ending,
                             .has = {.end = p->is_last}};
    size_t done = 0;
    do {
        const size_t rest = p->count - done;
        bulletin.after = p->after + (int64_t)done;
        bulletin.events.items = rest > 0 ? bag->events.items + first + done : NULL;
        bulletin.events.count = rest < EVENTS_A_MESSAGE ? rest : EVENTS_A_MESSAGE;
        send_bulletin(server, &bulletin);
        done += bulletin.events.count;
    } while (done < p->count);
}

static void *publish(void *context)
{
    pub_server *server = context;
    host *h = server->host;
    /* A round passes over a world that has had events, so its silence can span two. */
    const int64_t round_ns = clock_ns(h->settings.limits.process.max_silence_seconds / 2);
    int64_t beat_ns = clock_steady_ns() + round_ns;
    mailbag bag = {0};
    for (bool is_open = true; is_open;) {
        is_open = outbox_collect(&h->streams->outbox, &bag, beat_ns);
        for (size_t i = 0, first = 0; i < bag.parcels.count; first += bag.parcels.items[i++].count)
            send_parcel(server, &bag.parcels.items[i], &bag, first);
        mailbag_empty(&bag);
        if (is_open && clock_steady_ns() >= beat_ns) {
            registry_beat_streams(h->worlds, h->streams);
            beat_ns = clock_steady_ns() + round_ns;
        }
    }
    mailbag_release(&bag);
    return NULL;
}

static void on_pipe(nng_pipe pipe, nng_pipe_ev change, void *context)
{
    const host *h = context;
    atomic_size_t *open = &h->streams->audience[STREAM_PUB];
    const int64_t limit = h->settings.limits.process.max_streams;
    if (change == NNG_PIPE_EV_REM_POST) {
        atomic_fetch_sub(open, 1);
    } else if (atomic_fetch_add(open, 1) >= (size_t)limit) {
        log_line(LOG_LEVEL_WARNING, "refused an nng subscriber: max_streams is %" PRId64, limit);
        nng_pipe_close(pipe);
    } else if (h->tls && !tls_front_admits(pipe)) {
        nng_pipe_close(pipe);
    }
}

static bool open_socket(pub_server *server, problem *err)
{
    host *h = server->host;
    const int depth = (int)h->settings.limits.process.max_pub_messages;
    int result = nng_pub0_open(&server->socket);
    if (result == 0)
        result = nng_socket_set_int(server->socket, NNG_OPT_SENDBUF, depth);
    if (result == 0)
        result = nng_socket_set_size(server->socket, NNG_OPT_RECVMAXSZ, MAX_RECEIVED_BYTES);
    if (result == 0)
        result = nng_pipe_notify(server->socket, NNG_PIPE_EV_ADD_PRE, on_pipe, h);
    if (result == 0)
        result = nng_pipe_notify(server->socket, NNG_PIPE_EV_REM_POST, on_pipe, h);
    if (result != 0)
        return problem_fail(err, PROBLEM_UNAVAILABLE, NULL, "cannot start nng: %s",
                            nng_strerror(result));
    return rep_listen(server->socket, h, "--nng-pub", h->settings.nng_pub, server->url,
                      &server->fronts, err);
}

pub_server *pub_start(host *h, problem *err)
{
    pub_server *server = mem_alloc(1, sizeof *server);
    if (!server) {
        problem_no_memory(err);
        return NULL;
    }
    server->host = h;
    if (open_socket(server, err)) {
        server->has_thread = pthread_create(&server->thread, NULL, publish, server) == 0;
        if (server->has_thread)
            return server;
        problem_fail(err, PROBLEM_UNAVAILABLE, NULL,
                     "cannot start the publisher; check the limit on threads");
    }
    pub_stop(server);
    return NULL;
}

const char *pub_url(const pub_server *server)
{
    return server->url;
}

void pub_stop(pub_server *server)
{
    if (!server)
        return;
    streams *s = server->host->streams;
    outbox_close(&s->outbox);
    if (server->has_thread)
        pthread_join(server->thread, NULL);
    if (atomic_load(&s->audience[STREAM_PUB]) > 0)
        clock_sleep_ms(LINGER_MS);
    nng_close(server->socket);
    tls_front_stop(server->fronts);
    buffer_release(&server->text);
    mem_free(server);
}
