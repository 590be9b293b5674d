#include "service/sim/scene/obstacle.h"

#include "service/base/message.h"
#include "service/sim/scene/hitboxes.h"

/* A box given by its corners in floats changes its size by up to this much as it moves. */
#define SAME_SIZE_METRES 1e-3

transform obstacle_place_of(const msg_obstacle *given)
{
    if (given->has.min)
        return (transform){vec_scale(vec_add(given->min, given->max), 0.5), ROTATION_IDENTITY};
    return (transform){given->center, rotation_unit(given->rotation)};
}

static bool is_box(const msg_obstacle *given)
{
    return !given->has.mesh && !given->has.shapes;
}

static dvec3 half_size_of(const msg_obstacle *given)
{
    return given->has.min ? vec_scale(vec_sub(given->max, given->min), 0.5) : given->half_size;
}

static void measure(obstacle *o)
{
    if (o->mesh)
        o->bounds = (aabb){level_describe(o->mesh)->min, level_describe(o->mesh)->max};
    for (size_t i = 0; i < o->solid_count; i++) {
        const aabb part = convex_bounds(&o->solids[i]);
        o->bounds = i == 0 ? part : aabb_join(o->bounds, part);
    }
    o->reach = vec_length(vec_max(vec_scale(o->bounds.min, -1), o->bounds.max));
}

static bool keep_materials(obstacle *o, names *kept)
{
    const level_facts *info = level_describe(o->mesh);
    if (!(o->materials = mem_alloc(info->material_count + 1, sizeof *o->materials)))
        return false;
    for (size_t i = 0; i < info->material_count; i++)
        if (info->materials[i][0] &&
            !(o->materials[i] = names_intern(kept, info->materials[i], SIZE_MAX)))
            return false;
    return true;
}

