#include "service/sim/world/out_of_memory.h"

#include <string.h>

#include "service/sim/bullets/store.h"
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
    context_begin(ctx, memory, world_state_tick_budget(w));
    ctx->events.list = (msg_event_list){room, earlier.count};
    ctx->events.capacity = earlier.count + 1;
    *watch = (memory_watch){mem_failures(), earlier.count};
    return true;
}

static bool is_reported(const sim_context *ctx, size_t from)
{
    const msg_event_list *all = &ctx->events.list;
    for (const msg_event *e = all->items + from; e < all->items + all->count; e++)
        if (e->type == EVENT_TYPE_OVERLOAD && strcmp(e->overload.limit, budget_memory_limit) == 0)
            return true;
    return false;
}

static void report(sim_context *ctx, size_t earlier)
{
    budget_note_memory(&ctx->budget, false);
    event_loop_run(ctx, ctx->now_ns, THROUGH_WEAPONS, ctx->now_ns);
    if (!is_reported(ctx, earlier))
        context_report_limit(ctx, budget_memory_limit, 0, 0);
    if (is_reported(ctx, earlier))
        return;
    /* The list is full and cannot grow, so its last event gives up its place. */
    msg_event *last = &ctx->events.list.items[ctx->events.list.count - 1];
    *last = (msg_event){.seq = last->seq,
                        .time = last->time,
                        .type = EVENT_TYPE_OVERLOAD,
                        .overload = {.limit = budget_memory_limit}};
}

/* Whatever is in a pool belongs to a shot. */
static void free_idle_pools(world *w)
{
    store_release(&w->live.lanes->dry_run.scratch.store);
    if (w->live.store.shots.taken == 0)
        store_release(&w->live.store);
}

void memory_watch_end(world *w, const memory_watch *watch)
{
    const bool ran_short = mem_failures() != watch->failures;
    if (ran_short)
        report(&w->live, watch->earlier);
    if (ran_short || mem_is_tight())
        free_idle_pools(w);
}
