#include "service/sim/lane_advice.h"

#include "service/sim/lane_rules.h"

#define LONGEST_WAIT 10
#define LONGEST_STAY 3600 /* A friend who takes longer to leave is standing still. */
#define WAIT_PRECISION 1e-3
#define STEP_PRECISION_METRES 0.02
#define STEEPEST_SLOPE 0.7       /* The upward part of its normal: about 45 degrees. */
#define STEP_MARGIN_METRES 0.005 /* So that a step rounded by the game still works. */

/* A search that has done this much work finds nothing. It is its own allowance, so that advice does
 * not depend on what else the request asked. */
enum { SEARCH_WORK = 200000 };

/* A friend near an end of the lane can leave it and come back, so he is passed in this many strides
 * to the limit: by default 5 cm, or an eighth of a second. */
enum { STRIDES = 80 };

/* A search for the least amount, of a wait or of a step to one side, that opens a lane. */
typedef struct {
    const lane *lane;
    dvec3 side;                   /* Zero for a wait. */
    dvec3 muzzle_rate, goal_rate; /* How far the lane's ends move for each unit of the amount. */
    double bound;                 /* The gap within which a friend is in the way. */
    double limit, precision;
    bool changes_shape; /* The tube cannot just be moved, so every amount must be tried. */
    int64_t work_floor;
    const actor *other; /* The friend who is being passed. */
} search;

typedef bool condition(const search *s, double amount);

static double wait_of(const search *s, double amount)
{
    return vec_is_zero(s->side) ? amount : 0;
}

/* Where `holds` stops, given that it does at `low` and not at `high`. It does not at the result. */
static double bisect(const search *s, condition *holds, double low, double high)
{
    while (high - low > s->precision) {
        const double middle = (low + high) / 2;
        *(holds(s, middle) ? &low : &high) = middle;
    }
    return high;
}

/* Where `holds`, which does at `from`, stops; negative if not by the limit. A right `guess` settles
 * it in two tries. */
static double find_end(const search *s, condition *holds, double from, double guess)
{
    const double before = guess - s->precision / 2, after = guess + s->precision / 2;
    if (before > from && after < s->limit && holds(s, before) && !holds(s, after))
        return after;
    while (from < s->limit) {
        const double next = lesser(from + s->limit / STRIDES, s->limit);
        if (!holds(s, next))
            return bisect(s, holds, from, next);
        from = next;
    }
    return -1;
}

static tube_shift shift_after(const search *s, double amount)
{
    return (tube_shift){vec_scale(s->muzzle_rate, amount), vec_scale(s->goal_rate, amount)};
}

/* The lane's tube with its ends moved by the amount. `moved` is room for it. */
static const tube *tube_after(const search *s, double amount, tube *moved)
{
    const lane *l = s->lane;
    const tube_shift shift = shift_after(s, amount);
    if (vec_is_zero(shift.start) && vec_is_zero(shift.end))
        return &l->tube;
    tube_lay(moved, l->tube.frame, &l->path, shift, l->question->settings.overshoot);
    return moved;
}

static inline bool is_in_the_way(const search *s, const tube *shape, const actor *other,
                                 double amount)
{
    const msg_lane_settings *settings = &s->lane->question->settings;
    const double clearance = settings->muzzle_clearance;
    const column axis = lane_column(s->lane, other, wait_of(s, amount));
    run_spend(s->lane->run, 1 + (int64_t)shape->count / 8);
    return !tube_is_clear_of(shape, &axis, settings->lookahead, s->bound, clearance) &&
           (rule_is_within(tube_gap(shape, &axis, settings->lookahead, s->bound), s->bound) ||
            rule_within_muzzle_clearance(tube_muzzle_gap(shape, &axis, clearance), clearance)) &&
           !tube_has_behind(shape, &axis);
}

/* Whether the one friend is in the way, after the amount. */
static bool denies(const search *s, double amount)
{
    const lane *l = s->lane;
    const column axis = lane_column(l, s->other, wait_of(s, amount));
    if (tube_would_meet(l->tube.frame, &l->path, shift_after(s, amount), &axis,
                        l->question->settings.lookahead, s->bound)) {
        run_spend(l->run, 1);
        return true;
    }
    tube moved;
    return is_in_the_way(s, tube_after(s, amount, &moved), s->other, amount);
}

/* The pivot about where he is and will be: the answer, for a friend at a straight lane's height.
 * There is no guess for one so near an end that a shorter step may turn its plane past him. */
