#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "clients/c/src/client_state.h"
#include "clients/c/src/envelope.h"
#include "clients/c/src/http.h"

#define DEFAULT_URL "tcp://127.0.0.1:7421"

enum {
    DEFAULT_TIMEOUT_MS = 5000,
    DEFAULT_ATTEMPT_MS = 1000,
    DEFAULT_MAX_REPLY_BYTES = 64 << 20,
};

dr_status downrange_fail(dr_client *client, dr_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(client->error, sizeof client->error, format, arguments);
    va_end(arguments);
    return status;
}

const char *dr_error(const dr_client *client)
{
    return client->error;
}

static dr_status configure_tls(dr_client *client, const dr_config *config)
{
    const address_list *to = &client->channel.addresses;
    if (config->client_key && !config->client_cert)
        return downrange_fail(client, DR_BAD_ARGUMENT, "client_key needs client_cert");
    if (!to->tls && (config->ca_file || config->client_cert))
        return downrange_fail(client, DR_BAD_ARGUMENT,
                              "ca_file and client_cert need a tls+tcp:// url, or https://");
    if (!to->tls)
        return DR_OK;
    char why[TLS_WHY_SIZE];
    client->channel.tls = downrange_tls_create(&client->memory, config, to->host, why);
    return client->channel.tls ? DR_OK : downrange_fail(client, DR_BAD_ARGUMENT, "%s", why);
}

static dr_status configure(dr_client *client, const dr_config *config)
{
    const char *url = config->url ? config->url : DEFAULT_URL;
    const char *fault = downrange_address_find(url, &client->channel.addresses);
    if (fault)
        return downrange_fail(client, DR_BAD_ARGUMENT, "cannot use \"%.256s\": %s", url, fault);
    if (!downrange_random(client->key_prefix, sizeof client->key_prefix))
        return downrange_fail(client, DR_BAD_ARGUMENT,
                              "the system has no random bytes to make keys of");
    const bool is_http = client->channel.addresses.http;
    for (const char *at = config->token; is_http && at && *at; at++)
        if (*at <= ' ' || *at > '~')
            return downrange_fail(client, DR_BAD_ARGUMENT,
                                  "token takes ASCII letters, digits and punctuation");
    client->follows_nodes = is_http && !config->stay_at_url;
    client->timeout_ms = config->timeout_ms ? config->timeout_ms : DEFAULT_TIMEOUT_MS;
    client->attempt_ms = config->attempt_ms ? config->attempt_ms : DEFAULT_ATTEMPT_MS;
    client->channel.max_reply_bytes =
        config->max_reply_bytes ? config->max_reply_bytes : DEFAULT_MAX_REPLY_BYTES;
    downrange_bytes_append(&client->url, url, strlen(url) + 1);
    if (config->token)
        downrange_bytes_append(&client->token, config->token, strlen(config->token) + 1);
    if (client->url.failed || client->token.failed)
        return downrange_fail(client, DR_NO_MEMORY, "out of memory");
    return configure_tls(client, config);
}

static dr_client *refuse(char *error, const char *why)
{
    if (error)
        (void)snprintf(error, DR_ERROR_SIZE, "%s", why);
    return NULL;
}

dr_client *dr_client_create_for(uint32_t records_id, const dr_config *config, char *error)
{
    if (records_id != DR_RECORDS_ID)
        return refuse(error, "the program was compiled with the headers of another libdownrange; "
                             "compile it again");
    const dr_config chosen = config ? *config : (dr_config){0};
    const allocator memory = {chosen.reallocate ? chosen.reallocate : downrange_reallocate,
                              chosen.allocator_context};
    if (!downrange_platform_start())
        return refuse(error, "the system's sockets cannot be started");
    dr_client *client = memory.reallocate(memory.context, NULL, sizeof *client);
    if (!client) {
        downrange_platform_stop();
        return refuse(error, "out of memory");
    }
    const bytes empty = {.from = &client->memory};
    *client = (dr_client){.memory = memory,
                          .channel = {.in = empty, .fd = NO_SOCKET},
                          .active = &client->channel,
                          .epochs = {.worlds = empty},
                          .world = empty,
                          .params = empty,
                          .http_request = empty,
                          .url = empty,
                          .token = empty,
                          .request = empty,
                          .unpacked = empty};
    if (configure(client, &chosen) == DR_OK)
        return client;
    refuse(error, client->error);
    dr_client_destroy(client);
    return NULL;
}

