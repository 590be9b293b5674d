#include "service/sim/movement/capsule_cast.h"

#include "service/base/maths.h"
#include "service/geom/level_overlap.h"

#define LEAST_RADIUS_METRES 0.01
#define PIECE_METRES 4    /* A long sweep looks this far at a time, to keep its box small. */
#define TOUCH_METRES 1e-8 /* A smaller gap is rounding. */
#define ONWARDS_SKINS 1e6 /* How far past a touch it is followed, to see whether it sinks in. */
#define SAME_NORMAL (1 - 1e-9)

/* A graze halves its distance at each step, so this is never reached. */
enum { MAX_NEWTON_STEPS = 64 };
enum { BOX_TRIANGLES = 12 };

typedef struct {
    bool is_found;
    capsule_hit touch;
    double gap;
    uint64_t rank; /* Breaks ties, so that the order of a search has no say. */
} candidate;

typedef struct search {
    const cast_capsule *hull;
    dvec3 up;
    double skin, touching;
    dvec3 low, high; /* The axis, at the start. */
    dvec3 direction;
    double range;
    aabb bounds;
    void (*test)(struct search *s, const triangle *t, uint64_t rank);
    candidate first, ledge, firm; /* Of a sweep. */
    candidate deepest;            /* Of an overlap: its distance is minus the depth. */
} search;

cast_capsule capsule_cast_prepare(sim_context *ctx, const hull *of, double max_slope_degrees)
{
    const double radius = max_of(of->radius, LEAST_RADIUS_METRES * ctx->scene->frame->per_metre);
    /* A slope of exactly the limit is ground, however a file rounded its corners. */
    return (cast_capsule){ctx, radius, radius, max_of(of->height - radius, radius),
                          maths_sin_cos_degrees(max_slope_degrees).cos - 1e-5};
}

static void offer(candidate *best, const candidate *next)
{
    const double distance = next->touch.distance;
    if (!best->is_found || distance < best->touch.distance ||
        (distance == best->touch.distance &&
         (next->gap < best->gap || (next->gap == best->gap && next->rank < best->rank))))
        *best = *next;
}

/* Moves `along` on until the axis is within `reach` of the triangle, which `gap` then describes.
 * The gap is convex in the distance gone, so Newton's method cannot step past the first touch. */
static bool close_in(const search *s, const triangle *t, double reach, double limit, double *along,
                     triangle_gap *gap)
{
    for (int step = 0; step < MAX_NEWTON_STEPS && gap->distance > reach + s->touching; step++) {
        const double closing = -vec_dot(gap->normal, s->direction);
        if (closing <= 0 || gap->distance - reach > closing * (limit - *along))
            return false;
        *along += (gap->distance - reach) / closing;
        *gap = triangle_gap_to(t, vec_along(s->low, s->direction, *along),
                               vec_along(s->high, s->direction, *along));
    }
    return true;
}

/* How near the axis is to a triangle's plane, and how fast the sweep closes on it. No part of the
 * triangle is nearer, which spares most of them the full test. */
static double plane_clearance(const search *s, const triangle *t, double *closing)
{
    const dvec3 area = vec_cross(vec_sub(t->b, t->a), vec_sub(t->c, t->a));
    const double low = vec_dot(vec_sub(s->low, t->a), area);
    const double high = vec_dot(vec_sub(s->high, t->a), area);
    const double scale = (low < 0 ? -1 : 1) / max_of(vec_length(area), 1e-150);
    *closing = max_of(-vec_dot(s->direction, area) * scale, 0);
    return min_of(low * scale, high * scale);
}

static void test_sweep(search *s, const triangle *t, uint64_t rank)
{
    const cast_capsule *h = s->hull;
    const double onwards = ONWARDS_SKINS * s->skin;
    double closing;
    const double clearance = plane_clearance(s, t, &closing);
    if (clearance - closing * s->range > h->radius + s->skin ||
        clearance - closing * (s->range + onwards) > h->radius - s->skin / 2)
        return;
    triangle_gap gap = triangle_gap_to(t, s->low, s->high);
    const double too_near = min_of(h->radius - s->skin, gap.distance - 10 * s->touching);
    double distance = 0;
    if (too_near <= 0 || !close_in(s, t, h->radius, s->range, &distance, &gap))
        return;
    triangle_gap beyond = gap;
    double further = distance;
    if (!close_in(s, t, too_near, distance + onwards, &further, &beyond))
        return;
    const bool is_edge = fabs(vec_dot(gap.normal, gap.face)) < SAME_NORMAL;
    const candidate met = {true, {distance, gap.point, gap.normal, is_edge}, gap.distance, rank};
    const double upward = vec_dot(gap.normal, s->up);
    offer(&s->first, &met);
    if (upward >= h->least_up)
        offer(&s->firm, &met);
    else if (upward > 0 && fabs(vec_dot(gap.face, s->up)) >= h->least_up)
        offer(&s->ledge, &met);
}

