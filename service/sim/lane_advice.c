#include "service/sim/lane_advice.h"

#include "service/sim/lane_rules.h"

#define LONGEST_WAIT 10
#define WAIT_PRECISION 1e-4
#define LONGEST_STAY 3600 /* A friend who takes longer to leave is standing still. */
#define STEP_PRECISION_METRES 0.02
#define STEP_MARGIN_METRES 0.005 /* So that a step rounded by the game still works. */
#define MOST_ROUNDS 16

/* One friend against the lane, as a function of a wait or of a step. */
typedef struct {
    const lane *lane;
    const actor *other;
    double bound; /* The gap within which he denies the shot. */
    dvec3 side;
} trial;

/* The first value at which `denies` stops holding, given that it does at `low` and not at `high`.
 */
static double bisect(const trial *t, bool (*denies)(const trial *, double), double low, double high,
                     double precision)
{
    while (high - low > precision) {
        const double middle = (low + high) / 2;
        *(denies(t, middle) ? &low : &high) = middle;
    }
    return high;
}

static bool is_in_the_way(const trial *t, const tube *shape, const column *axis)
{
    const msg_lane_settings *settings = &t->lane->question->settings;
    run_spend(t->lane->run, 1 + (int64_t)shape->count / 8);
    return (rule_is_within(tube_gap(shape, axis, settings->lookahead, t->bound), t->bound) ||
            rule_within_muzzle_clearance(tube_muzzle_gap(shape, axis),
                                         settings->muzzle_clearance)) &&
           !tube_has_behind(shape, axis);
}

static double firing_bound(const msg_lane_settings *settings)
{
    return settings->radius + (settings->allow_grazing ? 0 : settings->graze_margin);
}

static bool denies_after(const trial *t, double wait)
{
    const column axis = lane_column(t->lane, t->other, wait);
    return is_in_the_way(t, &t->lane->tube, &axis);
}

static bool is_inside_after(const trial *t, double wait)
{
    const column axis = lane_column(t->lane, t->other, wait);
    return rule_is_within(tube_gap(&t->lane->tube, &axis, 0, t->bound), t->bound);
}

/* When `holds`, which does at `from`, stops; negative if not by `limit`. */
static double time_it_ends(const trial *t, bool (*holds)(const trial *, double), double from,
                           double limit)
{
    if (vec_is_zero(t->other->velocity))
        return -1;
    for (double stride = 0.5; from < limit; stride *= 2) {
        const double next = lesser(from + stride, limit);
        if (!holds(t, next))
            return bisect(t, holds, from, next, WAIT_PRECISION);
        from = next;
    }
    return -1;
}

static double seconds_until_clear(const lane *l, const actor *blocker)
{
    const msg_lane_settings *settings = &l->question->settings;
    const trial t = {l, blocker, settings->radius, .side = {0}};
    const column axis = lane_column(l, blocker, 0);
    const double gap = tube_gap(&l->tube, &axis, 0, INFINITY);
    if (!rule_is_within(gap, t.bound)) {
        const double soon = tube_gap(&l->tube, &axis, settings->lookahead, INFINITY);
        return rule_is_within(soon, t.bound) ? -1 : 0;
    }
    const double leaves = time_it_ends(&t, is_inside_after, 0, LONGEST_STAY);
    if (leaves < 0 || !rule_is_within(gap, tube_gap(&l->tube, &axis, leaves, INFINITY) + 1e-6))
        return -1;
    /* The gap need not grow evenly, so the rate is its mean on his way out. */
    return gap >= t.bound ? leaves
                          : rule_seconds_until_lane_clears(gap, (t.bound - gap) / leaves, t.bound);
}

/* Moves `value` on past each friend who denies it, by `pass`, until none does. Negative if one
 * cannot be passed. */
static double pass_friends(trial t, bool (*denies)(const trial *, double),
                           double (*pass)(const trial *, double))
{
    const scene *s = t.lane->run->scene;
    double value = 0;
    for (size_t i = 0, unmoved = 0; unmoved < s->actors.count; i = (i + 1) % s->actors.count) {
        t.other = s->actors.items[i];
        unmoved++;
        if (!lane_is_friend(t.lane, t.other) || !denies(&t, value))
            continue;
        if (run_is_spent(t.lane->run) || (value = pass(&t, value)) < 0)
            return -1;
        unmoved = 0;
    }
    return value;
}

static double wait_out(const trial *t, double wait)
{
    return time_it_ends(t, denies_after, wait, LONGEST_WAIT);
}

/* The wait for a lane that stays put is tried at the moment that it ends. If by then the shooter or
 * the target has carried the lane onto a friend, he is waited for too. */
static double seconds_until_fire(const lane *first)
{
    const lane *l = first;
    lane later;
    double total = 0;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const trial t = {l, NULL, firing_bound(&l->question->settings), .side = {0}};
        const double wait = pass_friends(t, denies_after, wait_out);
        if (wait <=
            0) /* With none, it was the dry run that objected, and it cannot say for how long. */
            return -1;
        total += wait * (round > 3 ? 2 : 1); /* A lane that keeps pace with a friend: hurry. */
        msg_reason why;
        msg_lane_result then;
        if (total > LONGEST_WAIT ||
            !lane_lay(&later, first->run, first->question, first->time_ns + clock_ns(total), &why))
            return -1;
        lane_judge_friends(&later, &then);
        if (then.can_fire)
            return total;
        l = &later;
    }
    return -1;
}

