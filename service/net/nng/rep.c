#include "service/net/nng/rep.h"

#include <nng/nng.h>
#include <nng/protocol/reqrep0/rep.h>
#include <string.h>
#include <unistd.h>

#include "service/api/packed_call.h"
#include "service/base/mem.h"
#include "service/host/runtime/clock.h"
#include "service/host/runtime/log.h"
#include "service/net/common/bounds.h"
#include "service/net/nng/auth_timeout.h"
#include "service/net/nng/connection_slots.h"
#include "service/net/nng/envelope.h"
#include "service/net/nng/nng_wakeups.h"
#include "service/net/nng/rep_listen.h"

enum {
    /* A slot for each connection, and these for clients that have several calls in progress. */
    EXTRA_SLOTS = 256,
    /* Replaces max_stall_seconds once unread answers hold half of the slots. */
    CROWDED_STALL_MS = 250,
    SETTLE_MS = 50,
    /* A request up to this size may be a deletion, so the budget never turns it away. */
    MAX_UNCOUNTED_BYTES = 16 << 10,
    GUARDED_EXCESS_BYTES = 4 << 20,
    /* nng runs its callbacks on two threads a core, and on at most this many. */
    MAX_CALLBACK_THREADS = 16,
};

typedef enum { SLOT_RECEIVING, SLOT_CALLING, SLOT_SENDING, SLOT_STATE_COUNT } slot_state;

/* nng gives requests to the slots in turn. They share their calls, so that the next request gets
 * the one whose memory is still in the cache. */
typedef struct pooled_call {
    call call;
    struct pooled_call *next;
} pooled_call;

/* Carries one request at a time, from its arrival until its answer has gone. */
typedef struct slot {
    struct slot *next;
    rep_server *server;
    nng_ctx context;
    nng_aio *aio;
    nng_msg *request;
    size_t counted; /* Its bytes, if they are in the budget. */
    nng_pipe pipe;
    slot_state state;
} slot;

struct rep_server {
    host *host;
    nng_socket socket;
    tls_front *fronts;
    char urls[SETTINGS_MAX_REPEATS][LISTEN_URL_SIZE];
    connection_slots places;
    auth_timeout *strangers;
    atomic_long lendable_threads; /* Of nng's, for running calls. */

    pthread_mutex_t lock;
    slot *slots;
    pooled_call *idle_calls; /* The latest first. */
    size_t in_state[SLOT_STATE_COUNT];
    size_t slot_count, max_slots;
    int last_dropped; /* A pipe's id. */
    bool stopping;
};

static void on_io(void *context);

static const msg_process_limits *limits_of(const rep_server *server)
{
    return &server->host->settings.limits.process;
}

static bool read_request(call *c)
{
    const slot *s = c->context;
    const char *bytes = nng_msg_body(s->request);
    const size_t size = nng_msg_len(s->request);
    const bool ok =
        packed_call_is(c) ? packed_call_read(c, bytes, size) : envelope_read(c, bytes, size);
    if (c->x.caller)
        auth_timeout_remove(s->server->strangers, s->pipe);
    return ok;
}

static void send_answer(call *c);

/* Returns NULL when memory runs out. */
static call *take_call(slot *s)
{
    static const call_source source = {TRANSPORT_NNG, read_request, send_answer};
    rep_server *server = s->server;
    pthread_mutex_lock(&server->lock);
    pooled_call *taken = server->idle_calls;
    if (taken)
        server->idle_calls = taken->next;
    pthread_mutex_unlock(&server->lock);
    if (!taken) {
        const mem_share share = mem_use_share(MEM_SHARE_RESERVE); /* It may carry a deletion. */
        taken = mem_alloc(1, sizeof *taken);
        mem_use_share(share);
        if (!taken)
            return NULL;
        call_init(&taken->call, server->host, &source, NULL);
    }
    taken->call.context = s;
    return &taken->call;
}

static void return_call(rep_server *server, call *c)
{
    pooled_call *returned = (pooled_call *)c;
    call_reset(c);
    pthread_mutex_lock(&server->lock);
    returned->next = server->idle_calls;
    server->idle_calls = returned;
    pthread_mutex_unlock(&server->lock);
}

/* Under the lock. Returns a slot that is counted as receiving but has yet to start, or NULL. */
static slot *add_slot(rep_server *server)
{
    const mem_share share = mem_use_share(MEM_SHARE_RESERVE); /* It may carry a deletion. */
    slot *s = server->slot_count < server->max_slots ? mem_alloc(1, sizeof *s) : NULL;
    mem_use_share(share);
    if (!s)
        return NULL;
    if (nng_aio_alloc(&s->aio, on_io, s) != 0 || nng_ctx_open(&s->context, server->socket) != 0) {
        nng_aio_free(s->aio);
        mem_free(s);
        return NULL;
    }
    s->server = server;
    s->next = server->slots;
    server->slots = s;
    server->slot_count++;
    server->in_state[SLOT_RECEIVING]++;
    return s;
}

static void receive(slot *s)
{
    nng_aio_set_timeout(s->aio, NNG_DURATION_INFINITE);
    nng_ctx_recv(s->context, s->aio);
}

