#include "service/sim/lanes/advice_search.h"

#include "service/geom/float4.h"

/* A friend near an end of the lane can leave it and come back, so he is passed in this many strides
 * to the limit: by default 5 cm, or an eighth of a second. */
enum { STRIDES = 80 };

/* A condition on one friend that the sieve can estimate, and the work that each try of it spends.
 */
typedef struct {
    search_condition *holds;
    int64_t work;
} friend_test;

void search_begin(search *s)
{
    s->other = NULL;
    s->is_filtered = !s->changes_shape && lane_filter_suits(s->lane);
    s->terms = lane_filter_terms(s->lane, s->bound);
    s->open_at = -1;
}

static void follow(search *s, const actor *other)
{
    s->other = other;
    if (s->is_filtered)
        s->track = lane_filter_track(s->lane, &s->terms, other, s->rates, search_wait(s, 1));
}

/* For the amounts `first + k × stride`. */
static inline filter_verdicts estimate(const search *s, double first, double stride)
{
    return s->is_filtered ? s->lane->question->team_index->filter->follow(
                                &s->track, &s->terms, (float)first, (float)stride, (float)s->limit)
                          : (filter_verdicts){0};
}

/* Tries an amount, which is case `k` of the estimate. */
static inline bool passes(search *s, friend_test test, filter_verdicts marks, unsigned k,
                          double amount)
{
    if (!((marks.in_the_way | marks.clear) >> k & 1))
        return test.holds(s, amount);
    context_spend(s->lane->ctx, test.work);
    return marks.in_the_way >> k & 1;
}

double search_bisect(search *s, search_condition *holds, double low, double high)
{
    while (high - low > s->precision) {
        const double middle = (low + high) / 2;
        *(holds(s, middle) ? &low : &high) = middle;
    }
    return high;
}

/* The same. One estimate, of the eighths between the two, covers three halvings. */
static double bisect_friend(search *s, friend_test test, double low, double high)
{
    while (high - low > s->precision) {
        const filter_verdicts marks = estimate(s, low, (high - low) / FILTER_WIDTH);
        unsigned k = 0;
        for (unsigned half = FILTER_WIDTH / 2; half && high - low > s->precision; half /= 2) {
            const double middle = (low + high) / 2;
            const bool holds = passes(s, test, marks, k + half, middle);
            const double ends[] = {low, middle, high};
            low = ends[holds];
            high = ends[holds + 1];
            k += holds * half;
        }
    }
    return high;
}

/* Where the test, which holds at `from`, stops; negative if not by the limit. A right `guess`
 * settles it in two tries. */
static double find_end(search *s, friend_test test, double from, double guess)
{
    const double before = guess - s->precision / 2, after = guess + s->precision / 2;
    if (before > from && after < s->limit) {
        const filter_verdicts marks = estimate(s, before, s->precision);
        if (passes(s, test, marks, 0, before) && !passes(s, test, marks, 1, after))
            return after;
    }
    const double stride = s->limit / STRIDES;
    while (from < s->limit) {
        const filter_verdicts marks = estimate(s, from + stride, stride);
        unsigned k = 0;
        for (; marks.in_the_way >> k & 1 && from < s->limit; k++)
            from = min_of(from + stride, s->limit);
        context_spend(s->lane->ctx, k * test.work);
        for (; k < FILTER_WIDTH && from < s->limit; k++) {
            const double next = min_of(from + stride, s->limit);
            if (!passes(s, test, marks, k, next))
                return bisect_friend(s, test, from, next);
            from = next;
        }
    }
    return -1;
}

static bool is_inside(search *s, double wait)
{
    const moving_capsule axis = lane_friend_capsule(s->lane, s->other, wait);
    return rule_is_within(tube_gap(&s->lane->tube, &axis, 0, INFINITY), s->bound);
}

double search_exit(search *s, const actor *other, double guess)
{
    search_begin(s);
    s->terms.lookahead = s->terms.clearance = 0;
    s->terms.behind = -1;
    follow(s, other);
    return find_end(s, (friend_test){is_inside, 0}, 0, guess);
}

static tube_shift shift_after(const search *s, double amount)
{
    return (tube_shift){vec_scale(s->rates.start, amount), vec_scale(s->rates.end, amount)};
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
    const moving_capsule axis = lane_friend_capsule(s->lane, other, search_wait(s, amount));
    context_spend(s->lane->ctx, 1 + (int64_t)shape->count / 8);
    return !tube_is_clear_of(shape, &axis, settings->lookahead, s->bound, clearance) &&
           (rule_is_within(tube_gap(shape, &axis, settings->lookahead, s->bound), s->bound) ||
            rule_within_muzzle_clearance(tube_muzzle_gap(shape, &axis, clearance), clearance)) &&
           !tube_has_behind(shape, &axis);
}

/* Whether the one friend is in the way, after the amount. */
static bool denies(search *s, double amount)
{
    const lane *l = s->lane;
    const moving_capsule axis = lane_friend_capsule(l, s->other, search_wait(s, amount));
    if (tube_would_meet(l->tube.frame, &l->path, shift_after(s, amount), &axis,
                        l->question->settings.lookahead, s->bound - 1e-6)) {
        context_spend(l->ctx, 1);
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
        const moving_capsule axis =
            lane_friend_capsule(l, s->other, end * l->question->settings.lookahead);
        const dvec3 level =
            vec_nearest_on_segment(muzzle, goal, vec_along(axis.foot, axis.rise, 0.5));
        const dvec3 point = vec_nearest_on_segment(axis.foot, vec_add(axis.foot, axis.rise), level);
        const double room = s->bound + axis.radius;
        if (min_of(vec_distance(level, muzzle), vec_distance(level, goal)) < room)
            return 0;
        guess = max_of(guess, rule_pivot(muzzle, goal, point, room, s->side));
    }
    return guess;
}

