/* Seeing a call through: its attempts, the rests between them, and its deadline. */
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "clients/c/src/client_state.h"
#include "clients/c/src/envelope.h"
#include "clients/c/src/routing.h"
#include "clients/c/src/tables.h"
#include "clients/c/src/unpack.h"
#include "proto/packed.h"

/* The first retry is at once, since an idle connection may simply have gone stale. */
enum { SHORTEST_REST_MS = 4, LONGEST_REST_MS = 256 };

static dr_status rest(dr_client *client, const char *setback)
{
    (void)snprintf(client->setback, sizeof client->setback, "%s", setback);
    client->phase = CALL_RESTING;
    client->due_ms = downrange_now_ms() + client->rest_ms;
    if (client->rest_ms < LONGEST_REST_MS)
        client->rest_ms = client->rest_ms > 0 ? client->rest_ms * 2 : SHORTEST_REST_MS;
    return DR_PENDING;
}

/* Over HTTP the refusal may say how long to stay away. */
static dr_status rest_after_refusal(dr_client *client, const dr_problem *problem)
{
    rest(client, problem->detail);
    if (client->active->addresses.http)
        client->due_ms += client->active->http.retry_after_ms;
    return DR_PENDING;
}

static void abandon(dr_client *client)
{
    downrange_channel_close(client->active);
    if (client->way == WAY_OWNER)
        downrange_owner_failed(client->owner, downrange_now_ms());
}

static dr_status rest_after_loss(dr_client *client)
{
    char why[128] = "the connection was closed";
    if (client->active->error != 0)
        downrange_error_text(client->active->error, why, sizeof why);
    abandon(client);
    return rest(client, why);
}

static void attempt(dr_client *client, int64_t now)
{
    client->phase = CALL_TRYING;
    client->due_ms = now + client->attempt_ms;
    const bytes *request = downrange_routing_next(client, now);
    if (!request) {
        rest(client, "out of memory for the request");
        return;
    }
    const channel_result result = downrange_channel_begin(client->active, request);
    if (result != CHANNEL_WAITING && result != CHANNEL_DONE)
        rest_after_loss(client);
}

dr_status dr_resend(dr_client *client)
{
    if (client->phase != CALL_NONE)
        return downrange_fail(client, DR_IN_CALL,
                              "a call is in progress: poll, wait or cancel first");
    if (client->request.size == 0)
        return downrange_fail(client, DR_NO_CALL, "there is no call to send again");
    const int64_t now = downrange_now_ms();
    client->deadline_ms = now + client->timeout_ms;
    client->rest_ms = 0;
    client->way = WAY_NONE;
    client->setback[0] = '\0';
    attempt(client, now);
    return DR_OK;
}

void dr_cancel(dr_client *client)
{
    /* Half a request would spoil the next, as would a late answer over HTTP. */
    if (client->active->unsent > 0 ||
        (client->phase == CALL_TRYING && client->active->addresses.http))
        downrange_channel_close(client->active);
    client->phase = CALL_NONE;
}

/* A proxy refuses even a packed call in JSON. */
static dr_status decode(dr_client *client, unsigned char *answer, size_t size, const char **json,
                        const void **message)
{
    const channel *c = client->active;
    const bool is_packed = packed_has_magic(answer, size);
    const bool wants_packed = client->op && client->way != WAY_LOOKUP;
    *message = &client->json_problem;
    if (wants_packed && (is_packed || !c->addresses.http || c->http.status < 300))
        return downrange_unpack(answer, size, client->op, &client->unpacked, message);
    if (c->addresses.http)
        return downrange_envelope_read_bare(c->http.status, (char *)answer, size, json,
                                            &client->json_problem);
    return downrange_envelope_read((char *)answer, size, json, &client->json_problem);
}

/* Behind a proxy, another node will soon take what a draining one has refused. */
static bool is_passing(const dr_client *client, const char *code)
{
    return strcmp(code, "busy") == 0 || strcmp(code, "unavailable") == 0 ||
           (client->active->addresses.http && strcmp(code, "draining") == 0);
}

static dr_status read_answer(dr_client *client, unsigned char *answer, size_t size, dr_reply *reply)
{
    const operation *op = client->op;
    const void *message = NULL;
    const char *json = NULL;
    const char *world = client->world.size > 0 ? (const char *)client->world.data : NULL;
    const dr_status status = decode(client, answer, size, &json, &message);
    if (status == DR_OK)
        downrange_routing_succeeded(client, json);
    if (client->way == WAY_LOOKUP) {
        attempt(client, downrange_now_ms());
        return DR_PENDING;
    }
    if (status == DR_OK) {
        reply->json = json;
        reply->tick = op == &downrange_tick ? message : NULL;
        reply->fire = op == &downrange_fire ? message : NULL;
        reply->lanes = op == &downrange_lanes ? message : NULL;
        reply->trace = op == &downrange_trace ? message : NULL;
        reply->sight = op == &downrange_sight ? message : NULL;
        reply->odds = op == &downrange_odds ? message : NULL;
        reply->threats = op == &downrange_threats ? message : NULL;
        reply->ticks = op == &downrange_ticks ? message : NULL;
        if (reply->ticks)
            downrange_epochs_note_batch(&client->epochs, reply->ticks);
        if (reply->tick && world)
            downrange_epochs_note(&client->epochs, client->news, world, reply->tick->epoch);
        if (json)
            downrange_epochs_note_json(&client->epochs, client->news, world, json);
        return DR_OK;
    }
    if (status != DR_REFUSED)
        return downrange_fail(client, status, "cannot read the answer from %s: %s",
                              client->url.data,
                              status == DR_NO_MEMORY ? "out of memory" : "it is malformed");
    const dr_problem *problem = message;
    const bool is_wrong = downrange_routing_is_wrong(client, problem);
    if (is_wrong)
        downrange_owner_failed(client->owner, downrange_now_ms());
    if (is_wrong || is_passing(client, problem->code))
        return rest_after_refusal(client, problem);
    reply->problem = problem;
    downrange_epochs_note_refusal(&client->epochs, world, problem->code);
    return downrange_fail(client, DR_REFUSED, "%s%s%s: %s", problem->code,
                          problem->pointer ? " at " : "", problem->pointer ? problem->pointer : "",
                          problem->detail);
}

