#include "clients/c/src/node_cache.h"

#include <string.h>

#include "clients/c/src/json_scanner.h"

enum { FIRST_REST_MS = 5000, LONGEST_REST_MS = 300000 };

static owner *find(owners *all, const char *name, size_t size)
{
    for (size_t i = 0; i < MAX_OWNERS && all->items[i]; i++) {
        owner *o = all->items[i];
        if (strncmp(o->name, name, size) == 0 && o->name[size] == '\0')
            return o;
    }
    return NULL;
}

owner *downrange_node_cache_find(owners *all, const char *world)
{
    const char *dot = strchr(world, '.');
    owner *o = dot ? find(all, world, (size_t)(dot - world)) : NULL;
    if (o)
        o->last_use = ++all->uses;
    return o;
}

static owner *make_room(owners *all, const allocator *from)
{
    owner *oldest = all->items[0];
    for (size_t i = 0; i < MAX_OWNERS; i++) {
        if (!all->items[i]) {
            owner *o = all->items[i] = from->reallocate(from->context, NULL, sizeof *o);
            if (o)
                *o = (owner){.channel.fd = NO_SOCKET};
            return o;
        }
        oldest = all->items[i]->last_use < oldest->last_use ? all->items[i] : oldest;
    }
    return oldest;
}

/* The link must be as the proxy's is, with its authorities and certificate or with no TLS, and
 * another machine's loopback is not ours. */
static bool open_way(owner *o, const channel *proxy)
{
    const char *scheme = proxy->tls ? "tls+tcp://" : "tcp://";
    address_list *to = &o->channel.addresses;
    if (strncmp(o->url, scheme, strlen(scheme)) != 0 || downrange_address_find(o->url, to) ||
        (downrange_address_is_loopback(to) && !downrange_address_is_loopback(&proxy->addresses)))
        return false;
    o->channel.tls = proxy->tls ? downrange_tls_share(proxy->tls, to->host) : NULL;
    return !proxy->tls || o->channel.tls;
}

static void learn_from(owners *all, const channel *proxy, span world)
{
    span node;
    owner fresh = {.channel = {.max_reply_bytes = proxy->max_reply_bytes,
                               .in.from = proxy->in.from,
                               .fd = NO_SOCKET}};
    (void)downrange_span_member(world, "\"node\"", &node);
    downrange_span_copy(node, "\"name\"", fresh.name, sizeof fresh.name);
    downrange_span_copy(node, "\"nng\"", fresh.url, sizeof fresh.url);
    if (!*fresh.name)
        return;
    owner *o = find(all, fresh.name, strlen(fresh.name));
    if (o && strcmp(o->url, fresh.url) == 0) {
        if (!o->is_doubted)
            return;
        /* Its host's name may stand for another address by now. */
        fresh.rests_until_ms = o->rests_until_ms;
        fresh.rest_ms = o->rest_ms;
    }
    o = o ? o : make_room(all, proxy->in.from);
    if (!o)
        return;
    downrange_channel_release(&o->channel);
    *o = fresh;
    o->last_use = ++all->uses;
    o->is_usable = open_way(o, proxy);
}

void downrange_node_cache_learn(owners *all, const channel *proxy, const char *json)
{
    const span reply = {(char *)json, (char *)json + strlen(json)};
    span list, world;
    if (!downrange_span_member(reply, "\"worlds\"", &list) || *list.start++ != '[') {
        learn_from(all, proxy, reply);
        return;
    }
    while (downrange_span_take(&list, &world))
        learn_from(all, proxy, world);
}

void downrange_node_cache_release(owners *all, const allocator *from)
{
    for (size_t i = 0; i < MAX_OWNERS && all->items[i]; i++) {
        downrange_channel_release(&all->items[i]->channel);
        from->reallocate(from->context, all->items[i], 0);
    }
}

void downrange_owner_failed(owner *o, int64_t now_ms)
{
    o->is_doubted = true;
    if (now_ms < o->rests_until_ms)
        return;
    o->rest_ms = o->rest_ms == 0 ? FIRST_REST_MS : 2 * o->rest_ms;
    o->rest_ms = o->rest_ms < LONGEST_REST_MS ? o->rest_ms : LONGEST_REST_MS;
    o->rests_until_ms = now_ms + o->rest_ms;
}

void downrange_owner_answered(owner *o)
{
    o->has_answered = true;
    o->is_doubted = false;
    o->rests_until_ms = o->rest_ms = 0;
}
