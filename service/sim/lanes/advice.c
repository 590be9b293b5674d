#include "service/sim/lanes/advice.h"

#include "service/sim/lanes/advice_search.h"
#include "service/sim/lanes/bracket.h"
#include "service/sim/lanes/friends.h"

#define LONGEST_WAIT 10
#define LONGEST_STAY 3600 /* A friend who takes longer to leave is standing still. */
#define WAIT_PRECISION 1e-3
#define STEP_PRECISION_METRES 0.02
#define STEEPEST_SLOPE 0.7       /* The upward part of its normal: about 45 degrees. */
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
    return bracket_find_end(
        &(bracket_search){room_after, &d, LONGEST_STAY, WAIT_PRECISION / 10, NULL}, 0, room,
        gain > 0 ? max_of(-room / gain * WAIT_PRECISION, 1e-9) : 0);
}

int64_t advice_add_waits(const lane *l, msg_lane_result *result)
{
    const msg_lane_settings *settings = &l->question->settings;
    const bool tube_blocks =
        result->has.closest_approach && rule_is_within(result->closest_approach, settings->radius);
    result->has.seconds_until_clear = result->has.seconds_until_fire = true;
    if (result->verdict == VERDICT_BLOCKED_BY_FRIENDLY && !tube_blocks)
        result->seconds_until_clear = -1;
    else if (result->has.blocker && result->verdict != VERDICT_GRAZING)
        result->seconds_until_clear =
            seconds_until_clear(l, scene_actor(l->ctx->scene, result->blocker));
    if (result->can_fire)
        return 0;
    advice_search wait = {l, .bound = lane_firing_bound(settings), .limit = LONGEST_WAIT,
                          .precision = WAIT_PRECISION};
    result->seconds_until_fire = result->cause == CAUSE_ALLOWANCE ? -1 : advice_search_least(&wait);
    return wait.work;
}

/* At the knee a slope is no wall. A shooter who is elsewhere has only a muzzle. */
static bool crosses_a_wall(const lane *l, dvec3 step)
{
    scene *s = l->ctx->scene;
    const actor *who = l->question->req.who;
    const map_filter any = {0};
    const map_view view = map_view_at(l->time_ns);
    const dvec3 muzzle = l->plan.line.muzzle, up = s->frame->axes.up;
    const dvec3 waist = actor_center(who, s->frame, l->time_ns);
    const sweep knee = {vec_along(waist, up, -who->pose.hull.height / 4), vec_unit_or(step, up),
                        vec_length(step), 0, true};
    map_hit low;
    return map_blocks(&s->map, &view, muzzle, vec_add(muzzle, step), &any) ||
           (!l->question->is_elsewhere &&
            (map_blocks(&s->map, &view, waist, vec_add(waist, step), &any) ||
             (map_cast(&s->map, &view, &knee, &any, &low) &&
              vec_dot(low.touch.normal, up) < STEEPEST_SLOPE)));
}

/* Tries a step that the friends allow against the map, with its margin if there is room for one. */
static bool settle_step(advice_search *search, double least, dvec3 *found)
{
    const double margin = STEP_MARGIN_METRES * search->lane->tube.frame->per_metre;
    const double tries[] = {min_of(least + margin, search->limit), least};
    for (size_t i = 0; i < 2 && least >= 0; i++) {
        const dvec3 step = vec_scale(search->side, tries[i]);
        if (!crosses_a_wall(search->lane, step) && advice_search_confirm(search, tries[i])) {
            *found = step;
            return true;
        }
    }
    return false;
}

int64_t advice_add_sidestep(const lane *l, msg_lane_result *result)
{
    const msg_lane_settings *settings = &l->question->settings;
    const double precision = STEP_PRECISION_METRES * l->tube.frame->per_metre;
    result->has.sidestep = true;
    if (result->cause == CAUSE_ALLOWANCE || settings->max_sidestep < precision / 2)
        return 0;
    const dvec3 right = frame_facing(l->tube.frame, l->tube.line).right;
    const double bound =
        max_of(lane_firing_bound(settings), settings->radius + settings->sidestep_clearance);
    advice_search sides[2];
    double least[2];
    for (int i = 0; i < 2; i++) {
        sides[i] = (advice_search){
            l, i ? vec_sub((dvec3){0}, right) : right, bound, settings->max_sidestep, precision, 0};
        least[i] = advice_search_least(&sides[i]);
    }
    const int nearer = least[1] < least[0];
    if (!settle_step(&sides[nearer], least[nearer], &result->sidestep))
        settle_step(&sides[!nearer], least[!nearer], &result->sidestep);
    return sides[0].work + sides[1].work;
}
