/* The broad phase of lanes: which of a shooter's side may be near a tube.
 *
 * The index is a cache, and no answer depends on it. It cuts each team into clusters of neighbours,
 * and packs their bodies for the SIMD filter. */
#pragma once
#include "service/geom/float4.h"
#include "service/sim/scene/scene.h"
#include "service/sim/tubes/simd_filter.h"
#include "service/sim/tubes/tube.h"

typedef struct team_cluster team_cluster;
typedef struct team_member team_member;

/* A zeroed index is ready. */
typedef struct {
    simd_filter *filter; /* NULL if it is not packed. A search then offers every actor. */
    ARRAY_OF(team_member) members;
    ARRAY_OF(team_cluster) clusters;
    ARRAY_OF(body_pack) packs;
    int64_t windows;   /* The scene's count when it was packed. It is good for that window. */
    int64_t packed_ns; /* The time of the packs' positions. */
    int64_t sorted_ns;
} team_index;

void team_index_release(team_index *index);

/* Packs it again if the scene has opened another window since. */
void team_index_refresh(team_index *index, const scene *s);

/* One search. The caller sets the members down to `clearance`, and then begins it. */
typedef struct {
    const team_index *index;
    const scene *scene;
    const actor *shooter;
    int64_t time_ns;
    double lookahead;
    double clearance; /* Anyone this near the muzzle is offered. */

    filter_lane lane;
    dvec3 muzzle;
    float4 bounds; /* From above: the greatest x and y, then the least, negated. */
    float seconds; /* The furthest from the packs' time that it looks. */
    double size;   /* Of its numbers, which their rounding grows with. */
    size_t next;   /* The next cluster or, without a filter, the next actor. */
    bool is_second_pass;
    const team_cluster *cluster; /* The one in hand, or NULL. */
    union {
        float each[FILTER_MOST_BODIES];
        float4 rows[FILTER_MOST_BODIES / 4];
    } least_gaps;
} team_search;

void team_search_begin(team_search *search, const tube *shape);

/* Offers, once each and roughly nearest first, every actor of the shooter's side whose gap may be
 * at most `within`, and perhaps others. `within` may fall from call to call. NULL at the end. */
const actor *team_search_next(team_search *search, double within);
