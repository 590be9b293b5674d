#include "service/sim/bullets/schedule.h"
#include "service/sim/save/save.h"

static bool save_crossings(const crossing *live, arena *memory, msg_saved_crossing_list *saved)
{
    size_t count = 0;
    for (const crossing *c = live; c; c = c->next)
        count++;
    if (!SAVE_LIST(memory, saved, count))
        return false;
    for (msg_saved_crossing *next = saved->items; live; live = live->next, next++) {
        CROSSING_SAVE(live, next);
        SURFACE_SAVE(&live->surface, next);
    }
    return true;
}

static bool save_bullet(const sim_context *ctx, const bullet *live, arena *memory,
                        msg_saved_bullet *saved)
{
    const bullet_extras *extras = bullet_extras_of(live);
    BULLET_SAVE(live, saved);
    BULLET_EXTRAS_SAVE(extras, saved);
    saved->batch = live->batch->id;
    saved->is_waiting = live->is_waiting;
    saved->has.wall = bullet_next_kind(live) == HITS_MAP;
    if (saved->has.wall) {
        const next_hit wall = bullet_next(ctx, live);
        saved->wall = (msg_saved_wall){.due_ns = wall.due_ns,
                                       .distance = wall.touch.distance,
                                       .point = wall.touch.point,
                                       .normal = wall.touch.normal,
                                       .material = wall.label,
                                       .has.material = wall.label != NULL};
        SURFACE_SAVE(&wall.surface, &saved->wall);
    }
    return save_hit_list(extras->hits, memory, &saved->hits) &&
           save_crossings(extras->crossings, memory, &saved->crossings);
}

bool save_bullets(const sim_context *ctx, arena *memory, msg_saved_bullet_list *saved)
{
    const numbered *all = save_in_order(&ctx->store.bullets, offsetof(bullet, id), memory);
    bool ok = all && SAVE_LIST(memory, saved, ctx->store.bullets.taken);
    for (size_t i = 0; ok && i < saved->count; i++)
        ok = save_bullet(ctx, all[i].item, memory, &saved->items[i]);
    return ok;
}

static bool restore_crossings(const restorer *from, const msg_saved_crossing_list *saved,
                              bullet_extras *extras)
{
    crossing **tail = &extras->crossings;
    for (size_t i = 0; i < saved->count; i++) {
        crossing *live = *tail = restore_take(from, &from->ctx->store.crossings);
        if (!live)
            return false;
        CROSSING_LOAD(live, &saved->items[i], from);
        SURFACE_LOAD(&live->surface, &saved->items[i], from);
        tail = &live->next;
    }
    crossing_reindex(extras->crossings, &extras->crossed);
    return true;
}

static next_hit restore_wall(const restorer *from, const msg_saved_wall *saved)
{
    next_hit wall = {.kind = HITS_MAP,
                     .due_ns = saved->due_ns,
                     .touch = {saved->distance, saved->point, saved->normal},
                     .label = restore_name(from, saved->material)};
    SURFACE_LOAD(&wall.surface, saved, from);
    return wall;
}

/* Gives it extras only if it needs them. */
static bool restore_extras(const restorer *from, const msg_saved_bullet *saved, bullet *b)
{
    bullet_extras loaded = bullet_no_extras;
    BULLET_EXTRAS_LOAD(&loaded, saved, from);
    if (!saved->has.wall && !saved->hits.count && !saved->crossings.count &&
        BULLET_EXTRAS_EQUAL(&loaded, &bullet_no_extras))
        return true;
    if (!bullet_extend(from->ctx, b))
        return problem_no_memory(from->err);
    loaded.link = b->extras->link;
    *b->extras = loaded;
    if (saved->has.wall)
        b->extras->next = restore_wall(from, &saved->wall);
    return restore_hit_list(from, &saved->hits, &b->extras->hits) &&
           restore_crossings(from, &saved->crossings, b->extras);
}