static dr_status give_up(dr_client *client, channel_result why)
{
    if (client->way == WAY_OWNER && (why == CHANNEL_TLS_FAILED || why == CHANNEL_FOREIGN)) {
        abandon(client);
        return rest(client, "the address that the world's node advertises cannot be used");
    }
    downrange_channel_close(client->active);
    if (client->way == WAY_LOOKUP && why == CHANNEL_TOO_LARGE)
        return rest(client, "the world is over max_reply_bytes, so its node is not known");
    if (why == CHANNEL_NO_MEMORY)
        return downrange_fail(client, DR_NO_MEMORY, "out of memory for the answer");
    if (why == CHANNEL_TLS_FAILED)
        return downrange_fail(client, DR_TLS_FAILED, "TLS with %s failed: %s", client->url.data,
                              downrange_tls_why(client->active->tls));
    if (why == CHANNEL_TOO_LARGE)
        return downrange_fail(client, DR_BAD_REPLY, "the answer is over max_reply_bytes, %zu",
                              client->active->max_reply_bytes);
    return downrange_fail(client, DR_BAD_REPLY, "%s is not the daemon's %s address",
                          client->url.data, client->active->addresses.http ? "HTTP" : "nng");
}

static dr_status exchange(dr_client *client, dr_reply *reply)
{
    unsigned char *answer = NULL;
    size_t size = 0;
    channel_result result = downrange_channel_flush(client->active);
    if (result == CHANNEL_WAITING || result == CHANNEL_DONE)
        result = downrange_channel_receive(client->active, &answer, &size);
    if (result == CHANNEL_WAITING)
        return DR_PENDING;
    if (result == CHANNEL_LOST)
        return rest_after_loss(client);
    if (result != CHANNEL_DONE)
        return give_up(client, result);
    if (client->active->unsent > 0)
        return give_up(client, CHANNEL_FOREIGN);
    return read_answer(client, answer, size, reply);
}

static dr_status mind_the_clock(dr_client *client)
{
    const int64_t now = downrange_now_ms();
    if (now >= client->deadline_ms) {
        if (client->phase == CALL_TRYING)
            abandon(client);
        return downrange_fail(client, DR_TIMEOUT, "no answer from %s within %u ms: %s",
                              client->url.data, (unsigned)client->timeout_ms,
                              client->setback[0] ? client->setback : "is that the right port?");
    }
    if (now >= client->due_ms) {
        if (client->phase == CALL_TRYING)
            abandon(client);
        attempt(client, now);
    }
    return DR_PENDING;
}

dr_status dr_poll(dr_client *client, dr_reply *reply)
{
    *reply = (dr_reply){0};
    if (client->phase == CALL_NONE)
        return downrange_fail(client, DR_NO_CALL, "no call is in progress");
    /* The socket comes before the clock, so a game that has stalled still gets its answer. */
    dr_status status = client->phase == CALL_TRYING ? exchange(client, reply) : DR_PENDING;
    if (status == DR_PENDING)
        status = mind_the_clock(client);
    if (status != DR_PENDING)
        client->phase = CALL_NONE;
    return status;
}

dr_waiting dr_waiting_for(const dr_client *client)
{
    if (client->phase == CALL_NONE)
        return (dr_waiting){.fd = NO_SOCKET, .timeout_ms = -1};
    const int64_t due = client->due_ms < client->deadline_ms ? client->due_ms : client->deadline_ms;
    const int64_t left = due - downrange_now_ms();
    return (dr_waiting){.fd = client->phase == CALL_TRYING ? client->active->fd : NO_SOCKET,
                        .events = downrange_channel_awaited(client->active),
                        .timeout_ms = left < 0 ? 0 : (int)(left < INT_MAX ? left : INT_MAX)};
}

dr_status dr_wait(dr_client *client, dr_reply *reply)
{
    dr_status status = DR_PENDING;
    while (status == DR_PENDING) {
        const dr_waiting waiting = dr_waiting_for(client);
        if (waiting.timeout_ms > 0)
            downrange_socket_wait(waiting);
        status = dr_poll(client, reply);
    }
    return status;
}
