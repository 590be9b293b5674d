/* Everyone's hull, packed by team for the sieve: the broad phase of lane queries.
 *
 * It is a cache, and no answer depends on it. A team is cut into squads of neighbours, so that a
 * lane need only look at those near it. */
#pragma once
#include "service/sim/scene.h"
#include "service/sim/tube_sieve.h"

enum { ROSTER_FEW_SQUADS = 4 };

typedef struct {
    int64_t team;
    uint32_t first_member, members; /* At most SIEVE_MOST_HULLS. */
    uint32_t first_pack, packs;
    /* These three are upright. */
    dvec3 origin;   /* Of its packs, so that floats stay fine far from the world's. */
    dvec3 min, max; /* Of the feet of their axes. */
    double top_speed, widest;
    double size; /* Of the numbers in its packs, which their rounding grows with. */
} squad;

typedef struct roster_member roster_member;

/* A zeroed roster is ready. */
typedef struct {
    const tube_sieve *sieve;
    ARRAY_OF(roster_member) members;
    ARRAY_OF(squad) squads;
    ARRAY_OF(hull_pack) packs;
    int64_t windows;   /* The scene's count, when it was last packed. */
    int64_t packed_ns; /* The time of the hulls. */
    int64_t sorted_ns;
} roster;

void roster_release(roster *r);

/* Brings it up to date. False when memory runs out. */
bool roster_refresh(roster *r, const scene *s, int64_t now_ns);

/* A straight lane of `shooter`'s, at some time after the roster's. */
typedef struct {
    const roster *roster;
    const scene *scene;
    const actor *shooter;
    const sieve_terms *terms;
    dvec3 muzzle, goal;
    double size, slack, turn; /* What its margin grows with; `turn` is the slack in its heading. */
    sieve_lane lane;
} roster_probe;

/* Lays a probe whose first four members are set, between upright ends. False if the lane is too
 * short or steep for the sieve. */
static inline bool roster_aim(roster_probe *p, dvec3 muzzle, dvec3 goal, double wait)
{
    const dvec3 line = vec_sub(goal, muzzle);
    const double level_squared = line.x * line.x + line.y * line.y;
    const double level = sqrt(level_squared), length = sqrt(level_squared + line.z * line.z);
    const double per_level = 1 / level, per_length = 1 / length;
    p->muzzle = muzzle;
    p->goal = goal;
    p->size = length + (p->terms->overshoot + p->terms->bound + p->terms->clearance);
    p->slack = sieve_slack(sieve_size(muzzle) + length + p->scene->top_speed * SIEVE_SPEED_SECONDS);
    p->turn = p->slack * per_level;
    p->lane = (sieve_lane){.heading = {(float)(line.x * per_level), (float)(line.y * per_level)},
                           .cos = (float)(level * per_length),
                           .sin = (float)(line.z * per_length),
                           .length = (float)length,
                           .wait = (float)wait,
                           .shooter = (int32_t)p->shooter->index};
    return p->turn < 1e-3;
}

bool roster_is_within(const roster_probe *p, const squad *q, double gap);

/* So few squads are sooner sifted than ruled out. */
static inline bool roster_is_small(const roster *r)
{
    return r->squads.count <= ROSTER_FEW_SQUADS;
}

/* Whether the squad may have a hull within `gap` of the lane, or crowding its muzzle. */
static inline bool roster_reaches(const roster_probe *p, const squad *q, double gap)
{
    return roster_is_small(p->roster) || roster_is_within(p, q, gap);
}

/* The next such squad on the shooter's side after `last`, which may be NULL. */
static inline const squad *roster_next_squad(const roster_probe *p, const squad *last, double gap)
{
    const allegiance *side = &p->shooter->side;
    if (!side->has_team)
        return NULL;
    const squad *first = p->roster->squads.items, *end = first + p->roster->squads.count;
    for (const squad *q = last ? last + 1 : first; q < end; q++)
        if ((q->team == side->team ||
             (p->scene->rules.allies.count && scene_are_allies(p->scene, side->team, q->team))) &&
            roster_reaches(p, q, gap))
            return q;
    return NULL;
}

/* The sieve's `sift` and `measure`, for a squad. */
sieve_marks roster_sift(roster_probe *p, const squad *q);
void roster_measure(roster_probe *p, const squad *q, float least_gaps[SIEVE_MOST_HULLS]);

static inline const actor *roster_actor(const roster_probe *p, const squad *of, unsigned place)
{
    const hull_pack *pack = &p->roster->packs.items[of->first_pack + place / SIEVE_WIDTH];
    return p->scene->actors.items[pack->index[place % SIEVE_WIDTH]];
}
