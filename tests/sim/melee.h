/* Random crowds and lane queries, as awkward as they come: every frame, far from the origin, on
 * several floors, on a grid where gaps tie, with allies, riders and the dead, and tight limits. */
#pragma once
#include "service/base/rng.h"
#include "service/geom/frame.h"
#include "service/sim/world.h"

typedef struct {
    world *world;
    const frame *frame;
    rng random;
    arena memory;
    size_t actors;
    dvec3 center; /* In metres: forward, right and up. */
    double width, height, speed;
    double grid; /* What places and velocities are multiples of, or 0. */
} melee;

melee melee_create(const base_arsenal *standard, uint64_t seed);
void melee_destroy(melee *m);

/* Plays a tick in which some actors change. */
void melee_stir(melee *m);

/* They last until the next stir. About `flights` of them are flight checks. */
msg_lane_query_list melee_queries(melee *m, size_t count, double flights);
