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

static size_t home_of(dvec3 from, dvec3 to)
{
    const double mixed =
        from.x + 1.37 * from.y + 2.41 * from.z + 3.59 * to.x + 5.77 * to.y + 7.13 * to.z;
    uint64_t bits;
    memcpy(&bits, &mixed, sizeof bits);
    return (size_t)rng_derive(bits, 0);
}

static bool is_fresh(const lane_memo *memo, const run *r)
{
    return memo->map_version == r->scene->terrain.version + 1 &&
           r->now_ns - memo->time_ns <= clock_ns(r->scene->lane.stale_after);
}

bool lane_ration_recall(const lane_ration *ration, run *r, dvec3 from, dvec3 to, bool *is_walled)
{
    if (!ration->capacity || r->scene->lane.stale_after == 0)
        return false;
    const size_t home = home_of(from, to);
    for (size_t i = 0; i < PROBES; i++) {
        const lane_memo *memo = &ration->memos[(home + i) & (ration->capacity - 1)];
        if (vec_equal(memo->from, from) && vec_equal(memo->to, to) && is_fresh(memo, r)) {
            *is_walled = memo->is_walled;
            r->stats.lanes.cache_hits++;
            return true;
        }
    }
    return false;
}

static bool place(lane_ration *ration, const run *r, const lane_memo *memo)
{
    const size_t home = home_of(memo->from, memo->to);
    for (size_t i = 0; i < PROBES && ration->capacity; i++) {
        lane_memo *spot = &ration->memos[(home + i) & (ration->capacity - 1)];
        if (!is_fresh(spot, r)) {
            *spot = *memo;
            return true;
        }
    }
    return false;
}

static bool grow(lane_ration *ration, const run *r)
{
    const lane_ration old = *ration;
    const size_t capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    lane_memo *memos = capacity <= MOST_MEMOS ? mem_alloc(capacity, sizeof *memos) : NULL;
    if (!memos)
        return false;
    ration->memos = memos;
    ration->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++)
        if (is_fresh(&old.memos[i], r))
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
        ration->memos[home_of(from, to) & (ration->capacity - 1)] = memo;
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
