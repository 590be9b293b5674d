#include "service/sim/lanes/friends.h"

#include "service/sim/lanes/ballistics.h"
#include "service/sim/lanes/tools.h"

#define BEHIND_METRES 2 /* Within this, who is behind the muzzle is judged from above. */

/* A friend's solids, from his feet. */
typedef struct {
    dvec3 feet;
    const convex *solids;
    size_t count;
    convex room[MAX_HITBOXES];
} friend_body;

static inline void pose_friend(const lane *l, const actor *other, int64_t time_ns,
                               friend_body *body)
{
    body->feet = actor_position(other, time_ns);
    body->solids = body->room;
    body->count = other->pose.hitboxes ? other->pose.hitboxes->count : 1;
    if (other->pose.hitboxes)
        body->solids =
            solids_cache_get(&l->ctx->lanes->solids, l->ctx->scene, other, time_ns, body->room);
    else
        body->room[0] = hull_solid(&other->pose.hull, l->tube.frame, (dvec3){0});
}

static inline convex solid_of(const friend_body *body, size_t index)
{
    const convex *own = &body->solids[index];
    if (own->kind == CONVEX_CAPSULE)
        return (convex){CONVEX_CAPSULE,
                        .capsule = {vec_add(own->capsule.a, body->feet),
                                    vec_add(own->capsule.b, body->feet), own->capsule.radius}};
    convex box = *own;
    box.box.center = vec_add(box.box.center, body->feet);
    return box;
}

/* Goes through a body's solids, likeliest first, for as long as one may have a gap within `gap`. */
typedef struct {
    double bounds[MAX_HITBOXES];
    size_t count;
} solid_order;

static inline void order_solids(const tube *t, const friend_body *body, dvec3 drift,
                                solid_order *order)
{
    order->count = body->count;
    order->bounds[0] = -INFINITY;
    if (body->count > 1)
        tube_bound_gaps(t, body->solids, body->count, body->feet, drift, order->bounds);
}

static inline bool next_solid(solid_order *order, double gap, size_t *index)
{
    *index = 0;
    for (size_t i = 1; i < order->count; i++)
        *index = order->bounds[i] < order->bounds[*index] ? i : *index;
    const double bound = order->bounds[*index];
    order->bounds[*index] = INFINITY;
    return bound <= gap && bound < INFINITY;
}

static inline double solid_gap(const tube *t, const convex *solid, dvec3 velocity, double seconds,
                               double of_interest)
{
    if (solid->kind == CONVEX_BOX)
        return tube_box_gap(t, solid, velocity, seconds, of_interest);
    const moving_capsule c = {solid->capsule.a, vec_sub(solid->capsule.b, solid->capsule.a),
                              velocity, solid->capsule.radius};
    return tube_gap(t, &c, seconds, of_interest);
}

/* Which side of the muzzle a solid is on is judged by its core: a capsule's axis, or all of a box.
 */
static inline double core_ahead(const convex *solid, dvec3 muzzle, dvec3 direction)
{
    if (solid->kind == CONVEX_BOX)
        return convex_height(solid, muzzle, direction);
    return max_of(vec_dot(vec_sub(solid->capsule.a, muzzle), direction),
                  vec_dot(vec_sub(solid->capsule.b, muzzle), direction));
}

/* From the muzzle to the nearest point of the core. */
static inline dvec3 core_offset(const convex *solid, dvec3 muzzle)
{
    return vec_sub(solid->kind == CONVEX_BOX
                       ? convex_nearest(solid, muzzle)
                       : vec_nearest_on_segment(solid->capsule.a, solid->capsule.b, muzzle),
                   muzzle);
}

static inline double core_radius(const convex *solid)
{
    return solid->kind == CONVEX_BOX ? 0 : solid->capsule.radius;
}

static bool is_at_back(const tube *t, const convex *solid, dvec3 muzzle)
{
    return core_ahead(solid, muzzle, t->line) < -LANE_ROUNDING ||
           (core_ahead(solid, muzzle, vec_flatten(t->line, t->frame->axes.up)) < -LANE_ROUNDING &&
            rule_is_within(vec_length(core_offset(solid, muzzle)) - core_radius(solid),
                           BEHIND_METRES * t->frame->per_metre));
}

