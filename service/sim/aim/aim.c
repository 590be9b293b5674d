#include "service/sim/aim/aim.h"

#include "service/sim/aim/aim_search.h"
#include "service/sim/core/trajectory.h"

#define MOST_TRIES 8
#define SAME_DIRECTION 1e-3
#define EXACT_METRES 1e-4
#define GOOD_ENOUGH_METRES 0.002

/* A bullet's place at time t is direction × reach(t) + drift(t), where `reach` is how far it would
 * have gone with no gravity and nothing inherited. So it meets the target when the target, less the
 * drift, is `reach` away: first on the low arc, and again on the high one. With gravity and drag
 * the drift does not depend on the direction, and one flight gives the answer; otherwise a few
 * usually do. */
typedef struct {
    trajectory trajectory;
    trajectory_rules rules;
} trial;

typedef struct {
    dvec3 wanted; /* The target less the drift, from the origin. */
    double reach, path_length;
} sample;

static inline sample sample_at(const aim_problem *task, dvec3 direction, const trial *real,
                               const trial *ideal, int64_t time_ns)
{
    const trajectory *f = &real->trajectory, *plain = &ideal->trajectory;
    const double flown = trajectory_flown(f, time_ns);
    const double reach = plain->travelled + (plain == f ? flown : trajectory_flown(plain, time_ns));
    const dvec3 target = vec_along(task->target, task->target_velocity, clock_seconds(time_ns));
    return (sample){vec_along(vec_sub(target, trajectory_point(f, flown)), direction, reach), reach,
                    f->travelled + flown};
}

/* When to take the next sample: where the motion next changes, or later if the target cannot have
 * come within reach by then. */
static int64_t next_sample_ns(const aim_problem *task, const trajectory *real,
                              const trajectory *ideal, const sample *now, int64_t now_ns)
{
    if (!real->pieces || real != ideal)
        return clock_earlier(trajectory_piece_at(real, now_ns).ends_ns,
                             trajectory_piece_at(ideal, now_ns).ends_ns);
    const double fastest = vec_length(task->target_velocity) +
                           max_of(vec_length(real->velocity), vec_length(real->end_velocity));
    const double safe = (vec_length(now->wanted) - now->reach) / (1.001 * fastest);
    const int64_t safe_ns =
        now_ns + clock_ns(clamped(safe, 0, clock_seconds(real->ends_ns - now_ns)));
    return safe_ns >= real->ends_ns
               ? real->ends_ns
               : clock_later(safe_ns, trajectory_piece_at(real, now_ns).ends_ns);
}

/* The share of the way from `a` to `b` at which the target comes within reach, or for the high arc
 * leaves it; outside 0 to 1 if that does not happen here. */
static double crossing_share(const sample *a, const sample *b, bool is_high)
{
    const dvec3 step = vec_sub(b->wanted, a->wanted);
    const double gain = b->reach - a->reach;
    const double square = vec_dot(step, step) - gain * gain;
    const double half = vec_dot(a->wanted, step) - a->reach * gain;
    const double constant = vec_dot(a->wanted, a->wanted) - a->reach * a->reach;
    const double discriminant = half * half - square * constant;
    if (discriminant < 0)
        return -1;
    const double divisor = -half + (is_high ? -sqrt(discriminant) : sqrt(discriminant));
    return divisor != 0 ? constant / divisor : -1;
}

static inline void go_on(sim_context *ctx, trial *t, int64_t time_ns)
{
    while (t->trajectory.ends_ns <= time_ns && !t->trajectory.is_last) {
        trajectory_continue(&t->trajectory);
        trajectory_plan(&t->trajectory, &t->rules);
        budget_spend(&ctx->budget, 1);
    }
}

static bool falls(const sim_context *ctx, const msg_bullet *def)
{
    return ctx->scene->rules.gravity != 0 &&
           (def->gravity_scale != 0 || def->late.gravity_scale != 0);
}

static bool drifts(const sim_context *ctx, const aim_problem *task)
{
    return (task->def->inherit_velocity != 0 && !vec_is_zero(task->carrier_velocity)) ||
           trajectory_is_blown(task->def, ctx->scene->rules.wind);
}

/* Flies along `found->direction`, and replaces it with a better one. False if the target never came
 * within reach; the new direction is then to where it came nearest. */
