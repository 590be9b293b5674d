#include "service/sim/aim/flight_path.h"

#include "service/sim/aim/launch_angles.h"
#include "service/sim/bullets/muzzle.h"
#include "service/sim/bullets/penetration.h"
#include "service/sim/bullets/vs_actors.h"
#include "service/sim/bullets/vs_map.h"
#include "service/sim/core/foresight.h"

#define SAG_METRES 0.01      /* How far a leg may stray from the path, until legs run short. */
#define ARRIVAL_METRES 0.02  /* A wall this near the goal is the goal. */
#define SURFACE_METRES 0.002 /* A point this far from a surface is on it. */
#define FLOOR_METRES 0.5     /* A splash may be aimed this far under or over a floor. */
#define PLAIN_RANGE_METRES 1000

typedef struct {
    polyline *path;
    dvec3 heading; /* At the start of the last leg. */
    double sag;
} sketch;

/* Extends the last leg to `to`, or starts another if the path has turned too far. */
static void sketch_add(sketch *s, dvec3 heading, dvec3 to)
{
    polyline *path = s->path;
    if (path->count > 1 &&
        vec_distance(to, path->points[path->count - 2]) * vec_distance(heading, s->heading) <=
            8 * s->sag) {
        path->points[path->count - 1] = to;
        return;
    }
    if (path->count == POLYLINE_MAX_SEGMENTS + 1) {
        for (size_t i = 1; i <= POLYLINE_MAX_SEGMENTS / 2; i++)
            path->points[i] = path->points[2 * i];
        path->count = POLYLINE_MAX_SEGMENTS / 2 + 1;
        s->sag *= 4;
    }
    path->points[path->count++] = to;
    s->heading = heading;
}

/* How much further the bullet has to go from the start of its segment; INFINITY if it homes and
 * does not meet its lock on this one. */
static double way_left(const sim_context *ctx, const bullet *b, const shot_plan *plan)
{
    const trajectory *f = &b->trajectory;
    if (!plan->is_guided)
        return plan->aim.path_length - f->travelled;
    const frame *in = ctx->scene->frame;
    const actor *lock = scene_actor(ctx->scene, plan->terms.lock);
    const posed_body quarry = foresight_body(ctx, lock, f->starts_ns);
    const dvec3 offset = vec_sub(posed_body_center(&quarry, in), f->origin);
    const dvec3 closing = vec_sub(vec_scale(f->direction, f->speed), quarry.velocity);
    const double rate = vec_dot(closing, closing);
    const double seconds = rate > 0 ? vec_dot(offset, closing) / rate : 0;
    const int64_t nearest_ns =
        f->starts_ns + clock_ns(clamped(seconds, 0, clock_seconds(f->ends_ns - f->starts_ns)));
    const dvec3 place = trajectory_position(f, nearest_ns);
    const hull *body = &lock->pose.hull;
    const dvec3 axis = hull_nearest_on_axis(
        body, in,
        vec_along(quarry.position, quarry.velocity, clock_seconds(nearest_ns - f->starts_ns)),
        place);
    return vec_distance(place, axis) <= body->radius + bullet_def(b)->radius
               ? trajectory_flown(f, nearest_ns)
               : INFINITY;
}

/* Whether the goal lies on the surface that was touched. However flat the approach, and so however
 * early the touch, that surface is then the goal and not a wall before it. */
static bool lies_on(sim_context *ctx, const map_view *view, dvec3 goal, const sweep_hit *touch)
{
    const double depth = SURFACE_METRES * ctx->scene->frame->per_metre;
    return fabs(vec_dot(vec_sub(goal, touch->point), touch->normal)) <= depth &&
           map_blocks(&ctx->scene->map, view, vec_along(goal, touch->normal, 2 * depth),
                      vec_along(goal, touch->normal, -2 * depth), &(map_filter){0});
}

double flight_path_line_wall(sim_context *ctx, const allegiance *side, const sight_line *line)
{
    const double length =
        vec_distance(line->goal, line->muzzle) - SURFACE_METRES * ctx->scene->frame->per_metre;
    const sweep path = {line->muzzle, line->direction, length, .leaving_is_free = true};
    const map_filter opaque =
        context_filter(ctx, ctx->scene->arsenal, BLOCKS_LANES, side, ctx->now_ns);
    map_hit wall;
    const map_view view = map_view_at(ctx->now_ns);
    return length > 0 && map_cast(&ctx->scene->map, &view, &path, &opaque, &wall) &&
                   (wall.touch.distance == 0 || !lies_on(ctx, &view, line->goal, &wall.touch))
               ? wall.touch.distance
               : INFINITY;
}

bool flight_path_line_is_walled(sim_context *ctx, const allegiance *side, const sight_line *line)
{
    const map_filter opaque =
        context_filter(ctx, ctx->scene->arsenal, BLOCKS_LANES, side, ctx->now_ns);
    const map_view view = map_view_at(ctx->now_ns);
    /* The wall is looked for only if the goal may lie on it. */
    return map_blocks(&ctx->scene->map, &view, line->muzzle, line->goal, &opaque) &&
           (line->target || isfinite(flight_path_line_wall(ctx, side, line)));
}

