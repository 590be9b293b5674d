#include "service/sim/aim/aim_search.h"

#include "service/sim/aim/launch_angles.h"
#include "service/sim/core/trajectory.h"

#define HIT_METRES 0.002
#define NUDGE_DEGREES 0.02
#define WIDEST_TURN_DEGREES 10
enum { HEADINGS = 12, MOST_CHORDS_FROM_A_GUESS = 40000 };
enum { ELEVATIONS = 24, MOST_CORRECTIONS = 16, MOST_HALVINGS = 4, MOST_CHORDS = 200000 };

typedef struct {
    sim_context *ctx;
    const aim_problem *task;
    trajectory_rules rules;
    const msg_launch *launch; /* NULL unless trial shots leave as that says. */
    int64_t *chords_left;     /* Once there are none, every trial shot is a miss. */
} range;

/* A trial shot at the moment when it is nearest to the target. */
typedef struct {
    aim_solution at;
    dvec3 miss;     /* From the target to the bullet. */
    dvec3 velocity; /* As the target sees it. */
    double distance;
} pass;

static void improve_pass(const aim_problem *task, const trajectory *f,
                         const trajectory_piece *piece, pass *best)
{
    const double starts = clock_seconds(piece->starts_ns);
    const dvec3 offset = vec_sub(trajectory_point(f, piece->from),
                                 vec_along(task->target, task->target_velocity, starts));
    const dvec3 velocity = vec_sub(vec_scale(f->direction, piece->speed), task->target_velocity);
    const double seconds =
        clamped(-vec_dot(offset, velocity) / max_of(vec_dot(velocity, velocity), 1e-30), 0,
                clock_seconds(piece->ends_ns - piece->starts_ns));
    const dvec3 miss = vec_along(offset, velocity, seconds);
    if (vec_length(miss) < best->distance)
        *best = (pass){{best->at.direction,
                        vec_along(task->target, task->target_velocity, starts + seconds),
                        starts + seconds, f->travelled + piece->from + piece->speed * seconds, 0},
                       miss,
                       velocity,
                       vec_length(miss)};
}

/* Whether it is further below the target than `distance`, and can only go on down. */
static bool has_fallen_past(const range *g, const trajectory *f, double distance)
{
    const aim_problem *task = g->task;
    const dvec3 up = g->rules.frame->axes.up;
    const dvec3 target =
        vec_along(task->target, task->target_velocity, clock_seconds(f->starts_ns));
    return vec_dot(vec_sub(target, f->origin), up) > distance && vec_dot(f->velocity, up) < 0 &&
           vec_dot(task->target_velocity, up) >= 0 && vec_dot(g->rules.around->wind, up) <= 0 &&
           trajectory_gravity(f, &g->rules) >= 0 && !g->rules.def->has.late;
}

static pass fly(const range *g, dvec3 direction)
{
    const aim_problem *task = g->task;
    dvec3 start = task->origin, heading = direction;
    if (g->launch) {
        const basis axes = frame_heading(g->rules.frame, direction);
        start = vec_add(start, basis_out(&axes, g->launch->offset));
        heading = launch_angles_apply(g->rules.frame, g->launch, direction);
    }
    trajectory f =
        trajectory_launch(&g->rules, 0, start, heading, task->speed_scale, task->carrier_velocity);
    pass best = {.at.direction = direction, .distance = INFINITY};
    while (!f.is_last && *g->chords_left > 0 && !has_fallen_past(g, &f, best.distance)) {
        trajectory_plan(&f, &g->rules);
        budget_spend(&g->ctx->budget, 1);
        int64_t from_ns = f.starts_ns;
        do {
            const trajectory_piece piece = trajectory_piece_at(&f, from_ns);
            improve_pass(task, &f, &piece, &best);
            --*g->chords_left;
            from_ns = piece.ends_ns;
        } while (from_ns < f.ends_ns);
        trajectory_continue(&f);
    }
    return best;
}

static pass fly_turned(const range *g, const pass *from, yaw_pitch turn)
{
    return fly(g, frame_turn_local(g->rules.frame, from->at.direction, turn));
}

/* How the miss changes for each degree of a turn that way. */
static dvec3 slope(const range *g, const pass *from, double yaw, double pitch)
{
    const pass nudged =
        fly_turned(g, from, (yaw_pitch){yaw * NUDGE_DEGREES, pitch * NUDGE_DEGREES});
    return vec_scale(vec_sub(nudged.miss, from->miss), 1 / NUDGE_DEGREES);
}

