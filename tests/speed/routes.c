#include "tests/speed/routes.h"

#include <jansson.h>
#include <nng/nng.h>
#include <nng/protocol/reqrep0/req.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clients/c/src/pack.h"
#include "clients/c/src/tables.h"
#include "clients/c/src/unpack.h"
#include "tests/speed/match_json.h"

enum { KEY_SIZE = 24, LIBNNG_TIMEOUT_MS = 5000 };

struct routes {
    remote remote;
    dr_client *tcp, *ipc;
    nng_socket libnng;
    nng_msg *libnng_answer;
    remote_request request;
    bytes frame, unpacked;
    buffer text;
    unsigned long calls;
    char key[KEY_SIZE]; /* Every route sends one, as the C client does. */
    double jansson_ns;
};

static const char *const world_names[ROUTE_COUNT] = {"tcp",    "polled", "ipc",
                                                     "libnng", "http",   "json"};
static const allocator heap = {downrange_reallocate, NULL};

routes *routes_create(const bench *b, const crowd *c)
{
    routes *r = measure_alloc(1, sizeof *r);
    r->remote = remote_start(b, NULL);
    for (route way = 0; way < ROUTE_COUNT; way++)
        remote_create_world(&r->remote, world_names[way], c);
    remote_create_world(&r->remote, "empty", &(crowd){0});
    r->tcp = remote_client(r->remote.daemon.tcp_url);
    r->ipc = remote_client(r->remote.daemon.ipc_url);
    REQUIRE(nng_req0_open(&r->libnng) == 0 &&
                nng_socket_set_ms(r->libnng, NNG_OPT_RECVTIMEO, LIBNNG_TIMEOUT_MS) == 0 &&
                nng_dial(r->libnng, r->remote.daemon.tcp_url, NULL, 0) == 0,
            "libnng cannot connect");
    r->frame.from = r->unpacked.from = &heap;
    return r;
}

void routes_finish(routes *r, const world *twin)
{
    for (route way = 0; way < ROUTE_COUNT; way++)
        remote_require_twin(&r->remote, world_names[way], twin);
    dr_client_destroy(r->tcp);
    dr_client_destroy(r->ipc);
    nng_msg_free(r->libnng_answer);
    nng_close(r->libnng);
    nng_fini();
    remote_stop(&r->remote);
    downrange_bytes_release(&r->frame);
    downrange_bytes_release(&r->unpacked);
    buffer_release(&r->text);
    mem_free(r);
}

static uint64_t fold_lane(uint64_t digest, bool can_fire, int64_t blocker)
{
    return rng_derive(digest, 2 * (uint64_t)blocker + can_fire);
}

uint64_t routes_digest(const msg_tick_reply *reply)
{
    uint64_t digest = rng_derive((uint64_t)reply->seq, reply->events.count);
    for (size_t i = 0; i < reply->lanes.count; i++) {
        const msg_lane_result *lane = &reply->lanes.items[i];
        digest = fold_lane(digest, lane->can_fire, lane->has.blocker ? lane->blocker : 0);
    }
    return digest;
}

static uint64_t digest_records(const dr_tick_reply *reply)
{
    uint64_t digest = rng_derive((uint64_t)reply->seq, reply->events.count);
    for (size_t i = 0; i < reply->lanes.count; i++)
        digest = fold_lane(digest, reply->lanes.items[i].can_fire, reply->lanes.items[i].blocker);
    return digest;
}

static uint64_t digest_json(const json_t *reply)
{
    uint64_t digest = rng_derive((uint64_t)json_integer_value(json_object_get(reply, "seq")),
                                 json_array_size(json_object_get(reply, "events")));
    const json_t *lanes = json_object_get(reply, "lanes");
    for (size_t i = 0; i < json_array_size(lanes); i++) {
        const json_t *lane = json_array_get(lanes, i);
        digest = fold_lane(digest, json_is_true(json_object_get(lane, "can_fire")),
                           json_integer_value(json_object_get(lane, "blocker")));
    }
    return digest;
}

static web_body call_libnng(routes *r)
{
    nng_msg_free(r->libnng_answer);
    int fault = nng_send(r->libnng, r->frame.data, r->frame.size, 0);
    if (!fault)
        fault = nng_recvmsg(r->libnng, &r->libnng_answer, 0);
    REQUIRE(!fault, "libnng: %s", nng_strerror(fault));
    return (web_body){nng_msg_body(r->libnng_answer), nng_msg_len(r->libnng_answer)};
}

