#include "service/sim/lanes/team_index.h"

#include <stdlib.h>

#define RESORT_NS (2000 * CLOCK_MILLISECOND) /* Neighbours drift apart. */

struct team_index_member {
    uint32_t index;
    bool has_team;
    int64_t team;
    double key; /* For sorting. */
};

void team_index_release(team_index *r)
{
    mem_free(r->members.items);
    mem_free(r->clusters.items);
    mem_free(r->packs.items);
}

static int by_team_and_key(const void *a, const void *b)
{
    const team_index_member *first = a, *second = b;
    if (first->has_team != second->has_team)
        return first->has_team ? -1 : 1;
    if (first->team != second->team)
        return first->team < second->team ? -1 : 1;
    if (first->key != second->key)
        return first->key < second->key ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

static inline dvec3 place_of(const scene *s, const team_index_member *m, int64_t now_ns)
{
    return filter_upright(s->frame, actor_position(s->actors.items[m->index], now_ns));
}

static void sort_along_widest(team_index_member *run, size_t count, const scene *s, int64_t now_ns)
{
    dvec3 min = place_of(s, run, now_ns), max = min;
    for (size_t i = 1; i < count; i++) {
        min = vec_min(min, place_of(s, &run[i], now_ns));
        max = vec_max(max, place_of(s, &run[i], now_ns));
    }
    for (size_t i = 0; i < count; i++) {
        const dvec3 place = place_of(s, &run[i], now_ns);
        run[i].key = max.x - min.x > max.y - min.y ? place.x : place.y;
    }
    qsort(run, count, sizeof *run, by_team_and_key);
}

/* Where a sorted run has its widest gap, of those near its middle. */
static uint32_t widest_gap(const team_index_member *run, uint32_t count)
{
    uint32_t best = count / 2;
    for (uint32_t i = count / 4; i <= count - count / 4; i++)
        if (run[i].key - run[i - 1].key > run[best].key - run[best - 1].key)
            best = i;
    return best;
}

/* Parts a run of teammates until each part fits a squad. */
static bool form_clusters(team_index *r, uint32_t first, uint32_t count, const scene *s,
                          int64_t now_ns)
{
    if (count > FILTER_MOST_HULLS) {
        sort_along_widest(&r->members.items[first], count, s, now_ns);
        const uint32_t half = widest_gap(&r->members.items[first], count);
        return form_clusters(r, first, half, s, now_ns) &&
               form_clusters(r, first + half, count - half, s, now_ns);
    }
    const uint32_t packs = (count + FILTER_WIDTH - 1) / FILTER_WIDTH;
    if (!ARRAY_RESERVE(&r->clusters, r->clusters.count + 1) ||
        !ARRAY_RESERVE(&r->packs, r->packs.count + packs))
        return false;
    r->clusters.items[r->clusters.count++] = (cluster){.team = r->members.items[first].team,
                                                       .first_member = first,
                                                       .members = count,
                                                       .first_pack = (uint32_t)r->packs.count,
                                                       .packs = packs};
    for (uint32_t i = 0; i < packs; i++)
        r->packs.items[r->packs.count++] = (hull_pack){.index = {-1, -1, -1, -1, -1, -1, -1, -1}};
    return true;
}

static bool sort(team_index *r, const scene *s, int64_t now_ns)
{
    const uint32_t count = (uint32_t)s->actors.count;
    r->members.count = r->clusters.count = r->packs.count = 0;
    if (!ARRAY_RESERVE(&r->members, count))
        return false;
    team_index_member *all = r->members.items;
    for (uint32_t i = 0; i < count; i++) {
        const allegiance *side = &s->actors.items[i]->side;
        all[i] = (team_index_member){i, side->has_team, side->team, 0};
    }
    qsort(all, count, sizeof *all, by_team_and_key);
    for (uint32_t first = 0, end = 0; first < count && all[first].has_team; first = end) {
        while (end < count && all[end].has_team && all[end].team == all[first].team)
            end++;
        size_t formed = r->clusters.count;
        if (!form_clusters(r, first, end - first, s, now_ns))
            return false;
        for (; formed < r->clusters.count; formed++)
            r->clusters.items[formed].team_left = (uint32_t)(r->clusters.count - formed);
    }
    r->members.count = count;
    r->sorted_ns = now_ns;
    return true;
}

static bool is_sorted(const team_index *r, const scene *s, int64_t now_ns)
{
    if (r->members.count != s->actors.count || now_ns - r->sorted_ns > RESORT_NS)
        return false;
    for (size_t i = 0; i < r->members.count; i++) {
        const team_index_member *m = &r->members.items[i];
        const allegiance *side = &s->actors.items[m->index]->side;
        if (m->has_team != side->has_team || m->team != side->team)
            return false;
    }
    return true;
}

static void put(float rows[3][FILTER_WIDTH], size_t place, dvec3 v)
{
    rows[0][place] = (float)v.x;
    rows[1][place] = (float)v.y;
    rows[2][place] = (float)v.z;
}

static void pack_cluster(team_index *r, cluster *q, const scene *s, int64_t now_ns)
{
    const team_index_member *members = &r->members.items[q->first_member];
    const dvec3 origin = place_of(s, members, now_ns);
    dvec3 min = origin, max = origin;
    double top_speed = 0, widest = 0, tallest = 0;
    for (size_t i = 0; i < q->members; i++) {
        const actor *a = s->actors.items[members[i].index];
        const hull *h = &a->pose.hull;
        hull_pack *pack = &r->packs.items[q->first_pack + i / FILTER_WIDTH];
        const size_t place = i % FILTER_WIDTH;
        dvec3 foot = place_of(s, &members[i], now_ns);
        foot.z += hull_axis_low(h);
        put(pack->foot, place, vec_sub(foot, origin));
        put(pack->velocity, place, filter_upright(s->frame, a->velocity));
        pack->rise[place] = (float)(hull_axis_high(h) - hull_axis_low(h));
        pack->radius[place] = (float)h->radius;
        pack->index[place] = (int32_t)a->index;
        min = vec_min(min, foot);
        max = vec_max(max, foot);
        top_speed = max_of(top_speed, vec_dot(a->velocity, a->velocity));
        widest = max_of(widest, h->radius);
        tallest = max_of(tallest, h->height);
    }
    q->origin = origin;
    const float4 feet = {(float)min.x, (float)min.y, (float)-max.x, (float)-max.y};
    q->bounds = feet - float4_abs(feet) * FLOAT_MARGIN - 1.001f * (float)widest;
    q->top_speed = sqrt(top_speed);
    q->spread = float4_all(1.001f * (float)q->top_speed);
    q->size = filter_size(vec_sub(max, min)) + widest + tallest;
}

bool team_index_refresh(team_index *r, const scene *s, int64_t now_ns)
{
    if (r->filter && r->windows == s->windows && r->packed_ns == now_ns)
        return true;
    r->filter = NULL;
    if (s->actors.count == 0 || !(is_sorted(r, s, now_ns) || sort(r, s, now_ns)))
        return false;
    for (size_t i = 0; i < r->clusters.count; i++)
        pack_cluster(r, &r->clusters.items[i], s, now_ns);
    r->windows = s->windows;
    r->packed_ns = now_ns;
    r->filter = simd_filter_best();
    return true;
}

/* Fits the probe's lane to a squad's packs. */
static inline const hull_pack *approach(team_index_probe *p, const cluster *q)
{
    const dvec3 muzzle = vec_sub(p->muzzle, q->origin);
    const double size = p->size + q->size + filter_size(muzzle) + 2 * q->top_speed * p->seconds;
    p->lane.muzzle[0] = (float)muzzle.x;
    p->lane.muzzle[1] = (float)muzzle.y;
    p->lane.muzzle[2] = (float)muzzle.z;
    p->lane.margin = (float)(size * (2 * FLOAT_MARGIN + p->turn) + p->slack);
    return &p->team_index->packs.items[q->first_pack];
}

filter_verdicts team_index_filter(team_index_probe *p, const cluster *q)
{
    return p->team_index->filter->sift(approach(p, q), q->packs, &p->lane, p->terms);
}

void team_index_measure(team_index_probe *p, const cluster *q, float least_gaps[FILTER_MOST_HULLS])
{
    p->team_index->filter->measure(approach(p, q), q->packs, &p->lane, p->terms, least_gaps);
}
