#include "service/sim/movement/move_and_slide.h"

#include "service/sim/movement/character_state.h"
#include "service/sim/movement/movers.h"

#define WEDGE_METRES 0.01 /* How far it is let slip, to see whether it can. */
#define PARALLEL 1e-9

enum { MAX_BUMPS = 6, MAX_NUDGES = 6, CORNER_FACES = 3 };

typedef struct {
    cast_capsule hull;
    const msg_movement *rules;
    dvec3 up;
    double skin, gravity;
    dvec3 feet;
    bool is_grounded;
    dvec3 ground;            /* The normal of the plane that it walks along. */
    double underfoot;        /* The height of what it stands on. */
    double grade;            /* How far the steepest ground can rise within the step. */
    const obstacle *support; /* What it stands on, unless that is the level. */
} walker;

/* The way of a slide, as offsets from its start. */
typedef struct {
    dvec3 stops[MAX_BUMPS];
    size_t count;
    dvec3 velocity; /* At the end. */
    bool is_grounded, is_blocked;
} slide_path;

typedef struct {
    dvec3 normals[MAX_BUMPS];
    size_t count;
} walls;

static dvec3 path_end(const slide_path *path)
{
    return path->count ? path->stops[path->count - 1] : (dvec3){0};
}

static bool is_allowed(const walls *w, dvec3 v, double length)
{
    for (size_t i = 0; i < w->count; i++)
        if (vec_dot(v, w->normals[i]) < -PARALLEL * length)
            return false;
    return true;
}

/* What is left of `v` when it may go into none of the walls. */
static dvec3 deflect(const walls *w, dvec3 v)
{
    const double length = vec_length(v);
    if (is_allowed(w, v, length))
        return v;
    dvec3 best = {0};
    for (size_t i = 0; i < w->count; i++) {
        for (size_t j = i; j < w->count; j++) {
            const dvec3 crease = vec_unit_or(vec_cross(w->normals[i], w->normals[j]), (dvec3){0});
            const dvec3 left =
                i == j ? vec_flatten(v, w->normals[i]) : vec_scale(crease, vec_dot(v, crease));
            if (is_allowed(w, left, length) && vec_dot(left, left) > vec_dot(best, best))
                best = left;
        }
    }
    return vec_length(best) > PARALLEL * length ? best : (dvec3){0};
}

/* The vector along a plane that looks like `v` from above. */
static dvec3 along_ground(const walker *m, dvec3 v, dvec3 ground)
{
    const dvec3 flat = vec_flatten(v, m->up);
    return vec_along(flat, m->up, -vec_dot(flat, ground) / vec_dot(ground, m->up));
}

/* A surface as an upright wall, to one who keeps to `ground`. */
static dvec3 as_wall(const walker *m, dvec3 normal, dvec3 ground)
{
    const dvec3 flat = vec_along(normal, ground, -vec_dot(normal, m->up) / vec_dot(ground, m->up));
    return vec_unit_or(vec_flatten(flat, m->up), (dvec3){0});
}

static dvec3 possible(const walker *m, const walls *w, dvec3 v, const dvec3 *ground)
{
    return ground ? along_ground(m, deflect(w, vec_flatten(v, m->up)), *ground) : deflect(w, v);
}

/* Moves the hull by as much of `shift` as the map allows. With a `ground` it keeps to that plane,
 * and to any that it walks onto. Without one it flies until it lands. */
static slide_path slide(const walker *m, dvec3 from, dvec3 shift, dvec3 velocity,
                        const dvec3 *ground)
{
    slide_path path = {0};
    walls w = {0};
    dvec3 landed;
    for (size_t bump = 0; bump < MAX_BUMPS; bump++) {
        const dvec3 rest = possible(m, &w, shift, ground), at = path_end(&path);
        const dvec3 direction = vec_unit_or(rest, (dvec3){0});
        const double length = vec_length(rest);
        capsule_hit touch;
        if (vec_is_zero(direction))
            break;
        if (!capsule_cast(&m->hull, vec_add(from, at), direction, length, &touch)) {
            path.stops[path.count++] = vec_add(at, rest);
            break;
        }
        if (touch.distance > 0)
            path.stops[path.count++] = vec_along(at, direction, touch.distance);
        shift = vec_scale(shift, max_of(1 - touch.distance / length, 0));
        const bool is_ground =
            vec_dot(touch.normal, m->up) >= m->hull.least_up && !(m->is_grounded && touch.is_edge);
        if (is_ground || touch.distance > m->skin)
            w.count = 0;
        if (is_ground) {
            landed = touch.normal;
            ground = &landed;
        } else {
            w.normals[w.count++] = ground ? as_wall(m, touch.normal, *ground) : touch.normal;
            path.is_blocked = true;
        }
    }
    path.velocity = possible(m, &w, velocity, ground);
    path.is_grounded = ground != NULL;
    return path;
}