/* One damped step of Newton's method. False if it got no nearer. */
static bool correct(const range *g, pass *p)
{
    const dvec3 by_yaw = slope(g, p, 1, 0), by_pitch = slope(g, p, 0, 1);
    const dvec3 normal = vec_cross(by_yaw, by_pitch);
    const double squared = vec_dot(normal, normal);
    if (squared < 1e-30)
        return false;
    const double yaw = vec_dot(vec_cross(by_pitch, p->miss), normal) / squared;
    const double pitch = vec_dot(vec_cross(p->miss, by_yaw), normal) / squared;
    double share = WIDEST_TURN_DEGREES / max_of(fabs(yaw) + fabs(pitch), WIDEST_TURN_DEGREES);
    for (int i = 0; i <= MOST_HALVINGS; i++) {
        const pass next = fly_turned(g, p, (yaw_pitch){yaw * share, pitch * share});
        if (next.distance < p->distance) {
            *p = next;
            return true;
        }
        share /= 2;
    }
    return false;
}

static bool walk_on(const range *g, pass *p)
{
    const double near = HIT_METRES * g->rules.frame->per_metre;
    for (int i = 0; i < MOST_CORRECTIONS && p->distance > near; i++)
        if (!correct(g, p))
            break;
    return p->distance <= near;
}

/* On a high arc, aiming higher falls shorter. */
static bool is_on_high_arc(const range *g, const pass *p)
{
    const dvec3 right = frame_facing(g->rules.frame, p->at.direction).right;
    const basis *axes = &g->rules.frame->axes;
    const double hand = vec_dot(vec_cross(axes->forward, axes->up), axes->right);
    return hand * vec_dot(vec_cross(p->velocity, slope(g, p, 0, 1)), right) < 0;
}

bool aim_search(sim_context *ctx, const aim_problem *task, const msg_bullet *def, bool is_high,
                aim_solution *found)
{
    const frame *f = ctx->scene->frame;
    const trajectory_surroundings air = {ctx->scene->rules.wind, NULL};
    int64_t chords_left = MOST_CHORDS;
    const range g = {ctx, task, {def, f, ctx->scene->rules.gravity, &air}, NULL, &chords_left};
    const dvec3 flat = frame_facing(f, vec_sub(task->target, task->origin)).forward;
    const double climb = (is_high ? -180.0 : 180.0) / ELEVATIONS;
    pass before = {.distance = INFINITY}, middle = before;
    for (int i = 0; i <= ELEVATIONS; i++) {
        const yaw_pitch elevation = {0, climb * (i - (ELEVATIONS - 1) / 2.0)};
        const pass after = i < ELEVATIONS ? fly(&g, frame_turn_local(f, flat, elevation))
                                          : (pass){.distance = INFINITY};
        pass p = middle;
        if (p.distance <= before.distance && p.distance < after.distance && walk_on(&g, &p) &&
            (!is_high || is_on_high_arc(&g, &p))) {
            *found = p.at;
            return true;
        }
        before = middle;
        middle = after;
    }
    return false;
}

/* Walks on from the best heading at each of several elevations. Near the vertical a launch's axes
 * swing round with the heading, so they are closer there. */
static bool search_all_round(const range *g, pass *found)
{
    static const double climbs[] = {15, -10, 40, -35, 70, -70, 87, -87};
    const frame *f = g->rules.frame;
    for (size_t row = 0; row < sizeof climbs / sizeof *climbs; row++) {
        for (int i = 0; i < HEADINGS; i++) {
            const yaw_pitch turn = {360.0 * i / HEADINGS, climbs[row]};
            const pass p = fly(g, frame_turn_local(f, f->axes.forward, turn));
            if (i == 0 || p.distance < found->distance)
                *found = p;
        }
        if (walk_on(g, found))
            return true;
    }
    return false;
}

bool aim_search_from(sim_context *ctx, const aim_problem *task, const msg_launch *launch,
                     aim_solution *found)
{
    const frame *f = ctx->scene->frame;
    const trajectory_surroundings air = {ctx->scene->rules.wind, NULL};
    int64_t chords_left = MOST_CHORDS_FROM_A_GUESS;
    /* A hitscan bullet is searched for as one that covers its range in a second. */
    const double most = task->def->range;
    const msg_bullet ray = {.speed = most, .range = most, .lifetime = 1};
    aim_problem own = *task;
    if (task->def->hitscan)
        own = (aim_problem){&ray, task->origin, .speed_scale = 1, .target = task->target};
    const range g = {
        ctx, &own, {own.def, f, ctx->scene->rules.gravity, &air}, launch, &chords_left};
    pass p = fly(&g, found->direction);
    /* From a carrier that outruns the bullet, the right way may even be backwards. */
    const bool is_outrun = vec_length(own.carrier_velocity) * fabs(own.def->inherit_velocity) >
                           own.def->speed * own.speed_scale;
    const bool hits = walk_on(&g, &p);
    const bool is_near = min_of(p.distance, found->shortfall) < AIM_NEAR_MISS_METRES * f->per_metre;
    if (!hits && !((is_near || is_outrun) && search_all_round(&g, &p)))
        return false;
    *found = p.at;
    found->seconds = task->def->hitscan ? 0 : p.at.seconds;
    return true;
}
