#include "service/sim/world/event_loop.h"

#include "service/sim/bullets/bullet.h"
#include "service/sim/bullets/effect.h"
#include "service/sim/bullets/store.h"
#include "service/sim/movement/character.h"
#include "service/sim/weapons/weapon.h"

/* Bullets look for actors one window at a time. A window is about as long as the average actor
 * takes to go a few metres, which keeps the broad phase's boxes small. No outcome depends on it. */
#define WINDOW_METRES 2
#define SHORTEST_WINDOW 0.05
#define LONGEST_WINDOW 3600

/* Runs the first thing that is due by `until_ns`, if there is one. */
static bool step(sim_context *ctx, int64_t until_ns, event_loop_depth depth)
{
    const int64_t store_ns = store_next_due(ctx);
    const timer of_weapon = timers_first(&ctx->weapon_timers);
    const int64_t due_ns =
        clock_earlier(store_ns, clock_earlier(ctx->character_step_ns, of_weapon.due_ns));
    if (due_ns > until_ns)
        return false;
    /* A bullet that is catching up is due in the past. */
    context_set_time(ctx, clock_later(ctx->now_ns, due_ns));
    budget_spend(&ctx->budget, 1);
    if (store_ns == due_ns)
        store_run_next(ctx);
    else if (ctx->character_step_ns == due_ns)
        character_arrive(ctx);
    else if (due_ns < until_ns || depth == THROUGH_WEAPONS)
        weapon_arrive(ctx, ctx->scene->actors.items[of_weapon.slot]);
    else
        return false;
    return true;
}

static void open_window(sim_context *ctx, int64_t span_ends_ns)
{
    scene *s = ctx->scene;
    const double seconds = WINDOW_METRES * s->frame->per_metre / (s->mean_speed + 1e-9);
    context_set_time(ctx, ctx->horizon_ns);
    ctx->horizon_ns =
        clock_earlier(clock_earlier(span_ends_ns, ctx->character_step_ns),
                      ctx->now_ns + clock_ns(clamped(seconds, SHORTEST_WINDOW, LONGEST_WINDOW)));
    scene_open_window(s, ctx->now_ns, ctx->horizon_ns);
    bullets_look_ahead(ctx);
}

void event_loop_cease_fire(sim_context *ctx, msg_ending reason)
{
    bullets_abandon(ctx, reason);

    for (size_t i = 0; i < ctx->scene->actors.count; i++) {
        actor *a = ctx->scene->actors.items[i];
        effects_end(ctx, a);
        weapon_let_go(ctx, a, reason == ENDING_RESYNC ? REASON_RESYNC : REASON_OVERLOAD);
    }
}

static void overload(sim_context *ctx)
{
    ctx->is_overloaded = true;
    context_report_limit(ctx, ctx->budget.exceeded, 0, 0);
    event_loop_cease_fire(ctx, ENDING_OVERLOAD);
}

void event_loop_run(sim_context *ctx, int64_t until_ns, event_loop_depth depth,
                    int64_t span_ends_ns)
{
    for (;;) {
        if (budget_is_spent(&ctx->budget) && !ctx->is_overloaded) {
            overload(ctx);
            character_halt(ctx);
        }
        if (ctx->horizon_ns < until_ns) {
            if (!step(ctx, ctx->horizon_ns, THROUGH_WEAPONS))
                open_window(ctx, span_ends_ns);
        } else if (!step(ctx, until_ns, depth)) {
            break;
        }
    }
    context_set_time(ctx, until_ns);
}

void event_loop_run_out(sim_context *ctx)
{
    while (!budget_is_spent(&ctx->budget))
        if (!step(ctx, ctx->horizon_ns, THROUGH_WEAPONS))
            return;
    overload(ctx);
}