obstacle *obstacle_create(const msg_obstacle *given, level *mesh, const frame *f, names *kept)
{
    const size_t shapes = given->shapes.count, solids = is_box(given) ? 1 : shapes;
    obstacle *o = mem_alloc(1, sizeof *o + solids * sizeof(convex) + shapes * sizeof(msg_shape));
    if (!o)
        return NULL;
    *o = (obstacle){.born_ns = LONG_AGO_NS,
                    .gone_ns = TIMER_NEVER,
                    .placed_ns = LONG_AGO_NS,
                    .present = {LONG_AGO_NS, {.start = obstacle_place_of(given)}},
                    .mesh = mesh ? level_retain(mesh) : NULL,
                    .solid_count = solids,
                    .solids = (convex *)(o + 1),
                    .given = *given};
    o->given.shapes.items = (msg_shape *)(o->solids + solids);
    for (size_t i = 0; i < shapes; i++) {
        const hitbox part = hitbox_of(&given->shapes.items[i]);
        o->given.shapes.items[i] = given->shapes.items[i];
        o->solids[i] = hitbox_solid(&part, f);
    }
    if (is_box(given))
        o->solids[0] = (convex){CONVEX_BOX, .box = {.half_size = half_size_of(given),
                                                    .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
    measure(o);
    if (!mesh || keep_materials(o, kept))
        return o;
    obstacle_destroy(o);
    return NULL;
}

void obstacle_destroy(obstacle *o)
{
    level_release(o->mesh);
    mem_free(o->materials);
    mem_free(o->past.items);
    mem_free(o);
}

bool obstacle_keeps_shape(const obstacle *o, const msg_obstacle *given, const frame *f)
{
    const msg_obstacle *old = &o->given;
    if (!state_same_text(old->material, given->material) || is_box(old) != is_box(given) ||
        !state_same_text(old->mesh_digest, given->mesh_digest) ||
        old->shapes.count != given->shapes.count)
        return false;
    for (size_t i = 0; i < old->shapes.count; i++)
        if (!message_equal(&msg_shape_type, &old->shapes.items[i], &given->shapes.items[i]))
            return false;
    return !is_box(given) ||
           vec_distance(half_size_of(old), half_size_of(given)) <= SAME_SIZE_METRES * f->per_metre;
}

void obstacle_restate(obstacle *o, const msg_obstacle *given)
{
    const msg_shape_list own = o->given.shapes;
    o->given = *given;
    o->given.shapes = own;
    if (is_box(given)) {
        o->solids[0].box.half_size = half_size_of(given);
        measure(o);
    }
}

aabb obstacle_swept_bounds(const obstacle *o, const motion *m, double seconds)
{
    const convex own = {CONVEX_BOX, .box = {vec_lerp(o->bounds.min, o->bounds.max, 0.5),
                                            vec_scale(vec_sub(o->bounds.max, o->bounds.min), 0.5),
                                            {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
    const convex placed = convex_placed(&own, &m->start);
    const aabb at_start = convex_bounds(&placed);
    if (motion_is_still(m))
        return at_start;
    const dvec3 way = vec_scale(m->velocity, seconds);
    const aabb at_end = {vec_add(at_start.min, way), vec_add(at_start.max, way)};
    return aabb_widen(aabb_join(at_start, at_end),
                      min_of(vec_length(m->spin) * seconds, 2) * o->reach);
}

void obstacle_set_motion(obstacle *o, motion_span span)
{
    while (o->present.starts_ns >= span.starts_ns && o->past.count > 0)
        o->present = o->past.items[--o->past.count].span;
    if (o->present.starts_ns < span.starts_ns) {
        const double seconds = clock_seconds(span.starts_ns - o->present.starts_ns);
        if (ARRAY_RESERVE(&o->past, o->past.count + 1))
            o->past.items[o->past.count++] =
                (past_span){o->present, obstacle_swept_bounds(o, &o->present.motion, seconds)};
        else
            o->past.count = 0;
    }
    o->present = span;
}

static int64_t end_of(const obstacle *o, size_t past)
{
    return past + 1 < o->past.count ? o->past.items[past + 1].span.starts_ns : o->present.starts_ns;
}

void obstacle_trim(obstacle *o, int64_t since_ns, size_t limit)
{
    size_t stale = 0;
    while (stale < o->past.count &&
           (end_of(o, stale) <= since_ns || o->past.count - stale >= limit))
        stale++;
    if (stale > 0) {
        o->past.count -= stale;
        memmove(o->past.items, o->past.items + stale, o->past.count * sizeof *o->past.items);
    }
    if (o->born_ns <= since_ns)
        o->born_ns = LONG_AGO_NS;
    if (o->past.count == 0 && o->present.starts_ns <= since_ns &&
        motion_is_still(&o->present.motion))
        o->present.starts_ns = LONG_AGO_NS;
}

bool obstacle_is_settled(const obstacle *o)
{
    return o->born_ns == LONG_AGO_NS && o->gone_ns == TIMER_NEVER && o->placed_ns == LONG_AGO_NS &&
           o->present.starts_ns == LONG_AGO_NS;
}

static motion motion_at_time(const obstacle *o, int64_t time_ns, int64_t *until_ns)
{
    const motion_span *span = &o->present;
    *until_ns = TIMER_NEVER;
    for (size_t i = o->past.count; time_ns < span->starts_ns && i-- > 0;) {
        *until_ns = span->starts_ns;
        span = &o->past.items[i].span;
    }
    if (time_ns < span->starts_ns) { /* The oldest place that it remembers stands in. */
        *until_ns = span->starts_ns;
        return (motion){.start = span->motion.start};
    }
    return motion_is_still(&span->motion)
               ? span->motion
               : motion_after(&span->motion, clock_seconds(time_ns - span->starts_ns));
}

bool obstacle_motion(const obstacle *o, const map_view *view, motion *now, int64_t *until_ns)
{
    const bool is_exempt = o->given.id == view->carrier && view->time_ns < view->present_ns;
    const int64_t time_ns = is_exempt ? view->present_ns : view->time_ns;
    if (time_ns < o->born_ns || time_ns >= o->gone_ns) {
        *until_ns = time_ns < o->born_ns ? o->born_ns : TIMER_NEVER;
        return false;
    }
    *now = motion_at_time(o, time_ns, until_ns);
    *until_ns = is_exempt ? time_ns : clock_earlier(*until_ns, o->gone_ns);
    if (is_exempt)
        *now = (motion){.start = now->start};
    return true;
}

dvec3 obstacle_velocity_at(const obstacle *o, const motion *m, dvec3 point)
{
    const motion last = {m->start, o->last_velocity, o->last_spin};
    return motion_velocity_at(o->is_coasting && motion_is_still(m) ? &last : m, point);
}

const char *obstacle_material(const obstacle *o, uint32_t part)
{
    return o->mesh && o->materials[part] ? o->materials[part] : o->given.material;
}
