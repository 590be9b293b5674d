#include "service/sim/scene/map_cast.h"

#include <stdlib.h>

#include "service/base/cpu_guard.h"
#include "service/geom/collider.h"

/* How far a solid may stand proud of a support, as a share of the centre's clearance. */
#define FLUSH 1e-3
#define PARALLEL 1e-12
#define TOLERANCE_SKINS 0.01

enum { MAX_SUPPORTS = 3 };   /* The corner of a room. */
enum { FEW_OBSTACLES = 24 }; /* A path with more in its way is searched a stretch at a time. */

/* The solids that a sphere touches at its origin, and is leaving or sliding along. */
typedef struct {
    sweep_hit touches[MAX_SUPPORTS];
    size_t count;
    bool is_known;
} supports;

/* A cast against the obstacles near its path. */
typedef struct {
    const map_view *view;
    const sweep *path;
    const sweep_timing *timing;
    const map_filter *filter;
    obstacle_list near;
    supports held;
    map_hit best;
    bool is_found;
    map_hits *all; /* If not NULL, it takes every hit on what is near. */
    bool lacks_memory;
} obstacle_cast;

/* Puts a map's filter to the faces of the level, or of an obstacle's mesh. */
typedef struct {
    const map_filter *filter;
    const level *level;
    const obstacle *obstacle; /* NULL for the level. */
    double skipped;           /* How much of the path comes before the part that is cast. */
} face_judge;

static const char *level_material(const level *l, uint32_t material)
{
    const char *name = level_describe(l)->materials[material];
    return name[0] ? name : NULL;
}

static bool sees(const map_filter *filter, surface what, const char *material, double distance)
{
    return map_filter_sees(filter, material) &&
           (!filter->passes || !filter->passes(filter->context, what, distance));
}

static bool sees_face(const void *context, uint32_t triangle, uint32_t material, double distance)
{
    const face_judge *judge = context;
    const obstacle *o = judge->obstacle;
    (void)triangle;
    return sees(judge->filter, (surface){.obstacle = o ? o->given.id : 0, .part = material},
                o ? obstacle_material(o, material) : level_material(judge->level, material),
                judge->skipped + distance);
}

/* A level is searched faster with no filter at all. */
static level_filter face_filter(const face_judge *judge)
{
    return (level_filter){judge->filter->materials || judge->filter->passes ? sees_face : NULL,
                          judge};
}

static map_hit hit_on_level(const collision_world *map, const level_hit *face)
{
    return (map_hit){.touch = face->touch,
                     .surface.part = face->material,
                     .material = level_material(map->level, face->material),
                     .triangle = face->triangle};
}

bool map_cast_level(const collision_world *map, const sweep *path, const map_filter *filter,
                    map_hit *hit)
{
    const face_judge judge = {.filter = filter, .level = map->level};
    level_hit face;
    if (!map->level || !level_cast(map->level, path, face_filter(&judge), &face))
        return false;
    *hit = hit_on_level(map, &face);
    return true;
}

map_hit map_recall(const collision_world *map, const sweep *path, uint32_t triangle,
                   double distance)
{
    const level_hit face = level_recall(map->level, path, triangle, distance);
    return hit_on_level(map, &face);
}

static map_hit hit_on(const obstacle *o, uint32_t part)
{
    return (map_hit){.surface = {.obstacle = o->given.id, .part = part},
                     .material = obstacle_material(o, part)};
}

static bool is_behind(const supports *held, const convex *solid, dvec3 center)
{
    for (const sweep_hit *s = held->touches; s < held->touches + held->count; s++)
        if (convex_height(solid, s->point, s->normal) <= FLUSH * vec_distance(center, s->point))
            return true;
    return false;
}

static bool precedes(const map_hit *a, const map_hit *b)
{
    if (a->seconds != b->seconds)
        return a->seconds < b->seconds;
    if (a->touch.distance != b->touch.distance)
        return a->touch.distance < b->touch.distance;
    if (a->surface.obstacle != b->surface.obstacle)
        return a->surface.obstacle < b->surface.obstacle;
    return a->surface.part < b->surface.part;
}