void lane_advise_waits(const lane *l, msg_lane_result *result)
{
    const actor *blocker = scene_actor(l->run->scene, result->blocker);
    const bool tube_blocks = result->has.closest_approach &&
                             rule_is_within(result->closest_approach, l->question->settings.radius);
    result->has.seconds_until_clear = result->has.seconds_until_fire = true;
    if (result->verdict == VERDICT_BLOCKED_BY_FRIENDLY && !tube_blocks)
        result->seconds_until_clear = -1;
    else if (blocker)
        result->seconds_until_clear = seconds_until_clear(l, blocker);
    if (!result->can_fire)
        result->seconds_until_fire = seconds_until_fire(l);
}

static bool denies_from(const trial *t, double step)
{
    const lane *l = t->lane;
    const column axis = lane_column(l, t->other, 0);
    const msg_lane_settings *settings = &l->question->settings;
    /* A step moves no part of the lane further than itself, but for the overshoot. */
    const double far = greater(t->bound, settings->muzzle_clearance) + step * (1 + l->tube.flare) +
                       2 * settings->overshoot;
    if (tube_is_further(&l->tube, &axis, settings->lookahead, far))
        return false;
    tube moved;
    tube_lay(&moved, l->tube.frame, &l->path, vec_scale(t->side, step), settings->overshoot);
    return is_in_the_way(t, &moved, &axis);
}

/* The pivot about where he is and will be is the answer, or near it, for a friend at the lane's
 * height. */
static double step_past(const trial *t, double step)
{
    const lane *l = t->lane;
    const msg_lane_settings *settings = &l->question->settings;
    const double precision = STEP_PRECISION_METRES * l->tube.frame->per_metre;
    const dvec3 muzzle = l->path.points[0], goal = l->path.points[l->path.count - 1];
    double guess = step;
    for (int end = 0; end < 2; end++) {
        const column axis = lane_column(l, t->other, end * settings->lookahead);
        const dvec3 level =
            vec_nearest_on_segment(muzzle, goal, vec_along(axis.foot, axis.rise, 0.5));
        const dvec3 point = vec_nearest_on_segment(axis.foot, vec_add(axis.foot, axis.rise), level);
        guess = greater(guess, rule_pivot(muzzle, goal, point, t->bound + axis.radius, t->side));
    }
    double high = lesser(guess + precision / 2, settings->max_sidestep);
    if (denies_from(t, high)) {
        step = high;
        high = settings->max_sidestep;
        if (denies_from(t, high))
            return -1;
    } else if (high - precision > step && denies_from(t, high - precision)) {
        return high;
    }
    return bisect(t, denies_from, step, high, precision);
}

static bool crosses_a_wall(const lane *l, dvec3 step)
{
    scene *s = l->run->scene;
    const terrain_filter any = {0};
    const dvec3 muzzle = l->plan.line.muzzle;
    const dvec3 waist = actor_center(l->question->wish.who, s->frame, l->time_ns);
    return terrain_blocks(&s->terrain, muzzle, vec_add(muzzle, step), 0, &any) ||
           (!l->question->is_elsewhere &&
            terrain_blocks(&s->terrain, waist, vec_add(waist, step), 0, &any));
}

/* Asks the same question from a step away. `with_map` also looks at the walls. */
static bool opens(const trial *t, double step, bool with_map)
{
    lane_question moved = *t->lane->question;
    moved.wish.step = vec_scale(t->side, step);
    lane l;
    msg_reason why;
    msg_lane_result result;
    if ((with_map && crosses_a_wall(t->lane, moved.wish.step)) ||
        !lane_lay(&l, t->lane->run, &moved, t->lane->time_ns, &why))
        return false;
    lane_judge_friends(&l, &result);
    if (with_map)
        lane_judge_map(&l, NULL, &result);
    return result.can_fire && (!result.has.closest_approach || result.closest_approach >= t->bound);
}

static bool stays_shut(const trial *t, double step)
{
    return !opens(t, step, false);
}

/* The shortest step to one side that the friends allow, or INFINITY. */
static double shortest_step(const trial *t)
{
    const lane_question *q = t->lane->question;
    const double per_metre = t->lane->tube.frame->per_metre, most = q->settings.max_sidestep;
    double step = pass_friends(*t, denies_from, step_past);
    if (step < 0)
        return INFINITY;
    /* The moved tube knows nothing of dry runs, or of a muzzle that swings as the shooter turns. */
    if (stays_shut(t, step)) {
        const double near = lesser(step + 8 * STEP_PRECISION_METRES * per_metre, most);
        const bool is_near = !stays_shut(t, near);
        if (!is_near && stays_shut(t, most))
            return INFINITY;
        step = bisect(t, stays_shut, is_near ? step : near, is_near ? near : most,
                      STEP_PRECISION_METRES * per_metre);
    }
    return lesser(step + STEP_MARGIN_METRES * per_metre, most);
}

dvec3 lane_advise_sidestep(const lane *l)
{
    const msg_lane_settings *settings = &l->question->settings;
    const double bound =
        greater(firing_bound(settings), settings->radius + settings->sidestep_clearance);
    const dvec3 right = frame_facing(l->tube.frame, l->tube.line).right;
    const trial sides[] = {{l, NULL, bound, right}, {l, NULL, bound, vec_scale(right, -1)}};
    const double steps[] = {shortest_step(&sides[0]), shortest_step(&sides[1])};
    for (int i = 0; i < 2; i++) {
        const int side = i ^ (steps[1] < steps[0]);
        if (isfinite(steps[side]) && opens(&sides[side], steps[side], true))
            return vec_scale(sides[side].side, steps[side]);
    }
    return (dvec3){0};
}
