#include "service/sim/lanes/advice.h"

#include "service/sim/aim/flight_path.h"
#include "service/sim/lanes/advice_search.h"
#include "service/sim/lanes/nearest_friend.h"

#define LONGEST_WAIT 10
#define LONGEST_STAY 3600 /* A friend who takes longer to leave is standing still. */
#define WAIT_PRECISION 1e-3
#define STEP_PRECISION_METRES 0.02
#define STEEPEST_SLOPE 0.7       /* The upward part of its normal: about 45 degrees. */
#define STEP_MARGIN_METRES 0.005 /* So that a step rounded by the game still works. */

/* A search that has done this much work finds nothing. It is its own allowance, so that advice does
 * not depend on what else the request asked. */
enum { SEARCH_WORK = 200000 };

enum { SPARE_ROUTE_WORK = 8 }; /* For a route's first chord, and one more by rounding. */

/* Whether asking again, a step away or a wait later, would lay the very tube that the search moves,
 * but for rounding. */
static bool only_moves(const lane *l)
{
    return !l->question->is_flight && plan_muzzle_is_fixed(&l->question->req);
}

static bool is_walled_after(const search *s, const lane_question *moved, int64_t time_ns)
{
    sight_line line;
    msg_reason why;
    return moved->settings.check_geometry &&
           (!plan_line(s->lane->ctx, &moved->req, time_ns, &line, &why) ||
            flight_path_line_is_walled(s->lane->ctx, &line));
}

static search_forecast foresee_within(lane *l, double bound)
{
    search s = {l, .bound = bound};
    search_begin(&s);
    return search_foresee(&s, 0);
}

/* Judges a planned flight's friends by a sketch of its path, which saves flying its route. The
 * sieve's margin covers the difference. */
static search_forecast foresee_flight(lane *l, double bound, int64_t aiming_work)
{
    if (!l->question->is_flight || !l->question->team_index ||
        !flight_path_sketch(&l->plan, &l->path))
        return FORECAST_UNSURE;
    const search_forecast of_tube = foresee_within(l, bound);
    if (of_tube == FORECAST_UNSURE)
        return FORECAST_UNSURE;
    /* Aiming flew those same chords, at two units each but for the first. */
    context_spend(l->ctx, aiming_work + SPARE_ROUTE_WORK);
    lane_nearest_spend_most(l, bound);
    if (of_tube == FORECAST_SHUT &&
        foresee_within(l, l->question->settings.radius) == FORECAST_SHUT)
        return FORECAST_SHUT;
    /* A lane that only grazes is shut whatever the dry run finds, but its work must be spent. */
    msg_lane_result result = {.can_fire = true};
    lane_judge_dry_run(l, &result);
    return result.can_fire ? of_tube : FORECAST_SHUT;
}

/* Asks the same question a step away, or a wait later. `with_map` also looks at the walls. */
static bool opens(search *s, double amount, bool with_map)
{
    const search_forecast forecast =
        s->is_filtered && only_moves(s->lane) ? search_foresee(s, amount) : FORECAST_UNSURE;
    if (forecast != FORECAST_UNSURE) {
        lane_nearest_spend_most(s->lane, s->bound);
        if (forecast == FORECAST_SHUT || !with_map)
            return forecast == FORECAST_OPEN;
    }
    lane_question moved = *s->lane->question;
    moved.req.step = vec_scale(s->side, amount);
    const int64_t time_ns = s->lane->time_ns + clock_ns(search_wait(s, amount));
    if (forecast == FORECAST_OPEN)
        return !is_walled_after(s, &moved, time_ns);
    lane l;
    msg_reason why;
    msg_lane_result result;
    const int64_t work_left = s->lane->ctx->work_left;
    if (!lane_plan(&l, s->lane->ctx, &moved, time_ns, &why))
        return false;
    const search_forecast of_flight =
        with_map ? FORECAST_UNSURE : foresee_flight(&l, s->bound, work_left - l.ctx->work_left);
    if (of_flight != FORECAST_UNSURE)
        return of_flight == FORECAST_OPEN;
    lane_lay(&l);
    lane_judge_friends(&l, s->bound, &result);
    if (with_map)
        lane_judge_map(&l, NULL, &result);
    return result.can_fire && (!result.has.closest_approach || result.closest_approach >= s->bound);
}

