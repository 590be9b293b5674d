#include "service/sim/scene/collision_world.h"

#include <string.h>

/* How far a box may stand proud of a support, as a share of the centre's clearance. */
#define FLUSH 1e-3
#define PARALLEL 1e-12

enum { MAX_SUPPORTS = 3 }; /* The corner of a room. */
enum { MAX_NEWCOMERS = 256 };

/* The obstacles that a sphere touches at its origin and is leaving or sliding along. */
typedef struct {
    sweep_hit touches[MAX_SUPPORTS];
    size_t count;
    bool is_known;
} supports;

typedef struct {
    const collision_world *map;
    const map_filter *filter;
} viewer;

void collision_release(collision_world *t)
{
    level_release(t->level);
    aabb_tree_destroy(t->tree);
    mem_free(t->obstacles.items);
    mem_free(t->found.items);
}

/* The index of the first obstacle from `low` up to `high` whose id is not below `id`. */
static size_t place_of(const collision_world *t, size_t low, size_t high, int64_t id)
{
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (t->obstacles.items[middle].given.id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static obstacle *find_between(const collision_world *t, size_t low, size_t high, int64_t id)
{
    const size_t place = place_of(t, low, high, id);
    return place < high && t->obstacles.items[place].given.id == id ? &t->obstacles.items[place]
                                                                    : NULL;
}

static obstacle *find(const collision_world *t, int64_t id)
{
    const size_t count = t->obstacles.count, settled = count - t->newcomers;
    obstacle *found = find_between(t, 0, settled, id);
    return found ? found : find_between(t, settled, count, id);
}

const obstacle *collision_obstacle(const collision_world *t, int64_t id)
{
    return find(t, id);
}

static convex box_of(const msg_obstacle *given)
{
    basis axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (given->has.rotation)
        axes = rotation_apply(rotation_unit(given->rotation), &axes);
    const bool by_corners = given->has.min;
    return (convex){
        .kind = CONVEX_BOX,
        .box = {
            .center = by_corners ? vec_scale(vec_add(given->min, given->max), 0.5) : given->center,
            .half_size =
                by_corners ? vec_scale(vec_sub(given->max, given->min), 0.5) : given->half_size,
            .axes = {axes.forward, axes.right, axes.up},
        }};
}

static bool same_obstacle(const obstacle *a, const obstacle *b)
{
    return a->given.material == b->given.material &&
           vec_equal(a->box.box.center, b->box.box.center) &&
           vec_equal(a->box.box.half_size, b->box.box.half_size) &&
           vec_equal(a->box.box.axes[0], b->box.box.axes[0]) &&
           vec_equal(a->box.box.axes[1], b->box.box.axes[1]);
}

static bool make_room(collision_world *t)
{
    const size_t wanted = t->obstacles.count + 1;
    t->tree_version = -1;
    if (!t->tree)
        t->tree = aabb_tree_create();
    return t->tree && ARRAY_RESERVE(&t->obstacles, wanted) && ARRAY_RESERVE(&t->found, wanted) &&
           aabb_tree_reserve(t->tree, t->obstacles.capacity);
}

bool collision_put(collision_world *t, const msg_obstacle *given)
{
    const obstacle next = {.given = *given, .box = box_of(given)};
    obstacle *old = find(t, given->id);
    if (old) {
        /* A game that sends every obstacle every tick has not changed the map. */
        t->version += !same_obstacle(old, &next);
        *old = next;
        return true;
    }
    if (!make_room(t))
        return false;
    const size_t count = t->obstacles.count++;
    const size_t place = place_of(t, count - t->newcomers, count, given->id);
    obstacle *gap = &t->obstacles.items[place];
    memmove(gap + 1, gap, (count - place) * sizeof *gap);
    *gap = next;
    t->version++;
    if (++t->newcomers == MAX_NEWCOMERS)
        collision_settle(t);
    return true;
}

void collision_settle(collision_world *t)
{
    obstacle waiting[MAX_NEWCOMERS], *all = t->obstacles.items;
    size_t settled = t->obstacles.count - t->newcomers;
    if (t->newcomers > 0)
        memcpy(waiting, all + settled, t->newcomers * sizeof *all);
    for (; t->newcomers > 0; t->newcomers--) {
        const obstacle *last = &waiting[t->newcomers - 1];
        const size_t place = place_of(t, 0, settled, last->given.id);
        memmove(all + place + t->newcomers, all + place, (settled - place) * sizeof *all);
        all[place + t->newcomers - 1] = *last;
        settled = place;
    }
}

void collision_remove(collision_world *t, msg_int_list ids)
{
    size_t kept = t->obstacles.count;
    for (size_t i = 0; i < ids.count; i++) {
        obstacle *found = find(t, ids.items[i]);
        if (!found)
            continue;
        found->is_leaving = true;
        const size_t place = (size_t)(found - t->obstacles.items);
        kept = place < kept ? place : kept;
    }
    for (size_t i = kept; i < t->obstacles.count; i++)
        if (!t->obstacles.items[i].is_leaving)
            t->obstacles.items[kept++] = t->obstacles.items[i];
    t->version += kept < t->obstacles.count;
    t->obstacles.count = kept;
}

static const char *level_material_name(const collision_world *t, uint32_t material)
{
    const char *name = level_describe(t->level)->materials[material];
    return name[0] ? name : NULL;
}

static bool sees(const map_filter *filter, surface what, const char *material, double distance)
{
    const definition *def = material && filter->materials
                                ? arsenal_find(filter->materials, DEF_MATERIAL, material)
                                : NULL;
    if (def && !(def->material->blocks >> filter->blocks & 1))
        return false;
    return !filter->passes || !filter->passes(filter->context, what, distance);
}

static bool sees_face(const void *context, uint32_t material, double distance)
{
    const viewer *v = context;
    return sees(v->filter, (surface){.level_material = material},
                level_material_name(v->map, material), distance);
}

/* A level is searched faster with no filter at all. */
static level_filter face_filter(const viewer *v)
{
    return (level_filter){v->filter->materials || v->filter->passes ? sees_face : NULL, v};
}

static aabb obstacle_bounds(const void *context, size_t index)
{
    return convex_bounds(&((const collision_world *)context)->obstacles.items[index].box);
}

size_t collision_find_obstacles(collision_world *t, dvec3 from, dvec3 to, double radius)
{
    if (t->obstacles.count == 0)
        return 0;
    if (t->tree_version != t->version) {
        aabb_tree_build(t->tree, t->obstacles.count, obstacle_bounds, t);
        t->tree_version = t->version;
    }
    return aabb_tree_near(t->tree, from, to, radius, t->found.items);
}

static bool is_behind(const supports *held, const convex *box, dvec3 center)
{
    for (const sweep_hit *s = held->touches; s < held->touches + held->count; s++)
        if (convex_box_height(box, s->point, s->normal) <= FLUSH * vec_distance(center, s->point))
            return true;
    return false;
}

/* Looks among the first `count` of `t->found`. */
static supports find_supports(const collision_world *t, size_t count, const sweep *path,
                              const map_filter *filter)
{
    const sweep at_origin = {path->origin, path->direction, 0, path->radius, false};
    supports held = {.is_known = true};
    /* The nearest first, and then by id, so that the tree's order has no say. */
    for (; held.count < MAX_SUPPORTS; held.count++) {
        const obstacle *nearest = NULL;
        double least = INFINITY;
        for (size_t i = 0; i < count; i++) {
            const obstacle *next = &t->obstacles.items[t->found.items[i]];
            sweep_hit touch;
            if (!convex_cast(&next->box, &at_origin, &touch) ||
                vec_dot(touch.normal, path->direction) < -PARALLEL ||
                is_behind(&held, &next->box, path->origin) ||
                !sees(filter, (surface){.obstacle = next->given.id}, next->given.material, 0))
                continue;
            const double clearance = vec_distance(path->origin, touch.point);
            if (clearance < least || (clearance == least && next < nearest)) {
                held.touches[held.count] = touch;
                nearest = next;
                least = clearance;
            }
        }
        if (!nearest)
            break;
    }
    return held;
}

/* Replaces `hit` with an obstacle that `path` meets sooner, if there is one. */
static bool cast_obstacles(collision_world *t, sweep path, const map_filter *filter, map_hit *hit,
                           bool found)
{
    const double skipped = min_of(filter->obstacles_from, path.range);
    path.origin = vec_along(path.origin, path.direction, skipped);
    path.range -= skipped;
    const size_t count = collision_find_obstacles(
        t, path.origin, vec_along(path.origin, path.direction, path.range), path.radius);
    supports held = {.is_known = !path.leaving_is_free || path.radius == 0};
    for (size_t i = 0; i < count; i++) {
        const obstacle *next = &t->obstacles.items[t->found.items[i]];
        map_hit met = {.surface.obstacle = next->given.id, .material = next->given.material};
        if (!convex_cast(&next->box, &path, &met.touch))
            continue;
        met.touch.distance += skipped;
        const bool sooner = !found || met.touch.distance < hit->touch.distance ||
                            (met.touch.distance == hit->touch.distance &&
                             met.surface.obstacle < hit->surface.obstacle);
        if (!sooner || !sees(filter, met.surface, met.material, met.touch.distance))
            continue;
        if (!held.is_known)
            held = find_supports(t, count, &path, filter);
        if (!is_behind(&held, &next->box, path.origin)) {
            *hit = met;
            found = true;
        }
    }
    return found;
}

static map_hit hit_on_level(const collision_world *t, const level_hit *face)
{
    return (map_hit){
        face->touch, {0, face->material}, level_material_name(t, face->material), face->triangle};
}

map_hit collision_recall(const collision_world *t, const sweep *path, uint32_t triangle,
                         double distance)
{
    const level_hit face = level_recall(t->level, path, triangle, distance);
    return hit_on_level(t, &face);
}

bool collision_cast(collision_world *t, const sweep *path, const map_filter *filter, map_hit *hit)
{
    const viewer v = {t, filter};
    level_hit face;
    sweep rest = *path;
    const bool found =
        t->level && !filter->obstacles_only && level_cast(t->level, path, face_filter(&v), &face);
    if (found) {
        *hit = hit_on_level(t, &face);
        rest.range = face.touch.distance;
    }
    return t->obstacles.count ? cast_obstacles(t, rest, filter, hit, found) : found;
}

bool collision_blocks(collision_world *t, dvec3 from, dvec3 to, double margin,
                      const map_filter *filter)
{
    const dvec3 line = vec_sub(to, from);
    const double length = vec_length(line);
    if (length <= margin)
        return false;
    const sweep path = {from, vec_scale(line, 1 / length), length - margin,
                        .leaving_is_free = true};
    const viewer v = {t, filter};
    map_hit hit;
    return (t->obstacles.count && cast_obstacles(t, path, filter, &hit, false)) ||
           (t->level && (filter->passes ? level_blocks : level_blocks_by_material)(
                            t->level, &path, face_filter(&v)));
}
