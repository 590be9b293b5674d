#include "service/sim/tubes/team_index.h"

#include <stdlib.h>

#define RESORT_NS (2000 * CLOCK_MILLISECOND) /* Neighbours drift apart. */

/* A speed times this, as a size, allows for a time that is rounded to a nanosecond. */
#define SPEED_SECONDS 1000

enum { CLUSTER_ROWS = FILTER_MOST_BODIES / 4 };

struct team_cluster {
    float4 bounds; /* From above: the least x and y of its bodies, then the greatest, negated. */
    float top_speed;
    int64_t team;
    uint32_t team_left;             /* Clusters from this one to the next team's first. */
    uint32_t first_member, members; /* At most FILTER_MOST_BODIES. */
    uint32_t first_pack, packs;
    dvec3 origin; /* Of its packs, so that floats stay fine far from the world's. */
    double size;  /* Of the numbers in its packs, which their rounding grows with. */
};

struct team_member {
    uint32_t index;
    bool has_team;
    int64_t team;
    double key; /* For sorting. */
};

/* Makes the last component up. Every frame has y or z up, and handedness does not matter here. */
static inline dvec3 upright(const frame *f, dvec3 v)
{
    return f->axes.up.z == 1 ? v : (dvec3){v.x, v.z, v.y};
}