static double guess_step(const search *s)
{
    const lane *l = s->lane;
    const dvec3 muzzle = l->path.points[0], goal = l->path.points[l->path.count - 1];
    double guess = 0;
    for (int end = 0; end < 2 && !vec_is_zero(s->side); end++) {
        const column axis = lane_column(l, s->other, end * l->question->settings.lookahead);
        const dvec3 level =
            vec_nearest_on_segment(muzzle, goal, vec_along(axis.foot, axis.rise, 0.5));
        const dvec3 point = vec_nearest_on_segment(axis.foot, vec_add(axis.foot, axis.rise), level);
        const double room = s->bound + axis.radius;
        if (lesser(vec_distance(level, muzzle), vec_distance(level, goal)) < room)
            return 0;
        guess = greater(guess, rule_pivot(muzzle, goal, point, room, s->side));
    }
    return guess;
}

/* The first friend who denies the amount, going round in order of id from the one after `other`. */
static const actor *next_denier(const search *s, double amount)
{
    tube moved;
    const tube *shape = tube_after(s, amount, &moved);
    const actor_set near = lane_near(s->lane, shape, s->bound, wait_of(s, amount));
    actor *const *all = s->lane->run->scene->actors.items;
    size_t first = 0;
    while (s->other && first < near.count && near.indices[first] <= s->other->index)
        first++;
    for (size_t i = first; i < first + near.count; i++) {
        const actor *next = all[near.indices[i < near.count ? i : i - near.count]];
        if (next != s->other && lane_is_friend(s->lane, next) &&
            is_in_the_way(s, shape, next, amount))
            return next;
    }
    return NULL;
}

/* Raises `amount` past each friend who denies it, until none does. Negative if one cannot be
 * passed. */
static double pass_friends(search s, double amount)
{
    s.other = NULL;
    while (!s.changes_shape && amount >= 0 && (s.other = next_denier(&s, amount)))
        amount = s.lane->run->work_left < s.work_floor
                     ? -1
                     : find_end(&s, denies, amount, guess_step(&s));
    return amount;
}

/* Asks the same question a step away, or a wait later. `with_map` also looks at the walls. */
static bool opens(const search *s, double amount, bool with_map)
{
    lane_question moved = *s->lane->question;
    moved.wish.step = vec_scale(s->side, amount);
    lane l;
    msg_reason why;
    msg_lane_result result;
    if (!lane_lay(&l, s->lane->run, &moved, s->lane->time_ns + clock_ns(wait_of(s, amount)), &why))
        return false;
    lane_judge_friends(&l, s->bound, &result);
    if (with_map)
        lane_judge_map(&l, NULL, &result);
    return result.can_fire && (!result.has.closest_approach || result.closest_approach >= s->bound);
}

static bool stays_shut(const search *s, double amount)
{
    return s->lane->run->work_left < s->work_floor || !opens(s, amount, false);
}

/* From an amount that was tried and failed, tries more in lengthening strides: at most twenty
 * waits, or eight steps. */
static double look_further(const search *s, double shut)
{
    const bool is_wait = vec_is_zero(s->side);
    const double first = shut, least = s->limit / (is_wait ? 100 : 48),
                 growth = is_wait ? 0.15 : 0.6;
    while (shut < s->limit) {
        const double stride = least + growth * (shut - first);
        const double next = pass_friends(*s, lesser(shut + stride, s->limit));
        if (next < 0)
            break;
        if (!stays_shut(s, next))
            return bisect(s, stays_shut, shut, next);
        shut = next;
    }
    return -1;
}

/* From an amount that was tried and worked, gives back what is not needed. */
static double look_nearer(const search *s, double open)
{
    double stride = s->precision;
    while (open > stride && !stays_shut(s, open - stride)) {
        open -= stride;
        stride *= 4;
    }
    return bisect(s, stays_shut, greater(open - stride, 0), open);
}

/* Solves for the moved tube, and then corrects for what that knows nothing of: a dry run, an arc or
 * a lead that changes, a muzzle that swings. Negative if nothing was found. */
static double least_amount(search *s)
{
    s->work_floor = s->lane->run->work_left - SEARCH_WORK;
    const double amount = pass_friends(*s, 0);
    if (amount < 0)
        return -1;
    return amount == 0 || stays_shut(s, amount) ? look_further(s, amount) : look_nearer(s, amount);
}

static double firing_bound(const msg_lane_settings *settings)
{
    return settings->radius + (settings->allow_grazing ? 0 : settings->graze_margin);
}

