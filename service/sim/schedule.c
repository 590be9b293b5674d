#include "service/sim/schedule.h"

#include <stdlib.h>

#include "service/sim/contact.h"

/* Few bullets of a storm are due in any one window, so room for more timers than this is made only
 * when they are set. */
enum { READY_TIMERS = 1024 };

bool schedule_reserve(run *r, size_t slots)
{
    return lookout_reserve(&r->lookout, slots) &&
           timers_reserve_some(&r->bullet_timers, slots,
                               slots < READY_TIMERS ? slots : READY_TIMERS);
}

void schedule_set(run *r, const bullet *b)
{
    const uint32_t slot = b->link.slot;
    const int64_t due_ns =
        b->is_waiting ? b->flight.launch_ns
                      : clock_earlier(bullet_clear_until(b), bullet_extras_of(b)->emits_ns);
    const bool is_soon = due_ns <= r->horizon_ns;
    if (is_soon || b->is_waiting)
        lookout_insist(&r->lookout, slot);
    else
        lookout_follow(&r->lookout, slot, &b->flight, contact_reach(bullet_def(b)), r->now_ns,
                       due_ns);
    timers *soon = &r->bullet_timers;
    if (!is_soon || soon->count < soon->capacity || timers_reserve_some(soon, 0, soon->count + 1))
        timers_set(soon, slot, is_soon ? due_ns : TIMER_NEVER, b->id);
    else
        r->is_out_of_memory = true;
}

void schedule_cancel(run *r, const bullet *b)
{
    timers_set(&r->bullet_timers, b->link.slot, TIMER_NEVER, 0);
    lookout_forget(&r->lookout, b->link.slot);
}

static bool is_alone(run *r, const bullet *b)
{
    const flight *f = &b->flight;
    const float reach = (float)(contact_reach(bullet_def(b)) * (1 + 1e-6));
    const double from = f->speed * 1e-9 * (double)(r->now_ns - f->starts_ns);
    const double to =
        f->speed * 1e-9 * (double)(clock_earlier(r->horizon_ns, f->ends_ns) + 1 - f->starts_ns);
    return f->starts_ns < r->now_ns &&
           !scene_near(r->scene, flight_point(f, from), flight_point(f, to), reach, r->now_ns,
                       r->horizon_ns)
                .count;
}

static void look_ahead(run *r, bullet *b)
{
    if (!b->is_waiting && !run_is_spent(r)) {
        if (is_alone(r, b))
            run_spend(r, 1);
        else
            contact_find(r, b, CONTACT_ANYONE);
    }
    schedule_set(r, b);
}

/* A first batch is followed by its shot's terms, which may be on the next cache line. */
static void prefetch_batch(const bullet *b)
{
    __builtin_prefetch(b->batch);
    __builtin_prefetch(b->batch + 1);
}

/* A storm does not fit in the cache. So a block of it is scanned while the bullets that the last
 * scan reported are on their way, and then their batches. */
void schedule_look_ahead(run *r)
{
    enum { STAGES = 3 };
    r->is_out_of_memory |= r->owes_overload;
    r->owes_overload = false;
    const pool *all = &r->bullets;
    lookout_report reports[STAGES];
    const uint32_t blocks = (all->span + LOOKOUT_BLOCK - 1) / LOOKOUT_BLOCK;
    for (uint32_t block = 0; block < blocks + STAGES - 1; block++) {
        lookout_report *report = &reports[block % STAGES];
        if (block < blocks) {
            lookout_scan(&r->lookout, r->scene, block * LOOKOUT_BLOCK, all->span, report);
            run_spend(r, report->undisturbed);
            for (uint32_t i = 0; i < report->count; i++)
                pool_prefetch(all, report->slots[i]);
        }
        report = &reports[(block + 2) % STAGES];
        for (uint32_t i = 0; block >= 1 && block <= blocks && i < report->count; i++)
            prefetch_batch(pool_item(all, report->slots[i]));
        report = &reports[(block + 1) % STAGES];
        for (uint32_t i = 0; block >= 2 && i < report->count; i++)
            look_ahead(r, pool_item(all, report->slots[i]));
    }
    lookout_sort_reminders(&r->lookout, r->scene);
}

timer schedule_first(run *r)
{
    enum { HANDFUL = 16 };
    lookout *l = &r->lookout;
    while (lookout_reminds_by(l, timers_first(&r->bullet_timers).due_ns)) {
        for (size_t i = 0; i < HANDFUL && l->reminded < l->reminders.count; i++, l->reminded++) {
            const lookout_reminder *next = &l->reminders.items[l->reminded];
            if (l->reminded + HANDFUL < l->reminders.count) {
                pool_prefetch(&r->bullets, next[HANDFUL].slot);
                __builtin_prefetch(&r->bullet_timers.places[next[HANDFUL].slot]);
            }
            const bullet *b = pool_item(&r->bullets, next->slot);
            prefetch_batch(b);
            schedule_set(r, b);
        }
    }
    return timers_first(&r->bullet_timers);
}

static int by_id(const void *a, const void *b)
{
    return ((const lookout_entry *)a)->id < ((const lookout_entry *)b)->id ? -1 : 1;
}

const lookout_entry *schedule_clear(run *r)
{
    lookout_entry *order = lookout_lend(&r->lookout);
    size_t count = 0;
    for (uint32_t slot = 0; slot < r->bullets.span; slot++) {
        const bullet *b = pool_item(&r->bullets, slot);
        if (b)
            order[count++] = (lookout_entry){b->id, slot};
    }
    if (count > 0)
        qsort(order, count, sizeof *order, by_id);
    timers_clear(&r->bullet_timers);
    return order;
}
