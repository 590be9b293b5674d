#include "service/sim/lane_ration.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 16,
    MOST_MEMOS = 16384, /* Past this, a new answer takes the place of an old one. */
    PROBES = 8,
};

struct lane_memo {
    dvec3 from, to;
    int64_t time_ns;
    int64_t map_version; /* 1 + the map's, so that 0 is an empty place. */
    bool is_walled;
};

void lane_ration_release(lane_ration *ration)
{
    mem_free(ration->memos);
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

static size_t spot_of(const lane_ration *ration, uint64_t hash, size_t probe)
{
    return (size_t)(hash + probe) & (ration->capacity - 1);
}

static void put(lane_ration *ration, uint64_t hash, size_t probe, const lane_memo *memo)
{
    ration->memos[spot_of(ration, hash, probe)] = *memo;
    ration->tags[spot_of(ration, hash, probe)] = tag_of(hash);
}

/* What a memo must have to be of use. */
typedef struct {
    int64_t map_version, since_ns;
} freshness;

static inline freshness freshness_of(const run *r)
{
    return (freshness){r->scene->terrain.version + 1,
                       r->now_ns - clock_ns(r->scene->lane.stale_after)};
}

static inline bool is_fresh(const lane_memo *memo, freshness needed)
{
    return memo->map_version == needed.map_version && memo->time_ns >= needed.since_ns;
}

bool lane_ration_recall(const lane_ration *ration, run *r, dvec3 from, dvec3 to, bool *is_walled)
{
    if (!ration->capacity || r->scene->lane.stale_after == 0)
        return false;
    const uint64_t hash = hash_of(from, to);
    /* A line that is not known will be remembered here, after its trace. */
    __builtin_prefetch(&ration->memos[spot_of(ration, hash, 0)].from);
    __builtin_prefetch(&ration->memos[spot_of(ration, hash, 0)].is_walled);
#pragma GCC unroll 8
    for (size_t i = 0; i < PROBES; i++) {
        const lane_memo *memo = &ration->memos[spot_of(ration, hash, i)];
        if (ration->tags[spot_of(ration, hash, i)] == tag_of(hash) && vec_equal(memo->from, from) &&
            vec_equal(memo->to, to) && is_fresh(memo, freshness_of(r))) {
            *is_walled = memo->is_walled;
            r->stats.lanes.cache_hits++;
            return true;
        }
    }
    return false;
}

static bool place(lane_ration *ration, const run *r, const lane_memo *memo)
{
    const freshness needed = freshness_of(r);
    const uint64_t hash = hash_of(memo->from, memo->to);
    for (size_t i = 0; i < PROBES && ration->capacity; i++) {
        if (!is_fresh(&ration->memos[spot_of(ration, hash, i)], needed)) {
            put(ration, hash, i, memo);
            return true;
        }
    }
    return false;
}

static bool grow(lane_ration *ration, const run *r)
{
    const lane_ration old = *ration;
    const size_t capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    lane_memo *memos = capacity <= MOST_MEMOS ? mem_alloc(capacity, sizeof *memos + 1) : NULL;
    if (!memos)
        return false;
    ration->memos = memos;
    ration->tags = (uint8_t *)(memos + capacity);
    ration->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++)
        if (is_fresh(&old.memos[i], freshness_of(r)))
            place(ration, r, &old.memos[i]);
    mem_free(old.memos);
    return true;
}

void lane_ration_remember(lane_ration *ration, const run *r, dvec3 from, dvec3 to, bool is_walled)
{
    const lane_memo memo = {from, to, r->now_ns, r->scene->terrain.version + 1, is_walled};
    if (r->scene->lane.stale_after == 0 || place(ration, r, &memo) ||
        (grow(ration, r) && place(ration, r, &memo)))
        return;
    if (ration->capacity)
        put(ration, hash_of(from, to), 0, &memo);
}

bool lane_ration_spend(lane_ration *ration, run *r)
{
    const int64_t cap = r->scene->lane.max_traces_per_tick;
    if (ration->traces_ns != r->now_ns) {
        ration->traces_ns = r->now_ns;
        ration->traces = 0;
    }
    const bool allowed = cap < 0 || ration->traces < cap;
    ration->traces += allowed;
    r->stats.lanes.traces += allowed;
    r->stats.lanes.without_trace += !allowed;
    return allowed;
}