static bool restore_bullet(const restorer *from, const msg_saved_bullet *saved)
{
    sim_context *ctx = from->ctx;
    batch *of = restore_find_batch(from, saved->batch);
    bullet *live = of ? restore_take(from, &ctx->store.bullets) : NULL;
    if (!live)
        return false;
    BULLET_LOAD(live, saved, from);
    live->batch = of;
    of->references++;
    live->is_waiting = saved->is_waiting;
    ctx->stats.bullets.live += !live->is_waiting;
    if (!restore_extras(from, saved, live))
        return false;
    migrate_bullet(from, live);
    if (!restore_unless(from, bullet_flaw(ctx, live)))
        return false;
    if (!live->is_waiting)
        bullet_enlist(ctx, live);
    schedule_set(ctx, live);
    return true;
}

bool restore_bullets(const restorer *from)
{
    const msg_saved_bullet_list *all = &from->saved->bullets;
    int64_t id = 0;
    bool ok = restore_require(from, all->count <= (size_t)from->ctx->scene->limits.max_bullets,
                              "its number of bullets") &&
              (schedule_reserve(from->ctx, all->count) || problem_no_memory(from->err));
    for (size_t i = 0; ok && i < all->count; i++)
        ok = restore_id(from, all->items[i].id, &id, from->ctx->last_ids.bullet, "a bullet's id") &&
             restore_bullet(from, &all->items[i]);
    return ok;
}

/* Whether nothing that the bullet waits for is past, and its segment can be flown in its time. */
static bool flies_on(const bullet *b, int64_t now_ns)
{
    const trajectory *f = &b->trajectory;
    const msg_bullet *def = bullet_def(b);
    const bullet_extras *extras = bullet_extras_of(b);
    if (!is_unit_vector(f->direction) || (extras->met_ns != TIMER_NEVER && extras->met_ns > now_ns))
        return false;
    if (b->is_waiting)
        return f->launch_ns > now_ns && f->starts_ns == f->launch_ns &&
               bullet_next_kind(b) == HITS_NOTHING && extras->emits_ns == TIMER_NEVER &&
               !extras->crossings && extras->power_spent == 0;
    return !def->hitscan && f->launch_ns <= f->starts_ns && f->starts_ns <= now_ns &&
           now_ns <= f->ends_ns && f->ends_ns <= f->launch_ns + clock_ns(def->lifetime) &&
           f->length <= f->speed * (clock_seconds(f->ends_ns - f->starts_ns) + 1e-6) &&
           trajectory_is_sound(f) &&
           (def->has.emitter ? extras->emits_ns >= now_ns : extras->emits_ns == TIMER_NEVER) &&
           extras->power_spent <= def->penetrate.power;
}

static bool is_in_level(const sim_context *ctx, surface what)
{
    const level *lvl = ctx->scene->map.level;
    return !what.obstacle && lvl && what.part < level_describe(lvl)->material_count;
}

const char *bullet_flaw(const sim_context *ctx, const bullet *b)
{
    static const char lacked[] = "a wall that a bullet meets, which its level or obstacles lack";
    if (!flies_on(b, ctx->now_ns))
        return "a bullet's flight";
    const bullet_extras *extras = bullet_extras_of(b);
    if (extras->stuck_to && (!b->trajectory.is_resting || b->is_waiting || extras->rests_on))
        return "a bullet that is stuck to an actor";
    for (const crossing *c = bullet_extras_of(b)->crossings; c; c = c->next) {
        if (!c->surface.obstacle && !is_in_level(ctx, c->surface))
            return lacked;
        if (c->clears_ns < ctx->now_ns || (!c->surface.obstacle && c->clears_ns != TIMER_NEVER))
            return "a wall that a bullet is crossing";
    }
    if (bullet_next_kind(b) != HITS_NOTHING) {
        /* Actors and obstacles are found, and met, within a call. */
        const next_hit wall = bullet_next(ctx, b);
        if (wall.kind != HITS_MAP || !is_in_level(ctx, wall.surface))
            return lacked;
        if (wall.due_ns < ctx->now_ns || wall.due_ns > b->trajectory.ends_ns ||
            !is_unit_vector(wall.touch.normal))
            return "a bullet's wall";
    }
    return hit_list_flaw(bullet_extras_of(b)->hits);
}