/* Finds the nearest solid that qualifies as the next support. Its distance is its clearance. */
static bool find_support(const obstacle_cast *cast, map_hit *nearest)
{
    const sweep *path = cast->path;
    const sweep at_origin = {path->origin, path->direction, 0, path->radius, false};
    bool found = false;
    for (size_t i = 0; i < cast->near.count; i++) {
        const obstacle *o = cast->near.items[i];
        motion now;
        int64_t until_ns;
        if (map_filter_omits(cast->filter, o) || !obstacle_motion(o, cast->view, &now, &until_ns))
            continue;
        for (uint32_t part = 0; part < o->solid_count; part++) {
            const convex solid = convex_placed(&o->solids[part], &now.start);
            map_hit met = hit_on(o, part);
            if (!convex_cast(&solid, &at_origin, &met.touch) ||
                vec_dot(met.touch.normal, path->direction) < -PARALLEL ||
                is_behind(&cast->held, &solid, path->origin) ||
                !sees(cast->filter, met.surface, met.material, 0))
                continue;
            met.touch.distance = vec_distance(path->origin, met.touch.point);
            if (!found || precedes(&met, nearest))
                *nearest = met;
            found = true;
        }
    }
    return found;
}

/* Needs the obstacles that are near the path's origin. */
static void find_supports(obstacle_cast *cast)
{
    supports *held = &cast->held;
    map_hit next = {0};
    while (!held->is_known && held->count < MAX_SUPPORTS && find_support(cast, &next))
        held->touches[held->count++] = next.touch;
    held->is_known = true;
}

static bool slides_over(obstacle_cast *cast, const convex *solid)
{
    find_supports(cast);
    return is_behind(&cast->held, solid, cast->path->origin);
}

static bool improves(const obstacle_cast *cast, const map_hit *met)
{
    return cast->all || !cast->is_found || precedes(met, &cast->best);
}

static void take(obstacle_cast *cast, const map_hit *met)
{
    if (cast->all && !(cast->lacks_memory |= !ARRAY_RESERVE(cast->all, cast->all->count + 1)))
        cast->all->items[cast->all->count++] = *met;
    if (!cast->is_found || precedes(met, &cast->best))
        cast->best = *met;
    cast->is_found = true;
}

/* Against an obstacle that stands still while the sphere goes from one distance to another. */
static void cast_still(obstacle_cast *cast, const obstacle *o, const transform *place, double from,
                       double to)
{
    const double pace = cast->timing ? 1 / cast->timing->speed : 0;
    sweep path = *cast->path;
    path.origin = vec_along(path.origin, path.direction, from);
    path.range = to - from;
    for (uint32_t part = 0; part < o->solid_count; part++) {
        const convex solid = convex_placed(&o->solids[part], place);
        map_hit met = hit_on(o, part);
        if (!convex_cast(&solid, &path, &met.touch))
            continue;
        met.touch.distance += from;
        met.seconds = met.touch.distance * pace;
        if (improves(cast, &met) &&
            sees(cast->filter, met.surface, met.material, met.touch.distance) &&
            !slides_over(cast, &solid))
            take(cast, &met);
    }
    if (!o->mesh)
        return;
    const face_judge judge = {cast->filter, o->mesh, o, from};
    level_hit face;
    path.origin = transform_in(place, path.origin);
    path.direction = rotation_turn(rotation_inverse(place->rotation), path.direction);
    if (!level_cast(o->mesh, &path, face_filter(&judge), &face))
        return;
    map_hit met = hit_on(o, face.material);
    met.touch = (sweep_hit){from + face.touch.distance, transform_out(place, face.touch.point),
                            rotation_turn(place->rotation, face.touch.normal)};
    met.triangle = face.triangle;
    met.seconds = met.touch.distance * pace;
    if (improves(cast, &met))
        take(cast, &met);
}

