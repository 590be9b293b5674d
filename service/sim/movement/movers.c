#include "service/sim/movement/movers.h"

static void insert(movers *found, const obstacle *o)
{
    size_t place = found->count;
    found->count += found->count < MAX_MOVERS;
    for (; place > 0 && found->items[place - 1]->given.id > o->given.id; place--)
        if (place < MAX_MOVERS)
            found->items[place] = found->items[place - 1];
    if (place < MAX_MOVERS)
        found->items[place] = o;
}

movers movers_near(sim_context *ctx, const hull *of, dvec3 feet, double travel, int64_t until_ns)
{
    if (!collision_may_move(&ctx->scene->map, ctx->now_ns))
        return (movers){.count = 0};
    const frame *f = ctx->scene->frame;
    const convex body = hull_solid(of, f, feet);
    const aabb box = aabb_widen(convex_bounds(&body), travel + 10 * frame_skin(f));
    const dvec3 middle = vec_lerp(box.min, box.max, 0.5);
    const obstacle_list near = collision_recent_near(&ctx->scene->map, middle, middle,
                                                     vec_distance(middle, box.max), until_ns);
    movers found = {.count = 0};
    for (size_t i = 0; i < near.count; i++) {
        const obstacle *o = near.items[i];
        const motion m = movers_motion(ctx, o);
        if (o->gone_ns != TIMER_NEVER ||
            (motion_is_still(&m) && o->present.starts_ns != ctx->now_ns))
            continue;
        const aabb swept = obstacle_swept_bounds(o, &m, clock_seconds(until_ns - ctx->now_ns));
        if (aabb_overlap(&box, &swept))
            insert(&found, o);
    }
    return found;
}

motion movers_motion(const sim_context *ctx, const obstacle *o)
{
    const map_view view = map_view_at(ctx->now_ns);
    motion now;
    int64_t until_ns;
    return o && obstacle_motion(o, &view, &now, &until_ns)
               ? now
               : (motion){.start.rotation = ROTATION_IDENTITY};
}

dvec3 movers_push(const cast_capsule *h, const obstacle *o, dvec3 feet, dvec3 shift)
{
    const dvec3 up = h->ctx->scene->frame->axes.up;
    const motion m = movers_motion(h->ctx, o);
    if (motion_is_still(&m))
        return (dvec3){0};
    /* The hull's way, as the obstacle sees it. */
    const transform end = motion_at(&m, clock_seconds(h->ends_ns - h->ctx->now_ns));
    const dvec3 center = vec_along(feet, up, (h->low + h->high) / 2);
    const dvec3 way =
        vec_sub(transform_out(&m.start, transform_in(&end, vec_add(center, shift))), center);
    const double length = vec_length(way);
    cast_capsule alone = *h;
    alone.scope = MEETS_OBSTACLE;
    alone.obstacle = o;
    capsule_hit touch;
    if (length == 0 || !capsule_cast(&alone, feet, vec_scale(way, 1 / length), length, &touch))
        return (dvec3){0};
    const double depth = -vec_dot(way, touch.normal) * (1 - touch.distance / length);
    const dquat turn = rotation_compose(end.rotation, rotation_inverse(m.start.rotation));
    return vec_scale(rotation_turn(turn, touch.normal), max_of(depth, 0));
}