static bool is_clear(const walker *m, dvec3 from, dvec3 shift)
{
    capsule_hit touch;
    const double length = vec_length(shift);
    return !capsule_cast(&m->hull, from, vec_unit_or(shift, m->up), length, &touch) ||
           touch.distance >= length - m->skin / 100;
}

/* The furthest stop of a path that can be reached in a straight line. */
static dvec3 straightened(const walker *m, const slide_path *path)
{
    for (size_t i = path->count; i > 1; i--)
        if (is_clear(m, m->feet, path->stops[i - 1]))
            return path->stops[i - 1];
    return path->count ? path->stops[0] : (dvec3){0};
}

/* Pushes it out of what it overlaps, but never through anything else. */
static void work_free(walker *m)
{
    dvec3 way_out;
    for (size_t i = 0; i < MAX_NUDGES && capsule_overlap(&m->hull, m->feet, &way_out); i++) {
        const slide_path path = slide(m, m->feet, way_out, (dvec3){0}, NULL);
        if (!path.count)
            return;
        m->feet = vec_add(m->feet, path_end(&path));
    }
}

/* Whether slopes that are each too steep hold it between them. */
static bool is_wedged(const walker *m, dvec3 feet)
{
    const double slip = WEDGE_METRES * m->hull.ctx->scene->frame->per_metre;
    const slide_path path = slide(m, feet, vec_scale(m->up, -slip), (dvec3){0}, NULL);
    return vec_length(path_end(&path)) < m->skin;
}

/* Whether a ledge is a stair, with ground a step below it, and not the top of a drop. */
static bool has_step_below(const walker *m, dvec3 feet)
{
    cast_capsule thin = m->hull;
    thin.radius = thin.low = thin.high = m->hull.radius / 16;
    capsule_hit touch;
    return capsule_cast_down(&thin, feet, m->rules->step_height + m->skin, &touch) != FOOTING_NONE;
}

static void stand_on(walker *m, const capsule_hit *touch, bool is_face)
{
    m->is_grounded = true;
    m->feet = vec_along(m->feet, m->up, -touch->distance);
    m->ground = is_face ? touch->normal : m->up;
    m->underfoot = vec_dot(touch->point, m->up);
    m->support = touch->obstacle;
}

static dvec3 surface_velocity(const walker *m, const obstacle *o)
{
    const motion now = movers_motion(m->hull.ctx, o);
    return o ? obstacle_velocity_at(o, &now, m->feet) : (dvec3){0};
}

/* Sets it on the ground, if that holds it. Otherwise `m->ground` is the steep slope that it
 * touches, or zero. */
static void find_ground(walker *m, bool was_grounded, dvec3 velocity)
{
    const double reach = was_grounded ? max_of(m->rules->step_height, 2 * m->grade) : 0;
    capsule_hit touch;
    const footing found = m->gravity < 0
                              ? FOOTING_NONE
                              : capsule_cast_down(&m->hull, m->feet, reach + 2 * m->skin, &touch);
    if (found == FOOTING_NONE ||
        (!was_grounded && vec_dot(vec_sub(velocity, surface_velocity(m, touch.obstacle)),
                                  touch.normal) > 100 * m->skin))
        return;
    const bool is_touching = touch.distance <= 2 * m->skin;
    const dvec3 landed = vec_along(m->feet, m->up, -touch.distance);
    if (found == FOOTING_FIRM)
        stand_on(m, &touch, !touch.is_edge);
    else if ((found == FOOTING_LEDGE && was_grounded &&
              (is_touching || has_step_below(m, landed))) ||
             ((is_touching || was_grounded) && is_wedged(m, landed)))
        stand_on(m, &touch, false);
    else if (is_touching)
        m->ground = touch.normal;
}

/* How far above the feet the hull comes down after a step, and how high what it lands on is. False
 * if that is no place to step to. */
static bool find_landing(const walker *m, dvec3 lifted_end, double lift, double rises[2])
{
    capsule_hit touch;
    const footing found = capsule_cast_down(&m->hull, lifted_end, lift, &touch);
    if (found == FOOTING_NONE) {
        rises[0] = rises[1] = 0;
        return true;
    }
    const double height = vec_dot(touch.point, m->up);
    rises[0] = lift - touch.distance;
    rises[1] = clamped(height - vec_dot(m->feet, m->up), rises[0], lift);
    return found != FOOTING_STEEP && (height - m->underfoot <= m->rules->step_height + m->skin ||
                                      (found == FOOTING_FIRM && rises[0] <= m->grade));
}