/* As a game that would rather spin than sleep. */
static const dr_tick_reply *call_polling(dr_client *client, const dr_tick *tick)
{
    dr_reply reply;
    dr_status status = dr_send_tick(client, world_names[ROUTE_POLLED], tick);
    REQUIRE(status == DR_OK, "%s", dr_error(client));
    do
        status = dr_poll(client, &reply);
    while (status == DR_PENDING);
    REQUIRE(status == DR_OK, "%s", dr_error(client));
    return reply.tick;
}

static const dr_tick_reply *call_packed(routes *r, route way, const dr_tick *tick)
{
    if (way == ROUTE_POLLED)
        return call_polling(r->tcp, tick);
    if (way == ROUTE_TCP || way == ROUTE_IPC)
        return remote_tick(way == ROUTE_TCP ? r->tcp : r->ipc, world_names[way], tick);
    downrange_bytes_clear(&r->frame);
    downrange_pack(&r->frame, &downrange_tick,
                   (request_labels){.world = world_names[way], .key = r->key}, tick);
    const web_body answer = way == ROUTE_LIBNNG
                                ? call_libnng(r)
                                : web_call(&r->remote.http, "POST /v1/worlds/http/tick", NULL,
                                           r->frame.data, r->frame.size);
    const void *reply;
    REQUIRE(downrange_unpack((const unsigned char *)answer.bytes, answer.size, &downrange_tick,
                             &r->unpacked, &reply) == DR_OK,
            "a tick by %s failed", world_names[way]);
    return reply;
}

/* Neither building the reply's tree nor freeing the request's is counted. jansson has malloc to
 * itself here, without our count of memory. */
static void time_jansson(routes *r, const json_t *reply, size_t reply_size)
{
    const size_t room_size = 4 * reply_size;
    char *room = buffer_reserve(&r->text, room_size);
    REQUIRE(room, "out of memory");
    json_malloc_t our_allocate;
    json_free_t our_release;
    json_get_alloc_funcs(&our_allocate, &our_release);
    json_set_alloc_funcs(malloc, free);
    const double start = measure_wall_ns();
    json_t *request = json_loadb(r->text.bytes, r->text.size, 0, NULL);
    const size_t printed = json_dumpb(reply, room, room_size, JSON_COMPACT);
    r->jansson_ns = measure_wall_ns() - start;
    REQUIRE(request && printed > 0 && printed <= room_size, "jansson failed");
    json_decref(request);
    json_set_alloc_funcs(our_allocate, our_release);
}

static double tick_in_json(routes *r, const msg_tick *request, uint64_t digest)
{
    r->text.size = 0;
    match_json_write(&r->text, request);
    const double start = measure_wall_ns();
    const web_body answer =
        web_call(&r->remote.http, "POST /v1/worlds/json/tick", r->key, r->text.bytes, r->text.size);
    const double spent = measure_wall_ns() - start;
    json_t *reply = json_loadb(answer.bytes, answer.size, 0, NULL);
    REQUIRE(reply && digest_json(reply) == digest, "a reply in JSON differs");
    time_jansson(r, reply, answer.size);
    json_decref(reply);
    return spent;
}

double routes_tick(routes *r, route way, const msg_tick *request, uint64_t digest)
{
    (void)snprintf(r->key, sizeof r->key, "%lu", ++r->calls);
    if (way == ROUTE_JSON)
        return tick_in_json(r, request, digest);
    const dr_tick *tick = remote_translate(request, &r->request);
    const double start = measure_wall_ns();
    const dr_tick_reply *reply = call_packed(r, way, tick);
    const double spent = measure_wall_ns() - start;
    REQUIRE(digest_records(reply) == digest, "a reply by %s differs", world_names[way]);
    return spent;
}

double routes_empty_tick(routes *r)
{
    const double start = measure_wall_ns();
    remote_tick(r->tcp, "empty", &(dr_tick){0});
    return measure_wall_ns() - start;
}

double routes_jansson_time(const routes *r)
{
    return r->jansson_ns;
}
