#include "service/sim/world/out_of_memory.h"

#include <string.h>

#include "service/sim/world/event_loop.h"

bool memory_watch_begin(world *w, arena *memory, msg_event_list earlier, memory_watch *watch,
                        problem *err)
{
    sim_context *ctx = &w->live;
    msg_event *room = arena_alloc(memory, earlier.count + 1, sizeof *room);
    if (!room)
        return problem_no_memory(err);
    if (earlier.count)
        memcpy(room, earlier.items, earlier.count * sizeof *room);
    context_begin(ctx, memory, w->scene.limits.max_tick_work);
    ctx->events = (msg_event_list){room, earlier.count};
    ctx->event_capacity = earlier.count + 1;
    *watch = (memory_watch){mem_failures(), earlier.count};
    return true;
}

static bool is_reported(const sim_context *ctx, size_t from)
{
    for (const msg_event *e = ctx->events.items + from; e < ctx->events.items + ctx->events.count;
         e++)
        if (e->type == EVENT_TYPE_OVERLOAD && strcmp(e->overload.limit, MEMORY_LIMIT_NAME) == 0)
            return true;
    return false;
}

static void report(sim_context *ctx, size_t earlier)
{
    ctx->is_out_of_memory = true;
    event_loop_run(ctx, ctx->now_ns, THROUGH_WEAPONS, ctx->now_ns);
    if (!is_reported(ctx, earlier))
        context_report_limit(ctx, MEMORY_LIMIT_NAME, 0, 0);
    if (is_reported(ctx, earlier))
        return;
    /* The list is full and cannot grow, so its last event gives up its place. */
    msg_event *last = &ctx->events.items[ctx->events.count - 1];
    *last = (msg_event){.seq = last->seq,
                        .time = last->time,
                        .type = EVENT_TYPE_OVERLOAD,
                        .overload = {.limit = MEMORY_LIMIT_NAME}};
}

/* Whatever is in a pool belongs to a shot. */
static void free_idle_pools(world *w)
{
    context_release(w->preview);
    context_release(w->checker);
    if (w->live.shots.taken > 0)
        return;
    const timers of_weapons = w->live.weapon_timers;
    w->live.weapon_timers = (timers){0};
    context_release(&w->live);
    w->live.weapon_timers = of_weapons;
}

void memory_watch_end(world *w, const memory_watch *watch)
{
    const bool ran_short = mem_failures() != watch->failures;
    if (ran_short)
        report(&w->live, watch->earlier);
    if (ran_short || mem_is_tight())
        free_idle_pools(w);
}
