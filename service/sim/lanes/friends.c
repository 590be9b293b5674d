#include "service/sim/lanes/friends.h"

#include "service/sim/lanes/ballistics.h"
#include "service/sim/lanes/tools.h"

#define BEHIND_METRES 2 /* Within this, who is behind the muzzle is judged from above. */

/* A friend's solids, from his feet. */
typedef struct {
    dvec3 feet;
    const convex *solids;
    const solid_pack *packs; /* May be NULL. */
    size_t count;
    convex room[MAX_HITBOXES];
} friend_body;

/* For one who has hitboxes. */
static inline void pose_friend(const lane *l, const actor *other, int64_t time_ns,
                               friend_body *body)
{
    body->feet = actor_position(other, time_ns);
    body->count = other->pose.hitboxes->count;
    body->solids = solids_cache_get(&l->ctx->lanes->solids, l->ctx->scene, other, time_ns,
                                    body->room, &body->packs);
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

static inline bool is_at_back(const tube *t, const convex *solid, dvec3 muzzle)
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

static inline double muzzle_clearance(const lane *l)
{
    return min_of(l->question->settings.muzzle_clearance,
                  l->is_walled && l->tube.count == 1 ? l->tube.segments[0].length : INFINITY);
}

static double gap_to_muzzle(const lane *l, const actor *other, const friend_body *body)
{
    const tube *t = &l->tube;
    const double clearance = muzzle_clearance(l);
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

/* Lowers `least` to the gap of one of his solids, if that is less and counts. */
static bool measure_solid(const lane *l, const actor *other, const friend_body *body, size_t index,
                          double of_interest, double *least)
{
    const convex solid = solid_of(body, index);
    const double gap = solid_gap(&l->tube, &solid, other->velocity, l->question->settings.lookahead,
                                 min_of(*least, of_interest));
    if (gap >= *least || is_behind(l, &solid, other->velocity))
        return false;
    *least = gap;
    return true;
}

static friend_gaps measure_solids(const lane *l, const actor *other, double of_interest,
                                  double enough, size_t *witness)
{
    friend_body body;
    pose_friend(l, other, l->time_ns, &body);
    double least = INFINITY;
    const size_t first = *witness;
    if (first < body.count)
        measure_solid(l, other, &body, first, of_interest, &least);
    if (least >= enough) {
        solid_order order;
        solid_order_begin(&order, &l->tube, body.packs, body.count, body.feet,
                          vec_scale(other->velocity, l->question->settings.lookahead));
        for (size_t i; least >= enough && solid_order_next(&order, min_of(least, of_interest), &i);)
            if (i != first && measure_solid(l, other, &body, i, of_interest, &least))
                *witness = i;
    }
    return (friend_gaps){least, gap_to_muzzle(l, other, &body)};
}

static inline moving_capsule hull_at(const actor *other, dvec3 feet, dvec3 up)
{
    const hull *h = &other->pose.hull;
    return (moving_capsule){vec_along(feet, up, hull_axis_low(h)),
                            vec_scale(up, hull_axis_high(h) - hull_axis_low(h)), other->velocity,
                            h->radius};
}

/* Most friends are a hull somewhere down the lane, which leaves only the gap to measure. */
static inline friend_gaps measure(const lane *l, const actor *other, double of_interest,
                                  double enough, size_t *witness)
{
    if (other->pose.hitboxes)
        return measure_solids(l, other, of_interest, enough, witness);
    const dvec3 feet = actor_position(other, l->time_ns);
    const moving_capsule c = hull_at(other, feet, l->tube.frame->axes.up);
    friend_gaps gaps = {tube_gap(&l->tube, &c, l->question->settings.lookahead, of_interest),
                        INFINITY};
    if (is_well_ahead(l, other, feet))
        return gaps;
    const convex solid = {CONVEX_CAPSULE, .capsule = {c.foot, vec_add(c.foot, c.rise), c.radius}};
    gaps.to_muzzle = crowding_gap(&l->tube, &solid, muzzle_clearance(l));
    return isfinite(min_of(gaps.to_lane, gaps.to_muzzle)) && !is_behind(l, &solid, other->velocity)
               ? gaps
               : (friend_gaps){INFINITY, INFINITY};
}

friend_gaps friends_gaps(const lane *l, const actor *other, double of_interest)
{
    return measure(l, other, of_interest, -INFINITY, &(size_t){SIZE_MAX});
}

friend_gaps friends_rough_gaps(const lane *l, const actor *other, double enough, size_t *witness)
{
    return measure(l, other, INFINITY, enough, witness);
}

double friends_gap_at(const lane *l, const actor *other, int64_t time_ns)
{
    if (!other->pose.hitboxes) {
        const moving_capsule c =
            hull_at(other, actor_position(other, time_ns), l->tube.frame->axes.up);
        return tube_gap(&l->tube, &c, 0, INFINITY);
    }
    friend_body body;
    solid_order order;
    pose_friend(l, other, time_ns, &body);
    solid_order_begin(&order, &l->tube, body.packs, body.count, body.feet, (dvec3){0});
    double least = INFINITY;
    for (size_t i; solid_order_next(&order, least, &i);) {
        const convex solid = solid_of(&body, i);
        least = min_of(least, solid_gap(&l->tube, &solid, (dvec3){0}, 0, least));
    }
    return least;
}

double friends_muzzle_distance(const lane *l, const actor *other)
{
    const posed_body body = actor_posed_body(other, l->time_ns);
    const dvec3 muzzle = l->tube.segments[0].from;
    return vec_distance(posed_body_nearest(&body, l->tube.frame, muzzle), muzzle);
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

nearest_friends friends_nearest(const lane *l, double of_interest, const actor *except)
{
    nearest_friends found = {{INFINITY, INFINITY}, NULL, NULL};
    team_search search;
    friends_search(l, &search);
    for (const actor *other; (other = friends_next(l, &search, of_interest));) {
        if (other == except)
            continue;
        const friend_gaps gaps = friends_gaps(l, other, of_interest);
        keep_nearer(gaps.to_lane, other, &found.gaps.to_lane, &found.to_lane);
        keep_nearer(gaps.to_muzzle, other, &found.gaps.to_muzzle, &found.to_muzzle);
        of_interest = min_of(of_interest, found.gaps.to_lane);
    }
    return found;
}
