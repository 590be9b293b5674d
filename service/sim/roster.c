#include "service/sim/roster.h"

#include <stdlib.h>

#define RESORT_NS (2000 * CLOCK_MILLISECOND) /* Neighbours drift apart. */

struct roster_member {
    uint32_t index;
    bool has_team;
    int64_t team;
    double key; /* For sorting. */
};

void roster_release(roster *r)
{
    mem_free(r->members.items);
    mem_free(r->squads.items);
    mem_free(r->packs.items);
}

static int by_team_and_key(const void *a, const void *b)
{
    const roster_member *first = a, *second = b;
    if (first->has_team != second->has_team)
        return first->has_team ? -1 : 1;
    if (first->team != second->team)
        return first->team < second->team ? -1 : 1;
    if (first->key != second->key)
        return first->key < second->key ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

static inline dvec3 place_of(const scene *s, const roster_member *m, int64_t now_ns)
{
    return sieve_upright(s->frame, actor_position(s->actors.items[m->index], now_ns));
}

static void sort_along_widest(roster_member *run, size_t count, const scene *s, int64_t now_ns)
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
static uint32_t widest_gap(const roster_member *run, uint32_t count)
{
    uint32_t best = count / 2;
    for (uint32_t i = count / 4; i <= count - count / 4; i++)
        if (run[i].key - run[i - 1].key > run[best].key - run[best - 1].key)
            best = i;
    return best;
}

/* Parts a run of teammates until each part fits a squad. */
static bool form_squads(roster *r, uint32_t first, uint32_t count, const scene *s, int64_t now_ns)
{
    if (count > SIEVE_MOST_HULLS) {
        sort_along_widest(&r->members.items[first], count, s, now_ns);
        const uint32_t half = widest_gap(&r->members.items[first], count);
        return form_squads(r, first, half, s, now_ns) &&
               form_squads(r, first + half, count - half, s, now_ns);
    }
    const uint32_t packs = (count + SIEVE_WIDTH - 1) / SIEVE_WIDTH;
    if (!ARRAY_RESERVE(&r->squads, r->squads.count + 1) ||
        !ARRAY_RESERVE(&r->packs, r->packs.count + packs))
        return false;
    r->squads.items[r->squads.count++] = (squad){.team = r->members.items[first].team,
                                                 .first_member = first,
                                                 .members = count,
                                                 .first_pack = (uint32_t)r->packs.count,
                                                 .packs = packs};
    for (uint32_t i = 0; i < packs; i++)
        r->packs.items[r->packs.count++] = (hull_pack){.index = {-1, -1, -1, -1, -1, -1, -1, -1}};
    return true;
}

static bool sort(roster *r, const scene *s, int64_t now_ns)
{
    const uint32_t count = (uint32_t)s->actors.count;
    r->members.count = r->squads.count = r->packs.count = 0;
    if (!ARRAY_RESERVE(&r->members, count))
        return false;
    roster_member *all = r->members.items;
    for (uint32_t i = 0; i < count; i++) {
        const allegiance *side = &s->actors.items[i]->side;
        all[i] = (roster_member){i, side->has_team, side->team, 0};
    }
    qsort(all, count, sizeof *all, by_team_and_key);
    for (uint32_t first = 0, end = 0; first < count && all[first].has_team; first = end) {
        while (end < count && all[end].has_team && all[end].team == all[first].team)
            end++;
        size_t formed = r->squads.count;
        if (!form_squads(r, first, end - first, s, now_ns))
            return false;
        for (; formed < r->squads.count; formed++)
            r->squads.items[formed].team_left = (uint32_t)(r->squads.count - formed);
    }
    r->members.count = count;
    r->sorted_ns = now_ns;
    return true;
}

static bool is_sorted(const roster *r, const scene *s, int64_t now_ns)
{
    if (r->members.count != s->actors.count || now_ns - r->sorted_ns > RESORT_NS)
        return false;
    for (size_t i = 0; i < r->members.count; i++) {
        const roster_member *m = &r->members.items[i];
        const allegiance *side = &s->actors.items[m->index]->side;
        if (m->has_team != side->has_team || m->team != side->team)
            return false;
    }
    return true;
}

static void put(float rows[3][SIEVE_WIDTH], size_t place, dvec3 v)
{
    rows[0][place] = (float)v.x;
    rows[1][place] = (float)v.y;
    rows[2][place] = (float)v.z;
}

static void pack_squad(roster *r, squad *q, const scene *s, int64_t now_ns)
{
    const roster_member *members = &r->members.items[q->first_member];
    const dvec3 origin = place_of(s, members, now_ns);
    dvec3 min = origin, max = origin;
    double top_speed = 0, widest = 0, tallest = 0;
    for (size_t i = 0; i < q->members; i++) {
        const actor *a = s->actors.items[members[i].index];
        const hull *h = &a->stance.hull;
        hull_pack *pack = &r->packs.items[q->first_pack + i / SIEVE_WIDTH];
        const size_t place = i % SIEVE_WIDTH;
        dvec3 foot = place_of(s, &members[i], now_ns);
        foot.z += hull_axis_low(h);
        put(pack->foot, place, vec_sub(foot, origin));
        put(pack->velocity, place, sieve_upright(s->frame, a->velocity));
        pack->rise[place] = (float)(hull_axis_high(h) - hull_axis_low(h));
        pack->radius[place] = (float)h->radius;
        pack->index[place] = (int32_t)a->index;
        min = vec_min(min, foot);
        max = vec_max(max, foot);
        top_speed = greater(top_speed, vec_dot(a->velocity, a->velocity));
        widest = greater(widest, h->radius);
        tallest = greater(tallest, h->height);
    }
    q->origin = origin;
    const float4 feet = {(float)min.x, (float)min.y, (float)-max.x, (float)-max.y};
    q->bounds = feet - float4_abs(feet) * FLOAT_MARGIN - 1.001f * (float)widest;
    q->top_speed = sqrt(top_speed);
    q->spread = float4_all(1.001f * (float)q->top_speed);
    q->size = sieve_size(vec_sub(max, min)) + widest + tallest;
}

bool roster_refresh(roster *r, const scene *s, int64_t now_ns)
{
    if (r->sieve && r->windows == s->windows && r->packed_ns == now_ns)
        return true;
    r->sieve = NULL;
    if (s->actors.count == 0 || !(is_sorted(r, s, now_ns) || sort(r, s, now_ns)))
        return false;
    for (size_t i = 0; i < r->squads.count; i++)
        pack_squad(r, &r->squads.items[i], s, now_ns);
    r->windows = s->windows;
    r->packed_ns = now_ns;
    r->sieve = tube_sieve_best();
    return true;
}

/* Fits the probe's lane to a squad's packs. */
static inline const hull_pack *approach(roster_probe *p, const squad *q)
{
    const dvec3 muzzle = vec_sub(p->muzzle, q->origin);
    const double size = p->size + q->size + sieve_size(muzzle) + 2 * q->top_speed * p->seconds;
    p->lane.muzzle[0] = (float)muzzle.x;
    p->lane.muzzle[1] = (float)muzzle.y;
    p->lane.muzzle[2] = (float)muzzle.z;
    p->lane.margin = (float)(size * (2 * FLOAT_MARGIN + p->turn) + p->slack);
    return &p->roster->packs.items[q->first_pack];
}

sieve_marks roster_sift(roster_probe *p, const squad *q)
{
    return p->roster->sieve->sift(approach(p, q), q->packs, &p->lane, p->terms);
}

void roster_measure(roster_probe *p, const squad *q, float least_gaps[SIEVE_MOST_HULLS])
{
    p->roster->sieve->measure(approach(p, q), q->packs, &p->lane, p->terms, least_gaps);
}
