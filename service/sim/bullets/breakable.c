#include "service/sim/bullets/breakable.h"

#include "service/sim/bullets/bounce.h"
#include "service/sim/bullets/launch.h"
#include "service/sim/shots/doubt.h"

enum { MESH_BISECTIONS = 24 };

static bool stands_for(const sim_context *ctx, const bullet *b, const obstacle *o)
{
    const double health = context_health(ctx, o);
    return health > 0 || (health == DOUBTFUL_HEALTH && !b->extras->follows_break);
}

bool breakable_has_gone(const sim_context *ctx, const bullet *b)
{
    const int64_t id = b->extras->next.surface.obstacle;
    const obstacle *o = id ? collision_obstacle(&ctx->scene->map, id) : NULL;
    if (o)
        return o->given.has.health && !stands_for(ctx, b, o);
    /* One that is catching up still meets what broke after its own time. */
    return id && ctx->flight_ns == ctx->now_ns &&
           id_listed(&(msg_int_list){ctx->broken.items, ctx->broken.count}, id);
}

breakable_hit breakable_meet(sim_context *ctx, const bullet *b)
{
    const int64_t id = b->extras->next.surface.obstacle;
    const obstacle *o = id ? collision_obstacle(&ctx->scene->map, id) : NULL;
    if (!o || !o->given.has.health || b->extras->is_ghost)
        return (breakable_hit){0};
    /* Other fire may break it first, so an unsure check also sends on a twin, which meets it only
     * if it is still there after this hit. */
    const breakable_hit hit = {id, damage_direct(ctx, b)};
    const bool may_break = ctx->scene->rules.track_health && damage_amount(ctx, &hit.damage) > 0;
    bullet *twin = may_break && context_is_unsure(ctx) ? bullet_clone(ctx, b) : NULL;
    if (twin) {
        twin->extras->follows_break = true;
        bullet_look(ctx, twin);
    }
    return hit;
}

bool breakable_prefers_splash(const bullet *b, const breakable_hit *hit, dvec3 center)
{
    const msg_attack *attack = &bullet_def(b)->attack;
    const damage_info *direct = &hit->damage;
    const double distance = vec_distance(center, direct->position);
    if (!hit->obstacle || !attack->has.splash || distance > attack->splash.radius)
        return false;
    const damage_info blast = damage_splash_at(b, direct->position, distance);
    return blast.base_damage * damage_factor(&blast) > direct->base_damage * damage_factor(direct);
}

static void report_hit(sim_context *ctx, const breakable_hit *hit, double damage, double health)
{
    const damage_info *how = &hit->damage;
    const shot *of = batch_shot(how->from);
    const char *type = how->from->def->bullet->attack.type;
    context_event(ctx, EVENT_TYPE_OBSTACLE_HIT)->obstacle_hit = (msg_obstacle_hit_event){
        how->bullet_id,
        how->from->def->name,
        of->id,
        of->terms->owner.id,
        hit->obstacle,
        how->kind,
        how->position,
        damage,
        type,
        health,
        how->base_damage,
        damage_factors(ctx, how),
        .has = {.attacker = of->terms->owner.id != 0, .damage_type = type != NULL}};
}

/* What lay on it or was stuck to it falls. The bullet in hand is left to its caller. */
static void drop_riders(sim_context *ctx, const bullet *in_hand, int64_t id)
{
    for (uint32_t slot = 0; slot < ctx->store.bullets.span; slot++) {
        bullet *b = pool_item(&ctx->store.bullets, slot);
        if (!b || bullet_extras_of(b)->rests_on != id || b->extras->is_detonated ||
            (b == in_hand && b->trajectory.starts_ns < ctx->flight_ns))
            continue;
        const int64_t flight_ns = ctx->flight_ns;
        ctx->flight_ns = b == in_hand ? flight_ns : clock_later(flight_ns, b->trajectory.starts_ns);
        bounce_let_go(ctx, b, trajectory_position(&b->trajectory, ctx->flight_ns));
        if (b != in_hand) {
            bullet_steer(ctx, b);
            bullet_look(ctx, b);
        }
        ctx->flight_ns = flight_ns;
    }
}

static void remove_from_map(sim_context *ctx, int64_t id)
{
    scene *s = ctx->scene;
    if (budget_note_memory(&ctx->budget, ARRAY_RESERVE(&ctx->broken, ctx->broken.count + 1)))
        ctx->broken.items[ctx->broken.count++] = id;
    collision_remove(&s->map, (msg_int_list){&id, 1}, ctx->now_ns, (size_t)s->limits.max_obstacles);
    ctx->hits->on_break(ctx);
}

