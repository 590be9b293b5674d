#include "service/sim/world/dry_context.h"

#include "service/sim/bullets/bullet.h"
#include "service/sim/bullets/store.h"

static void on_damage(sim_context *ctx, const damage_info *hit)
{
    dry_context *run = (dry_context *)ctx;
    const double damage =
        context_vitals(ctx, hit->victim)->is_protected ? 0 : damage_amount(ctx, hit);
    damage_deal(ctx, hit);
    run->on_hit(run, hit, damage);
}

static void on_push(sim_context *ctx, actor *who, dvec3 impulse)
{
    (void)ctx, (void)who, (void)impulse;
}

static void on_death(sim_context *ctx, actor *who)
{
    (void)ctx, (void)who;
}

void dry_context_init(dry_context *run, sim_context *live, dry_hit_listener *on_hit, void *listener)
{
    static const hit_sink sink = {bullet_hit_list,      on_damage, on_push, on_death,
                                  context_report_limit, NULL};
    *run = (dry_context){{live->scene, .hits = &sink, .overlay = &run->overlay},
                         .live = live,
                         .on_hit = on_hit,
                         .listener = listener};
    store_init(&run->ctx.store);
}

void dry_context_release(dry_context *run)
{
    store_release(&run->ctx.store);
    overlay_release(&run->overlay);
}

void dry_context_begin(dry_context *run)
{
    store_begin_dry_run(&run->ctx, run->live, run->live->now_ns, NULL, run->live->budget);
    budget_spend(&run->ctx.budget, 1);
}

bool dry_context_end(dry_context *run)
{
    store_end_dry_run(&run->ctx);
    run->live->budget = run->ctx.budget;
    return !budget_is_spent(&run->live->budget);
}

void dry_context_advance(dry_context *run, int64_t until_ns)
{
    sim_context *ctx = &run->ctx;
    while (!budget_is_spent(&ctx->budget) && store_next_due(ctx) <= until_ns) {
        budget_spend(&ctx->budget, 1);
        store_run_next(ctx);
    }
}
