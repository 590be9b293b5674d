#include "service/sim/lanes/trace_cache.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 16,
    MOST_ENTRIES = 16384, /* Past this, a new answer takes the place of an old one. */
    PROBES = 8,
};

struct cached_trace {
    dvec3 from, to;
    int64_t time_ns;
    int64_t map_version; /* 1 + the map's, so that 0 is an empty place. */
    double wall;
    bool has_team; /* A team's barriers are no walls to it. */
    int64_t team;
};

void trace_cache_release(trace_cache *cache)
{
    mem_free(cache->entries);
}

static uint64_t hash_of(dvec3 from, dvec3 to)
{
    const double mixed = /* From 0, so that it is never -0, which is equal but has other bits. */
        0 + from.x + 1.37 * from.y + 2.41 * from.z + 3.59 * to.x + 5.77 * to.y + 7.13 * to.z;
    uint64_t bits;
    memcpy(&bits, &mixed, sizeof bits);
    return rng_derive(bits, 0);
}

static uint8_t tag_of(uint64_t hash)
{
    return (uint8_t)(hash >> 56);
}

static size_t spot_of(const trace_cache *cache, uint64_t hash, size_t probe)
{
    return (size_t)(hash + probe) & (cache->capacity - 1);
}

static void put(trace_cache *cache, uint64_t hash, size_t probe, const cached_trace *entry)
{
    cache->entries[spot_of(cache, hash, probe)] = *entry;
    cache->tags[spot_of(cache, hash, probe)] = tag_of(hash);
}

/* What an entry must have to be of use. */
typedef struct {
    int64_t map_version, since_ns;
} freshness;

static inline freshness freshness_of(const sim_context *ctx)
{
    return (freshness){ctx->scene->map.version + 1,
                       ctx->now_ns - clock_ns(ctx->scene->lane.stale_after)};
}

static inline bool is_fresh(const cached_trace *entry, freshness needed)
{
    return entry->map_version == needed.map_version && entry->time_ns >= needed.since_ns;
}

bool trace_cache_recall(const trace_cache *cache, sim_context *ctx, const allegiance *side,
                        dvec3 from, dvec3 to, double *wall)
{
    if (!cache->capacity || ctx->scene->lane.stale_after == 0)
        return false;
    const uint64_t hash = hash_of(from, to);
    /* A line that is not known will be remembered here, after its trace. */
    __builtin_prefetch(&cache->entries[spot_of(cache, hash, 0)].from);
    __builtin_prefetch(&cache->entries[spot_of(cache, hash, 0)].wall);
#pragma GCC unroll 8
    for (size_t i = 0; i < PROBES; i++) {
        const cached_trace *entry = &cache->entries[spot_of(cache, hash, i)];
        if (cache->tags[spot_of(cache, hash, i)] == tag_of(hash) && vec_equal(entry->from, from) &&
            vec_equal(entry->to, to) && entry->has_team == side->has_team &&
            entry->team == side->team && is_fresh(entry, freshness_of(ctx))) {
            *wall = entry->wall;
            ctx->stats.lanes.cache_hits++;
            return true;
        }
    }
    return false;
}

static bool place(trace_cache *cache, const sim_context *ctx, const cached_trace *entry)
{
    const freshness needed = freshness_of(ctx);
    const uint64_t hash = hash_of(entry->from, entry->to);
    for (size_t i = 0; i < PROBES && cache->capacity; i++) {
        if (!is_fresh(&cache->entries[spot_of(cache, hash, i)], needed)) {
            put(cache, hash, i, entry);
            return true;
        }
    }
    return false;
}

static bool grow(trace_cache *cache, const sim_context *ctx)
{
    const trace_cache old = *cache;
    const size_t capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    cached_trace *entries =
        capacity <= MOST_ENTRIES ? mem_alloc(capacity, sizeof *entries + 1) : NULL;
    if (!entries)
        return false;
    cache->entries = entries;
    cache->tags = (uint8_t *)(entries + capacity);
    cache->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++)
        if (is_fresh(&old.entries[i], freshness_of(ctx)))
            place(cache, ctx, &old.entries[i]);
    mem_free(old.entries);
    return true;
}

void trace_cache_remember(trace_cache *cache, const sim_context *ctx, const allegiance *side,
                          dvec3 from, dvec3 to, double wall)
{
    const cached_trace entry = {
        from, to, ctx->now_ns, ctx->scene->map.version + 1, wall, side->has_team, side->team};
    if (ctx->scene->lane.stale_after == 0 || place(cache, ctx, &entry) ||
        (grow(cache, ctx) && place(cache, ctx, &entry)))
        return;
    if (cache->capacity)
        put(cache, hash_of(from, to), 0, &entry);
}

bool trace_cache_spend(trace_cache *cache, sim_context *ctx)
{
    const int64_t cap = ctx->scene->lane.max_traces_per_tick;
    if (cache->traces_ns != ctx->now_ns) {
        cache->traces_ns = ctx->now_ns;
        cache->traces = 0;
    }
    const bool allowed = cap < 0 || cache->traces < cap;
    cache->traces += allowed;
    ctx->stats.lanes.traces += allowed;
    ctx->stats.lanes.without_trace += !allowed;
    return allowed;
}
