#include "service/sim/lanes/advice.h"

#include "service/sim/lanes/advice_search.h"
#include "service/sim/lanes/bracket.h"
#include "service/sim/lanes/friends.h"
#include "service/sim/movement/sidestep.h"

#define LONGEST_WAIT 10
#define LONGEST_STAY 3600 /* A friend who takes longer to leave is standing still. */
#define WAIT_PRECISION 1e-3
#define STEP_PRECISION_METRES 0.02
#define SPREADING_METRES 1 /* A step may be this much longer, to spread a squad out. */
#define SAME_SPOT_METRES 0.01
#define STEP_MARGIN_METRES 0.005 /* So that a step rounded by the game still works. */

typedef struct {
    const lane *lane;
    const actor *blocker;
} departure;

/* How far the blocker is outside `radius` after a wait, with the lane held still. */
static double room_after(void *context, double wait)
{
    const departure *d = context;
    return friends_gap_at(d->lane, d->blocker, d->lane->time_ns + clock_ns(wait)) -
           d->lane->question->settings.radius - LANE_ROUNDING;
}

static double seconds_until_clear(const lane *l, const actor *blocker)
{
    departure d = {l, blocker};
    const double room = room_after(&d, 0), radius = l->question->settings.radius;
    if (room > 0)
        return rule_is_within(friends_gaps(l, blocker, INFINITY).to_lane, radius) ? -1 : 0;
    if (vec_is_zero(blocker->velocity))
        return -1;
    const double gain = room_after(&d, WAIT_PRECISION) - room;
    if (!rule_is_within(0, gain))
        return -1;
    return bracket_find_end(&(bracket_search){room_after, &d, LONGEST_STAY, WAIT_PRECISION / 10,
                                              NULL, !blocker->pose.hitboxes},
                            0, room, gain > 0 ? max_of(-room / gain * WAIT_PRECISION, 1e-9) : 0);
}

static bool can_take(const lane *l, dvec3 step)
{
    scene *s = l->ctx->scene;
    const actor *who = l->question->req.who;
    const dvec3 muzzle = l->plan.line.muzzle;
    const dvec3 feet = l->question->is_elsewhere
                           ? vec_along(muzzle, s->frame->axes.up, -who->body->body->eye)
                           : actor_position(who, l->time_ns);
    const budget callers = l->ctx->budget;
    l->ctx->budget = budget_of(INT32_MAX, "advice");
    const bool is_walkable = sidestep_is_walkable(l->ctx, who, feet, step);
    l->ctx->budget = callers;
    return is_walkable;
}

/* His place in the file: how many friends are in his way. Of two on one spot, the lower id is in
 * front. */
static size_t place_in_file(const lane *l)
{
    const actor *who = l->question->req.who;
    const double bound = lane_firing_bound(&l->question->settings);
    size_t place = 0;
    team_search search;
    friends_search(l, &search);
    for (const actor *other; (other = friends_next(l, &search, bound));) {
        const friend_gaps gaps = friends_gaps(l, other, bound);
        const bool shares_spot =
            vec_distance(actor_position(other, l->time_ns), actor_position(who, l->time_ns)) <
            SAME_SPOT_METRES * l->tube.frame->per_metre;
        place += (gaps.to_lane <= bound || isfinite(gaps.to_muzzle)) &&
                 (!shares_spot || other->side.id < who->side.id);
    }
    return place;
}

/* 0 for the right and 1 for the left: the shorter step, and of equals the right. But when the two
 * are much alike, those further down a file take the sides in turn, so that it spreads out. */
static int choose_side(const lane *l, const double least[2], double precision)
{
    const int shorter = least[0] < 0 || (least[1] >= 0 && least[1] < least[0] - precision);
    const double extra = least[!shorter] - least[shorter];
    if (least[!shorter] < 0 || extra > SPREADING_METRES * l->tube.frame->per_metre)
        return shorter;
    const size_t place = place_in_file(l);
    return place > 1 || extra <= precision ? place % 2 == 0 : shorter;
}

static int64_t add_sidestep(const lane *l, const nearest_friends *nearest, msg_lane_result *result)
{
    const msg_lane_settings *settings = &l->question->settings;
    const frame *f = l->tube.frame;
    const dvec3 right = frame_facing(f, l->plan.line.direction).right;
    const dvec3 sides[2] = {right, vec_sub((dvec3){0}, right)};
    const advice_search either = {l,
                                  nearest,
                                  .bound = max_of(lane_firing_bound(settings),
                                                  settings->radius + settings->sidestep_clearance),
                                  .limit = settings->max_sidestep,
                                  .precision = STEP_PRECISION_METRES * f->per_metre,
                                  .margin = STEP_MARGIN_METRES * f->per_metre,
                                  .minds_walls = settings->check_geometry};
    advice_search searches[2] = {either, either};
    double least[2];
    for (int i = 0; i < 2; i++) {
        searches[i].side = sides[i];
        least[i] = advice_search_advance(&searches[i], 0);
    }
    /* The side that starts out longer is searched only as far as it could still be chosen. */
    const int likely = least[1] < least[0];
    least[likely] = advice_search_advance(&searches[likely], INFINITY);
    least[!likely] = advice_search_advance(
        &searches[!likely],
        least[likely] < 0 ? INFINITY : least[likely] + SPREADING_METRES * f->per_metre);
    const int first = choose_side(l, least, either.precision);
    for (int i = 0; i < 2 && vec_is_zero(result->sidestep); i++) {
        const double amount = advice_search_advance(&searches[first ^ i], INFINITY);
        const dvec3 step = vec_scale(sides[first ^ i], amount);
        if (amount > 0 && can_take(l, step))
            result->sidestep = step;
    }
    return searches[0].work + searches[1].work;
}

int64_t advice_add(const lane *l, const nearest_friends *nearest, msg_lane_result *result)
{
    const msg_lane_settings *settings = &l->question->settings;
    const bool tube_blocks =
        result->has.closest_approach && rule_is_within(result->closest_approach, settings->radius);
    result->has.seconds_until_clear = true;
    if (result->verdict == VERDICT_BLOCKED_BY_FRIENDLY && !tube_blocks)
        result->seconds_until_clear = -1;
    else if (result->has.blocker && result->verdict != VERDICT_GRAZING)
        result->seconds_until_clear =
            seconds_until_clear(l, scene_actor(l->ctx->scene, result->blocker));

    result->has.seconds_until_fire = l->question->wants_advice;
    if (!l->question->wants_advice || !lane_is_denied_by_friends(result))
        return 0;
    result->has.sidestep = l->plan.line.has_goal;
    result->seconds_until_fire = -1;
    if (result->cause == CAUSE_ALLOWANCE)
        return 0;
    advice_search wait = {l, nearest, .bound = lane_firing_bound(settings), .limit = LONGEST_WAIT,
                          .precision = WAIT_PRECISION};
    result->seconds_until_fire = advice_search_advance(&wait, INFINITY);
    return wait.work + (result->has.sidestep ? add_sidestep(l, nearest, result) : 0);
}
