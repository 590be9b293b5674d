#include "service/geom/level_walk.h"

/* How far a path can go, on one axis's evidence, before it is within `reach` of the bounds. */
static double clear_run(double from, double speed, double min, double max, double reach)
{
    const double gap = greater(min - from, from - max) - reach;
    if (gap <= 0)
        return 0;
    return (from < min ? speed > 0 : speed < 0) ? gap / fabs(speed) : INFINITY;
}

bool level_approach(const level_search *search, double *skipped)
{
    const dvec3 o = search->path->origin, d = search->path->direction;
    const dvec3 min = search->level->facts.min, max = search->level->facts.max;
    const double reach = search->path->radius + 32 * search->slack;
    *skipped = greater(
        greater(clear_run(o.x, d.x, min.x, max.x, reach), clear_run(o.y, d.y, min.y, max.y, reach)),
        clear_run(o.z, d.z, min.z, max.z, reach));
    if (*skipped == INFINITY || *skipped > search->distance)
        return false;
    const dvec3 start = vec_along(o, d, *skipped);
    const dvec3 gaps = vec_max(vec_sub(min, start), vec_sub(start, max));
    return greater(greater(gaps.x, gaps.y), gaps.z) <= 2 * reach + search->level->vicinity;
}

static inline bool run_search(level_search *s, const level *l, const sweep *path,
                              level_filter filter, bool any_will_do)
{
    s->level = l;
    s->path = path;
    s->filter = filter;
    s->any_will_do = any_will_do;
    s->slack = level_slack(l, path);
    s->distance = path->range;
    s->triangle = LEVEL_NO_TRIANGLE;
    if (l->facts.triangles == 0)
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
    level_search s;
    if (!run_search(&s, l, path, filter, false))
        return false;
    hit->material = s.leaf->materials[s.place];
    hit->triangle = s.triangle;
    const triangle t = level_leaf_triangle(l, s.leaf, s.place);
    triangle_touch(&t, path, s.slack, s.distance, &hit->touch);
    return true;
}

bool level_blocks(const level *l, const sweep *path, level_filter filter)
{
    level_search s;
    return run_search(&s, l, path, filter, true);
}
