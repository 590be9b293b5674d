/* Everyone's hull, packed by team for the sieve: the broad phase of lane queries.
 *
 * It is a cache, and no answer depends on it. A team is cut into squads of neighbours, so that a
 * lane need only look at those near it. */
#pragma once
#include "service/geom/float4.h"
#include "service/sim/lanes/simd_filter.h"
#include "service/sim/scene/scene.h"

typedef struct {
    /* Seen from above, its hulls lie within these bounds: least x and y, then the greatest,
     * negated. No bound falls faster than its `spread`. */
    float4 bounds, spread;
    int64_t team;
    uint32_t team_left;             /* Squads from this one to the next team's first. */
    uint32_t first_member, members; /* At most FILTER_MOST_HULLS. */
    uint32_t first_pack, packs;
    dvec3 origin; /* Of its packs, upright, so that floats stay fine far from the world's. */
    double top_speed;
    double size; /* Of the numbers in its packs, which their rounding grows with. */
} cluster;

typedef struct team_index_member team_index_member;

/* A zeroed roster is ready. */
typedef struct {
    const simd_filter *filter;
    ARRAY_OF(team_index_member) members;
    ARRAY_OF(cluster) clusters;
    ARRAY_OF(hull_pack) packs;
    int64_t windows;   /* The scene's count, when it was last packed. */
    int64_t packed_ns; /* The time of the hulls. */
    int64_t sorted_ns;
} team_index;

void team_index_release(team_index *r);

/* Brings it up to date. False when memory runs out. */
bool team_index_refresh(team_index *r, const scene *s, int64_t now_ns);

/* A straight lane of `shooter`'s, at some time after the roster's. */
typedef struct {
    const team_index *team_index;
    const scene *scene;
    const actor *shooter;
    const filter_terms *terms;
    dvec3 muzzle;
    float4 bounds; /* As a squad's, but the greatest first and then the least, negated. */
    float seconds; /* From the roster's time to the end of the lookahead. */
    double size, slack, turn; /* What its margin grows with; `turn` is the slack in its heading. */
    filter_lane lane;
} team_index_probe;

/* Lays a probe whose first four members are set, between upright ends. False if the lane is too
 * short or steep for the sieve. */
static inline bool team_index_aim(team_index_probe *p, dvec3 muzzle, dvec3 goal, double wait)
{
    const dvec3 line = vec_sub(goal, muzzle);
    const double level_squared = line.x * line.x + line.y * line.y;
    const double level = sqrt(level_squared), length = sqrt(level_squared + line.z * line.z);
    const double per_level = 1 / level, per_length = 1 / length;
    p->muzzle = muzzle;
    p->size = length + (p->terms->overshoot + p->terms->bound + p->terms->clearance);
    p->slack =
        filter_slack(filter_size(muzzle) + length + p->scene->top_speed * FILTER_SPEED_SECONDS);
    p->turn = p->slack * per_level;
    p->lane = (filter_lane){.heading = {(float)(line.x * per_level), (float)(line.y * per_level)},
                            .cos = (float)(level * per_length),
                            .sin = (float)(line.z * per_length),
                            .length = (float)length,
                            .wait = (float)wait,
                            .shooter = (int32_t)p->shooter->index};
    const float4 from = {(float)muzzle.x, (float)muzzle.y, (float)-muzzle.x, (float)-muzzle.y};
    const float4 to = {(float)goal.x, (float)goal.y, (float)-goal.x, (float)-goal.y};
    const float4 ends = float4_max(from, to);
    p->bounds =
        ends + float4_abs(ends) * FLOAT_MARGIN + (p->terms->overshoot * 1.001f + (float)p->slack);
    p->seconds = p->lane.wait + p->terms->lookahead;
    return p->turn < 1e-3;
}

/* Whether the squad may have a hull within `gap` of the lane, or crowding its muzzle. */
static inline bool team_index_reaches(const team_index_probe *p, const cluster *q, double gap)
{
    const float reach = 1.001f * (float)max_of(gap, p->terms->clearance);
    return !mask4_bits(q->bounds - q->spread * p->seconds > p->bounds + reach);
}

/* The next such squad on the shooter's side after `last`, which may be NULL. */
static inline const cluster *team_index_next_cluster(const team_index_probe *p, const cluster *last,
                                                     double gap)
{
    const allegiance *side = &p->shooter->side;
    if (!side->has_team)
        return NULL;
    const cluster *first = p->team_index->clusters.items,
                  *end = first + p->team_index->clusters.count;
    for (const cluster *q = last ? last + 1 : first; q < end;) {
        const cluster *next_team = q + q->team_left;
        if (q->team == side->team ||
            (p->scene->rules.allies.count && scene_are_allies(p->scene, side->team, q->team)))
            for (; q < next_team; q++)
                if (team_index_reaches(p, q, gap))
                    return q;
        q = next_team;
    }
    return NULL;
}

/* The sieve's `sift` and `measure`, for a squad. */
filter_verdicts team_index_filter(team_index_probe *p, const cluster *q);
void team_index_measure(team_index_probe *p, const cluster *q, float least_gaps[FILTER_MOST_HULLS]);

static inline const actor *team_index_actor(const team_index_probe *p, const cluster *of,
                                            unsigned place)
{
    const hull_pack *pack = &p->team_index->packs.items[of->first_pack + place / FILTER_WIDTH];
    return p->scene->actors.items[pack->index[place % FILTER_WIDTH]];
}
