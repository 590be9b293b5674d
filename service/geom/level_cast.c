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

static inline bool run_search(level_search *s)
{
    const sweep *path = s->path;
    s->slack = level_slack(s->level, path);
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