static void offer_way_out(search *s, dvec3 normal, double depth, uint64_t rank)
{
    offer(&s->deepest, &(candidate){true, {-depth, .normal = normal}, .rank = rank});
}

static void test_overlap(search *s, const triangle *t, uint64_t rank)
{
    const double radius = s->hull->radius;
    double closing;
    if (plane_clearance(s, t, &closing) > radius - s->skin / 4)
        return;
    const triangle_gap gap = triangle_gap_to(t, s->low, s->high);
    if (gap.distance > 10 * s->touching) {
        if (gap.distance < radius - s->skin / 2)
            offer_way_out(s, gap.normal, radius - gap.distance, rank);
        return;
    }
    /* Its axis is through the face, and leaves by the side that has more of it. */
    const double low = vec_dot(vec_sub(s->low, t->a), gap.face);
    const double high = vec_dot(vec_sub(s->high, t->a), gap.face);
    const double side = low + high < 0 ? -1 : 1;
    if (!vec_is_zero(gap.face))
        offer_way_out(s, vec_scale(gap.face, side), radius - min_of(side * low, side * high), rank);
}

static bool bounds_meet(const aabb *a, dvec3 min, dvec3 max)
{
    return min.x <= a->max.x && min.y <= a->max.y && min.z <= a->max.z && max.x >= a->min.x &&
           max.y >= a->min.y && max.z >= a->min.z;
}

/* Exact, unlike the trees, so that the work is the same on every machine. */
static bool is_near(const search *s, const triangle *t)
{
    return bounds_meet(&s->bounds, vec_min(vec_min(t->a, t->b), t->c),
                       vec_max(vec_max(t->a, t->b), t->c));
}

static bool is_solid(const search *s, const char *material)
{
    const definition *def = material && *material
                                ? arsenal_find(s->hull->ctx->scene->arsenal, DEF_MATERIAL, material)
                                : NULL;
    return !def || def->material->solid;
}

static void visit_face(void *context, const triangle *t, uint32_t index, uint32_t material)
{
    search *s = context;
    if (!is_near(s, t))
        return;
    context_spend(s->hull->ctx, 1);
    if (is_solid(s, level_describe(s->hull->ctx->scene->map.level)->materials[material]))
        s->test(s, t, index);
}

static void offer_nearest_side(search *s, const convex *box, uint64_t rank)
{
    double least = INFINITY;
    dvec3 way = s->up;
    for (size_t side = 0; side < 6; side++) {
        const dvec3 normal = vec_scale(box->box.axes[side / 2], side % 2 ? -1 : 1);
        const double depth =
            max_of(convex_box_height(box, s->low, normal), convex_box_height(box, s->high, normal));
        if (depth < least) {
            least = depth;
            way = normal;
        }
    }
    offer_way_out(s, way, least + s->hull->radius, rank);
}

/* Bit n of `corner` chooses its side on axis n. */
static dvec3 box_corner(const convex *box, unsigned corner)
{
    const dvec3 half = box->box.half_size;
    const dvec3 *axes = box->box.axes;
    const dvec3 along = vec_along(box->box.center, axes[0], corner & 1 ? half.x : -half.x);
    return vec_along(vec_along(along, axes[1], corner & 2 ? half.y : -half.y), axes[2],
                     corner & 4 ? half.z : -half.z);
}

static void visit_obstacle(search *s, const obstacle *o, uint32_t index)
{
    static const unsigned char faces[BOX_TRIANGLES][3] = {
        {0, 1, 3}, {0, 3, 2}, {4, 5, 7}, {4, 7, 6}, {0, 1, 5}, {0, 5, 4},
        {2, 3, 7}, {2, 7, 6}, {0, 2, 6}, {0, 6, 4}, {1, 3, 7}, {1, 7, 5}};
    const aabb bounds = convex_bounds(&o->box);
    if (!bounds_meet(&s->bounds, bounds.min, bounds.max))
        return;
    context_spend(s->hull->ctx, 1);
    if (!is_solid(s, o->given.material))
        return;
    const uint64_t rank = ((uint64_t)index + 1) << 32;
    /* A box that has closed round the axis holds nothing back, and only pushes it out. */
    if (convex_box_encloses(&o->box, s->low) || convex_box_encloses(&o->box, s->high) ||
        convex_box_encloses(&o->box, vec_lerp(s->low, s->high, 0.5))) {
        offer_nearest_side(s, &o->box, rank);
        return;
    }
    dvec3 corners[8];
    for (unsigned i = 0; i < 8; i++)
        corners[i] = box_corner(&o->box, i);
    for (size_t i = 0; i < BOX_TRIANGLES; i++) {
        const triangle t = {corners[faces[i][0]], corners[faces[i][1]], corners[faces[i][2]]};
        if (is_near(s, &t)) {
            context_spend(s->hull->ctx, 1);
            s->test(s, &t, rank + i);
        }
    }
}