void dr_client_destroy(dr_client *client)
{
    if (!client)
        return;
    downrange_node_cache_release(&client->owners, &client->memory);
    downrange_channel_release(&client->channel);
    downrange_bytes_release(&client->epochs.worlds);
    downrange_bytes_release(&client->world);
    downrange_bytes_release(&client->params);
    downrange_bytes_release(&client->http_request);
    downrange_bytes_release(&client->url);
    downrange_bytes_release(&client->token);
    downrange_bytes_release(&client->request);
    downrange_bytes_release(&client->unpacked);
    client->memory.reallocate(client->memory.context, client, 0);
    downrange_platform_stop();
}

/* 128 random bits that are the client's own, and a count. */
static const char *next_key(dr_client *client, char key[KEY_SIZE])
{
    const uint64_t words[KEY_WORDS] = {client->key_prefix[0], client->key_prefix[1],
                                       ++client->key_count};
    for (size_t i = 0; i < KEY_SIZE - 1; i++)
        key[i] = "0123456789abcdef"[words[i / 16] >> (60 - i % 16 * 4) & 15];
    key[KEY_SIZE - 1] = '\0';
    return key;
}

/* Keeps what an attempt over HTTP will need. Returns false if there can be none. */
static bool keep_route(dr_client *client, const char *method, const char *world)
{
    client->route = downrange_http_route(method, world != NULL);
    client->has_node = client->follows_nodes && world && strchr(world, '.');
    return client->route != NULL;
}

/* Returns false without memory. */
static bool write_request(dr_client *client, const char *method, request_labels labels,
                          const void *body)
{
    downrange_bytes_clear(&client->world);
    downrange_bytes_clear(&client->params);
    if (labels.world)
        downrange_bytes_append(&client->world, labels.world, strlen(labels.world) + 1);
    if (client->op == &downrange_ticks) {
        dr_ticks guarded = *(const dr_ticks *)body;
        if (!downrange_epochs_guard_batch(&client->epochs, &client->params, &guarded))
            return false;
        downrange_pack(&client->request, client->op, labels, &guarded);
    } else if (client->op) {
        downrange_pack(&client->request, client->op, labels, body);
    } else {
        downrange_epochs_guard(&client->epochs, &client->params, method, labels.world, body);
        if (client->params.failed)
            return false;
        downrange_envelope_write(&client->request, method, labels, (char *)client->params.data);
    }
    return !client->request.failed && !client->world.failed &&
           downrange_epochs_reserve(&client->epochs, 1);
}

/* With `op` the body is its request. Without, it is the JSON for `method`. */
static dr_status send_call(dr_client *client, const operation *op, const char *method,
                           const char *world, const void *body)
{
    if (client->phase != CALL_NONE)
        return downrange_fail(client, DR_IN_CALL,
                              "a call is in progress: poll, wait or cancel first");
    if (op ? !body || (!world && op != &downrange_ticks) : !method)
        return downrange_fail(client, DR_BAD_ARGUMENT, "%s must not be NULL",
                              op ? "the world and the request" : "the method");
    client->key[0] = '\0';
    method = op ? op->method : method;
    /* A method that is newer than this library is taken to change something. */
    const bool changes = op ? op->changes : !downrange_is_listed(downrange_queries, method);
    client->news = downrange_epochs_news_of(method, changes);
    const request_labels labels = {world, changes ? next_key(client, client->key) : NULL,
                                   (const char *)client->token.data};
    client->op = op;
    downrange_bytes_clear(&client->request);
    if (client->channel.addresses.http && !keep_route(client, method, world))
        return downrange_fail(
            client, DR_BAD_ARGUMENT,
            "this library knows no HTTP route for %.64s %s a world; use a daemon's nng address",
            method, world ? "with" : "without");
    if (write_request(client, method, labels, body))
        return dr_resend(client);
    downrange_bytes_clear(&client->request);
    return downrange_fail(client, DR_NO_MEMORY, "out of memory for the request");
}