/* Moves a slot on, and sees to it that another is left to receive. Returns how many are now in that
 * state. */
static size_t enter_state(slot *s, slot_state state)
{
    rep_server *server = s->server;
    pthread_mutex_lock(&server->lock);
    server->in_state[s->state]--;
    const size_t count = ++server->in_state[state];
    s->state = state;
    const bool deaf = server->in_state[SLOT_RECEIVING] == 0 && !server->stopping;
    slot *added = deaf ? add_slot(server) : NULL;
    pthread_mutex_unlock(&server->lock);
    if (added)
        receive(added);
    return count;
}

/* Many of a client's answers time out together, and it is dropped and logged once. */
static void drop_stalled_client(rep_server *server, nng_pipe pipe)
{
    pthread_mutex_lock(&server->lock);
    const bool first = server->last_dropped != nng_pipe_id(pipe) && nng_pipe_close(pipe) == 0;
    server->last_dropped = nng_pipe_id(pipe);
    pthread_mutex_unlock(&server->lock);
    if (first)
        log_line(LOG_LEVEL_WARNING, "dropped an nng client that left its answers unread; see "
                                    "max_stall_seconds");
}

static void receive_again(slot *s)
{
    enter_state(s, SLOT_RECEIVING);
    receive(s);
}

/* Returns NULL when memory runs out. */
static nng_msg *write_frame(const call *c)
{
    packed_spare spare;
    size_t size = 0;
    const char *frame = packed_call_body(c, &spare, &size);
    nng_msg *message = NULL;
    if (nng_msg_alloc(&message, size) != 0)
        return NULL;
    memcpy(nng_msg_body(message), frame, size);
    return message;
}

/* For want of memory. The client sends again when it has reconnected. */
static void hang_up(slot *s)
{
    nng_pipe_close(s->pipe);
    receive_again(s);
}

static void send_reply(slot *s, nng_msg *reply)
{
    const bool crowded = enter_state(s, SLOT_SENDING) > s->server->max_slots / 2;
    const nng_duration stall_ms = (nng_duration)limits_of(s->server)->max_stall_seconds * 1000;
    nng_aio_set_msg(s->aio, reply);
    nng_aio_set_timeout(s->aio, crowded ? CROWDED_STALL_MS : stall_ms);
    nng_ctx_send(s->context, s->aio);
}

/* The client need not wait for the tidying, by which time the slot may have another request. */
static void send_answer(call *c)
{
    slot *s = c->context;
    rep_server *server = s->server;
    nng_msg *request = s->request;
    if (s->counted > 0)
        mem_uncount(s->counted);
    s->counted = 0;
    nng_msg *reply = packed_call_is(c) ? write_frame(c) : envelope_write(c);
    if (reply)
        send_reply(s, reply);
    else
        hang_up(s);
    nng_msg_free(request);
    return_call(server, c);
}

/* One client can send large requests faster than the workers read them. A stranger's get no further
 * into the budget than a new world does. */
static bool count_request(slot *s, size_t size)
{
    if (size <= MAX_UNCOUNTED_BYTES)
        return true;
    const bool is_stranger = auth_timeout_include(s->server->strangers, s->pipe);
    const mem_share share = mem_use_share(is_stranger ? MEM_SHARE_NEW : MEM_SHARE_PLAY);
    s->counted = mem_count(size) ? size : 0;
    mem_use_share(share);
    return s->counted > 0;
}

/* Answering on the thread that received the request saves a handover. Nobody knows how long a call
 * will take, so half of nng's threads are always left for everyone else's traffic. */
static void start_call(rep_server *server, call *c)
{
    const bool is_lent = atomic_fetch_sub(&server->lendable_threads, 1) > 0;
    if (is_lent)
        nng_wakeups_release();
    call_start(c, is_lent);
    atomic_fetch_add(&server->lendable_threads, 1);
}

static void on_received(slot *s)
{
    s->request = nng_aio_get_msg(s->aio);
    nng_aio_set_msg(s->aio, NULL);
    s->pipe = nng_msg_get_pipe(s->request);
    enter_state(s, SLOT_CALLING);
    call *c = take_call(s);
    if (!c) {
        nng_msg_free(s->request);
        hang_up(s);
        return;
    }
    const size_t size = nng_msg_len(s->request);
    const int64_t limit = limits_of(s->server)->max_request_bytes;
    if (size > (size_t)limit)
        net_refuse_size(&c->x.err, "max_request_bytes", limit);
    else if (!connection_slots_admit(&s->server->places, nng_pipe_id(s->pipe)))
        net_refuse_connection(&c->x.err, *s->server->places.taken,
                              limits_of(s->server)->max_connections);
    else if (!count_request(s, size))
        problem_no_memory(&c->x.err);
    packed_call_detect(c, nng_msg_body(s->request), size);
    c->is_small = size <= MAX_UNCOUNTED_BYTES;
    start_call(s->server, c);
}

