#include "service/geom/level_walk.h"

/* As a share of the largest coordinate: 64 roundings of a double. */
#define SLACK 0x1p-47

static inline bool run_search(level_search *s)
{
    const sweep *path = s->path;
    const dvec3 o = path->origin;
    const double origin_size = greater(greater(fabs(o.x), fabs(o.y)), fabs(o.z));
    s->slack = SLACK * (s->level->size + origin_size + path->radius);
    s->distance = path->range;
    s->triangle = LEVEL_NO_TRIANGLE;
    if (s->level->facts.triangles == 0)
        return false;
    /* A sphere lost in the rounding could slip between a face and its edge. */
    if (path->radius <= 4 * s->slack)
        level_search_ray(s);
    else
        level_search_sphere(s);
    return s->triangle != LEVEL_NO_TRIANGLE;
}

bool level_cast(const level *l, const sweep *path, level_filter filter, level_hit *hit)
{
    level_search s = {.level = l, .path = path, .filter = filter};
    if (!run_search(&s))
        return false;
    const triangle t = level_triangle(l, s.triangle);
    hit->touch = triangle_touch(&t, path, s.slack, s.distance);
    hit->triangle = s.triangle;
    hit->material = l->source.triangles[s.triangle].material;
    return true;
}

bool level_blocks(const level *l, const sweep *path, level_filter filter)
{
    level_search s = {.level = l, .path = path, .filter = filter, .any_will_do = true};
    return run_search(&s);
}
