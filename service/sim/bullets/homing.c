#include "service/sim/bullets/homing.h"

#include "service/sim/bullets/vs_actors.h"
#include "service/sim/core/foresight.h"

/* The first thing on his line of sight that the bullet could hit, within its range. */
static dvec3 aimed_point(sim_context *ctx, const bullet *b, const actor *owner)
{
    scene *s = ctx->scene;
    const dvec3 eye =
        vec_along(actor_position(owner, ctx->now_ns), s->frame->axes.up, owner->body->body->eye);
    sweep line = {vec_add(eye, ctx->owner_shift), actor_aim_pose(owner, s->frame, ctx->now_ns).aim,
                  bullet_def(b)->range, 0, true};
    const map_view view = map_view_at(ctx->now_ns);
    const map_filter solid = bullet_filter(ctx, b);
    const actor_filter victims = {ctx->now_ns, &bullet_terms(b)->owner, &ctx->ignore,
                                  bullet_def(b)};
    map_hit wall;
    body_hit body;
    if (map_cast(&s->map, &view, &line, &solid, &wall))
        line.range = wall.touch.distance;
    if (vs_actors_trace(ctx, &line, &victims, &body))
        line.range = body.touch.distance;
    return vec_along(line.origin, line.direction, line.range);
}

bool homing_find_quarry(sim_context *ctx, const bullet *b, dvec3 *quarry)
{
    const scene *s = ctx->scene;
    const shot_terms *terms = bullet_terms(b);
    const int64_t time_ns = b->trajectory.starts_ns;
    const bool is_guided = bullet_def(b)->homing.toward == TOWARD_AIM;
    const actor *who = is_guided ? scene_life(s, terms->owner.id, terms->owner_life)
                                 : scene_life(s, terms->lock, terms->lock_life);
    if (!who || !context_is_alive(ctx, who))
        return false;
    if (is_guided) {
        *quarry = aimed_point(ctx, b, who);
    } else if (time_ns < ctx->now_ns || !foresight_is_plain(ctx, who)) {
        const posed_body then = foresight_body(ctx, who, time_ns);
        *quarry = posed_body_center(&then, s->frame);
    } else {
        *quarry = actor_center(who, s->frame, time_ns);
    }
    return true;
}
