#include "service/sim/movement/capsule_cast.h"

#include "service/base/maths.h"
#include "service/sim/movement/character_state.h"

#define LEAST_RADIUS_METRES 0.01
#define PIECE_METRES 4    /* A long sweep looks this far at a time, to keep its box small. */
#define TOUCH_METRES 1e-8 /* A smaller gap is rounding. */
#define ONWARDS_SKINS 1e6 /* How far past a touch it is followed, to see whether it sinks in. */
#define SAME_NORMAL (1 - 1e-9)
#define CROWDED_SKINS 5 /* Two actors who overlap by no more than this only touch. */
#define GOLDEN_ANGLE 137.5

/* A graze halves its distance at each step, so this is never reached. */
enum { MAX_NEWTON_STEPS = 64 };
enum { BOX_TRIANGLES = 12 };

typedef struct {
    bool is_found;
    capsule_hit touch;
    double gap;
    /* Break ties, so that the order of a search has no say: an obstacle's id, 0 for the level or
     * minus an actor's id; and the part of that. */
    int64_t owner;
    uint64_t rank;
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
    /* What is being tested: an obstacle, or NULL for the level. A capsule is tested as a triangle
     * without area, which the hull keeps clear of by `radius`, the sum of both. */
    const obstacle *obstacle;
    transform place;
    double radius, girth;         /* The latter is the capsule's own. */
    candidate first, ledge, firm; /* Of a sweep. */
    candidate deepest;            /* Of an overlap: its distance is minus the depth. */
    nearby_faces *gathered;       /* Of a gathering. Past its limit it is of no use. */
} search;

cast_capsule capsule_cast_prepare(sim_context *ctx, const actor *who, double max_slope_degrees)
{
    const hull *of = &who->pose.hull;
    const double radius = max_of(of->radius, LEAST_RADIUS_METRES * ctx->scene->frame->per_metre);
    /* A slope of exactly the limit is ground, however a file rounded its corners. */
    return (cast_capsule){ctx,
                          who,
                          ctx->now_ns,
                          radius,
                          radius,
                          max_of(of->height - radius, radius),
                          maths_sin_cos_degrees(max_slope_degrees).cos - 1e-5,
                          MEETS_ALL,
                          .obstacle = NULL};
}

static bool is_better(const candidate *next, const candidate *best)
{
    if (next->touch.distance != best->touch.distance)
        return next->touch.distance < best->touch.distance;
    if (next->gap != best->gap)
        return next->gap < best->gap;
    return next->owner != best->owner ? next->owner < best->owner : next->rank < best->rank;
}

static int64_t owner_of(const search *s)
{
    return s->obstacle ? s->obstacle->given.id : 0;
}

static void offer(candidate *best, const candidate *next)
{
    if (!best->is_found || is_better(next, best))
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
    if (clearance - closing * s->range > s->radius + s->skin ||
        clearance - closing * (s->range + onwards) > s->radius - s->skin / 2)
        return;
    triangle_gap gap = triangle_gap_to(t, s->low, s->high);
    const double too_near = min_of(s->radius - s->skin, gap.distance - 10 * s->touching);
    double distance = 0;
    if (too_near <= 0 || !close_in(s, t, s->radius, s->range, &distance, &gap))
        return;
    triangle_gap beyond = gap;
    double further = distance;
    if (!close_in(s, t, too_near, distance + onwards, &further, &beyond))
        return;
    const bool is_edge = fabs(vec_dot(gap.normal, gap.face)) < SAME_NORMAL;
    const dvec3 point = vec_along(gap.point, gap.normal, s->radius - h->radius);
    const candidate met = {true,
                           {distance, point, gap.normal, is_edge, s->obstacle},
                           gap.distance - s->radius,
                           owner_of(s),
                           rank};
    const double upward = vec_dot(gap.normal, s->up);
    offer(&s->first, &met);
    if (upward >= h->least_up)
        offer(&s->firm, &met);
    else if (upward > 0 && fabs(vec_dot(gap.face, s->up)) >= h->least_up)
        offer(&s->ledge, &met);
}

