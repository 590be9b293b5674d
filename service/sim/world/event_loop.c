#include "service/sim/world/event_loop.h"

#include "service/sim/bullets/effect.h"
#include "service/sim/bullets/schedule.h"
#include "service/sim/movement/character.h"
#include "service/sim/weapons/weapon.h"

/* Bullets look for actors one window at a time. A window is about as long as the fastest actor
 * takes to go a few metres, which keeps the broad phase's boxes small. No outcome depends on it. */
#define WINDOW_METRES 2
#define SHORTEST_WINDOW 0.05
#define LONGEST_WINDOW 3600

/* Runs the first thing that is due by `until_ns`, if there is one. */
static bool step(sim_context *ctx, int64_t until_ns, event_loop_depth depth)
{
    const timer of_bullet = schedule_first(ctx);
    const timer of_effect = timers_first(&ctx->effect_timers);
    const timer of_weapon = timers_first(&ctx->weapon_timers);
    const int64_t due_ns = clock_earlier(clock_earlier(of_bullet.due_ns, of_effect.due_ns),
                                         clock_earlier(ctx->character_step_ns, of_weapon.due_ns));
    if (due_ns > until_ns)
        return false;
    ctx->now_ns = due_ns;
    context_spend(ctx, 1);
    if (of_bullet.due_ns == due_ns)
        bullet_arrive(ctx, pool_item(&ctx->bullets, of_bullet.slot));
    else if (of_effect.due_ns == due_ns)
        effect_arrive(ctx, pool_item(&ctx->effects, of_effect.slot));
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
    const double seconds = WINDOW_METRES * s->frame->per_metre / (s->top_speed + 1e-9);
    ctx->now_ns = ctx->horizon_ns;
    ctx->horizon_ns =
        clock_earlier(clock_earlier(span_ends_ns, ctx->character_step_ns),
                      ctx->now_ns + clock_ns(clamped(seconds, SHORTEST_WINDOW, LONGEST_WINDOW)));
    scene_open_window(s, ctx->now_ns, ctx->horizon_ns);
    schedule_look_ahead(ctx);
}

void event_loop_cease_fire(sim_context *ctx, msg_ending reason)
{
    bullets_abandon(ctx, reason);
    character_halt(ctx);
    for (size_t i = 0; i < ctx->scene->actors.count; i++) {
        actor *a = ctx->scene->actors.items[i];
        effects_end(ctx, a);
        weapon_let_go(ctx, a, reason == ENDING_RESYNC ? REASON_RESYNC : REASON_OVERLOAD);
    }
}

static void overload(sim_context *ctx, const char *limit)
{
    ctx->is_overloaded = true;
    if (ctx->has_full_lists)
        limit = "max_hit_entries";
    context_report_limit(ctx, ctx->is_out_of_memory ? MEMORY_LIMIT_NAME : limit, 0, 0);
    event_loop_cease_fire(ctx, ENDING_OVERLOAD);
}

void event_loop_run(sim_context *ctx, int64_t until_ns, event_loop_depth depth,
                    int64_t span_ends_ns)
{
    for (;;) {
        if (context_is_spent(ctx) && !ctx->is_overloaded)
            overload(ctx, "max_tick_work");
        if (ctx->horizon_ns < until_ns) {
            if (!step(ctx, ctx->horizon_ns, THROUGH_WEAPONS))
                open_window(ctx, span_ends_ns);
        } else if (!step(ctx, until_ns, depth)) {
            break;
        }
    }
    ctx->now_ns = until_ns;
}

void event_loop_run_out(sim_context *ctx)
{
    while (!context_is_spent(ctx) && !ctx->check.found_harm)
        if (!step(ctx, ctx->horizon_ns, THROUGH_WEAPONS))
            return;
    if (ctx->kind == CONTEXT_PREVIEW)
        overload(ctx, "max_query_work");
}