static bool stays_shut(search *s, double amount)
{
    return s->lane->ctx->work_left < s->work_floor || !opens(s, amount, false);
}

/* From an amount that was tried and failed, tries more in lengthening strides: at most twenty
 * waits, or eight steps. */
static double look_further(search *s, double shut)
{
    const bool is_wait = vec_is_zero(s->side);
    const double first = shut, least = s->limit / (is_wait ? 100 : 48),
                 growth = is_wait ? 0.15 : 0.6;
    while (shut < s->limit) {
        const double stride = least + growth * (shut - first);
        const double next = search_pass_friends(s, min_of(shut + stride, s->limit));
        if (next < 0)
            break;
        if (!stays_shut(s, next))
            return search_bisect(s, stays_shut, shut, next);
        shut = next;
    }
    return -1;
}

/* From an amount that was tried and worked, gives back what is not needed. */
static double look_nearer(search *s, double open)
{
    double stride = s->precision;
    while (open > stride && !stays_shut(s, open - stride)) {
        open -= stride;
        stride *= 4;
    }
    return search_bisect(s, stays_shut, max_of(open - stride, 0), open);
}

/* Solves for the moved tube, and then corrects for what that knows nothing of: a dry run, an arc or
 * a lead that changes, a muzzle that swings. Negative if nothing was found. */
static double solve(search *s)
{
    search_begin(s);
    const double amount = search_pass_friends(s, 0);
    if (amount < 0)
        return -1;
    return amount == 0 || stays_shut(s, amount) ? look_further(s, amount) : look_nearer(s, amount);
}

/* With a roster, work is only bounded. If the bound passes the search's allowance, it takes the
 * true count to say where the search gives up. */
static double least_amount(search *s)
{
    lane *l = s->lane;
    const int64_t work_left = l->ctx->work_left;
    s->work_floor = work_left - SEARCH_WORK;
    const double amount = solve(s);
    const lane_question *asked = l->question;
    if (!asked->team_index || l->ctx->work_left >= s->work_floor)
        return amount;
    lane_question counted = *asked;
    counted.team_index = NULL;
    l->question = &counted;
    l->ctx->work_left = work_left;
    const double recounted = solve(s);
    l->question = asked;
    return recounted;
}

static double gap_after(const lane *l, const actor *other, double wait)
{
    const moving_capsule axis = lane_friend_capsule(l, other, wait);
    return tube_gap(&l->tube, &axis, 0, INFINITY);
}

static double seconds_until_clear(lane *l, const actor *blocker, double closest)
{
    const double radius = l->question->settings.radius;
    const double gap = gap_after(l, blocker, 0);
    if (!rule_is_within(gap, radius))
        return rule_is_within(closest, radius) ? -1 : 0;
    const double gain = gap_after(l, blocker, WAIT_PRECISION) - gap;
    if (vec_is_zero(blocker->velocity) || !rule_is_within(0, gain))
        return -1;
    search s = {l, .bound = radius, .limit = LONGEST_STAY, .precision = WAIT_PRECISION / 10};
    return search_exit(&s, blocker,
                       rule_seconds_until_lane_clears(gap, gain / WAIT_PRECISION, radius));
}

/* The blocker's own closest approach: the result's, unless he only crowds the muzzle. */
static double approach_of(const lane *l, const actor *blocker, const msg_lane_result *result)
{
    if (result->verdict != VERDICT_MUZZLE_BLOCKED && !l->question->is_flight)
        return result->closest_approach;
    const moving_capsule axis = lane_friend_capsule(l, blocker, 0);
    return tube_gap(&l->tube, &axis, l->question->settings.lookahead, INFINITY);
}

