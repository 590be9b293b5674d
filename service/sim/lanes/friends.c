#include "service/sim/lanes/friends.h"

#include "service/sim/lanes/ballistics.h"
#include "service/sim/lanes/tools.h"

#define BEHIND_METRES 2 /* Within this, who is behind the muzzle is judged from above. */

static size_t solids_of(const lane *l, const actor *other, int64_t time_ns,
                        convex solids[MAX_HITBOXES])
{
    const frame *f = l->tube.frame;
    if (other->pose.hitboxes) {
        const posed_body body = actor_posed_body(other, time_ns);
        return posed_body_solids(&body, f, solids);
    }
    solids[0] = hull_solid(&other->pose.hull, f, actor_position(other, time_ns));
    return 1;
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
                   rule_is_within(distance * sqrt(0.5),
                                  vec_dot(offset, t->segments[0].axes.forward))
               ? gap
               : INFINITY;
}

friend_gaps friends_gaps(const lane *l, const actor *other, double of_interest)
{
    const msg_lane_settings *settings = &l->question->settings;
    convex solids[MAX_HITBOXES];
    const size_t count = solids_of(l, other, l->time_ns, solids);
    const double clearance =
        min_of(settings->muzzle_clearance,
               l->is_walled && l->tube.count == 1 ? l->tube.segments[0].length : INFINITY);
    friend_gaps least = {INFINITY, INFINITY};
    for (size_t i = 0; i < count; i++) {
        const double to_lane = solid_gap(&l->tube, &solids[i], other->velocity, settings->lookahead,
                                         min_of(least.to_lane, of_interest));
        const double to_muzzle = crowding_gap(&l->tube, &solids[i], clearance);
        if ((to_lane < least.to_lane || to_muzzle < least.to_muzzle) &&
            !is_behind(l, &solids[i], other->velocity))
            least =
                (friend_gaps){min_of(to_lane, least.to_lane), min_of(to_muzzle, least.to_muzzle)};
    }
    return least;
}

double friends_gap_at(const lane *l, const actor *other, int64_t time_ns)
{
    convex solids[MAX_HITBOXES];
    const size_t count = solids_of(l, other, time_ns, solids);
    double least = INFINITY;
    for (size_t i = 0; i < count; i++)
        least = min_of(least, solid_gap(&l->tube, &solids[i], (dvec3){0}, 0, least));
    return least;
}

double friends_muzzle_distance(const lane *l, const actor *other)
{
    convex solids[MAX_HITBOXES];
    const size_t count = solids_of(l, other, l->time_ns, solids);
    double least = INFINITY;
    for (size_t i = 0; i < count; i++)
        least = min_of(least, vec_length(core_offset(&solids[i], l->tube.segments[0].from)) -
                                  core_radius(&solids[i]));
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
