#include "service/sim/advance.h"

#include "service/sim/drive.h"
#include "service/sim/effect.h"
#include "service/sim/schedule.h"
#include "service/sim/weapon.h"

/* Bullets look for actors one window at a time. A window is about as long as the fastest actor
 * takes to go a few metres, which keeps the broad phase's boxes small. No outcome depends on it. */
#define WINDOW_METRES 2
#define SHORTEST_WINDOW 0.05
#define LONGEST_WINDOW 3600

/* Runs the first thing that is due by `until_ns`, if there is one. */
static bool step(run *r, int64_t until_ns, advance_depth depth)
{
    const timer of_bullet = schedule_first(r);
    const timer of_effect = timers_first(&r->effect_timers);
    const timer of_weapon = timers_first(&r->weapon_timers);
    const int64_t due_ns = clock_earlier(clock_earlier(of_bullet.due_ns, of_effect.due_ns),
                                         clock_earlier(r->stride_ns, of_weapon.due_ns));
    if (due_ns > until_ns)
        return false;
    r->now_ns = due_ns;
    run_spend(r, 1);
    if (of_bullet.due_ns == due_ns)
        bullet_arrive(r, pool_item(&r->bullets, of_bullet.slot));
    else if (of_effect.due_ns == due_ns)
        effect_arrive(r, pool_item(&r->effects, of_effect.slot));
    else if (r->stride_ns == due_ns)
        drive_arrive(r);
    else if (due_ns < until_ns || depth == THROUGH_WEAPONS)
        weapon_arrive(r, r->scene->actors.items[of_weapon.slot]);
    else
        return false;
    return true;
}

static void open_window(run *r, int64_t span_ends_ns)
{
    scene *s = r->scene;
    const double seconds = WINDOW_METRES * s->frame->per_metre / (s->top_speed + 1e-9);
    r->now_ns = r->horizon_ns;
    r->horizon_ns =
        clock_earlier(clock_earlier(span_ends_ns, r->stride_ns),
                      r->now_ns + clock_ns(clamped(seconds, SHORTEST_WINDOW, LONGEST_WINDOW)));
    scene_open_window(s, r->now_ns, r->horizon_ns);
    schedule_look_ahead(r);
}

void advance_cease_fire(run *r, msg_ending reason)
{
    bullets_abandon(r, reason);
    drive_halt(r);
    for (size_t i = 0; i < r->scene->actors.count; i++) {
        actor *a = r->scene->actors.items[i];
        effects_end(r, a);
        weapon_let_go(r, a, reason == ENDING_RESYNC ? REASON_RESYNC : REASON_OVERLOAD);
    }
}

static void overload(run *r, const char *limit)
{
    r->is_overloaded = true;
    if (r->has_full_lists)
        limit = "max_hit_entries";
    run_report_limit(r, r->is_out_of_memory ? ADVANCE_MEMORY_LIMIT : limit, 0, 0);
    advance_cease_fire(r, ENDING_OVERLOAD);
}

void advance_to(run *r, int64_t until_ns, advance_depth depth, int64_t span_ends_ns)
{
    for (;;) {
        if (run_is_spent(r) && !r->is_overloaded)
            overload(r, "max_tick_work");
        if (r->horizon_ns < until_ns) {
            if (!step(r, r->horizon_ns, THROUGH_WEAPONS))
                open_window(r, span_ends_ns);
        } else if (!step(r, until_ns, depth)) {
            break;
        }
    }
    r->now_ns = until_ns;
}

void advance_to_the_end(run *r)
{
    while (!run_is_spent(r) && !r->inquiry.found_harm)
        if (!step(r, r->horizon_ns, THROUGH_WEAPONS))
            return;
    if (r->kind == RUN_PREVIEW)
        overload(r, "max_query_work");
}
