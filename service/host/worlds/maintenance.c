#include "service/host/worlds/maintenance.h"

#include <string.h>

#include "service/base/nanoseconds.h"
#include "service/host/runtime/clock.h"
#include "service/host/runtime/log.h"
#include "service/host/worlds/catalog.h"
#include "service/host/worlds/realtime.h"
#include "service/host/worlds/recorder.h"
#include "service/host/worlds/registry.h"
#include "service/host/worlds/world_file.h"
#include "service/host/worlds/world_load.h"

enum { SYNC_PERIOD_NS = SECOND_NS, RETRY_PERIOD_NS = SECOND_NS, RETRIES_A_LOG_LINE = 600 };

static void book(hosted_world *w, int64_t due_ns)
{
    if (!timer_thread_schedule(w->host->timer_thread, &hosted_retain(w)->maintenance, due_ns))
        hosted_release(w);
}

void maintenance_visit(hosted_world *w)
{
    book(w, 0);
}

void maintenance_sync_soon(hosted_world *w)
{
    w->sync_due_ns = clock_steady_ns() + SYNC_PERIOD_NS;
    book(w, w->sync_due_ns);
}

void maintenance_report_failure(hosted_world *w, const problem *fault)
{
    hosted_health expected = HOSTED_SOUND;
    if (!atomic_compare_exchange_strong(&w->health, &expected, HOSTED_UNWRITABLE))
        return;
    log_line(LOG_LEVEL_ERROR, "world %s is unavailable until it can be written: %s", w->id,
             fault->detail);
    book(w, 0);
}

static hosted_world *reload(hosted_world *w, problem *err)
{
    buffer file = {0};
    world_load_facts facts;
    hosted_world *fresh = NULL;
    if (journal_read(&w->journal, &file, err))
        fresh = world_load(w->host, (byte_span){file.bytes, file.size}, &facts, err);
    buffer_release(&file);
    if (fresh && (facts.good_size != w->journal.size || facts.divergence.code != PROBLEM_NONE)) {
        problem_fail(err, PROBLEM_UNAVAILABLE, NULL,
                     "%s no longer gives what was answered; restart to go on under a new epoch",
                     w->journal.name);
        hosted_release(fresh);
        return NULL;
    }
    return fresh;
}

bool maintenance_mend(hosted_world *w, problem *err)
{
    hosted_world *fresh = reload(w, err);
    if (!fresh)
        return false;
    memcpy(fresh->id, w->id, sizeof fresh->id);
    fresh->epoch = w->epoch;
    fresh->former_epoch = w->former_epoch;
    world_file_name(fresh);
    const bool ok = recorder_reopen(fresh, err) && world_file_compact(fresh, err);
    if (ok) {
        log_line(LOG_LEVEL_INFO, "world %s is available again", w->id);
        registry_replace(w->host->worlds, w, fresh);
        maintenance_visit(fresh);
    }
    hosted_release(fresh);
    return ok;
}

/* Each chore does what is due, and returns when it next will be. */

static int64_t mend_if_due(hosted_world *w, int64_t now_ns)
{
    if (now_ns < w->mend_due_ns)
        return w->mend_due_ns;
    /* The first try waits too, or a disk with a little room left would be tried without pause. */
    problem fault;
    if (w->mend_due_ns != 0) {
        if (maintenance_mend(w, &fault))
            return TIMER_NEVER;
        if (w->failed_mends++ % RETRIES_A_LOG_LINE == 0)
            log_line(LOG_LEVEL_ERROR, "world %s is still unavailable: %s", w->id, fault.detail);
    }
    w->mend_due_ns = clock_steady_ns() + RETRY_PERIOD_NS;
    return w->mend_due_ns;
}

static int64_t delete_if_idle(hosted_world *w, int64_t now_ns)
{
    if (w->hosting.idle_timeout == 0)
        return TIMER_NEVER;
    const int64_t due_ns = atomic_load(&w->last_call_ns) + clock_ns(w->hosting.idle_timeout);
    if (now_ns < due_ns)
        return due_ns;
    catalog_change deletion = {.leaving = w, .cause = "deleted idle"};
    catalog_commit(w->host, &deletion, NULL, &(problem){0}); /* A failure leaves it unwritable. */
    return TIMER_NEVER;
}

static int64_t sync_if_due(hosted_world *w, int64_t now_ns, journal_sync *sync)
{
    problem fault;
    if (w->journal.is_unsynced && now_ns < w->sync_due_ns)
        return w->sync_due_ns;
    if (!journal_sync_begin(&w->journal, sync, &fault))
        maintenance_report_failure(w, &fault);
    return TIMER_NEVER;
}

static bool is_serving(const hosted_world *w)
{
    return !w->deleted && atomic_load(&w->health) == HOSTED_SOUND;
}

static int64_t do_chores(hosted_world *w, journal_sync *sync)
{
    const int64_t now_ns = clock_steady_ns();
    if (!w->deleted && atomic_load(&w->health) == HOSTED_UNWRITABLE)
        return mend_if_due(w, now_ns);
    int64_t next_ns = is_serving(w) ? delete_if_idle(w, now_ns) : TIMER_NEVER;
    if (is_serving(w))
        next_ns = clock_earlier(next_ns, realtime_advance(w, now_ns));
    if (is_serving(w))
        next_ns = clock_earlier(next_ns, sync_if_due(w, now_ns, sync));
    return w->deleted ? TIMER_NEVER : next_ns;
}

static void end_visit(hosted_world *w, int64_t next_ns)
{
    if (timer_thread_end(w->host->timer_thread, &w->maintenance, next_ns))
        hosted_release(w);
}

/* The wait for the disk holds neither the turn nor the next visit. */
static void run_with_turn(void *context)
{
    hosted_world *w = hosted_retain(context);
    in_flight *calls = &w->host->calls;
    journal_sync sync = {0};
    const int64_t next_ns = do_chores(w, &sync);
    strand_pass(&w->strand);
    end_visit(w, next_ns);
    problem fault;
    if (!journal_sync_finish(&sync, &fault))
        maintenance_report_failure(w, &fault);
    hosted_release(w);
    in_flight_leave(calls);
}

static void wake(void *context)
{
    hosted_world *w = context;
    workers_submit(w->host->workers, &w->maintenance_run);
}

static void begin_visit(void *context)
{
    hosted_world *w = context;
    if (!in_flight_enter(&w->host->calls))
        end_visit(w, TIMER_NEVER);
    else if (strand_take(&w->strand, &w->maintenance_wake, SIZE_MAX) == TURN_NOW)
        run_with_turn(w);
}

void maintenance_init(hosted_world *w)
{
    w->maintenance.task = (task){.run = begin_visit, .context = w};
    w->maintenance_wake = (task){.run = wake, .context = w};
    w->maintenance_run = (task){.run = run_with_turn, .context = w};
}