static inline double size_of(dvec3 v)
{
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

void team_index_release(team_index *index)
{
    mem_free(index->members.items);
    mem_free(index->clusters.items);
    mem_free(index->packs.items);
}

static int by_team_and_key(const void *a, const void *b)
{
    const team_member *first = a, *second = b;
    if (first->has_team != second->has_team)
        return first->has_team ? -1 : 1;
    if (first->team != second->team)
        return first->team < second->team ? -1 : 1;
    if (first->key != second->key)
        return first->key < second->key ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

static inline dvec3 place_of(const scene *s, const team_member *m, int64_t now_ns)
{
    return upright(s->frame, actor_position(s->actors.items[m->index], now_ns));
}

static void sort_along_widest(team_member *members, size_t count, const scene *s, int64_t now_ns)
{
    dvec3 min = place_of(s, members, now_ns), max = min;
    for (size_t i = 1; i < count; i++) {
        min = vec_min(min, place_of(s, &members[i], now_ns));
        max = vec_max(max, place_of(s, &members[i], now_ns));
    }
    for (size_t i = 0; i < count; i++) {
        const dvec3 place = place_of(s, &members[i], now_ns);
        members[i].key = max.x - min.x > max.y - min.y ? place.x : place.y;
    }
    qsort(members, count, sizeof *members, by_team_and_key);
}

/* Where sorted members have their widest gap, of those near the middle. */
static uint32_t widest_gap(const team_member *members, uint32_t count)
{
    uint32_t best = count / 2;
    for (uint32_t i = count / 4; i <= count - count / 4; i++)
        if (members[i].key - members[i - 1].key > members[best].key - members[best - 1].key)
            best = i;
    return best;
}

/* Splits teammates until each part fits a cluster. */
static bool form_clusters(team_index *index, uint32_t first, uint32_t count, const scene *s,
                          int64_t now_ns)
{
    if (count > FILTER_MOST_BODIES) {
        sort_along_widest(&index->members.items[first], count, s, now_ns);
        const uint32_t half = widest_gap(&index->members.items[first], count);
        return form_clusters(index, first, half, s, now_ns) &&
               form_clusters(index, first + half, count - half, s, now_ns);
    }
    const uint32_t packs = (count + FILTER_WIDTH - 1) / FILTER_WIDTH;
    if (!ARRAY_RESERVE(&index->clusters, index->clusters.count + 1) ||
        !ARRAY_RESERVE(&index->packs, index->packs.count + packs))
        return false;
    index->clusters.items[index->clusters.count++] =
        (team_cluster){.team = index->members.items[first].team,
                       .first_member = first,
                       .members = count,
                       .first_pack = (uint32_t)index->packs.count,
                       .packs = packs};
    for (uint32_t i = 0; i < packs; i++)
        index->packs.items[index->packs.count++] =
            (body_pack){.index = {-1, -1, -1, -1, -1, -1, -1, -1}};
    return true;
}

static bool sort(team_index *index, const scene *s, int64_t now_ns)
{
    const uint32_t count = (uint32_t)s->actors.count;
    index->members.count = index->clusters.count = index->packs.count = 0;
    if (!ARRAY_RESERVE(&index->members, count))
        return false;
    team_member *all = index->members.items;
    for (uint32_t i = 0; i < count; i++) {
        const allegiance *side = &s->actors.items[i]->side;
        all[i] = (team_member){i, side->has_team, side->team, 0};
    }
    qsort(all, count, sizeof *all, by_team_and_key);
    for (uint32_t first = 0, end = 0; first < count && all[first].has_team; first = end) {
        while (end < count && all[end].has_team && all[end].team == all[first].team)
            end++;
        size_t formed = index->clusters.count;
        if (!form_clusters(index, first, end - first, s, now_ns))
            return false;
        for (; formed < index->clusters.count; formed++)
            index->clusters.items[formed].team_left = (uint32_t)(index->clusters.count - formed);
    }
    index->members.count = count;
    index->sorted_ns = now_ns;
    return true;
}

static bool is_sorted(const team_index *index, const scene *s, int64_t now_ns)
{
    if (index->members.count != s->actors.count || now_ns - index->sorted_ns > RESORT_NS)
        return false;
    for (size_t i = 0; i < index->members.count; i++) {
        const team_member *m = &index->members.items[i];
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

static void pack_cluster(team_index *index, team_cluster *cluster, const scene *s, int64_t now_ns)
{
    const team_member *members = &index->members.items[cluster->first_member];
    const dvec3 origin = place_of(s, members, now_ns);
    dvec3 min = origin, max = origin;
    double top_speed = 0, widest = 0, tallest = 0;
    for (size_t i = 0; i < cluster->members; i++) {
        const actor *a = s->actors.items[members[i].index];
        const hull *h = &a->pose.hull;
        /* Hitboxes are held by a sphere about the hull's centre. */
        const double low = a->pose.hitboxes ? h->height / 2 : hull_axis_low(h);
        const double radius = a->pose.hitboxes ? actor_reach(a, s->frame) : h->radius;
        body_pack *pack = &index->packs.items[cluster->first_pack + i / FILTER_WIDTH];
        const size_t place = i % FILTER_WIDTH;
        dvec3 foot = place_of(s, &members[i], now_ns);
        foot.z += low;
        put(pack->foot, place, vec_sub(foot, origin));
        put(pack->velocity, place, upright(s->frame, a->velocity));
        pack->rise[place] = (float)(h->height - 2 * low);
        pack->radius[place] = (float)radius;
        pack->index[place] = (int32_t)a->index;
        min = vec_min(min, foot);
        max = vec_max(max, foot);
        top_speed = max_of(top_speed, vec_dot(a->velocity, a->velocity));
        widest = max_of(widest, radius);
        tallest = max_of(tallest, h->height);
    }
    const float4 feet = {(float)min.x, (float)min.y, (float)-max.x, (float)-max.y};
    cluster->origin = origin;
    cluster->bounds = feet - float4_abs(feet) * FLOAT_MARGIN - 1.001f * (float)widest;
    cluster->top_speed = 1.001f * (float)sqrt(top_speed);
    cluster->size = size_of(vec_sub(max, min)) + widest + tallest;
}

void team_index_refresh(team_index *index, const scene *s)
{
    if (index->windows == s->windows)
        return;
    const int64_t now_ns = s->window_starts_ns;
    index->windows = s->windows;
    index->filter = NULL;
    if (s->actors.count == 0 || !(is_sorted(index, s, now_ns) || sort(index, s, now_ns)))
        return;
    for (size_t i = 0; i < index->clusters.count; i++)
        pack_cluster(index, &index->clusters.items[i], s, now_ns);
    index->packed_ns = now_ns;
    index->filter = simd_filter_best();
}

void team_search_begin(team_search *search, const tube *shape)
{
    const frame *f = shape->frame;
    const tube_chord chord = tube_chord_of(shape);
    const dvec3 muzzle = upright(f, chord.from), line = upright(f, chord.direction);
    const dvec3 end = vec_along(muzzle, line, chord.length);
    const double level = sqrt(line.x * line.x + line.y * line.y);
    const double wait = clock_seconds(search->time_ns - search->index->packed_ns);
    const bool is_plumb = level < 1e-12;
    /* More than doubles of this size lose to rounding, and than the exact tests allow for that. */
    const double slack =
        1e-12 * (size_of(muzzle) + chord.length + search->scene->top_speed * SPEED_SECONDS) + 4e-6;
    search->lane = (filter_lane){
        .heading = {is_plumb ? 1 : (float)(line.x / level), is_plumb ? 0 : (float)(line.y / level)},
        .cos = (float)level,
        .sin = (float)line.z,
        .length = (float)chord.length,
        .bulge = (float)chord.bulge,
        .past_ends = shape->count == 1 ? 0 : FILTER_NEVER,
        .clearance = (float)search->clearance,
        .wait = (float)wait,
        .lookahead = (float)search->lookahead,
        .shooter = (int32_t)search->shooter->index};
    const float4 ends =
        float4_max((float4){(float)muzzle.x, (float)muzzle.y, (float)-muzzle.x, (float)-muzzle.y},
                   (float4){(float)end.x, (float)end.y, (float)-end.x, (float)-end.y});
    search->muzzle = muzzle;
    search->bounds = ends + float4_abs(ends) * FLOAT_MARGIN + (float)(1.001 * chord.bulge + slack);
    search->seconds = (float)(fabs(wait) + search->lookahead);
    search->size = chord.length + chord.bulge + search->clearance + slack / FLOAT_MARGIN;
    search->next = 0;
    search->is_second_pass = false;
    search->cluster = NULL;
}

static inline bool may_reach(const team_search *search, const team_cluster *cluster, double gap)
{
    const float reach = 1.001f * (float)max_of(gap, search->clearance);
    return !mask4_bits(cluster->bounds - cluster->top_speed * search->seconds >
                       search->bounds + reach);
}

/* The clusters about the lane go first, which leaves few of the others near enough to matter. */
static const team_cluster *next_cluster(team_search *search, double within)
{
    const allegiance *side = &search->shooter->side;
    const scene *s = search->scene;
    for (;;) {
        if (search->next == search->index->clusters.count) {
            if (search->is_second_pass || within <= search->clearance || search->next == 0)
                return NULL;
            search->is_second_pass = true;
            search->next = 0;
        }
        const team_cluster *cluster = &search->index->clusters.items[search->next];
        const bool is_friendly =
            cluster->team == side->team ||
            (s->rules.allies.count && scene_are_allies(s, side->team, cluster->team));
        search->next += is_friendly ? 1 : cluster->team_left;
        if (is_friendly && may_reach(search, cluster, 0) != search->is_second_pass &&
            (!search->is_second_pass || may_reach(search, cluster, within)))
            return cluster;
    }
}

static void filter_cluster(team_search *search)
{
    const team_cluster *cluster = search->cluster;
    const dvec3 muzzle = vec_sub(search->muzzle, cluster->origin);
    const double size =
        search->size + cluster->size + size_of(muzzle) + 2 * cluster->top_speed * search->seconds;
    search->lane.muzzle[0] = (float)muzzle.x;
    search->lane.muzzle[1] = (float)muzzle.y;
    search->lane.muzzle[2] = (float)muzzle.z;
    search->lane.margin = (float)(size * 2 * FLOAT_MARGIN);
    for (size_t i = cluster->packs * FILTER_WIDTH / 4; i < CLUSTER_ROWS; i++)
        search->least_gaps.rows[i] = float4_all(FILTER_NEVER);
    search->index->filter(&search->index->packs.items[cluster->first_pack], cluster->packs,
                          &search->lane, search->least_gaps.each);
}

/* The place of the least number, none of which is negative. */
static inline unsigned place_of_least(const float4 rows[CLUSTER_ROWS])
{
    float4 least = rows[0];
#pragma GCC unroll 8
    for (size_t i = 1; i < CLUSTER_ROWS; i++)
        least = float4_min(least, rows[i]);
    least = float4_min(least, (float4){least[1], least[0], least[3], least[2]});
    least = float4_min(least, (float4){least[2], least[3], least[0], least[1]});
    unsigned places = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < CLUSTER_ROWS; i++)
        places |= mask4_bits(rows[i] == least) << 4 * i;
    return take_lowest_bit(&places);
}

const actor *team_search_next(team_search *search, double within)
{
    actor *const *actors = search->scene->actors.items;
    if (!search->shooter->side.has_team)
        return NULL;
    if (!search->index->filter)
        return search->next < search->scene->actors.count ? actors[search->next++] : NULL;
    for (;;) {
        if (search->cluster) {
            const unsigned place = place_of_least(search->least_gaps.rows);
            const float least = search->least_gaps.each[place];
            if (least < FILTER_NEVER && least <= max_of(within, 0)) {
                const body_pack *packs = &search->index->packs.items[search->cluster->first_pack];
                search->least_gaps.each[place] = FILTER_NEVER;
                return actors[packs[place / FILTER_WIDTH].index[place % FILTER_WIDTH]];
            }
        }
        if (!(search->cluster = next_cluster(search, within)))
            return NULL;
        filter_cluster(search);
    }
}
