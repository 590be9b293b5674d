#include "service/sim/shots/bullet_record.h"

const bullet_extras bullet_no_extras = {BULLET_EXTRAS_INITIAL};

static next_hit hit_with(const map_hit *wall, int64_t due_ns)
{
    return (next_hit){HITS_MAP,    wall->is_moving, due_ns,
                      wall->touch, wall->material,  .surface = wall->surface};
}

next_hit bullet_next(const sim_context *ctx, const bullet *b)
{
    if (b->extras || !b->has_face)
        return bullet_extras_of(b)->next;
    const sweep path = bullet_sweep(ctx, b);
    const map_hit wall = map_recall(&ctx->scene->map, &path, b->face, b->face_distance);
    return hit_with(&wall, bullet_clear_until(b));
}

bool bullet_extend(sim_context *ctx, bullet *b)
{
    if (b->extras)
        return true;
    bullet_extras *extras = context_take(ctx, &ctx->store.extras);
    if (!extras)
        return false;
    const pool_link link = extras->link;
    *extras = bullet_no_extras;
    extras->link = link;
    if (b->has_face)
        extras->next = bullet_next(ctx, b);
    b->extras = extras;
    return true;
}

void bullet_enlist(sim_context *ctx, bullet *b)
{
    const msg_bullet *def = bullet_def(b);
    const bullet_extras *extras = bullet_extras_of(b);
    bullet_store *store = &ctx->store;
    if (!(def->has.shootable || def->attack.reflect || def->blocks_sight || extras->stuck_to) ||
        def->hitscan || extras->is_interactive || !bullet_extend(ctx, b) ||
        !budget_note_memory(&ctx->budget,
                            ARRAY_RESERVE(&store->interactive, store->interactive.count + 1)))
        return;
    store->interactive.items[store->interactive.count++] = b;
    b->extras->is_interactive = true;
}

void bullet_delist(sim_context *ctx, bullet *b)
{
    if (!bullet_extras_of(b)->is_interactive)
        return;
    bullet **at = ctx->store.interactive.items;
    while (*at != b)
        at++;
    *at = ctx->store.interactive.items[--ctx->store.interactive.count];
    b->extras->is_interactive = false;
}

void bullet_expect_wall(sim_context *ctx, bullet *b, const map_hit *wall, int64_t due_ns)
{
    /* What is due within the window would only be worked out again at once. */
    b->has_face = !b->extras && !wall->surface.obstacle && due_ns > ctx->horizon_ns &&
                  wall->triangle >> BULLET_FACE_BITS == 0;
    if (b->has_face) {
        b->face = wall->triangle & ((1u << BULLET_FACE_BITS) - 1);
        b->face_distance = wall->touch.distance;
    } else if (bullet_extend(ctx, b)) {
        b->extras->next = hit_with(wall, clock_later(due_ns, ctx->flight_ns));
    }
}
