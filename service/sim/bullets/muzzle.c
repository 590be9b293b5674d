#include "service/sim/bullets/muzzle.h"

#include "service/sim/bullets/vs_actors.h"

static bool is_obstructed(sim_context *ctx, const actor *who, dvec3 eye, dvec3 muzzle,
                          int64_t time_ns)
{
    scene *s = ctx->scene;
    const dvec3 line = vec_sub(muzzle, eye);
    const sweep path = {eye, vec_unit_or(line, s->frame->axes.forward),
                        vec_length(line) + frame_skin(s->frame), 0, true};
    const map_filter solid = context_filter(ctx, s->arsenal, BLOCKS_BULLETS, &who->side, time_ns);
    const map_view view = map_view_at(time_ns);
    map_hit wall;
    body_hit body;
    return map_cast(&s->map, &view, &path, &solid, &wall) ||
           vs_actors_trace(ctx, &path, &(actor_filter){.time_ns = time_ns, .from = &who->side},
                           &body);
}

dvec3 muzzle_find(sim_context *ctx, const muzzle_query *query, int64_t time_ns)
{
    const frame *f = ctx->scene->frame;
    const actor *who = query->who;
    const dvec3 feet = vec_add(actor_position(who, time_ns), query->step);
    const dvec3 eye = vec_along(feet, f->axes.up, who->body->body->eye);
    if (!who->has_muzzle && !who->has_muzzle_local && vec_is_zero(query->offset))
        return eye;
    const aim_pose now = actor_aim_pose(who, f, time_ns);
    const dvec3 local = who->has_muzzle_local ? now.muzzle_local : query->offset;
    if (!who->has_muzzle && vec_is_zero(local))
        return eye;
    const basis axes = frame_heading(
        f, query->goal ? vec_unit_or(vec_sub(*query->goal, eye), now.aim) : query->direction);
    const dvec3 muzzle =
        who->has_muzzle ? vec_add(feet, now.muzzle) : vec_add(eye, basis_out(&axes, local));
    return is_obstructed(ctx, who, eye, muzzle, time_ns) ? eye : muzzle;
}

dvec3 muzzle_apply_offset(sim_context *ctx, const shot_terms *terms, const msg_bullet *def,
                          bool is_child, dvec3 origin, dvec3 direction)
{
    if (vec_is_zero(def->launch.offset))
        return origin;
    const frame *f = ctx->scene->frame;
    const basis axes = frame_heading(f, direction);
    const map_view view =
        is_child ? map_view_at(ctx->flight_ns)
                 : (map_view){ctx->flight_ns - terms->rewind_ns, terms->carrier, ctx->flight_ns};
    const map_filter solid =
        context_filter(ctx, terms->arsenal, BLOCKS_BULLETS, &terms->owner, ctx->flight_ns);
    const dvec3 start = map_reach(&ctx->scene->map, &view, origin,
                                  basis_out(&axes, def->launch.offset), frame_skin(f), &solid);
    if (is_child || !terms->is_from_muzzle || def->launch.offset.x <= 0)
        return start;
    const sweep path = {origin, vec_unit_or(vec_sub(start, origin), direction),
                        vec_distance(start, origin), 0, false};
    const actor_filter victims = {view.time_ns, &terms->owner, &ctx->ignore, def};
    body_hit body;
    if (!vs_actors_trace(ctx, &path, &victims, &body))
        return start;
    /* Just inside him, so that even a bullet that goes nowhere, or aside, hits him. */
    return vec_along(origin, path.direction,
                     min_of(body.touch.distance + frame_skin(f), path.range));
}

/* `v`, turned as a line of sight has. */
static dvec3 turned_with(const frame *f, dvec3 v, dvec3 sight_before, dvec3 sight)
{
    if (vec_equal(sight, sight_before))
        return v;
    const basis before = frame_heading(f, sight_before), after = frame_heading(f, sight);
    return basis_out(&after, basis_in(&before, v));
}

bool muzzle_follow_volley(sim_context *ctx, bullet *b)
{
    const scene *s = ctx->scene;
    const shot_terms *terms = bullet_terms(b);
    const volley *v = &terms->volley;
    const actor *owner = scene_life(s, terms->owner.id, terms->owner_life);
    if (!owner || !context_can_fire(ctx, owner))
        return false;
    const actor *target = v->aim == AIM_TARGET ? scene_life(s, v->target, v->target_life) : NULL;
    const dvec3 goal =
        target
            ? vec_add(actor_posed_body(target, ctx->now_ns - terms->rewind_ns).position, v->vector)
            : v->vector;
    const muzzle_query query = {
        owner, v->offset, ctx->owner_shift, target || v->aim == AIM_POINT ? &goal : NULL,
        v->aim == AIM_ACTOR ? actor_aim_pose(owner, s->frame, ctx->now_ns).aim : v->sight};
    const dvec3 muzzle = muzzle_find(ctx, &query, ctx->now_ns);
    const dvec3 sight = query.goal ? vec_unit_or(vec_sub(goal, muzzle), v->sight) : query.direction;

    const msg_bullet *def = bullet_def(b);
    const trajectory_rules rules = bullet_rules(ctx, def);
    const dvec3 heading = turned_with(s->frame, batch_shot(b->batch)->direction, v->sight, sight);
    b->trajectory = trajectory_launch(
        &rules, ctx->now_ns, muzzle_apply_offset(ctx, terms, def, false, muzzle, heading),
        turned_with(s->frame, b->trajectory.direction, v->sight, sight), v->speed_scale,
        owner->velocity);
    return true;
}