static bool improve(sim_context *ctx, const aim_problem *task, const msg_bullet *def, bool is_high,
                    aim_solution *found)
{
    const dvec3 direction = found->direction;
    const trajectory_surroundings air = {ctx->scene->rules.wind, NULL};
    trial real = {.rules = {def, ctx->scene->frame, ctx->scene->rules.gravity, &air}};
    real.trajectory = trajectory_launch(&real.rules, 0, task->origin, direction, task->speed_scale,
                                        task->carrier_velocity);
    trajectory_plan(&real.trajectory, &real.rules);
    /* One that neither falls nor drifts is its own ideal, and is flown once for both. */
    trial apart, *ideal = &real;
    if (falls(ctx, def) || drifts(ctx, task)) {
        ideal = &apart;
        apart.rules = (trajectory_rules){def, ctx->scene->frame, 0, NULL};
        apart.trajectory = trajectory_launch(&apart.rules, 0, task->origin, direction,
                                             task->speed_scale, (dvec3){0});
        trajectory_plan(&apart.trajectory, &apart.rules);
    }

    sample before = sample_at(task, direction, &real, ideal, 0);
    found->shortfall = INFINITY;
    for (int64_t from_ns = 0, lifetime_ns = clock_ns(def->lifetime); from_ns < lifetime_ns;) {
        go_on(ctx, &real, from_ns);
        go_on(ctx, ideal, from_ns);
        const int64_t to_ns =
            next_sample_ns(task, &real.trajectory, &ideal->trajectory, &before, from_ns);
        const sample after = sample_at(task, direction, &real, ideal, to_ns);
        const double share = crossing_share(&before, &after, is_high);
        if (share >= -1e-9 && share <= 1 + 1e-9) {
            found->direction = vec_unit_or(vec_lerp(before.wanted, after.wanted, share), direction);
            found->shortfall = 0;
            found->seconds = clock_seconds(from_ns) + share * clock_seconds(to_ns - from_ns);
            found->point = vec_along(task->target, task->target_velocity, found->seconds);
            found->path_length =
                before.path_length + share * (after.path_length - before.path_length);
            return true;
        }
        const double shortfall = vec_length(after.wanted) - after.reach;
        if (shortfall > 0 && shortfall < found->shortfall) {
            found->shortfall = shortfall;
            found->direction = vec_unit_or(after.wanted, direction);
        }
        before = after;
        from_ns = to_ns;
    }
    return false;
}

/* Improves on `found->direction` until it stops moving. */
static bool converge(sim_context *ctx, const aim_problem *task, const msg_bullet *def, bool is_high,
                     aim_solution *found)
{
    const double per_metre = ctx->scene->frame->per_metre;
    double moved = INFINITY;
    for (int i = 0; i < MOST_TRIES && moved > EXACT_METRES * per_metre; i++) {
        const dvec3 tried = found->direction;
        const bool meets = improve(ctx, task, def, is_high, found);
        if (!falls(ctx, def) && !drifts(ctx, task))
            return meets; /* It would fly the same in any direction. */
        const double turn = vec_distance(tried, found->direction);
        if (!meets && turn < SAME_DIRECTION)
            return false;
        moved = meets ? turn * found->path_length : INFINITY;
    }
    return moved <= GOOD_ENOUGH_METRES * per_metre;
}

static bool solve_flight(sim_context *ctx, const aim_problem *task, aim_solution *found)
{
    const frame *f = ctx->scene->frame;
    msg_bullet def = *task->def; /* Trial flights along poor directions must not be cut short. */
    def.range = INFINITY;
    const bool is_driven =
        def.acceleration != 0 || def.has.late || def.has.max_speed || def.min_speed > 0;
    const bool is_high = falls(ctx, &def) && task->arc == ARC_HIGH;
    if (is_high)
        found->direction = vec_unit_or(vec_along(found->direction, f->axes.up, 2), f->axes.up);
    return converge(ctx, task, &def, is_high, found) ||
           (drifts(ctx, task) && !is_high && aim_search_from(ctx, task, NULL, found)) ||
           (is_driven && (falls(ctx, &def) || drifts(ctx, task)) &&
            aim_search(ctx, task, &def, is_high, found));
}

bool aim_solve(sim_context *ctx, const aim_problem *task, aim_solution *found)
{
    const dvec3 line = vec_sub(task->target, task->origin);
    const aim_solution straight = {vec_unit_or(line, ctx->scene->frame->axes.forward), task->target,
                                   0, vec_length(line), 0};
    *found = straight;
    if (!task->def || straight.path_length == 0)
        return true;
    return (task->def->hitscan || solve_flight(ctx, task, found)) &&
           found->path_length <= task->def->range + task->def->radius + task->target_radius;
}