static void on_io(void *context)
{
    slot *s = context;
    const int result = nng_aio_result(s->aio);
    if (s->state == SLOT_RECEIVING) {
        if (result == 0)
            on_received(s);
        else if (result != NNG_ECLOSED && result != NNG_ECANCELED)
            receive(s);
        return;
    }
    if (result != 0)
        nng_msg_free(nng_aio_get_msg(s->aio));
    nng_aio_set_msg(s->aio, NULL);
    if (result == NNG_ETIMEDOUT)
        drop_stalled_client(s->server, s->pipe);
    receive_again(s);
}

static void on_pipe(nng_pipe pipe, nng_pipe_ev change, void *context)
{
    rep_server *server = context;
    if (change == NNG_PIPE_EV_REM_POST) {
        auth_timeout_remove(server->strangers, pipe);
        connection_slots_leave(&server->places, nng_pipe_id(pipe));
    } else if (!connection_slots_arrive(&server->places, nng_pipe_id(pipe)) ||
               (server->host->tls && !tls_front_admits(pipe))) {
        nng_pipe_close(pipe);
    } else {
        auth_timeout_add(server->strangers, pipe);
    }
}

static bool open_socket(rep_server *server, problem *err)
{
    /* The library drops a larger request unanswered, so its limit lies beyond ours. It holds what
     * is still arriving outside the budget, so not far beyond if that may be a stranger's. */
    const size_t largest = (size_t)limits_of(server)->max_request_bytes +
                           (server->strangers ? GUARDED_EXCESS_BYTES : NET_MAX_EXCESS_BYTES);
    int result = nng_rep0_open(&server->socket);
    if (result == 0)
        result = nng_socket_set_size(server->socket, NNG_OPT_RECVMAXSZ, largest);
    if (result == 0)
        result = nng_pipe_notify(server->socket, NNG_PIPE_EV_ADD_PRE, on_pipe, server);
    if (result == 0)
        result = nng_pipe_notify(server->socket, NNG_PIPE_EV_REM_POST, on_pipe, server);
    if (result != 0)
        return problem_fail(err, PROBLEM_UNAVAILABLE, NULL, "cannot start nng: %s",
                            nng_strerror(result));
    const settings *chosen = &server->host->settings;
    for (size_t i = 0; i < chosen->nng.count; i++)
        if (!rep_listen(server->socket, server->host, "--nng", chosen->nng.items[i],
                        server->urls[i], &server->fronts, err))
            return false;
    slot *first = add_slot(server);
    if (!first)
        return problem_no_memory(err);
    receive(first);
    return true;
}

rep_server *rep_start(host *h, problem *err)
{
    rep_server *server = mem_alloc(1, sizeof *server);
    if (!server) {
        problem_no_memory(err);
        return NULL;
    }
    server->host = h;
    server->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    server->places = (connection_slots){.taken = &h->traffic.connections[TRANSPORT_NNG],
                                        .most = (size_t)limits_of(server)->max_connections,
                                        .lock = PTHREAD_MUTEX_INITIALIZER};
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    server->lendable_threads = cores < MAX_CALLBACK_THREADS / 2 ? cores : MAX_CALLBACK_THREADS / 2;
    server->max_slots = (size_t)limits_of(server)->max_connections + EXTRA_SLOTS;
    if (h->tokens)
        server->strangers = auth_timeout_create(server->places.most + NET_SPARE_CONNECTIONS,
                                                limits_of(server)->max_stall_seconds);
    if (h->tokens && !server->strangers ? problem_no_memory(err) : open_socket(server, err))
        return server;
    rep_stop(server);
    return NULL;
}

const char *rep_url(const rep_server *server, size_t index)
{
    return server->urls[index];
}

/* Ends the making of slots, and says whether any still has an answer to send. */
static bool wind_down(rep_server *server)
{
    pthread_mutex_lock(&server->lock);
    server->stopping = true;
    const bool sending = server->in_state[SLOT_SENDING] > 0;
    pthread_mutex_unlock(&server->lock);
    return sending;
}

void rep_stop(rep_server *server)
{
    if (!server)
        return;
    for (int ms = 0; wind_down(server) && ms < NET_LINGER_SECONDS * 1000; ms += SETTLE_MS)
        clock_sleep_ms(SETTLE_MS);

    /* In any other order a callback could run on what has been freed. */
    for (slot *s = server->slots; s; s = s->next)
        nng_aio_stop(s->aio);
    /* A send is complete when the connection has the message, a moment before the kernel does. */
    if (atomic_load(&server->host->traffic.connections[TRANSPORT_NNG]) > 0)
        clock_sleep_ms(SETTLE_MS);
    nng_close(server->socket);
    tls_front_stop(server->fronts);
    auth_timeout_destroy(server->strangers);
    while (server->slots) {
        slot *s = server->slots;
        server->slots = s->next;
        nng_msg_free(nng_aio_get_msg(s->aio)); /* An answer that the stopped aio turned away. */
        nng_aio_free(s->aio);
        mem_free(s);
    }
    while (server->idle_calls) {
        pooled_call *idle = server->idle_calls;
        server->idle_calls = idle->next;
        call_release(&idle->call);
        mem_free(idle);
    }
    /* No nng_fini: it aborts if a client is still being greeted, which nng_close does not await. */
    mem_free(server);
}