static void break_up(sim_context *ctx, bullet *b, const obstacle *o)
{
    const shot *of = batch_shot(b->batch);
    const map_view view = map_view_at(ctx->now_ns);
    motion now = {0};
    int64_t until_ns;
    obstacle_motion(o, &view, &now, &until_ns);
    const dvec3 center = transform_out(&now.start, vec_lerp(o->bounds.min, o->bounds.max, 0.5));
    context_event(ctx, EVENT_TYPE_OBSTACLE_BROKEN)->obstacle_broken =
        (msg_obstacle_broken_event){b->id,       of->id, of->terms->owner.id,
                                    o->given.id, center, .has.attacker = of->terms->owner.id != 0};
    if (!ctx->overlay) /* It is freed only at the end of a tick. */
        remove_from_map(ctx, o->given.id);
    if (!context_is_unsure(ctx))
        drop_riders(ctx, b, o->given.id);
    launch_remains(ctx, b, o->given.on_break, center, ctx->scene->frame->axes.up);
}

void breakable_deal(sim_context *ctx, bullet *b, const breakable_hit *hit)
{
    obstacle *o = hit->obstacle ? collision_obstacle(&ctx->scene->map, hit->obstacle) : NULL;
    if (!o || context_health(ctx, o) == 0)
        return;
    const double damage = damage_amount(ctx, &hit->damage);
    if (damage <= 0 || (context_is_unsure(ctx) && !doubt_takes_hit(ctx, b, hit->obstacle)))
        return;
    const double health = !ctx->scene->rules.track_health ? context_health(ctx, o)
                          : context_is_unsure(ctx)
                              ? DOUBTFUL_HEALTH
                              : damage_health_after(context_health(ctx, o), damage);
    report_hit(ctx, hit, damage, health);
    double *kept = ctx->overlay ? overlay_write(ctx->overlay, &o->given.health, sizeof *kept)
                                : &o->given.health;
    if (!budget_note_memory(&ctx->budget, kept != NULL))
        return;
    if (health > 0 || ctx->overlay)
        *kept = health;
    if (health <= 0)
        break_up(ctx, b, o);
}

/* Its point that is nearest to `center`, if that is within `radius`. Both are in its own space. */
static bool nearest_point(const obstacle *o, dvec3 center, double radius, dvec3 *nearest)
{
    bool found = false;
    for (size_t i = 0; i < o->solid_count; i++) {
        const dvec3 point = convex_nearest(&o->solids[i], center);
        if (vec_distance(point, center) <= radius) {
            radius = vec_distance(point, center);
            *nearest = point;
            found = true;
        }
    }
    sweep probe = {center, {0, 0, 1}, 0, radius, false};
    double too_small = 0;
    for (int i = 0; o->mesh && i < MESH_BISECTIONS && (found || i == 0); i++) {
        level_hit face;
        if (level_cast(o->mesh, &probe, (level_filter){0}, &face)) {
            *nearest = face.touch.point;
            radius = vec_distance(*nearest, center);
            found = true;
        } else {
            too_small = probe.radius;
        }
        probe.radius = (too_small + radius) / 2;
    }
    return found;
}

static bool is_itself(const void *id, surface what, double distance)
{
    (void)distance;
    return what.obstacle == *(const int64_t *)id;
}

static bool splash_on(sim_context *ctx, const bullet *b, dvec3 center, const obstacle *o,
                      breakable_hit *hit)
{
    const map_view view = bullet_view(b, ctx->flight_ns);
    map_filter solid = bullet_filter(ctx, b);
    solid.passes = is_itself;
    solid.context = &o->given.id;
    motion now;
    int64_t until_ns;
    dvec3 local;
    map_filter reached = solid;
    reached.sees_doubtful = true;
    if (map_filter_omits(&reached, o) || !obstacle_motion(o, &view, &now, &until_ns) ||
        !nearest_point(o, transform_in(&now.start, center), bullet_def(b)->attack.splash.radius,
                       &local))
        return false;
    const dvec3 point = transform_out(&now.start, local);
    const double distance = vec_distance(point, center), skin = frame_skin(ctx->scene->frame);
    *hit = (breakable_hit){o->given.id, damage_splash_at(b, point, distance)};
    /* The line stops short, so that the floor does not hide what stands on it. */
    return distance <= 2 * skin ||
           !map_blocks(&ctx->scene->map, &view, center,
                       vec_lerp(point, center, 2 * skin / distance), &solid);
}

/* Dealing a hit searches the map, so the candidates are found afresh for each, in order of id. */
void breakable_splash(sim_context *ctx, bullet *b, dvec3 center, int64_t spared)
{
    collision_world *map = &ctx->scene->map;
    for (int64_t after_id = 0; collision_has_obstacles(map) && !budget_is_spent(&ctx->budget);) {
        const obstacle_list near =
            collision_near(map, center, center, bullet_def(b)->attack.splash.radius, ctx->now_ns);
        const obstacle *next = NULL;
        for (size_t i = 0; i < near.count; i++) {
            const obstacle *o = near.items[i];
            if (o->given.has.health && o->gone_ns == TIMER_NEVER && o->given.id > after_id &&
                (!next || o->given.id < next->given.id))
                next = o;
        }
        if (!next)
            return;
        after_id = next->given.id;
        breakable_hit hit;
        if (after_id != spared && splash_on(ctx, b, center, next, &hit))
            breakable_deal(ctx, b, &hit);
    }
}
