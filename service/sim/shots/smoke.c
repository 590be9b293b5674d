#include "service/sim/shots/smoke.h"

#include "service/sim/shots/stick.h"

static bool hides(const sim_context *ctx, const bullet *b, dvec3 from, dvec3 to, double margin)
{
    const msg_bullet *def = bullet_def(b);
    if (!def->blocks_sight || ctx->now_ns > b->trajectory.launch_ns + clock_ns(def->lifetime))
        return false;
    dvec3 velocity;
    double growth;
    const dvec3 center = stick_position(ctx, b, ctx->now_ns, &velocity), line = vec_sub(to, from);
    const double share = vec_dot(vec_sub(center, from), line) / (vec_dot(line, line) + 1e-200);
    return vec_distance(vec_along(from, line, clamped(share, 0, 1)), center) <
           trajectory_radius(&b->trajectory, def, ctx->now_ns, &growth) + margin;
}

bool smoke_hides(const sim_context *ctx, dvec3 from, dvec3 to, double margin)
{
    for (const sim_context *holder = ctx; holder; holder = holder->parent)
        for (size_t i = 0; i < holder->store.interactive.count; i++)
            if (hides(ctx, holder->store.interactive.items[i], from, to, margin))
                return true;
    return false;
}
