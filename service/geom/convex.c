#include "service/geom/convex.h"

#include "service/base/vec.h"

/* A gap below this share of the coordinates is rounding, and counts as touching. It closes the
 * seam between boxes whose shared face was rounded two ways. */
#define ROUNDING 0x1p-49
/* A unit direction that closes on a surface more slowly than this runs along it. */
#define PARALLEL 1e-12

/* A graze halves its distance at each step, so this is never reached. */
enum { MAX_NEWTON_STEPS = 100 };

/* A solid is a core (a segment or a box) and a skin of even thickness. The work is done about the
 * core's anchor and, for a box, along its axes. */
typedef struct {
    bool is_box;
    dvec3 extent; /* The segment's far end, or the box's half size. */
    double skin;
    dvec3 origin, velocity;
    double slack; /* The widest gap that counts as touching. */
} encounter;

static double magnitude(dvec3 v)
{
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

static dvec3 onto_axes(const convex *box, dvec3 v)
{
    const dvec3 *axes = box->box.axes;
    return (dvec3){vec_dot(v, axes[0]), vec_dot(v, axes[1]), vec_dot(v, axes[2])};
}

static dvec3 from_axes(const convex *box, dvec3 v)
{
    const dvec3 *axes = box->box.axes;
    /* Starting from zero leaves no negative zeros. */
    const dvec3 first = vec_along((dvec3){0, 0, 0}, axes[0], v.x);
    return vec_along(vec_along(first, axes[1], v.y), axes[2], v.z);
}

static inline encounter encounter_with(const convex *solid, dvec3 origin, dvec3 velocity)
{
    encounter e = {.is_box = solid->kind == CONVEX_BOX};
    const dvec3 anchor = e.is_box ? solid->box.center : solid->capsule.a;
    if (e.is_box) {
        e.extent = solid->box.half_size;
        e.origin = onto_axes(solid, vec_sub(origin, anchor));
        e.velocity = onto_axes(solid, velocity);
    } else {
        e.extent = vec_sub(solid->capsule.b, anchor);
        e.skin = solid->capsule.radius;
        e.origin = vec_sub(origin, anchor);
        e.velocity = velocity;
    }
    e.slack = ROUNDING * (magnitude(origin) + magnitude(anchor) + magnitude(e.extent) + e.skin);
    return e;
}

static inline dvec3 nearest_in_core(const encounter *e, dvec3 point)
{
    if (e->is_box)
        return vec_min(vec_max(point, vec_scale(e->extent, -1)), e->extent);
    return vec_nearest_on_segment((dvec3){0, 0, 0}, e->extent, point);
}

static dvec3 against(dvec3 velocity)
{
    return vec_unit_or(vec_sub((dvec3){0, 0, 0}, velocity), (dvec3){0, 0, 1});
}

/* Reports a touch of the skin over `core_point`, and returns true. */
static bool touch(const convex *solid, double time, dvec3 core_point, dvec3 normal, sweep_hit *hit)
{
    if (solid->kind == CONVEX_BOX) {
        const dvec3 point = vec_add(solid->box.center, from_axes(solid, core_point));
        *hit = (sweep_hit){time, point, from_axes(solid, normal)};
    } else {
        const dvec3 on_axis = vec_add(solid->capsule.a, core_point);
        *hit = (sweep_hit){time, vec_along(on_axis, normal, solid->capsule.radius), normal};
    }
    return true;
}

static bool start_inside(const moving_sphere *sphere, sweep_hit *hit)
{
    *hit = (sweep_hit){0, sphere->origin, against(sphere->velocity)};
    return true;
}

/* One axis of a point's motion through a box, mirrored so that it moves up the axis. */
typedef struct {
    double start, speed, half;
    dvec3 entry_normal;
} slab;

static void slabs_of(const encounter *e, slab slabs[3])
{
    const dvec3 o = e->origin, v = e->velocity;
    const dvec3 sign = {v.x < 0 ? -1 : 1, v.y < 0 ? -1 : 1, v.z < 0 ? -1 : 1};
    slabs[0] = (slab){o.x * sign.x, fabs(v.x), e->extent.x, {-sign.x, 0, 0}};
    slabs[1] = (slab){o.y * sign.y, fabs(v.y), e->extent.y, {0, -sign.y, 0}};
    slabs[2] = (slab){o.z * sign.z, fabs(v.z), e->extent.z, {0, 0, -sign.z}};
}

/* For a centre that starts in a box or on its surface. */
static bool start_at_box(const convex *box, const encounter *e, const moving_sphere *sphere,
                         bool leaving_is_free, sweep_hit *hit)
{
    slab slabs[3];
    slabs_of(e, slabs);
    bool on_surface = false, enters = false, leaves = false;
    dvec3 normal = {0, 0, 0};
    for (const slab *s = slabs; s < slabs + 3; s++) {
        const bool on_entry = s->start <= e->slack - s->half;
        const bool on_exit = s->start >= s->half - e->slack;
        if (!on_entry && !on_exit)
            continue;
        if (!enters)
            normal = vec_scale(s->entry_normal, on_entry ? 1 : -1);
        on_surface = true;
        enters |= on_entry && s->speed > PARALLEL;
        leaves |= on_exit && s->speed > PARALLEL;
    }
    if (!on_surface)
        return start_inside(sphere, hit);
    if (leaving_is_free && (leaves || !enters))
        return false;
    return touch(box, 0, nearest_in_core(e, e->origin), normal, hit);
}

/* For a point that starts outside. The box with its slack decides; the true box gives the time. */
static bool point_meets_box(const convex *box, const encounter *e, double duration, sweep_hit *hit)
{
    slab slabs[3];
    slabs_of(e, slabs);
    const slab *entered = NULL;
    double first = -INFINITY, last = duration;
    for (const slab *s = slabs; s < slabs + 3; s++) {
        const double half = s->half + e->slack;
        if (s->speed == 0) {
            if (fabs(s->start) > half)
                return false;
            continue;
        }
        const double entry = (-half - s->start) / s->speed;
        last = min_of(last, (half - s->start) / s->speed);
        if (entry > first) {
            first = entry;
            entered = s;
        }
    }
    if (!entered || max_of(first, 0) > last)
        return false;
    const double time = clamped((-entered->half - entered->start) / entered->speed, 0, last);
    const dvec3 reached = nearest_in_core(e, vec_along(e->origin, e->velocity, time));
    const dvec3 normal = entered->entry_normal;
    return touch(box, time, vec_along(vec_flatten(reached, normal), normal, entered->half), normal,
                 hit);
}

/* The gap between sphere and solid is a convex function of time, so its tangent reaches zero no
 * later than it does: Newton's method cannot step past the first touch, and once the gap stops
 * closing it never closes again. */
static bool close_in(const convex *solid, const encounter *e, const moving_sphere *sphere,
                     bool leaving_is_free, sweep_hit *hit)
{
    double time = 0;
    for (int step = 0;; step++) {
        const dvec3 center = vec_along(e->origin, e->velocity, time);
        const dvec3 nearest = nearest_in_core(e, center);
        const dvec3 away = vec_sub(center, nearest);
        const double distance = vec_length(away);
        if (step == 0 && distance < e->skin - e->slack)
            return start_inside(sphere, hit);

        const double reach = e->skin + sphere->radius + sphere->growth * time;
        const double gap = distance - reach;
        if (gap <= e->slack + ROUNDING * reach || step == MAX_NEWTON_STEPS) {
            const dvec3 facing = against(e->velocity);
            const dvec3 normal = distance > e->slack ? vec_unit_or(away, facing) : facing;
            if (step == 0 && leaving_is_free && vec_dot(normal, e->velocity) >= -PARALLEL)
                return false;
            return touch(solid, time, nearest, normal, hit);
        }
        /* The rate at which the gap closes, times `distance`. */
        const double closing = sphere->growth * distance - vec_dot(away, e->velocity);
        if (!(closing > 0) || time >= sphere->duration)
            return false;
        time = min_of(time + gap * (distance / closing), sphere->duration);
    }
}

static bool meet(const convex *solid, const moving_sphere *sphere, bool leaving_is_free,
                 sweep_hit *hit)
{
    const encounter e = encounter_with(solid, sphere->origin, sphere->velocity);
    if (e.is_box) {
        if (fabs(e.origin.x) <= e.extent.x + e.slack && fabs(e.origin.y) <= e.extent.y + e.slack &&
            fabs(e.origin.z) <= e.extent.z + e.slack)
            return start_at_box(solid, &e, sphere, leaving_is_free, hit);
        if (sphere->radius == 0 && sphere->growth == 0)
            return point_meets_box(solid, &e, sphere->duration, hit);
    }
    return close_in(solid, &e, sphere, leaving_is_free, hit);
}

bool convex_meet(const convex *solid, const moving_sphere *sphere, sweep_hit *hit)
{
    return meet(solid, sphere, false, hit);
}

bool convex_cast(const convex *solid, const sweep *path, sweep_hit *hit)
{
    const moving_sphere sphere = {path->origin, path->direction, path->radius, 0, path->range};
    return meet(solid, &sphere, path->leaving_is_free, hit);
}

convex convex_placed(const convex *solid, const transform *place)
{
    convex placed = *solid;
    if (solid->kind == CONVEX_CAPSULE) {
        placed.capsule.a = transform_out(place, solid->capsule.a);
        placed.capsule.b = transform_out(place, solid->capsule.b);
        return placed;
    }
    placed.box.center = transform_out(place, solid->box.center);
    for (size_t i = 0; i < 3 && place->rotation.w != 1; i++)
        placed.box.axes[i] = rotation_turn(place->rotation, solid->box.axes[i]);
    return placed;
}

dvec3 convex_center(const convex *solid)
{
    return solid->kind == CONVEX_BOX ? solid->box.center
                                     : vec_lerp(solid->capsule.a, solid->capsule.b, 0.5);
}

double convex_radius(const convex *solid)
{
    return solid->kind == CONVEX_BOX
               ? vec_length(solid->box.half_size)
               : vec_distance(solid->capsule.a, solid->capsule.b) / 2 + solid->capsule.radius;
}

dvec3 convex_nearest(const convex *solid, dvec3 point)
{
    const encounter e = encounter_with(solid, point, (dvec3){0, 0, 0});
    const dvec3 core = nearest_in_core(&e, e.origin);
    const double distance = vec_distance(e.origin, core);
    if (distance <= e.skin)
        return point;
    if (e.is_box)
        return vec_add(solid->box.center, from_axes(solid, core));
    return vec_add(solid->capsule.a, vec_lerp(core, e.origin, e.skin / distance));
}

aabb convex_bounds(const convex *solid)
{
    if (solid->kind == CONVEX_CAPSULE) {
        const dvec3 a = solid->capsule.a, b = solid->capsule.b;
        const double radius = solid->capsule.radius;
        const dvec3 skin = {radius, radius, radius};
        return (aabb){vec_sub(vec_min(a, b), skin), vec_add(vec_max(a, b), skin)};
    }
    const dvec3 u = vec_scale(solid->box.axes[0], solid->box.half_size.x);
    const dvec3 v = vec_scale(solid->box.axes[1], solid->box.half_size.y);
    const dvec3 w = vec_scale(solid->box.axes[2], solid->box.half_size.z);
    const dvec3 half = {magnitude((dvec3){u.x, v.x, w.x}), magnitude((dvec3){u.y, v.y, w.y}),
                        magnitude((dvec3){u.z, v.z, w.z})};
    return (aabb){vec_sub(solid->box.center, half), vec_add(solid->box.center, half)};
}

double convex_distance(const convex *solid, dvec3 point)
{
    const encounter e = encounter_with(solid, point, (dvec3){0, 0, 0});
    return vec_distance(e.origin, nearest_in_core(&e, e.origin)) - e.skin;
}

bool convex_encloses(const convex *solid, dvec3 point)
{
    const encounter e = encounter_with(solid, point, (dvec3){0, 0, 0});
    if (!e.is_box)
        return convex_distance(solid, point) < -e.slack;
    return fabs(e.origin.x) < e.extent.x - e.slack && fabs(e.origin.y) < e.extent.y - e.slack &&
           fabs(e.origin.z) < e.extent.z - e.slack;
}

double convex_height(const convex *solid, dvec3 on_plane, dvec3 normal)
{
    if (solid->kind == CONVEX_CAPSULE)
        return max_of(vec_dot(vec_sub(solid->capsule.a, on_plane), normal),
                      vec_dot(vec_sub(solid->capsule.b, on_plane), normal)) +
               solid->capsule.radius;
    const dvec3 n = onto_axes(solid, normal), half = solid->box.half_size;
    return vec_dot(vec_sub(solid->box.center, on_plane), normal) +
           magnitude((dvec3){n.x * half.x, n.y * half.y, n.z * half.z});
}

/* The far end of a capsule's chord is where a ray from beyond it comes back. */
static double capsule_chord(const convex *capsule, dvec3 point, dvec3 direction)
{
    const double beyond = 3 * convex_radius(capsule);
    const sweep back = {vec_along(point, direction, beyond), vec_scale(direction, -1), beyond, 0,
                        false};
    sweep_hit exit;
    return convex_cast(capsule, &back, &exit) ? beyond - exit.distance : 0;
}

double convex_chord(const convex *solid, dvec3 point, dvec3 direction)
{
    if (solid->kind == CONVEX_CAPSULE)
        return capsule_chord(solid, point, direction);
    const encounter e = encounter_with(solid, point, direction);
    slab slabs[3];
    slabs_of(&e, slabs);
    double first = 0, last = INFINITY;
    for (const slab *s = slabs; s < slabs + 3; s++) {
        if (s->speed > PARALLEL) {
            first = max_of(first, (-s->half - s->start) / s->speed);
            last = min_of(last, (s->half - s->start) / s->speed);
        } else if (fabs(s->start) > s->half + e.slack) {
            return 0;
        }
    }
    return max_of(last - first, 0);
}