/* Against an obstacle that has motion `m` between two times of a timed sweep. */
static void cast_moving(obstacle_cast *cast, const obstacle *o, const motion *m, double from,
                        double to)
{
    const sweep_timing *timing = cast->timing;
    const dvec3 velocity = vec_scale(cast->path->direction, timing->speed);
    const collider_query query = {{vec_along(cast->path->origin, velocity, from), velocity,
                                   cast->path->radius + timing->skin, 0, to - from},
                                  true,
                                  TOLERANCE_SKINS * timing->skin,
                                  timing->until - from};
    const face_judge judge = {cast->filter, o->mesh, o, 0};
    collider c = {.mesh = o->mesh,
                  .faces = face_filter(&judge),
                  .motions = {*m},
                  .motion_count = 1,
                  .reach = o->reach};
    for (uint32_t part = 0; part < (o->mesh ? 1 : o->solid_count); part++) {
        level_hit found = {.material = part};
        if (!o->mesh) {
            const map_hit whole = hit_on(o, part);
            if (!sees(cast->filter, whole.surface, whole.material, 0))
                continue;
            c.solid = o->solids[part];
        }
        if (!collider_meet(&c, &query, &found))
            continue;
        map_hit met = hit_on(o, found.material);
        met.seconds = from + found.touch.distance;
        met.touch = (sweep_hit){met.seconds * timing->speed, found.touch.point, found.touch.normal};
        met.triangle = found.triangle;
        met.is_moving = true;
        if (improves(cast, &met))
            take(cast, &met);
    }
}

/* Follows an obstacle through each span of its motion that a timed sweep lasts into. */
static void cast_timed(obstacle_cast *cast, const obstacle *o)
{
    const sweep_timing *timing = cast->timing;
    const int64_t starts_ns = cast->view->time_ns;
    map_view view = *cast->view;
    for (double from = 0; from <= timing->until;) {
        motion m;
        int64_t until_ns;
        const bool is_there = obstacle_motion(o, &view, &m, &until_ns);
        const double to = until_ns == TIMER_NEVER ? INFINITY : clock_seconds(until_ns - starts_ns);
        if (is_there && !motion_is_still(&m))
            cast_moving(cast, o, &m, from, min_of(to, timing->duration));
        else if (is_there && timing->speed > 0)
            cast_still(cast, o, &m.start, from * timing->speed,
                       min_of(to * timing->speed, cast->path->range));
        view.time_ns = until_ns;
        from = to;
    }
}

static void cast_near(obstacle_cast *cast)
{
    cpu_guard_weigh(cast->near.count);
    if (cast->all)
        cast->all->count = 0;
    for (size_t i = 0; i < cast->near.count; i++) {
        motion m;
        int64_t lasts_ns;
        if (map_filter_omits(cast->filter, cast->near.items[i]))
            continue;
        if (cast->timing)
            cast_timed(cast, cast->near.items[i]);
        else if (obstacle_motion(cast->near.items[i], cast->view, &m, &lasts_ns))
            cast_still(cast, cast->near.items[i], &m.start, 0, cast->path->range);
    }
}

/* Finds the obstacles near the path from one distance on, and returns the distance up to which it
 * looked: `to`, or less if that would find many more than are at `from`. */
static double gather(collision_world *map, obstacle_cast *cast, double from, double to)
{
    const sweep *path = cast->path;
    const double radius = path->radius + (cast->timing ? 2 * cast->timing->skin : 0);
    const int64_t until_ns =
        cast->view->time_ns + (cast->timing ? clock_ns(cast->timing->until) : 0);
    const dvec3 start = vec_along(path->origin, path->direction, from);
    for (size_t most = FEW_OBSTACLES;; most += most / 4) {
        cast->near = collision_near_few(map, start, vec_along(path->origin, path->direction, to),
                                        radius, until_ns, most);
        if (!cast->near.is_partial)
            return to;
        if (most == FEW_OBSTACLES)
            most += 2 * collision_near(map, start, start, radius, until_ns).count;
        else
            to = from + (to - from) / 8;
    }
}

/* A stretch only picks the obstacles. Each meets the whole path, so stretches change no result.
 * Returns the distance up to which the last stretch's hits are all that there are. */
static double cast_by_stretches(collision_world *map, obstacle_cast *cast)
{
    const sweep_timing *timing = cast->timing;
    const double range = cast->path->range;
    const double way = timing ? min_of(timing->until * timing->speed + timing->skin, range) : range;
    cast->held.is_known = !cast->path->leaving_is_free || cast->path->radius == 0;
    for (double from = 0, to = way;;) {
        to = gather(map, cast, from, to);
        cast_near(cast);
        if (to >= way)
            return INFINITY;
        if (cast->is_found && cast->best.touch.distance < to)
            return to;
        find_supports(cast);
        const double stretch = to - from;
        from = to;
        to = stretch > 0 ? min_of(from + 2 * stretch, way) : way;
    }
}