static const actor *blocker_in_scene(const search *s, const actor *passed, double amount)
{
    tube moved;
    const tube *shape = tube_after(s, amount, &moved);
    const actor_set near = lane_near(s->lane, shape, s->bound, search_wait(s, amount));
    actor *const *all = s->lane->ctx->scene->actors.items;
    size_t first = 0;
    while (passed && first < near.count && near.indices[first] <= passed->index)
        first++;
    for (size_t i = first; i < first + near.count; i++) {
        const actor *next = all[near.indices[i < near.count ? i : i - near.count]];
        if (next != passed && lane_is_friend(s->lane, next) &&
            is_in_the_way(s, shape, next, amount))
            return next;
    }
    return NULL;
}

static inline bool aim_probe(const search *s, double amount, team_index_probe *p)
{
    return s->is_filtered &&
           lane_filter_probe(s->lane, &s->terms, shift_after(s, amount), search_wait(s, amount), p);
}

static const actor *blocker_in_roster(search *s, team_index_probe *p, const actor *passed,
                                      double amount)
{
    const uint32_t first = passed ? passed->index + 1 : 0; /* Those before it wrap round. */
    const actor *blocker = NULL;
    bool are_all_clear = true;
    tube moved;
    const tube *shape = NULL;
    for (const cluster *q = NULL; (q = team_index_next_cluster(p, q, s->bound));) {
        const filter_verdicts marks = team_index_filter(p, q);
        for (unsigned suspects = ~marks.clear; suspects;) {
            const unsigned place = take_lowest_bit(&suspects);
            const actor *next = team_index_actor(p, q, place);
            if ((blocker && blocker->index - first < next->index - first) ||
                !lane_is_friend(s->lane, next))
                continue;
            are_all_clear = false;
            const bool is_sure = marks.in_the_way >> place & 1;
            if (next != passed && !is_sure && !shape)
                shape = tube_after(s, amount, &moved);
            if (next != passed && (is_sure || is_in_the_way(s, shape, next, amount)))
                blocker = next;
        }
    }
    s->open_at = are_all_clear ? amount : s->open_at;
    return blocker;
}

/* The first friend who denies the amount, going round in order of id from the one after `passed`.
 */
static const actor *next_blocker(search *s, const actor *passed, double amount)
{
    lane *l = s->lane;
    /* All of a lane's searches start with this same question. */
    const bool is_first = s->is_filtered && !passed && amount == 0;
    team_index_probe probe;
    const actor *blocker = l->first_blocker;
    if (!is_first || !blocker || l->first_bound != s->bound) {
        if (!aim_probe(s, amount, &probe))
            return blocker_in_scene(s, passed, amount);
        blocker = blocker_in_roster(s, &probe, passed, amount);
    }
    if (is_first) {
        l->first_blocker = blocker;
        l->first_bound = s->bound;
    }
    context_spend(l->ctx,
                  (int64_t)l->ctx->scene->actors.count); /* The scene tries each at most once. */
    return blocker;
}

double search_pass_friends(search *s, double amount)
{
    for (const actor *blocker = NULL;
         !s->changes_shape && amount >= 0 && (blocker = next_blocker(s, blocker, amount));) {
        if (s->lane->ctx->work_left < s->work_floor)
            return -1;
        follow(s, blocker);
        amount = find_end(s, (friend_test){denies, 1}, amount, guess_step(s));
    }
    return amount;
}

/* A right guess leaves the friend on the very bound, where floats cannot tell. But a bound includes
 * LANE_ROUNDING, which is far more than doubles lose unless the numbers are huge. */
static bool shuts_step(const search *s, double amount)
{
    const lane *l = s->lane;
    const msg_lane_settings *settings = &l->question->settings;
    if (vec_is_zero(s->side))
        return false;
    const moving_capsule axis = lane_friend_capsule(l, s->other, 0);
    const double size = filter_size(l->path.points[0]) + filter_size(l->path.points[1]) + amount +
                        filter_size(axis.foot) + filter_size(axis.velocity) * settings->lookahead;
    return 1e-13 * size < LANE_ROUNDING / 2 &&
           tube_would_meet(l->tube.frame, &l->path, shift_after(s, amount), &axis,
                           settings->lookahead,
                           max_of(lane_firing_bound(settings) + LANE_ROUNDING / 2,
                                  s->bound - LANE_ROUNDING / 2));
}

search_forecast search_foresee(search *s, double amount)
{
    if (amount == s->open_at)
        return FORECAST_OPEN;
    /* Short of an opening, it is usually the last friend who shuts it. */
    if (s->other && amount < s->open_at &&
        (shuts_step(s, amount) || estimate(s, amount, 0).in_the_way))
        return FORECAST_SHUT;
    team_index_probe p;
    if (!aim_probe(s, amount, &p))
        return FORECAST_UNSURE;
    search_forecast forecast = FORECAST_OPEN;
    for (const cluster *q = NULL; (q = team_index_next_cluster(&p, q, s->bound));) {
        const filter_verdicts marks = team_index_filter(&p, q);
        for (unsigned suspects = ~marks.clear; suspects;) {
            const unsigned place = take_lowest_bit(&suspects);
            if (!lane_is_friend(s->lane, team_index_actor(&p, q, place)))
                continue;
            if (marks.in_the_way >> place & 1)
                return FORECAST_SHUT;
            forecast = FORECAST_UNSURE;
        }
    }
    return forecast;
}
