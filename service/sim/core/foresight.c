#include "service/sim/core/foresight.h"

posed_body foresight_forecast(const sim_context *ctx, const actor *a, int64_t time_ns)
{
    posed_body body = actor_posed_body(a, time_ns);
    if (a->character && ctx->foresight->pace(a) >= 0)
        ctx->foresight->correct(ctx->foresight, a, time_ns, &body);
    if (a == ctx->dodger)
        body.position = vec_add(body.position, ctx->dodge);
    return body;
}

int64_t foresight_last_chance(const sim_context *ctx, const actor *a, const moving_sphere *sphere,
                              int64_t from_ns)
{
    const frame *f = ctx->scene->frame;
    const int64_t since_ns = ctx->scene->motion_ns, ends_ns = from_ns + clock_ns(sphere->duration);
    const double pace = a->character && a != ctx->dodger ? ctx->foresight->pace(a) : -1;
    if (pace < 0 || from_ns < since_ns)
        return ends_ns;
    /* Seen from above, he is within a circle that grows at his pace. */
    const dvec3 offset =
        vec_flatten(vec_sub(sphere->origin, actor_position(a, since_ns)), f->axes.up);
    const dvec3 velocity = vec_flatten(sphere->velocity, f->axes.up);
    const double radius = sphere->radius + actor_reach(a, f) + a->pose.hull.radius +
                          pace * clock_seconds(from_ns - since_ns);
    if (vec_length(vec_along(offset, velocity, sphere->duration)) <=
        radius + pace * sphere->duration)
        return ends_ns;
    const double square = vec_dot(velocity, velocity) - pace * pace;
    const double half = vec_dot(offset, velocity) - radius * pace;
    const double constant = vec_dot(offset, offset) - radius * radius;
    const double discriminant = half * half - square * constant;
    if (square <= 0 || discriminant < 0)
        return constant <= 0 ? ends_ns : from_ns - 1;
    const double enters = (-half - sqrt(discriminant)) / square;
    const double leaves = (-half + sqrt(discriminant)) / square;
    return leaves < 0 || enters > sphere->duration
               ? from_ns - 1
               : from_ns + clock_ns(min_of(leaves, sphere->duration));
}