static void offer_way_out(search *s, dvec3 normal, double depth, uint64_t rank)
{
    offer(&s->deepest, &(candidate){true, {-depth, .normal = normal}, 0, owner_of(s), rank});
}

static void test_overlap(search *s, const triangle *t, uint64_t rank)
{
    const double radius = s->radius;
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

static aabb bounds_of(const triangle *t)
{
    return (aabb){vec_min(vec_min(t->a, t->b), t->c), vec_max(vec_max(t->a, t->b), t->c)};
}

static void gather_face(search *s, const triangle *t, uint64_t rank)
{
    if (s->gathered->count++ < MAX_NEARBY_FACES)
        s->gathered->faces[s->gathered->count - 1] =
            (nearby_face){*t, aabb_widen(bounds_of(t), s->girth), s->girth, s->obstacle, rank};
}

/* Exact, unlike the trees, so that they have no say in the outcome. */
static bool is_near(const search *s, const triangle *t)
{
    const aabb bounds = bounds_of(t);
    return aabb_overlap(&s->bounds, &bounds);
}

static bool is_solid(const search *s, const char *material)
{
    const map_filter solid = {.materials = s->hull->ctx->scene->arsenal, .is_for_bodies = true};
    return map_filter_sees(&solid, material);
}

static void visit_face(void *context, const triangle *t, uint32_t index, uint32_t material)
{
    search *s = context;
    const level *all = s->hull->ctx->scene->map.level;
    if (is_near(s, t) && is_solid(s, level_describe(all)->materials[material]))
        s->test(s, t, index);
}

static void visit_mesh_face(void *context, const triangle *t, uint32_t index, uint32_t material)
{
    search *s = context;
    const triangle placed = {transform_out(&s->place, t->a), transform_out(&s->place, t->b),
                             transform_out(&s->place, t->c)};
    if (is_near(s, &placed) && is_solid(s, obstacle_material(s->obstacle, material)))
        s->test(s, &placed, index);
}

static void offer_nearest_side(search *s, const convex *box, uint64_t rank)
{
    double least = INFINITY;
    dvec3 way = s->up;
    for (size_t side = 0; side < 6; side++) {
        const dvec3 normal = vec_scale(box->box.axes[side / 2], side % 2 ? -1 : 1);
        const double depth =
            max_of(convex_height(box, s->low, normal), convex_height(box, s->high, normal));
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

/* A bit for each side of `box` that the point lies beyond. */
static unsigned outcode(const aabb *box, dvec3 p)
{
    return (unsigned)((p.x < box->min.x) | (p.y < box->min.y) << 1 | (p.z < box->min.z) << 2 |
                      (p.x > box->max.x) << 3 | (p.y > box->max.y) << 4 | (p.z > box->max.z) << 5);
}

static void visit_box(search *s, const convex *box, const aabb *bounds, uint64_t rank)
{
    static const unsigned char faces[BOX_TRIANGLES][3] = {
        {0, 1, 3}, {0, 3, 2}, {4, 5, 7}, {4, 7, 6}, {0, 1, 5}, {0, 5, 4},
        {2, 3, 7}, {2, 7, 6}, {0, 2, 6}, {0, 6, 4}, {1, 3, 7}, {1, 7, 5}};
    /* A box that has closed round the axis holds nothing back, and only pushes it out. */
    const aabb axis = {vec_min(s->low, s->high), vec_max(s->low, s->high)};
    if (s->gathered && aabb_overlap(&axis, bounds)) {
        s->gathered->count += MAX_NEARBY_FACES + 1;
        return;
    }
    if (aabb_overlap(&axis, bounds) &&
        (convex_encloses(box, s->low) || convex_encloses(box, s->high) ||
         convex_encloses(box, vec_lerp(s->low, s->high, 0.5)))) {
        offer_nearest_side(s, box, rank);
        return;
    }
    dvec3 corners[8];
    unsigned codes[8];
    for (unsigned i = 0; i < 8; i++) {
        corners[i] = box_corner(box, i);
        codes[i] = outcode(&s->bounds, corners[i]);
    }
    for (size_t i = 0; i < BOX_TRIANGLES; i++) {
        const unsigned char *face = faces[i];
        if (!(codes[face[0]] & codes[face[1]] & codes[face[2]])) /* As is_near. */
            s->test(s, &(triangle){corners[face[0]], corners[face[1]], corners[face[2]]}, rank + i);
    }
}

static void visit_face_of_girth(search *s, const triangle *t, double girth, uint64_t rank)
{
    s->girth = girth;
    s->radius = s->hull->radius + girth;
    s->test(s, t, rank);
    s->girth = 0;
    s->radius = s->hull->radius;
}

static void visit_solid(search *s, const convex *solid, uint64_t rank)
{
    const aabb bounds = convex_bounds(solid);
    if (!aabb_overlap(&s->bounds, &bounds))
        return;
    if (solid->kind == CONVEX_BOX) {
        visit_box(s, solid, &bounds, rank);
        return;
    }
    visit_face_of_girth(s, &(triangle){solid->capsule.a, solid->capsule.b, solid->capsule.b},
                        solid->capsule.radius, rank);
}

static void visit_obstacle(search *s, const obstacle *o)
{
    const map_view view = map_view_at(s->hull->ctx->now_ns);
    motion now;
    int64_t until_ns;
    if (!obstacle_motion(o, &view, &now, &until_ns) ||
        (s->hull->scope == MEETS_STILL && !motion_is_still(&now)))
        return;
    s->obstacle = o;
    s->place = now.start;
    if (o->mesh) {
        const dvec3 middle = vec_lerp(s->bounds.min, s->bounds.max, 0.5);
        const dvec3 local = transform_in(&s->place, middle);
        const aabb box =
            aabb_widen((aabb){local, local}, vec_distance(middle, s->bounds.max) + s->skin);
        level_overlap(o->mesh, &box, visit_mesh_face, s);
    } else if (is_solid(s, o->given.material)) {
        for (size_t i = 0; i < o->solid_count; i++) {
            const convex placed = convex_placed(&o->solids[i], &s->place);
            visit_solid(s, &placed, i * BOX_TRIANGLES);
        }
    }
    s->obstacle = NULL;
}

static bool blocks(const actor *who, const actor *other)
{
    return other != who && actor_is_driven(other) && other->vitals.is_alive &&
           !scene_rides_with(&who->side, other) && !scene_rides_with(&other->side, who);
}

/* From where another actor will be at the end of the step to where `feet` are carried by then. One
 * who has yet to plan his step is taken to stand. */
static dvec3 apart_from(const cast_capsule *h, dvec3 feet, const actor *other)
{
    const int64_t now_ns = h->ctx->now_ns;
    const dvec3 end =
        character_step_end(other->anchor_ns) >= h->ends_ns
            ? actor_position(other, h->ends_ns)
            : vec_along(actor_position(other, now_ns), other->character->ground_velocity,
                        clock_seconds(h->ends_ns - now_ns));
    return vec_sub(vec_add(feet, h->carried), end);
}

static bool shares_height(const cast_capsule *h, const actor *other, double above)
{
    return above < other->pose.hull.height && above > -(h->high + h->radius);
}

/* Driven actors are upright cylinders to each other, so that nobody climbs or stands on anybody. */
static void visit_actor(search *s, const actor *other)
{
    const cast_capsule *h = s->hull;
    const dvec3 apart = apart_from(h, vec_along(s->low, s->up, -h->low), other);
    const dvec3 offset = vec_flatten(apart, s->up), way = vec_flatten(s->direction, s->up);
    const double reach = h->radius + other->pose.hull.radius, rate = vec_dot(way, way);
    const double nearest = -vec_dot(offset, way) / rate;
    const double miss = vec_length(vec_along(offset, way, nearest));
    if (nearest <= 0 || miss > min_of(reach - s->skin, vec_length(offset) - 10 * s->touching))
        return;
    const double distance = max_of(nearest - sqrt((reach * reach - miss * miss) / rate), 0);
    const double above = vec_dot(vec_along(apart, s->direction, distance), s->up);
    if (distance > s->range || !shares_height(h, other, above))
        return;
    const dvec3 normal = vec_unit_or(vec_along(offset, way, distance), s->up);
    const dvec3 point = vec_along(vec_along(s->low, s->direction, distance), normal, -h->radius);
    offer(&s->first,
          &(candidate){true, {distance, point, normal, true, NULL}, 0, -other->side.id, 0});
}

static void visit_actors(search *s)
{
    scene *all = s->hull->ctx->scene;
    const actor *who = s->hull->who;
    if (all->driven_count < 2 || !who->vitals.is_alive ||
        vec_length(vec_flatten(s->direction, s->up)) < 1e-9)
        return;
    const dvec3 middle = vec_lerp(s->bounds.min, s->bounds.max, 0.5);
    const double radius = vec_distance(middle, s->bounds.max) + s->skin;
    const actor_set near =
        scene_near(all, middle, middle, radius, s->hull->ctx->now_ns, s->hull->ends_ns);
    for (size_t i = 0; i < near.count; i++) {
        const actor *other = all->actors.items[near.indices[i]];
        if (blocks(who, other))
            visit_actor(s, other);
    }
}

static void visit_map(search *s)
{
    collision_world *map = &s->hull->ctx->scene->map;
    if (map->level)
        level_overlap(map->level, &s->bounds, visit_face, s);
    const dvec3 middle = vec_lerp(s->bounds.min, s->bounds.max, 0.5);
    const double radius = vec_distance(middle, s->bounds.max) + s->skin;
    const obstacle_list near = collision_near(map, middle, middle, radius, s->hull->ctx->now_ns);
    for (size_t i = 0; i < near.count; i++)
        visit_obstacle(s, near.items[i]);
}

static bool holds(const aabb *box, dvec3 p, dvec3 q)
{
    return !(outcode(box, p) | outcode(box, q));
}

/* Does what visit_map would, or returns false if the faces that were gathered are not enough. */
static bool visit_nearby(search *s)
{
    const nearby_faces *all = s->hull->nearby;
    if (!all || s->hull->scope == MEETS_STILL || !holds(&all->free, s->low, s->high) ||
        !holds(&all->bounds, s->bounds.min, s->bounds.max))
        return false;
    for (const nearby_face *f = all->faces; f < all->faces + all->count; f++) {
        s->obstacle = f->obstacle;
        if (aabb_overlap(&s->bounds, &f->bounds))
            visit_face_of_girth(s, &f->face, f->radius, f->rank);
    }
    s->obstacle = NULL;
    return true;
}

/* Tests all that the hull may touch between two distances along its way. */
static void search_between(search *s, double from, double to)
{
    const double reach = s->hull->radius + s->skin;
    const dvec3 margin = {reach, reach, reach};
    const dvec3 first = vec_scale(s->direction, from), last = vec_scale(s->direction, to);
    s->bounds = (aabb){vec_sub(vec_add(vec_min(s->low, s->high), vec_min(first, last)), margin),
                       vec_add(vec_add(vec_max(s->low, s->high), vec_max(first, last)), margin)};
    if (s->hull->scope == MEETS_OBSTACLE) {
        visit_obstacle(s, s->hull->obstacle);
        return;
    }
    if (!visit_nearby(s))
        visit_map(s);
    if (s->hull->scope == MEETS_ALL)
        visit_actors(s);
}

/* Field by field, since most of a search is candidates that need no zeroing. */
static void search_from(search *s, const cast_capsule *h, dvec3 feet)
{
    const frame *f = h->ctx->scene->frame;
    s->hull = h;
    s->up = f->axes.up;
    s->skin = frame_skin(f);
    s->touching = TOUCH_METRES * f->per_metre;
    s->low = vec_along(feet, f->axes.up, h->low);
    s->high = vec_along(feet, f->axes.up, h->high);
    s->direction = (dvec3){0};
    s->range = s->girth = 0;
    s->radius = h->radius;
    s->obstacle = NULL;
    s->gathered = NULL;
    s->first = s->deepest = (candidate){0};
    s->ledge.is_found = s->firm.is_found = false;
}

void capsule_cast_gather(cast_capsule *h, dvec3 feet, double travel, double drop,
                         nearby_faces *nearby)
{
    search s;
    search_from(&s, h, feet);
    const aabb axis = {vec_min(s.low, s.high), vec_max(s.low, s.high)};
    const dvec3 below = vec_along(s.low, s.up, -drop);
    nearby->count = 0;
    nearby->free = aabb_widen(axis, min_of(travel, h->radius / 2));
    nearby->bounds = s.bounds =
        aabb_widen(aabb_join(axis, (aabb){below, below}), h->radius + 2 * s.skin + travel);
    s.low = nearby->free.min;
    s.high = nearby->free.max;
    s.gathered = nearby;
    s.test = gather_face;
    visit_map(&s);
    h->nearby = nearby->count <= MAX_NEARBY_FACES ? nearby : NULL;
}

static void sweep_along(search *s, dvec3 direction, double range)
{
    const double piece = PIECE_METRES * s->hull->ctx->scene->frame->per_metre;
    s->direction = direction;
    s->test = test_sweep;
    for (int64_t i = 0; !s->first.is_found && (i == 0 || s->range < range); i++) {
        const double from = (double)i * piece;
        s->range = min_of(from + piece, range);
        budget_spend(&s->hull->ctx->budget, i > 0);
        if (budget_is_spent(&s->hull->ctx->budget))
            s->first = (candidate){true, .touch = {.normal = vec_scale(direction, -1)}};
        else
            search_between(s, from, s->range);
    }
}

bool capsule_cast(const cast_capsule *h, dvec3 feet, dvec3 direction, double range,
                  capsule_hit *touch)
{
    search s;
    search_from(&s, h, feet);
    sweep_along(&s, direction, range);
    *touch = s.first.touch;
    return s.first.is_found;
}

footing capsule_cast_down(const cast_capsule *h, dvec3 feet, double range, capsule_hit *touch)
{
    search s;
    search_from(&s, h, feet);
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
    search s;
    search_from(&s, h, feet);
    s.test = test_overlap;
    if (!budget_is_spent(&h->ctx->budget))
        search_between(&s, 0, 0);
    const capsule_hit *out = &s.deepest.touch;
    const double upward = vec_dot(out->normal, s.up);
    /* Ground lifts it straight up, so that one who is put on a slope stays over that spot. */
    *way_out = upward >= h->least_up ? vec_scale(s.up, -out->distance / upward)
                                     : vec_scale(out->normal, -out->distance);
    return s.deepest.is_found;
}

dvec3 capsule_crowding(const cast_capsule *h, dvec3 feet)
{
    scene *all = h->ctx->scene;
    const frame *f = all->frame;
    if (all->driven_count < 2 || !h->who->vitals.is_alive)
        return (dvec3){0};
    const actor_set near =
        scene_near(all, feet, vec_along(feet, f->axes.up, h->high),
                   h->radius + vec_length(h->carried), h->ctx->now_ns, h->ends_ns);
    double deepest = CROWDED_SKINS * frame_skin(f);
    dvec3 way = {0};
    for (size_t i = 0; i < near.count; i++) {
        const actor *other = all->actors.items[near.indices[i]];
        if (!blocks(h->who, other))
            continue;
        const dvec3 apart = apart_from(h, feet, other), offset = vec_flatten(apart, f->axes.up);
        const double depth = h->radius + other->pose.hull.radius - vec_length(offset);
        if (depth <= deepest || !shares_height(h, other, vec_dot(apart, f->axes.up)))
            continue;
        /* Those who are on one spot each leave it a different way. */
        const sin_cos own = maths_sin_cos_degrees(GOLDEN_ANGLE * (double)(h->who->side.id % 720));
        way = vec_length(offset) > frame_skin(f)
                  ? vec_unit_or(offset, f->axes.forward)
                  : basis_out(&f->axes, (dvec3){own.cos, own.sin, 0});
        deepest = depth;
        other->character->is_resting = false;
    }
    return vec_scale(way, deepest);
}
