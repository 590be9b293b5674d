#include "service/sim/bullets/schedule.h"

#include <stdlib.h>

#include "service/sim/bullets/penetration.h"

/* Few bullets of a storm are due in any one window, so room for more timers than this is made only
 * when they are set. */
enum { READY_TIMERS = 1024 };

bool schedule_reserve(sim_context *ctx, size_t slots)
{
    return cull_reserve(&ctx->store.cull, slots) &&
           timers_reserve_some(&ctx->store.bullet_timers, slots,
                               slots < READY_TIMERS ? slots : READY_TIMERS);
}

void schedule_set(sim_context *ctx, const bullet *b)
{
    const uint32_t slot = b->link.slot;
    const bullet_extras *extras = bullet_extras_of(b);
    const int64_t due_ns =
        b->is_waiting ? b->trajectory.launch_ns
                      : clock_earlier(bullet_clear_until(b),
                                      clock_earlier(extras->emits_ns, penetration_next_exit(b)));
    const bool is_soon = due_ns <= ctx->horizon_ns;
    /* One that is on or in an obstacle must hear of that obstacle's going, too. */
    if (is_soon || b->is_waiting || extras->rests_on || extras->is_interactive ||
        penetration_is_in_obstacle(b))
        cull_always_report(&ctx->store.cull, slot);
    else
        cull_follow(&ctx->store.cull, slot, &b->trajectory,
                    max_of(definition_reach(bullet_def(b)), bullet_def(b)->map_radius), ctx->now_ns,
                    due_ns);
    timers *soon = &ctx->store.bullet_timers;
    if (!is_soon || soon->count < soon->capacity || timers_reserve_some(soon, 0, soon->count + 1))
        timers_set(soon, slot, is_soon ? due_ns : TIMER_NEVER, b->id);
    else
        budget_note_memory(&ctx->budget, false);
}

void schedule_cancel(sim_context *ctx, const bullet *b)
{
    timers_set(&ctx->store.bullet_timers, b->link.slot, TIMER_NEVER, 0);
    cull_forget(&ctx->store.cull, b->link.slot);
}

/* A first batch is followed by its shot's terms, which may be on the next cache line. */
static void prefetch_batch(const bullet *b)
{
    __builtin_prefetch(b->batch);
    __builtin_prefetch(b->batch + 1);
}

/* A storm does not fit in the cache. So a block of it is scanned while the bullets that the last
 * scan reported are on their way, and then their batches. */
void schedule_scan(sim_context *ctx, schedule_visit *visit, double argument)
{
    enum { STAGES = 3 };

    const pool *all = &ctx->store.bullets;
    cull_report reports[STAGES];
    const uint32_t blocks = (all->span + CULL_BLOCK - 1) / CULL_BLOCK;
    for (uint32_t block = 0; block < blocks + STAGES - 1; block++) {
        cull_report *report = &reports[block % STAGES];
        if (block < blocks) {
            cull_scan(&ctx->store.cull, ctx->scene, block * CULL_BLOCK, all->span, report);

            for (uint32_t i = 0; i < report->count; i++)
                pool_prefetch(all, report->slots[i]);
        }
        report = &reports[(block + 2) % STAGES];
        for (uint32_t i = 0; block >= 1 && block <= blocks && i < report->count; i++)
            prefetch_batch(pool_item(all, report->slots[i]));
        report = &reports[(block + 1) % STAGES];
        for (uint32_t i = 0; block >= 2 && i < report->count; i++) {
            bullet *b = pool_item(all, report->slots[i]);
            if (!b->is_waiting && !budget_is_spent(&ctx->budget))
                visit(ctx, b, argument);
            schedule_set(ctx, b);
        }
    }
    cull_sort_reminders(&ctx->store.cull, ctx->scene);
}

timer schedule_first(sim_context *ctx)
{
    enum { HANDFUL = 16 };
    bullet_cull *l = &ctx->store.cull;
    while (cull_reminds_by(l, timers_first(&ctx->store.bullet_timers).due_ns)) {
        for (size_t i = 0; i < HANDFUL && l->reminded < l->reminders.count; i++, l->reminded++) {
            const cull_reminder *next = &l->reminders.items[l->reminded];
            if (l->reminded + HANDFUL < l->reminders.count) {
                pool_prefetch(&ctx->store.bullets, next[HANDFUL].slot);
                __builtin_prefetch(&ctx->store.bullet_timers.places[next[HANDFUL].slot]);
            }
            const bullet *b = pool_item(&ctx->store.bullets, next->slot);
            prefetch_batch(b);
            schedule_set(ctx, b);
        }
    }
    return timers_first(&ctx->store.bullet_timers);
}

static int by_id(const void *a, const void *b)
{
    return ((const cull_entry *)a)->id < ((const cull_entry *)b)->id ? -1 : 1;
}

const cull_entry *schedule_clear(sim_context *ctx)
{
    cull_entry *order = cull_lend(&ctx->store.cull);
    size_t count = 0;
    for (uint32_t slot = 0; slot < ctx->store.bullets.span; slot++) {
        const bullet *b = pool_item(&ctx->store.bullets, slot);
        if (b)
            order[count++] = (cull_entry){b->id, slot};
    }
    if (count > 0)
        qsort(order, count, sizeof *order, by_id);
    timers_clear(&ctx->store.bullet_timers);
    return order;
}
