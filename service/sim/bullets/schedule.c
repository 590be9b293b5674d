#include "service/sim/bullets/schedule.h"

#include <stdlib.h>

#include "service/sim/bullets/vs_actors.h"

/* Few bullets of a storm are due in any one window, so room for more timers than this is made only
 * when they are set. */
enum { READY_TIMERS = 1024 };

bool schedule_reserve(sim_context *ctx, size_t slots)
{
    return cull_reserve(&ctx->cull, slots) &&
           timers_reserve_some(&ctx->bullet_timers, slots,
                               slots < READY_TIMERS ? slots : READY_TIMERS);
}

void schedule_set(sim_context *ctx, const bullet *b)
{
    const uint32_t slot = b->link.slot;
    const int64_t due_ns =
        b->is_waiting ? b->trajectory.launch_ns
                      : clock_earlier(bullet_clear_until(b), bullet_extras_of(b)->emits_ns);
    const bool is_soon = due_ns <= ctx->horizon_ns;
    if (is_soon || b->is_waiting)
        cull_always_report(&ctx->cull, slot);
    else
        cull_follow(&ctx->cull, slot, &b->trajectory, vs_actors_reach(bullet_def(b)), ctx->now_ns,
                    due_ns);
    timers *soon = &ctx->bullet_timers;
    if (!is_soon || soon->count < soon->capacity || timers_reserve_some(soon, 0, soon->count + 1))
        timers_set(soon, slot, is_soon ? due_ns : TIMER_NEVER, b->id);
    else
        ctx->is_out_of_memory = true;
}

void schedule_cancel(sim_context *ctx, const bullet *b)
{
    timers_set(&ctx->bullet_timers, b->link.slot, TIMER_NEVER, 0);
    cull_forget(&ctx->cull, b->link.slot);
}

static bool is_alone(sim_context *ctx, const bullet *b)
{
    const trajectory *f = &b->trajectory;
    const float reach = (float)(vs_actors_reach(bullet_def(b)) * (1 + 1e-6));
    const double from = f->speed * 1e-9 * (double)(ctx->now_ns - f->starts_ns);
    const double to =
        f->speed * 1e-9 * (double)(clock_earlier(ctx->horizon_ns, f->ends_ns) + 1 - f->starts_ns);
    return f->starts_ns < ctx->now_ns &&
           !scene_near(ctx->scene, trajectory_point(f, from), trajectory_point(f, to), reach,
                       ctx->now_ns, ctx->horizon_ns)
                .count;
}

static void look_ahead(sim_context *ctx, bullet *b)
{
    if (!b->is_waiting && !context_is_spent(ctx)) {
        if (is_alone(ctx, b))
            context_spend(ctx, 1);
        else
            vs_actors_find(ctx, b, VS_ACTORS_ANYONE);
    }
    schedule_set(ctx, b);
}

/* A first batch is followed by its shot's terms, which may be on the next cache line. */
static void prefetch_batch(const bullet *b)
{
    __builtin_prefetch(b->batch);
    __builtin_prefetch(b->batch + 1);
}

/* A storm does not fit in the cache. So a block of it is scanned while the bullets that the last
 * scan reported are on their way, and then their batches. */
void schedule_look_ahead(sim_context *ctx)
{
    enum { STAGES = 3 };
    ctx->is_out_of_memory |= ctx->owes_overload;
    ctx->owes_overload = false;
    const pool *all = &ctx->bullets;
    cull_report reports[STAGES];
    const uint32_t blocks = (all->span + CULL_BLOCK - 1) / CULL_BLOCK;
    for (uint32_t block = 0; block < blocks + STAGES - 1; block++) {
        cull_report *report = &reports[block % STAGES];
        if (block < blocks) {
            cull_scan(&ctx->cull, ctx->scene, block * CULL_BLOCK, all->span, report);
            context_spend(ctx, report->undisturbed);
            for (uint32_t i = 0; i < report->count; i++)
                pool_prefetch(all, report->slots[i]);
        }
        report = &reports[(block + 2) % STAGES];
        for (uint32_t i = 0; block >= 1 && block <= blocks && i < report->count; i++)
            prefetch_batch(pool_item(all, report->slots[i]));
        report = &reports[(block + 1) % STAGES];
        for (uint32_t i = 0; block >= 2 && i < report->count; i++)
            look_ahead(ctx, pool_item(all, report->slots[i]));
    }
    cull_sort_reminders(&ctx->cull, ctx->scene);
}

timer schedule_first(sim_context *ctx)
{
    enum { HANDFUL = 16 };
    bullet_cull *l = &ctx->cull;
    while (cull_reminds_by(l, timers_first(&ctx->bullet_timers).due_ns)) {
        for (size_t i = 0; i < HANDFUL && l->reminded < l->reminders.count; i++, l->reminded++) {
            const cull_reminder *next = &l->reminders.items[l->reminded];
            if (l->reminded + HANDFUL < l->reminders.count) {
                pool_prefetch(&ctx->bullets, next[HANDFUL].slot);
                __builtin_prefetch(&ctx->bullet_timers.places[next[HANDFUL].slot]);
            }
            const bullet *b = pool_item(&ctx->bullets, next->slot);
            prefetch_batch(b);
            schedule_set(ctx, b);
        }
    }
    return timers_first(&ctx->bullet_timers);
}

static int by_id(const void *a, const void *b)
{
    return ((const cull_entry *)a)->id < ((const cull_entry *)b)->id ? -1 : 1;
}

const cull_entry *schedule_clear(sim_context *ctx)
{
    cull_entry *order = cull_lend(&ctx->cull);
    size_t count = 0;
    for (uint32_t slot = 0; slot < ctx->bullets.span; slot++) {
        const bullet *b = pool_item(&ctx->bullets, slot);
        if (b)
            order[count++] = (cull_entry){b->id, slot};
    }
    if (count > 0)
        qsort(order, count, sizeof *order, by_id);
    timers_clear(&ctx->bullet_timers);
    return order;
}