/* The shooter and the target keep their velocity too, and carry the lane with them. */
static double seconds_until_fire(lane *l, const actor *blocker)
{
    const shot_request *req = &l->question->req;
    const sight_line *line = &l->plan.line;
    search s = {l, .rates.start = req->origin ? (dvec3){0} : req->who->velocity,
                .bound = lane_firing_bound(&l->question->settings), .limit = LONGEST_WAIT,
                .precision = WAIT_PRECISION};
    if (line->target || !line->has_goal)
        s.rates.end = line->target ? line->target->velocity : s.rates.start;
    const bool ends_move = !vec_is_zero(s.rates.start) || !vec_is_zero(s.rates.end);
    /* A projectile's lead and arc depend on the range. */
    s.changes_shape = ends_move && req->bullet && !req->bullet->bullet->hitscan;
    return ends_move || (blocker && !vec_is_zero(blocker->velocity)) ? least_amount(&s) : -1;
}

void lane_advise_waits(lane *l, msg_lane_result *result)
{
    const actor *blocker = scene_actor(l->ctx->scene, result->blocker);
    const bool tube_blocks = result->has.closest_approach &&
                             rule_is_within(result->closest_approach, l->question->settings.radius);
    result->has.seconds_until_clear = result->has.seconds_until_fire = true;
    if (result->verdict == VERDICT_BLOCKED_BY_FRIENDLY && !tube_blocks)
        result->seconds_until_clear = -1;
    else if (blocker)
        result->seconds_until_clear =
            seconds_until_clear(l, blocker, approach_of(l, blocker, result));
    if (!result->can_fire)
        result->seconds_until_fire =
            result->cause == CAUSE_ALLOWANCE ? -1 : seconds_until_fire(l, blocker);
}

/* At the knee a slope is no wall. A shooter who is elsewhere has only a muzzle. */
static bool crosses_a_wall(const lane *l, dvec3 step)
{
    scene *s = l->ctx->scene;
    const actor *who = l->question->req.who;
    const map_filter any = {0};
    const dvec3 muzzle = l->plan.line.muzzle, up = s->frame->axes.up;
    const dvec3 waist = actor_center(who, s->frame, l->time_ns);
    const sweep knee = {vec_along(waist, up, -who->pose.hull.height / 4), vec_unit_or(step, up),
                        vec_length(step), 0, true};
    map_hit low;
    return collision_blocks(&s->map, muzzle, vec_add(muzzle, step), 0, &any) ||
           (!l->question->is_elsewhere &&
            (collision_blocks(&s->map, waist, vec_add(waist, step), 0, &any) ||
             (collision_cast(&s->map, &knee, &any, &low) &&
              vec_dot(low.touch.normal, up) < STEEPEST_SLOPE)));
}

/* Tries a step that the friends allow against the map, with its margin if there is room for one. */
static bool settle_step(search *s, double least, dvec3 *step)
{
    const double margin = STEP_MARGIN_METRES * s->lane->tube.frame->per_metre;
    const double tries[] = {min_of(least + margin, s->limit), least};
    for (size_t i = 0; i < 2 && least >= 0; i++) {
        *step = vec_scale(s->side, tries[i]);
        if (!crosses_a_wall(s->lane, *step) && opens(s, tries[i], true))
            return true;
    }
    return false;
}

dvec3 lane_advise_sidestep(lane *l)
{
    const msg_lane_settings *settings = &l->question->settings;
    const dvec3 right = frame_facing(l->tube.frame, l->tube.line).right;
    search sides[2];
    double least[2];
    for (int i = 0; i < 2; i++) {
        const dvec3 side = i ? vec_sub((dvec3){0}, right) : right;
        sides[i] = (search){l,
                            side,
                            .rates.start = side,
                            .bound = max_of(lane_firing_bound(settings),
                                            settings->radius + settings->sidestep_clearance),
                            .limit = settings->max_sidestep,
                            .precision = STEP_PRECISION_METRES * l->tube.frame->per_metre};
        least[i] = settings->max_sidestep >= sides[i].precision / 2 ? least_amount(&sides[i]) : -1;
    }
    const int nearer = least[1] < least[0];
    dvec3 step;
    return settle_step(&sides[nearer], least[nearer], &step) ||
                   settle_step(&sides[!nearer], least[!nearer], &step)
               ? step
               : (dvec3){0};
}