/* Replaces `planned` with a level move from higher up, if that gets further. */
static void try_step(const walker *m, dvec3 shift, dvec3 velocity, move_step *planned)
{
    double lift = max_of(m->underfoot - vec_dot(m->feet, m->up), 0) +
                  max_of(m->rules->step_height, m->grade) + 2 * m->skin;
    capsule_hit ceiling;
    if (capsule_cast(&m->hull, m->feet, m->up, lift, &ceiling))
        lift = ceiling.distance;
    const dvec3 lifted = vec_along(m->feet, m->up, lift);
    const slide_path path = slide(m, lifted, shift, velocity, &m->up);
    const dvec3 gone = path_end(&path), level_shift = vec_flatten(gone, m->up);
    double rises[3] = {[2] = lift};
    if (vec_dot(vec_sub(gone, planned->shift), shift) <= 1e-3 * vec_dot(shift, shift) ||
        !find_landing(m, vec_add(lifted, gone), lift + vec_dot(gone, m->up), rises))
        return;
    /* It rises no more than it must: to where it lands, or enough to clear the edge on the way. */
    for (size_t i = 0; i < 3; i++) {
        const dvec3 from = vec_along(m->feet, m->up, min_of(rises[i], lift));
        if (is_clear(m, from, level_shift)) {
            planned->from = from;
            planned->shift = level_shift;
            planned->velocity = vec_flatten(planned->velocity, m->up);
            planned->end_velocity = vec_flatten(path.velocity, m->up);
            return;
        }
    }
}

static move_step follow(const walker *m, dvec3 velocity, const slide_path *path)
{
    return (move_step){m->feet,        straightened(m, path), velocity,           path->velocity,
                       m->is_grounded, path->is_grounded,     .has_jumped = false};
}

static double wanted_speed(const walker *m, const move_input *start)
{
    return (start->runs ? m->rules->run_speed : m->rules->walk_speed) * start->speed_scale;
}

static move_step walk(const walker *m, const move_input *start)
{
    const dvec3 velocity = vec_flatten(start->velocity, m->up);
    const dvec3 wanted = vec_scale(start->heading, wanted_speed(m, start));
    const double rate = vec_is_zero(start->heading) ? m->rules->braking : m->rules->acceleration;
    const double short_by = vec_distance(wanted, velocity), gain = rate * start->seconds;
    const bool arrives = short_by <= gain;
    const dvec3 end = arrives ? wanted : vec_lerp(velocity, wanted, gain / short_by);
    /* The share of the time that it spends changing speed. */
    const double changing = arrives && gain > 0 ? short_by / gain : 1;
    const dvec3 shift = vec_scale(vec_lerp(end, velocity, changing / 2), start->seconds);
    const slide_path path = slide(m, m->feet, shift, end, &m->ground);
    move_step planned = follow(m, along_ground(m, velocity, m->ground), &path);
    if (path.is_blocked)
        try_step(m, shift, end, &planned);
    return planned;
}

/* Steering in the air turns it, and speeds it up to its pace, but takes nothing from a shove. */
static dvec3 steer_in_air(const walker *m, const move_input *start, dvec3 velocity)
{
    const dvec3 flat = vec_flatten(velocity, m->up);
    const double pace = wanted_speed(m, start);
    const double most = m->rules->acceleration * m->rules->air_control * start->seconds;
    const dvec3 gain =
        vec_scale(start->heading, clamped(pace - vec_dot(flat, start->heading), 0, most));
    /* It cannot push itself up a slope that it cannot stand on. */
    const walls slope = {{as_wall(m, m->ground, m->up)}, 1};
    const dvec3 steered = vec_add(flat, deflect(&slope, gain));
    const double speed = vec_length(steered), limit = max_of(vec_length(flat), pace);
    return vec_along(speed > limit ? vec_scale(steered, limit / speed) : steered, m->up,
                     vec_dot(velocity, m->up));
}

static move_step fly(const walker *m, const move_input *start, dvec3 velocity)
{
    const dvec3 end =
        vec_along(steer_in_air(m, start, velocity), m->up, -m->gravity * start->seconds);
    const slide_path path =
        slide(m, m->feet, vec_scale(vec_add(velocity, end), start->seconds / 2), end, NULL);
    move_step step = follow(m, velocity, &path);
    capsule_hit ground;
    if (path.is_grounded && capsule_cast_down(&m->hull, vec_add(m->feet, path_end(&path)),
                                              2 * m->skin, &ground) != FOOTING_NONE) {
        /* From now on its own velocity counts from that of what it has landed on. */
        step.ground_velocity = vec_flatten(surface_velocity(m, ground.obstacle), m->up);
        step.velocity = vec_sub(step.velocity, step.ground_velocity);
        step.end_velocity = vec_sub(step.end_velocity, step.ground_velocity);
    }
    return step;
}

