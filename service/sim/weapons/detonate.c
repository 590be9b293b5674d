#include "service/sim/weapons/detonate.h"

#include "service/sim/bullets/schedule.h"

static bool is_meant(const bullet *b, const detonation *which)
{
    return !b->is_waiting && (!which->bullet_id || b->id == which->bullet_id) &&
           (!which->owner || bullet_terms(b)->owner.id == which->owner) &&
           (!which->name || strcmp(b->batch->def->name, which->name) == 0);
}

bool detonate(sim_context *ctx, const detonation *which)
{
    bool found = false;
    for (uint32_t slot = 0; slot < ctx->store.bullets.span; slot++) {
        bullet *b = pool_item(&ctx->store.bullets, slot);
        if (!b || !is_meant(b, which) || !bullet_extend(ctx, b))
            continue;
        /* Its timer then ends it, in order of id among the others. */
        trajectory *f = &b->trajectory;
        trajectory_redirect(f, ctx->now_ns, trajectory_flown(f, ctx->now_ns),
                            trajectory_velocity(f, ctx->now_ns));
        f->ends_ns = ctx->now_ns;
        f->length = f->speed = 0;
        f->is_last = b->extras->is_detonated = found = true;
        bullet_expect_nothing(b);
        schedule_set(ctx, b);
    }
    return found;
}