/* Whether a solid is behind the muzzle, and stays so as he and the shooter both move on. */
static bool is_behind(const lane *l, const convex *solid, dvec3 velocity)
{
    const tube *t = &l->tube;
    const dvec3 muzzle = t->segments[0].from;
    const dvec3 gain = vec_sub(l->question->req.who->velocity, velocity);
    return is_at_back(t, solid, muzzle) &&
           is_at_back(t, solid, vec_along(muzzle, gain, l->question->settings.lookahead)) &&
           !rule_is_within(solid_gap(t, solid, (dvec3){0}, 0, 0), 0);
}

/* The gap to a solid that is within `clearance` of the muzzle and 45 degrees of the lane. */
static inline double crowding_gap(const tube *t, const convex *solid, double clearance)
{
    const dvec3 offset = core_offset(solid, t->segments[0].from);
    const double distance = vec_length(offset), gap = distance - core_radius(solid);
    return rule_within_muzzle_clearance(gap, clearance) &&
                   rule_is_within(distance * sqrt(0.5), vec_dot(offset, t->segments[0].direction))
               ? gap
               : INFINITY;
}

static double gap_to_muzzle(const lane *l, const actor *other, const friend_body *body)
{
    const tube *t = &l->tube;
    const double clearance =
        min_of(l->question->settings.muzzle_clearance,
               l->is_walled && t->count == 1 ? t->segments[0].length : INFINITY);
    const dvec3 offset = vec_sub(
        vec_along(body->feet, t->frame->axes.up, other->pose.hull.height / 2), t->segments[0].from);
    const double reach = clearance + actor_reach(other, t->frame) + 1e-6;
    double least = INFINITY;
    for (size_t i = 0; i < body->count && vec_dot(offset, offset) <= reach * reach; i++) {
        const convex solid = solid_of(body, i);
        const double gap = crowding_gap(t, &solid, clearance);
        if (gap < least && !is_behind(l, &solid, other->velocity))
            least = gap;
    }
    return least;
}

/* The ball inside a box is no nearer than the box, and is far quicker to measure. */
static inline double rough_gap(const tube *t, const convex *solid, dvec3 velocity, double seconds,
                               double of_interest, double enough)
{
    if (solid->kind == CONVEX_BOX && enough > -INFINITY) {
        const dvec3 half = solid->box.half_size;
        const moving_capsule ball = {
            solid->box.center, {0, 0, 0}, velocity, min_of(half.x, min_of(half.y, half.z))};
        const double gap = tube_gap(t, &ball, seconds, INFINITY);
        if (gap < enough)
            return gap;
    }
    return solid_gap(t, solid, velocity, seconds, of_interest);
}

/* Whether all of him is so far ahead of the muzzle that he neither crowds it nor is behind it. */
static inline bool is_well_ahead(const lane *l, const actor *other, dvec3 feet)
{
    const tube *t = &l->tube;
    const dvec3 up = t->frame->axes.up;
    const dvec3 offset =
        vec_sub(vec_along(feet, up, other->pose.hull.height / 2), t->segments[0].from);
    const double reach = l->question->settings.muzzle_clearance + other->pose.reach + 1e-6;
    return vec_dot(offset, offset) > reach * reach && vec_dot(offset, t->line) > 0 &&
           vec_dot(offset, vec_flatten(t->line, up)) > 0;
}

static friend_gaps measure_solids(const lane *l, const actor *other, double of_interest,
                                  double enough)
{
    const double lookahead = l->question->settings.lookahead;
    friend_body body;
    solid_order order;
    pose_friend(l, other, l->time_ns, &body);
    order_solids(&l->tube, &body, vec_scale(other->velocity, lookahead), &order);
    double least = INFINITY;
    for (size_t i; least >= enough && next_solid(&order, min_of(least, of_interest), &i);) {
        const convex solid = solid_of(&body, i);
        const double gap = rough_gap(&l->tube, &solid, other->velocity, lookahead,
                                     min_of(least, of_interest), enough);
        if (gap < least && !is_behind(l, &solid, other->velocity))
            least = gap;
    }
    return (friend_gaps){least, gap_to_muzzle(l, other, &body)};
}