static move_step leap(walker *m, const move_input *start)
{
    /* Running uphill carries over into the jump. Running downhill takes nothing from it. */
    const double climb = max_of(vec_dot(along_ground(m, start->velocity, m->ground), m->up), 0);
    const dvec3 own =
        vec_along(vec_flatten(start->velocity, m->up), m->up, climb + m->rules->jump_speed);
    const dvec3 carried = surface_velocity(m, m->support);
    m->is_grounded = false;
    m->ground = (dvec3){0};
    m->support = NULL;
    move_step step = fly(m, start, vec_add(own, carried));
    step.has_jumped = true;
    return step;
}

/* Adds to a step as much of a push as the things in `scope` allow. */
static void give_way(const walker *m, move_step *step, dvec3 shift, cast_scope scope)
{
    walker pushed = *m;
    pushed.hull.scope = scope;
    const slide_path path = slide(&pushed, vec_add(step->from, step->shift), shift, shift, NULL);
    step->shift = vec_add(step->shift, path_end(&path));
}

static void follow_movers(const walker *m, move_step *step, double seconds)
{
    const motion ground = movers_motion(m->hull.ctx, m->support);
    if (m->support)
        step->ground_velocity = surface_velocity(m, m->support);
    if (!motion_is_still(&ground))
        give_way(m, step, motion_carry(&ground, vec_add(step->from, step->shift), seconds),
                 MEETS_STILL);
    const movers near = movers_near(m->hull.ctx, &m->hull.who->pose.hull, step->from,
                                    vec_length(step->shift), m->hull.ends_ns);
    for (size_t i = 0; i < near.count; i++) {
        for (size_t face = 0; face < CORNER_FACES && near.items[i] != m->support; face++) {
            const dvec3 push = movers_push(&m->hull, near.items[i], step->from, step->shift);
            if (vec_is_zero(push))
                break;
            give_way(m, step, push, MEETS_STILL);
        }
    }
}

static walker walker_of(sim_context *ctx, const actor *who, dvec3 feet)
{
    const scene *s = ctx->scene;
    const msg_movement *rules = &who->character->rules;
    return (walker){capsule_cast_prepare(ctx, who, rules->max_slope),
                    rules,
                    s->frame->axes.up,
                    frame_skin(s->frame),
                    s->rules.gravity,
                    .feet = feet};
}

dvec3 move_with_movers(sim_context *ctx, const actor *who, double seconds)
{
    move_step step = {.from = actor_position(who, ctx->now_ns)};
    walker m = walker_of(ctx, who, step.from);
    m.hull.ends_ns = ctx->now_ns + clock_ns(seconds);
    if (who->character->is_grounded)
        find_ground(&m, true, (dvec3){0});
    follow_movers(&m, &step, seconds);
    return step.shift;
}

move_step move_and_slide(sim_context *ctx, const actor *who, const move_input *start)
{
    walker m = walker_of(ctx, who, start->feet);
    const msg_movement *rules = m.rules;
    const double least_up = m.hull.least_up;
    const double travel =
        (vec_length(vec_flatten(start->velocity, m.up)) + rules->acceleration * start->seconds) *
        start->seconds;
    m.grade = min_of(travel * sqrt(1 - least_up * least_up) / least_up, m.hull.radius);
    m.hull.ends_ns = start->is_forecast ? ctx->now_ns + clock_ns(start->seconds)
                                        : character_step_end(ctx->now_ns);
    m.hull.scope = start->is_forecast ? MEETS_MAP : MEETS_ALL;
    const dvec3 momentum = vec_add(start->velocity, start->ground_velocity);
    const double speed = vec_length(momentum) + (start->jumps ? rules->jump_speed : 0) +
                         (rules->acceleration + fabs(m.gravity)) * start->seconds;
    nearby_faces nearby;
    if (speed * start->seconds < m.hull.radius)
        capsule_cast_gather(&m.hull, m.feet, speed * start->seconds,
                            start->is_grounded ? max_of(rules->step_height, 2 * m.grade) : 0,
                            &nearby);
    work_free(&m);
    find_ground(&m, start->is_grounded, momentum);
    const motion ground = movers_motion(ctx, m.support);
    if (!start->jumps && !motion_is_still(&ground))
        m.hull.carried = motion_carry(&ground, m.feet, start->seconds);
    /* One who stands keeps with the ground however it speeds up. One who lands has to catch up. */
    move_input own = *start;
    if (!start->is_grounded)
        own.velocity = vec_sub(momentum, surface_velocity(&m, m.support));
    move_step step = !m.is_grounded ? fly(&m, start, momentum)
                     : start->jumps ? leap(&m, &own)
                                    : walk(&m, &own);
    const dvec3 way_out = capsule_crowding(&m.hull, vec_add(step.from, step.shift));
    if (!vec_is_zero(way_out))
        give_way(&m, &step, way_out, MEETS_MAP);
    follow_movers(&m, &step, start->seconds);
    return step;
}