dr_status dr_send_tick(dr_client *client, const char *world, const dr_tick *tick)
{
    dr_tick guarded;
    if (world && tick && !tick->has.if_epoch) {
        guarded = *tick;
        guarded.if_epoch = downrange_epochs_find(&client->epochs, world);
        guarded.has.if_epoch = guarded.if_epoch != 0;
        tick = &guarded;
    }
    return send_call(client, &downrange_tick, NULL, world, tick);
}

dr_status dr_send_fire(dr_client *client, const char *world, const dr_command *command)
{
    dr_command guarded;
    if (world && command && !command->has.if_epoch) {
        guarded = *command;
        guarded.if_epoch = downrange_epochs_find(&client->epochs, world);
        guarded.has.if_epoch = guarded.if_epoch != 0;
        command = &guarded;
    }
    return send_call(client, &downrange_fire, NULL, world, command);
}

dr_status dr_send_lanes(dr_client *client, const char *world, const dr_lanes *lanes)
{
    return send_call(client, &downrange_lanes, NULL, world, lanes);
}

dr_status dr_send_trace(dr_client *client, const char *world, const dr_trace *trace)
{
    return send_call(client, &downrange_trace, NULL, world, trace);
}

dr_status dr_send_sight(dr_client *client, const char *world, const dr_sight *sight)
{
    return send_call(client, &downrange_sight, NULL, world, sight);
}

dr_status dr_send_odds(dr_client *client, const char *world, const dr_odds *odds)
{
    return send_call(client, &downrange_odds, NULL, world, odds);
}

dr_status dr_send_threats(dr_client *client, const char *world, const dr_threats *threats)
{
    return send_call(client, &downrange_threats, NULL, world, threats);
}

dr_status dr_send_ticks(dr_client *client, const dr_ticks *ticks)
{
    return send_call(client, &downrange_ticks, NULL, NULL, ticks);
}

dr_status dr_send_json(dr_client *client, const char *method, const char *world, const char *params)
{
    return send_call(client, NULL, method, world, params);
}

static dr_status wait_if_sent(dr_client *client, dr_status sent, dr_reply *reply)
{
    *reply = (dr_reply){0};
    return sent == DR_OK ? dr_wait(client, reply) : sent;
}

dr_status dr_call_tick(dr_client *client, const char *world, const dr_tick *tick, dr_reply *reply)
{
    return wait_if_sent(client, dr_send_tick(client, world, tick), reply);
}

dr_status dr_call_fire(dr_client *client, const char *world, const dr_command *command,
                       dr_reply *reply)
{
    return wait_if_sent(client, dr_send_fire(client, world, command), reply);
}

dr_status dr_call_lanes(dr_client *client, const char *world, const dr_lanes *lanes,
                        dr_reply *reply)
{
    return wait_if_sent(client, dr_send_lanes(client, world, lanes), reply);
}

dr_status dr_call_trace(dr_client *client, const char *world, const dr_trace *trace,
                        dr_reply *reply)
{
    return wait_if_sent(client, dr_send_trace(client, world, trace), reply);
}

dr_status dr_call_sight(dr_client *client, const char *world, const dr_sight *sight,
                        dr_reply *reply)
{
    return wait_if_sent(client, dr_send_sight(client, world, sight), reply);
}

dr_status dr_call_odds(dr_client *client, const char *world, const dr_odds *odds, dr_reply *reply)
{
    return wait_if_sent(client, dr_send_odds(client, world, odds), reply);
}

dr_status dr_call_threats(dr_client *client, const char *world, const dr_threats *threats,
                          dr_reply *reply)
{
    return wait_if_sent(client, dr_send_threats(client, world, threats), reply);
}

dr_status dr_call_ticks(dr_client *client, const dr_ticks *ticks, dr_reply *reply)
{
    return wait_if_sent(client, dr_send_ticks(client, ticks), reply);
}

dr_status dr_call_json(dr_client *client, const char *method, const char *world, const char *params,
                       dr_reply *reply)
{
    return wait_if_sent(client, dr_send_json(client, method, world, params), reply);
}