/* Most friends are a hull somewhere down the lane, which leaves only the gap to measure. */
static inline friend_gaps measure(const lane *l, const actor *other, double of_interest,
                                  double enough)
{
    const dvec3 feet = actor_position(other, l->time_ns), up = l->tube.frame->axes.up;
    const hull *h = &other->pose.hull;
    if (other->pose.hitboxes || !is_well_ahead(l, other, feet))
        return measure_solids(l, other, of_interest, enough);
    const moving_capsule c = {vec_along(feet, up, hull_axis_low(h)),
                              vec_scale(up, hull_axis_high(h) - hull_axis_low(h)), other->velocity,
                              h->radius};
    return (friend_gaps){tube_gap(&l->tube, &c, l->question->settings.lookahead, of_interest),
                         INFINITY};
}

friend_gaps friends_gaps(const lane *l, const actor *other, double of_interest)
{
    return measure(l, other, of_interest, -INFINITY);
}

friend_gaps friends_rough_gaps(const lane *l, const actor *other, double enough)
{
    return measure(l, other, INFINITY, enough);
}

double friends_gap_at(const lane *l, const actor *other, int64_t time_ns)
{
    friend_body body;
    solid_order order;
    pose_friend(l, other, time_ns, &body);
    order_solids(&l->tube, &body, (dvec3){0}, &order);
    double least = INFINITY;
    for (size_t i; next_solid(&order, least, &i);) {
        const convex solid = solid_of(&body, i);
        least = min_of(least, solid_gap(&l->tube, &solid, (dvec3){0}, 0, least));
    }
    return least;
}

double friends_muzzle_distance(const lane *l, const actor *other)
{
    friend_body body;
    pose_friend(l, other, l->time_ns, &body);
    double least = INFINITY;
    for (size_t i = 0; i < body.count; i++) {
        const convex solid = solid_of(&body, i);
        least = min_of(least, vec_length(core_offset(&solid, l->tube.segments[0].from)) -
                                  core_radius(&solid));
    }
    return least;
}

void friends_search(const lane *l, team_search *search)
{
    team_index_refresh(&l->ctx->lanes->index, l->ctx->scene);
    search->index = &l->ctx->lanes->index;
    search->scene = l->ctx->scene;
    search->shooter = l->question->req.who;
    search->time_ns = l->time_ns;
    search->lookahead = l->question->settings.lookahead;
    search->clearance = l->question->settings.muzzle_clearance;
    team_search_begin(search, &l->tube);
}

static inline bool is_friend(const lane *l, const actor *other)
{
    const allegiance *side = &l->question->req.who->side;
    return scene_relation(l->ctx->scene, side, other) == RELATION_FRIEND &&
           context_is_alive(l->ctx, other) && other != l->plan.line.target &&
           !scene_rides_with(side, other) && !id_listed(&l->question->ignore, other->side.id);
}

const actor *friends_next(const lane *l, team_search *search, double within)
{
    if (!l->question->is_bare && !ballistics_harm_friends(&l->question->req))
        return NULL;
    const actor *other = team_search_next(search, within);
    while (other && !is_friend(l, other))
        other = team_search_next(search, within);
    return other;
}

static inline void keep_nearer(double gap, const actor *other, double *least, const actor **nearest)
{
    if (gap < *least || (gap == *least && *nearest && other->side.id < (*nearest)->side.id)) {
        *least = gap;
        *nearest = other;
    }
}

nearest_friends friends_nearest(const lane *l, double of_interest)
{
    nearest_friends found = {{INFINITY, INFINITY}, NULL, NULL};
    team_search search;
    friends_search(l, &search);
    for (const actor *other; (other = friends_next(l, &search, of_interest));) {
        const friend_gaps gaps = friends_gaps(l, other, of_interest);
        keep_nearer(gaps.to_lane, other, &found.gaps.to_lane, &found.to_lane);
        keep_nearer(gaps.to_muzzle, other, &found.gaps.to_muzzle, &found.to_muzzle);
        of_interest = min_of(of_interest, found.gaps.to_lane);
    }
    return found;
}
