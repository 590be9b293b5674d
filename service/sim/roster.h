/* Everyone's hull, packed by team for the sieve: the broad phase of lane queries.
 *
 * It is a cache, and no answer depends on it. A team is cut into squads of neighbours, so that a
 * lane need only look at those near it. */
#pragma once
#include "service/sim/scene.h"
#include "service/sim/tube_sieve.h"

typedef struct {
    int64_t team;
    uint32_t first_member, members; /* At most SIEVE_MOST_HULLS. */
    uint32_t first_pack, packs;
    /* In the frame's own axes. */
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
    dvec3 muzzle, min, max;   /* In the frame's own axes. */
    double size, slack, turn; /* What its margin grows with; `turn` is the slack in its heading. */
    sieve_lane lane;
} roster_probe;

/* Lays a probe whose first four members are set. The ends are in the frame's own axes. False if
 * the lane is too short or steep for the sieve. */
bool roster_aim(roster_probe *p, dvec3 muzzle, dvec3 goal, double wait);

/* Whether the squad may have a hull within `gap` of the lane, or crowding its muzzle. */
bool roster_reaches(const roster_probe *p, const squad *q, double gap);

/* The next such squad on the shooter's side after `last`, which may be NULL. Fits the probe's
 * `lane` to it. */
const squad *roster_next_squad(roster_probe *p, const squad *last, double gap);

static inline const hull_pack *roster_packs(const roster *r, const squad *of)
{
    return &r->packs.items[of->first_pack];
}

static inline const actor *roster_actor(const roster_probe *p, const squad *of, unsigned place)
{
    const hull_pack *pack = roster_packs(p->roster, of) + place / SIEVE_WIDTH;
    return p->scene->actors.items[pack->index[place % SIEVE_WIDTH]];
}
