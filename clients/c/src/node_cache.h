/* The nodes behind a proxy, each with a channel that goes around it. */
#pragma once
#include "clients/c/src/channel.h"

enum { MAX_OWNERS = 16, OWNER_NAME_SIZE = 65, OWNER_URL_SIZE = MAX_HOST_BYTES + 32 };

typedef struct {
    char name[OWNER_NAME_SIZE], url[OWNER_URL_SIZE];
    channel channel;
    bool is_usable;  /* Its `url` may be followed. */
    bool is_doubted; /* It has failed since the proxy last confirmed that. */
    bool has_answered;
    int64_t rests_until_ms, rest_ms;
    uint64_t last_use;
} owner;

/* Zeroed, it is empty. The one that was used longest ago makes room for a new one. */
typedef struct {
    owner *items[MAX_OWNERS];
    uint64_t uses;
} owners;

/* By a world's id, or NULL. It lasts until the next downrange_node_cache_learn. */
owner *downrange_node_cache_find(owners *all, const char *world);

/* Notes the `node` of a reply, or of each of its `worlds`. A new address may block on its name. New
 * channels are like `proxy`. Without memory it learns nothing. */
void downrange_node_cache_learn(owners *all, const channel *proxy, const char *json);

void downrange_node_cache_release(owners *all, const allocator *from);

/* After a failure the proxy is preferred for a while, which doubles with each. */
void downrange_owner_failed(owner *o, int64_t now_ms);
void downrange_owner_answered(owner *o);
