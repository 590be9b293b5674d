#include "service/sim/shortage.h"

#include <string.h>

#include "service/sim/advance.h"

bool shortage_begin(world *w, arena *memory, msg_event_list earlier, shortage_watch *watch,
                    problem *err)
{
    run *r = &w->live;
    msg_event *room = arena_alloc(memory, earlier.count + 1, sizeof *room);
    if (!room)
        return problem_no_memory(err);
    if (earlier.count)
        memcpy(room, earlier.items, earlier.count * sizeof *room);
    run_begin(r, memory, w->scene.limits.max_tick_work);
    r->events = (msg_event_list){room, earlier.count};
    r->event_capacity = earlier.count + 1;
    *watch = (shortage_watch){mem_failures(), earlier.count};
    return true;
}

static bool is_reported(const run *r, size_t from)
{
    for (const msg_event *e = r->events.items + from; e < r->events.items + r->events.count; e++)
        if (e->type == EVENT_TYPE_OVERLOAD && strcmp(e->overload.limit, ADVANCE_MEMORY_LIMIT) == 0)
            return true;
    return false;
}

static void report(run *r, size_t earlier)
{
    r->is_out_of_memory = true;
    advance_to(r, r->now_ns, THROUGH_WEAPONS, r->now_ns);
    if (!is_reported(r, earlier))
        run_report_limit(r, ADVANCE_MEMORY_LIMIT, 0, 0);
    if (is_reported(r, earlier))
        return;
    /* The list is full and cannot grow, so its last event gives up its place. */
    msg_event *last = &r->events.items[r->events.count - 1];
    *last = (msg_event){.seq = last->seq,
                        .time = last->time,
                        .type = EVENT_TYPE_OVERLOAD,
                        .overload = {.limit = ADVANCE_MEMORY_LIMIT}};
}

/* Whatever is in a pool belongs to a shot. */
static void free_idle_pools(world *w)
{
    run_release(w->preview);
    run_release(w->checker);
    if (w->live.shots.taken > 0)
        return;
    const timers of_weapons = w->live.weapon_timers;
    w->live.weapon_timers = (timers){0};
    run_release(&w->live);
    w->live.weapon_timers = of_weapons;
}

void shortage_end(world *w, const shortage_watch *watch)
{
    const bool ran_short = mem_failures() != watch->failures;
    if (ran_short)
        report(&w->live, watch->earlier);
    if (ran_short || mem_is_tight())
        free_idle_pools(w);
}
