#include "service/sim/shots/stick.h"

#include "service/sim/core/foresight.h"

/* His model space: at his feet, and turned as he faces. */
static transform place_of(const sim_context *ctx, const actor *who, int64_t time_ns)
{
    const frame *f = ctx->scene->frame;
    return (transform){foresight_body(ctx, who, time_ns).position,
                       who->pose.has_rotation
                           ? who->pose.rotation
                           : frame_yaw_towards(f, actor_aim_pose(who, f, time_ns).aim)};
}

static const actor *carrier_of(const sim_context *ctx, const bullet *b)
{
    const bullet_extras *extras = bullet_extras_of(b);
    return extras->stuck_to ? scene_life(ctx->scene, extras->stuck_to, extras->stuck_life) : NULL;
}

void stick_to_actor(sim_context *ctx, bullet *b, double distance)
{
    const actor *who = b->extras->next.actor;
    const transform place = place_of(ctx, who, ctx->flight_ns);
    trajectory_redirect(&b->trajectory, ctx->flight_ns, distance, (dvec3){0});
    b->extras->rests_on = 0;
    b->extras->perch_normal = (dvec3){0};
    b->trajectory.is_resting = true;
    b->extras->stuck_to = who->side.id;
    b->extras->stuck_life = who->life;
    b->extras->perch = transform_in(&place, b->trajectory.origin);
    bullet_enlist(ctx, b);
}

bool stick_follow(const sim_context *ctx, bullet *b)
{
    dvec3 velocity;
    b->trajectory.origin = stick_position(ctx, b, ctx->flight_ns, &velocity);
    return carrier_of(ctx, b) != NULL;
}

dvec3 stick_position(const sim_context *ctx, const bullet *b, int64_t time_ns, dvec3 *velocity)
{
    const trajectory *f = &b->trajectory;
    const actor *who = carrier_of(ctx, b);
    *velocity = who ? foresight_body(ctx, who, time_ns).velocity : trajectory_pace(f, time_ns);
    if (!who)
        return trajectory_position(f, clock_later(time_ns, f->starts_ns));
    const transform place = place_of(ctx, who, time_ns);
    return transform_out(&place, b->extras->perch);
}