static double gap_after(const search *s, double wait)
{
    const column axis = lane_column(s->lane, s->other, wait);
    return tube_gap(&s->lane->tube, &axis, 0, INFINITY);
}

static bool is_inside(const search *s, double wait)
{
    return rule_is_within(gap_after(s, wait), s->bound);
}

static double seconds_until_clear(const lane *l, const actor *blocker)
{
    const msg_lane_settings *settings = &l->question->settings;
    const search s = {l, .bound = settings->radius, .limit = LONGEST_STAY,
                      .precision = WAIT_PRECISION / 10, .other = blocker};
    const column axis = lane_column(l, blocker, 0);
    const double gap = gap_after(&s, 0);
    if (!rule_is_within(gap, s.bound))
        return rule_is_within(tube_gap(&l->tube, &axis, settings->lookahead, INFINITY), s.bound)
                   ? -1
                   : 0;
    const double gain = gap_after(&s, WAIT_PRECISION) - gap;
    if (vec_is_zero(blocker->velocity) || !rule_is_within(0, gain))
        return -1;
    return find_end(&s, is_inside, 0,
                    rule_seconds_until_lane_clears(gap, gain / WAIT_PRECISION, s.bound));
}

/* The shooter and the target keep their velocity too, and carry the lane with them. */
static double seconds_until_fire(const lane *l, const actor *blocker)
{
    const intent *wish = &l->question->wish;
    const sight_line *line = &l->plan.line;
    search s = {l, .muzzle_rate = wish->origin ? (dvec3){0} : wish->who->velocity,
                .bound = firing_bound(&l->question->settings), .limit = LONGEST_WAIT,
                .precision = WAIT_PRECISION};
    if (line->target || !line->has_goal)
        s.goal_rate = line->target ? line->target->velocity : s.muzzle_rate;
    const bool ends_move = !vec_is_zero(s.muzzle_rate) || !vec_is_zero(s.goal_rate);
    /* A projectile's lead and arc depend on the range. */
    s.changes_shape = ends_move && wish->bullet && !wish->bullet->bullet->hitscan;
    return ends_move || (blocker && !vec_is_zero(blocker->velocity)) ? least_amount(&s) : -1;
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
        result->seconds_until_fire =
            result->cause == CAUSE_ALLOWANCE ? -1 : seconds_until_fire(l, blocker);
}

/* At the knee a slope is no wall. A shooter who is elsewhere has only a muzzle. */
static bool crosses_a_wall(const lane *l, dvec3 step)
{
    scene *s = l->run->scene;
    const actor *who = l->question->wish.who;
    const terrain_filter any = {0};
    const dvec3 muzzle = l->plan.line.muzzle, up = s->frame->axes.up;
    const dvec3 waist = actor_center(who, s->frame, l->time_ns);
    const sweep knee = {vec_along(waist, up, -who->stance.hull.height / 4), vec_unit_or(step, up),
                        vec_length(step), 0, true};
    terrain_hit low;
    return terrain_blocks(&s->terrain, muzzle, vec_add(muzzle, step), 0, &any) ||
           (!l->question->is_elsewhere &&
            (terrain_blocks(&s->terrain, waist, vec_add(waist, step), 0, &any) ||
             (terrain_cast(&s->terrain, &knee, &any, &low) &&
              vec_dot(low.touch.normal, up) < STEEPEST_SLOPE)));
}

/* Tries a step that the friends allow against the map, with its margin if there is room for one. */
static bool settle_step(const search *s, double least, dvec3 *step)
{
    const double margin = STEP_MARGIN_METRES * s->lane->tube.frame->per_metre;
    const double tries[] = {lesser(least + margin, s->limit), least};
    for (size_t i = 0; i < 2 && least >= 0; i++) {
        *step = vec_scale(s->side, tries[i]);
        if (!crosses_a_wall(s->lane, *step) && opens(s, tries[i], true))
            return true;
    }
    return false;
}

dvec3 lane_advise_sidestep(const lane *l)
{
    const msg_lane_settings *settings = &l->question->settings;
    const dvec3 right = frame_facing(l->tube.frame, l->tube.line).right;
    search sides[2];
    double least[2];
    for (int i = 0; i < 2; i++) {
        const dvec3 side = i ? vec_sub((dvec3){0}, right) : right;
        sides[i] = (search){l,
                            side,
                            .muzzle_rate = side,
                            .bound = greater(firing_bound(settings),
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
