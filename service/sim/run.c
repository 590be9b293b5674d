#include "service/sim/run.h"

#include <string.h>

#include "service/sim/effect.h"

enum { EVENT_WORK = 16 };

void run_begin(run *r, arena *memory, int64_t allowance)
{
    r->bullets.item_size = sizeof(bullet);
    r->batches.item_size = sizeof(child_batch);
    r->extras.item_size = sizeof(bullet_extras);
    r->terms.item_size = sizeof(shot_terms);
    r->shots.item_size = sizeof(shot);
    r->marks.item_size = sizeof(mark);
    r->crossings.item_size = sizeof(crossing);
    r->effects.item_size = sizeof(effect);
    r->memory = memory;
    r->events = (msg_event_list){0};
    r->event_capacity = 0;
    r->work_left = allowance;
    r->stride_ns = TIMER_NEVER;
    r->is_out_of_memory = r->has_full_lists = r->is_overloaded = false;
}

static void each_pool(run *r, void (*act)(pool *))
{
    pool *const all[] = {&r->bullets, &r->extras, &r->batches,   &r->shots,
                         &r->terms,   &r->marks,  &r->crossings, &r->effects};
    for (size_t i = 0; i < sizeof all / sizeof all[0]; i++)
        act(all[i]);
}

static void each_heap(run *r, void (*act)(timers *))
{
    act(&r->bullet_timers);
    act(&r->effect_timers);
    act(&r->weapon_timers);
}

void run_branch(run *scratch, const run *parent, int64_t now_ns)
{
    each_pool(scratch, pool_clear);
    each_heap(scratch, timers_clear);
    scratch->now_ns = now_ns;
    scratch->horizon_ns = TIMER_NEVER - 1;
    scratch->serials = parent->serials;
    scratch->vitals = parent->vitals;
    scratch->inquiry = (inquiry){0};
}

void run_release(run *r)
{
    for (uint32_t slot = 0; r->kind == RUN_LIVE && slot < r->terms.span; slot++) {
        const shot_terms *terms = pool_item(&r->terms, slot);
        if (terms)
            arsenal_release(terms->arsenal);
    }
    each_pool(r, pool_release);
    each_heap(r, timers_release);
    lookout_release(&r->lookout);
}

void *run_take(run *r, pool *from)
{
    if ((from == &r->marks || from == &r->crossings) &&
        r->marks.taken + r->crossings.taken >= r->scene->limits.max_hit_entries) {
        r->has_full_lists = true;
        r->work_left = -1;
        return NULL;
    }
    void *item = pool_take(from);
    r->is_out_of_memory |= !item;
    return item;
}

static bool make_room(run *r)
{
    if (r->events.count < r->event_capacity)
        return true;
    const size_t capacity = r->events.count < 8 ? 16 : 2 * r->events.count;
    msg_event *items = arena_alloc(r->memory, capacity, sizeof *items);
    if (!items) {
        r->is_out_of_memory = true;
        return false;
    }
    if (r->events.count)
        memcpy(items, r->events.items, r->events.count * sizeof *items);
    r->events.items = items;
    r->event_capacity = capacity;
    return true;
}

msg_event *run_event(run *r, msg_event_type type)
{
    run_spend(r, r->memory ? EVENT_WORK : 1);
    if (!r->memory || !make_room(r))
        return &r->discarded;
    msg_event *event = &r->events.items[r->events.count++];
    event->seq = ++r->serials.seq;
    event->time = clock_seconds(r->now_ns);
    event->type = type;
    r->stats.events++;
    return event;
}

void run_report_limit(run *r, const char *limit, int64_t dropped, int64_t shot_id)
{
    if (r->kind == RUN_CHECK) /* What it could not follow, it cannot vouch for. */
        r->work_left = -1;
    r->stats.overloads++;
    run_event(r, EVENT_TYPE_OVERLOAD)->overload =
        (msg_overload_event){limit, dropped, shot_id, .has.shot_id = shot_id != 0};
}
