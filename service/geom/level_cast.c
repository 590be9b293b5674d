#include "service/geom/level_search.h"

typedef enum { FIRST_FACE, ANY_FACE, ANY_BY_MATERIAL } search_goal;

/* How far a path can go, on one axis's evidence, before it is within `reach` of the bounds. */
static double clear_run(double from, double speed, double min, double max, double reach)
{
    const double gap = max_of(min - from, from - max) - reach;
    if (gap <= 0)
        return 0;
    return (from < min ? speed > 0 : speed < 0) ? gap / fabs(speed) : INFINITY;
}

bool level_approach(const level_search *search, double *skipped)
{
    const dvec3 o = search->path->origin, d = search->path->direction;
    const dvec3 min = search->level->facts.min, max = search->level->facts.max;
    const double reach = search->path->radius + 32 * search->slack;
    *skipped = max_of(
        max_of(clear_run(o.x, d.x, min.x, max.x, reach), clear_run(o.y, d.y, min.y, max.y, reach)),
        clear_run(o.z, d.z, min.z, max.z, reach));
    if (*skipped == INFINITY || *skipped > search->distance)
        return false;
    const dvec3 start = vec_along(o, d, *skipped);
    const dvec3 gaps = vec_max(vec_sub(min, start), vec_sub(start, max));
    return max_of(max_of(gaps.x, gaps.y), gaps.z) <= 2 * reach + search->level->vicinity;
}

bool level_try_ray(level_search *s, const level_leaf *leaf, unsigned place)
{
    const triangle t = level_face_triangle(s->level, &leaf->faces[place]);
    double distance;
    return triangle_meet_ray(&t, s->path, s->slack, &distance) == TRIANGLE_MET &&
           level_search_offer(s, leaf, place, distance);
}

bool level_try_ray_inside(level_search *s, const level_leaf *leaf, unsigned place)
{
    const triangle t = level_face_triangle(s->level, &leaf->faces[place]);
    const triangle_crossing c = triangle_cross_plane(&t, s->path);
    if (c.along * c.descent <= s->slack || c.along > s->path->range)
        return level_try_ray(s, leaf, place);
    return level_search_offer(s, leaf, place, c.along);
}

static inline bool run_search(level_search *s, const level *l, const sweep *path,
                              level_filter filter, search_goal wanted)
{
    s->level = l;
    s->path = path;
    s->filter = filter;
    s->any_will_do = wanted != FIRST_FACE;
    s->needs_no_distance = wanted == ANY_BY_MATERIAL;
    s->slack = level_slack(l, path);
    s->distance = path->range;
    s->triangle = LEVEL_NO_TRIANGLE;
    if (l->facts.triangles == 0)
        return false;
    /* A sphere lost in the rounding could slip between a face and its edge. */
    if (path->radius <= 4 * s->slack)
        l->tester->ray(s);
    else
        level_search_sphere(s);
    return s->triangle != LEVEL_NO_TRIANGLE;
}

bool level_cast(const level *l, const sweep *path, level_filter filter, level_hit *hit)
{
    level_search s;
    if (!run_search(&s, l, path, filter, FIRST_FACE))
        return false;
    hit->material = s.face->material;
    hit->triangle = s.triangle;
    const triangle t = level_face_triangle(l, s.face);
    triangle_touch(&t, path, s.slack, s.distance, &hit->touch);
    return true;
}

level_hit level_recall(const level *l, const sweep *path, uint32_t triangle_index, double distance)
{
    level_hit hit = {.triangle = triangle_index,
                     .material = l->source.triangles[triangle_index].material};
    const triangle t = level_triangle(l, triangle_index);
    triangle_touch(&t, path, level_slack(l, path), distance, &hit.touch);
    return hit;
}

bool level_blocks(const level *l, const sweep *path, level_filter filter)
{
    level_search s;
    return run_search(&s, l, path, filter, filter.accepts ? ANY_FACE : ANY_BY_MATERIAL);
}

bool level_blocks_by_material(const level *l, const sweep *path, level_filter filter)
{
    level_search s;
    return run_search(&s, l, path, filter, ANY_BY_MATERIAL);
}

void level_block_packet(const level *l, dvec3 origin, ray_packet *packet, level_filter filter)
{
    if (l->facts.triangles > 0 && packet->open)
        l->tester->packet(l, origin, packet, filter);
}