/* Whether the rest of the way is as good as straight: a lob that meets a ceiling is not arriving at
 * a goal on that ceiling. */
static bool is_last_stretch(const bullet *b, dvec3 goal, double left)
{
    const double distance = b->extras->next.touch.distance;
    return left - distance <=
           1.001 * vec_distance(trajectory_point(&b->trajectory, distance), goal);
}

static void fly_until(sim_context *ctx, int64_t time_ns)
{
    ctx->flight_ns = time_ns;
    ctx->now_ns = clock_later(ctx->now_ns, time_ns);
}

/* Whether it bursts on the floor that a point was picked on, near enough for its splash to reach.
 */
static bool splashes_floor(const frame *f, const bullet *b, const sight_line *line)
{
    const sweep_hit *touch = &b->extras->next.touch;
    const msg_attack *attack = &bullet_def(b)->attack;
    const dvec3 offset = vec_sub(line->goal, touch->point);
    return attack->has.splash && !line->target && vec_dot(touch->normal, f->axes.up) > 0.5 &&
           fabs(vec_dot(offset, touch->normal)) <= FLOOR_METRES * f->per_metre &&
           vec_length(offset) <= attack->splash.radius;
}

/* If so, the wall is the bullet's next hit. */
static bool is_walled(sim_context *ctx, bullet *b, const sight_line *line, double left)
{
    for (vs_map_find(ctx, b); b->extras->next.kind == HITS_MAP; vs_map_find(ctx, b)) {
        const sweep_hit *touch = &b->extras->next.touch;
        const map_view view = bullet_view(b, b->extras->next.due_ns);
        const double lead = bullet_def(b)->map_radius /
                            max_of(-vec_dot(b->trajectory.direction, touch->normal), 0.1);
        if (touch->distance + lead + ARRIVAL_METRES * ctx->scene->frame->per_metre >= left ||
            (is_last_stretch(b, line->goal, left) && lies_on(ctx, &view, line->goal, touch)) ||
            splashes_floor(ctx->scene->frame, b, line))
            return false;
        fly_until(ctx, b->extras->next.due_ns);
        budget_spend(&ctx->budget, 1);
        if (budget_is_spent(&ctx->budget) || !penetration_enter(ctx, b))
            return true;
        b->trajectory.settled = touch->distance;
    }
    return false;
}

flight_path flight_path_trace(sim_context *scratch, const shot_plan *plan, bool minds_walls,
                              polyline *path)
{
    const scene *s = scratch->scene;
    const msg_bullet ray = {.hitscan = true,
                            .range = plan->line.has_goal ? plan->aim.path_length
                                                         : PLAIN_RANGE_METRES * s->frame->per_metre,
                            .affects = UINT32_MAX};
    const definition plain = {.bullet = &ray};
    shot_terms terms = plan->terms;
    shot of = {.terms = &terms, .first.def = plan->first.def ? plan->first.def : &plain};
    const trajectory_rules rules = {of.first.def->bullet, s->frame, s->rules.gravity, NULL};
    bullet_extras extras = bullet_no_extras;
    fly_until(scratch, scratch->now_ns - (rules.def->hitscan ? 0 : terms.rewind_ns));
    dvec3 start = plan->line.muzzle, heading = plan->aim.direction;
    if (plan_is_offset(plan)) {
        start = muzzle_apply_offset(scratch, &terms, rules.def, false, start, heading);
        heading = launch_angles_apply(s->frame, &rules.def->launch, heading);
    }
    bullet b = {.batch = &of.first,
                .extras = &extras,
                .trajectory =
                    trajectory_launch(&rules, scratch->flight_ns, start, heading,
                                      plan->first.speed_scale, plan->first.carrier_velocity)};

    path->points[0] = start;
    path->count = 1;
    path->direction = heading;
    sketch drawn = {path, heading, SAG_METRES * s->frame->per_metre};
    flight_path way = {0};
    for (;;) {
        bullet_steer(scratch, &b);
        double left = INFINITY;
        if (plan->line.has_goal) {
            left = way_left(scratch, &b, plan);
            way.is_walled = minds_walls && is_walled(scratch, &b, &plan->line, left);
            left = way.is_walled ? min_of(extras.next.touch.distance, b.trajectory.length) : left;
        } else {
            vs_map_find(scratch, &b);
            vs_actors_find(scratch, &b, VS_ACTORS_NON_FRIENDS);
            if (extras.next.kind != HITS_NOTHING)
                left = extras.next.touch.distance;
        }
        sketch_add(&drawn, b.trajectory.direction,
                   trajectory_point(&b.trajectory, clamped(left, 0, b.trajectory.length)));
        way.arrives = left <= b.trajectory.length;
        if (way.arrives || b.trajectory.is_last ||
            (!plan->line.has_goal && extras.next.kind != HITS_NOTHING)) {
            way.seconds =
                clock_seconds(trajectory_time_at(&b.trajectory, left) - b.trajectory.launch_ns);
            return way;
        }
        trajectory_continue(&b.trajectory);
        fly_until(scratch, b.trajectory.starts_ns);
    }
}
