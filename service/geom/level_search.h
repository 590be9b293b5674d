/* One query of a level. A leaf tester walks the tree in floats and proposes triangles; the
 * functions here decide them in doubles, and are the same code whichever tester calls them. */
#pragma once
#include "service/geom/bvh.h"

enum { LEVEL_MAX_SUPPORTS = 3 }; /* The corner of a room. */

/* A face that a sphere has left freely. */
typedef struct {
    dvec3 point, normal;
    double lowest, highest; /* The heights above it that the sphere passes freely. */
} level_support;

typedef struct {
    const level *level;
    const sweep *path;
    level_filter filter;
    bool any_will_do;
    bool needs_no_distance; /* Any will do, and the filter goes by material alone. */
    double slack;           /* For the triangle tests. */

    /* The best so far: at first the path's range and LEVEL_NO_TRIANGLE. */
    double distance;
    uint32_t triangle;
    const mesh_triangle *face; /* Not set if any will do. */

    /* The rest is for spheres alone. */
    int support_count;
    level_support supports[LEVEL_MAX_SUPPORTS];
    /* The nearest triangle that the sphere has left, apart from those behind a support. */
    uint32_t left;
    double left_clearance;
} level_search;

/* Each proposes every triangle that could improve the search. */
struct leaf_tester {
    void (*ray)(level_search *search);
    void (*sphere)(level_search *search);
    /* This one decides for itself. */
    void (*packet)(const level *l, dvec3 origin, ray_packet *packet, level_filter filter);
};

/* Runs on any CPU. */
extern const leaf_tester leaf_tester_portable;

/* NULL unless this CPU has AVX2. */
const leaf_tester *leaf_tester_avx2(void);

/* For a path that starts outside the level's bounds: finds where it comes near them, so that its
 * floats are no coarser than the level's. False if it never does. */
bool level_approach(const level_search *search, double *skipped);

/* Each returns whether the triangle at `place` has become the best so far. */
bool level_try_ray(level_search *s, const level_leaf *leaf, unsigned place);
/* For a ray that is known to pass well inside it. */
bool level_try_ray_inside(level_search *s, const level_leaf *leaf, unsigned place);
bool level_try_sphere(level_search *s, const level_leaf *leaf, unsigned place);

/* Fills in the best hit. */
void level_search_sphere(level_search *s);

static inline bool level_search_sees(const level_search *s, uint32_t index, uint32_t material,
                                     double distance)
{
    return !s->filter.accepts || s->filter.accepts(s->filter.context, index, material, distance);
}

/* Takes a triangle that was met at `distance`, if it counts and is the best so far. */
static inline bool level_search_offer(level_search *s, const level_leaf *leaf, unsigned place,
                                      double distance)
{
    const uint32_t index = leaf->triangles[place];
    if (distance > s->distance || (distance == s->distance && index > s->triangle) ||
        !level_search_sees(s, index, leaf->faces[place].material, distance))
        return false;
    s->distance = distance;
    s->triangle = index;
    s->face = &leaf->faces[place];
    return true;
}
