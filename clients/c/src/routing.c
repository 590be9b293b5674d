#include "clients/c/src/routing.h"

#include <string.h>

#include "clients/c/src/http.h"

static call_way choose(const dr_client *client, int64_t now_ms)
{
    const owner *o = client->owner;
    const bool is_resting = o && now_ms < o->rests_until_ms;
    const bool is_unsure = o ? o->is_doubted && !is_resting : client->has_node;
    if (client->way == WAY_NONE && is_unsure)
        return WAY_LOOKUP;
    if (!o || !o->is_usable || client->way == WAY_OWNER)
        return WAY_GIVEN;
    return client->way == WAY_GIVEN || !is_resting ? WAY_OWNER : WAY_GIVEN;
}

static const bytes *write_for_proxy(dr_client *client)
{
    const char *url = (const char *)client->url.data;
    request_labels labels = {(const char *)client->world.data, NULL,
                             (const char *)client->token.data};
    bytes *out = &client->http_request;
    downrange_bytes_clear(out);
    if (client->way == WAY_LOOKUP) {
        downrange_http_write(out, url, downrange_http_route("world.get", true), labels, NULL, 0);
    } else {
        /* An envelope ends with the fields and a brace. */
        const bytes *request = &client->request;
        const size_t size = client->op ? request->size : client->params.size - 1;
        const size_t start = client->op ? 0 : request->size - 1 - size;
        labels.key = *client->key ? client->key : NULL;
        downrange_http_write(out, url, client->route, labels, request->data + start, size);
    }
    return out->failed ? NULL : out;
}

const bytes *downrange_routing_next(dr_client *client, int64_t now_ms)
{
    client->owner = client->has_node ? downrange_node_cache_find(&client->owners,
                                                                 (const char *)client->world.data)
                                     : NULL;
    client->way = choose(client, now_ms);
    client->active =
        client->owner && client->way == WAY_OWNER ? &client->owner->channel : &client->channel;
    return client->active->addresses.http ? write_for_proxy(client) : &client->request;
}

/* Seen from here, as through a tunnel, its address may be one that another daemon has. */
bool downrange_routing_is_wrong(const dr_client *client, const dr_problem *problem)
{
    const int64_t status = problem->status;
    return client->way == WAY_OWNER &&
           (status == 421 ||
            (!client->owner->has_answered && (status == 401 || status == 403 || status == 404)));
}

void downrange_routing_succeeded(dr_client *client, const char *json)
{
    /* Learning closes channels, so it takes only the proxy's answers, which lie in none of them. */
    if (client->way == WAY_OWNER)
        downrange_owner_answered(client->owner);
    else if (client->follows_nodes && json &&
             (client->way == WAY_LOOKUP || strncmp(client->route->method, "world.", 6) == 0))
        downrange_node_cache_learn(&client->owners, &client->channel, json);
}