bool map_cast_obstacles(collision_world *map, const map_view *view, const sweep *path,
                        const sweep_timing *timing, const map_filter *filter, map_hit *hit)
{
    obstacle_cast cast = {view, path, timing, filter, .all = NULL};
    cast_by_stretches(map, &cast);
    if (cast.is_found)
        *hit = cast.best;
    return cast.is_found;
}

static int by_precedence(const void *a, const void *b)
{
    return precedes(a, b) ? -1 : precedes(b, a);
}

bool map_cast_obstacles_on(collision_world *map, const map_view *view, const sweep *path,
                           const sweep_timing *timing, const map_filter *filter, map_hits *hits)
{
    obstacle_cast cast = {view, path, timing, filter, .all = hits};
    const double complete_to = cast_by_stretches(map, &cast);
    if (hits->count > 0)
        qsort(hits->items, hits->count, sizeof *hits->items, by_precedence);
    while (hits->count > 0 && hits->items[hits->count - 1].touch.distance >= complete_to)
        hits->count--;
    return !cast.lacks_memory;
}

bool map_cast(collision_world *map, const map_view *view, const sweep *path,
              const map_filter *filter, map_hit *hit)
{
    const bool meets_level = map_cast_level(map, path, filter, hit);
    if (!collision_has_obstacles(map))
        return meets_level;
    sweep rest = *path;
    map_hit nearer;
    rest.range = meets_level ? hit->touch.distance : path->range;
    if (!map_cast_obstacles(map, view, &rest, NULL, filter, &nearer) ||
        (meets_level && nearer.touch.distance >= hit->touch.distance))
        return meets_level;
    *hit = nearer;
    return true;
}

bool map_blocks(collision_world *map, const map_view *view, dvec3 from, dvec3 to,
                const map_filter *filter)
{
    const dvec3 line = vec_sub(to, from);
    const double length = vec_length(line);
    if (length == 0)
        return false;
    const sweep path = {from, vec_scale(line, 1 / length), length, .leaving_is_free = true};
    const face_judge judge = {.filter = filter, .level = map->level};
    map_hit hit;
    return (collision_has_obstacles(map) &&
            map_cast_obstacles(map, view, &path, NULL, filter, &hit)) ||
           (map->level && (filter->passes ? level_blocks : level_blocks_by_material)(
                              map->level, &path, face_filter(&judge)));
}

dvec3 map_reach(collision_world *map, const map_view *view, dvec3 from, dvec3 offset, double skin,
                const map_filter *filter)
{
    if (vec_is_zero(offset))
        return from;
    const sweep path = {from, vec_unit_or(offset, (dvec3){1, 0, 0}), vec_length(offset) + skin, 0,
                        true};
    map_hit wall;
    if (!map_cast(map, view, &path, filter, &wall))
        return vec_add(from, offset);
    return vec_along(from, path.direction, max_of(wall.touch.distance - skin, 0));
}

const obstacle *map_obstacle(const collision_world *map, const map_view *view, int64_t id,
                             motion *now)
{
    const obstacle *o = collision_obstacle(map, id);
    int64_t until_ns;
    if (o && obstacle_motion(o, view, now, &until_ns))
        return o;
    for (size_t i = 0; map->gone_count > 0 && i < map->recent.list.count; i++) {
        o = map->recent.list.items[i];
        if (o->given.id == id && obstacle_motion(o, view, now, &until_ns))
            return o;
    }
    return NULL;
}

bool map_touches(const obstacle *o, const transform *place, dvec3 center, double radius)
{
    const dvec3 local = transform_in(place, center);
    for (size_t i = 0; i < o->solid_count; i++)
        if (convex_distance(&o->solids[i], local) <= radius)
            return true;
    return o->mesh &&
           level_blocks(o->mesh, &(sweep){local, {0, 0, 1}, 0, radius, false}, (level_filter){0});
}