/* Tests all that the hull may touch between two distances along its way. */
static void search_between(search *s, double from, double to)
{
    collision_world *map = &s->hull->ctx->scene->map;
    const double reach = s->hull->radius + s->skin;
    const dvec3 margin = {reach, reach, reach};
    const dvec3 first = vec_scale(s->direction, from), last = vec_scale(s->direction, to);
    s->bounds = (aabb){vec_sub(vec_add(vec_min(s->low, s->high), vec_min(first, last)), margin),
                       vec_add(vec_add(vec_max(s->low, s->high), vec_max(first, last)), margin)};
    context_spend(s->hull->ctx, 1);
    if (map->level)
        level_overlap(map->level, &s->bounds, visit_face, s);
    const dvec3 middle = vec_lerp(s->bounds.min, s->bounds.max, 0.5);
    const size_t count = collision_find_obstacles(map, middle, middle,
                                                  vec_distance(middle, s->bounds.max) + s->skin);
    for (size_t i = 0; i < count; i++)
        visit_obstacle(s, &map->obstacles.items[map->found.items[i]], map->found.items[i]);
}

static search search_from(const cast_capsule *h, dvec3 feet)
{
    const frame *f = h->ctx->scene->frame;
    return (search){h,
                    f->axes.up,
                    frame_skin(f),
                    TOUCH_METRES * f->per_metre,
                    vec_along(feet, f->axes.up, h->low),
                    .high = vec_along(feet, f->axes.up, h->high)};
}

static void sweep_along(search *s, dvec3 direction, double range)
{
    const double piece = PIECE_METRES * s->hull->ctx->scene->frame->per_metre;
    s->direction = direction;
    s->test = test_sweep;
    for (int64_t i = 0; !s->first.is_found && (i == 0 || s->range < range); i++) {
        const double from = (double)i * piece;
        s->range = min_of(from + piece, range);
        if (context_is_spent(s->hull->ctx))
            s->first = (candidate){true, .touch = {.normal = vec_scale(direction, -1)}};
        else
            search_between(s, from, s->range);
    }
}

bool capsule_cast(const cast_capsule *h, dvec3 feet, dvec3 direction, double range,
                  capsule_hit *touch)
{
    search s = search_from(h, feet);
    sweep_along(&s, direction, range);
    *touch = s.first.touch;
    return s.first.is_found;
}

footing capsule_cast_down(const cast_capsule *h, dvec3 feet, double range, capsule_hit *touch)
{
    search s = search_from(h, feet);
    sweep_along(&s, vec_scale(s.up, -1), range);
    const double lands = s.first.touch.distance;
    const bool is_firm = s.firm.is_found && s.firm.touch.distance <= lands + s.skin;
    const bool is_ledge = s.ledge.is_found && s.ledge.touch.distance <= lands + s.skin;
    *touch = is_firm ? s.firm.touch : is_ledge ? s.ledge.touch : s.first.touch;
    touch->distance = lands;
    return is_firm            ? FOOTING_FIRM
           : is_ledge         ? FOOTING_LEDGE
           : s.first.is_found ? FOOTING_STEEP
                              : FOOTING_NONE;
}

bool capsule_overlap(const cast_capsule *h, dvec3 feet, dvec3 *way_out)
{
    search s = search_from(h, feet);
    s.test = test_overlap;
    if (!context_is_spent(h->ctx))
        search_between(&s, 0, 0);
    const capsule_hit *out = &s.deepest.touch;
    const double upward = vec_dot(out->normal, s.up);
    /* Ground lifts it straight up, so that one who is put on a slope stays over that spot. */
    *way_out = upward >= h->least_up ? vec_scale(s.up, -out->distance / upward)
                                     : vec_scale(out->normal, -out->distance);
    return s.deepest.is_found;
}
