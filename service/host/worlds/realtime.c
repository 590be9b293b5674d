#include "service/host/worlds/realtime.h"

#include "service/base/nanoseconds.h"
#include "service/host/runtime/log.h"
#include "service/host/state/cpu_limit.h"
#include "service/host/worlds/changes.h"

/* Always reckoned from the origin, so that neither rounding nor lateness adds up. */
static int64_t offset_ns(const hosted_world *w, int64_t ticks)
{
    return clock_ns((double)ticks / w->hosting.tick_rate);
}

static void tick(hosted_world *w, int64_t span_ns)
{
    arena memory = {0};
    msg_tick request = {
        .dt = clock_seconds(span_ns), .continuous = true, .has = {.dt = true, .continuous = true}};
    msg_tick_reply reply = {0};
    problem err;
    cpu_limit limit;
    cpu_limit_begin(&limit, w->host);
    const bool has_run = changes_run(w, CHUNK_TICK, &request, &memory, &reply, &err);
    cpu_limit_end(&limit);
    if (has_run) {
        changes_commit(w, NULL, &err);
    } else if (!w->pace.has_complained) {
        w->pace.has_complained = true;
        log_line(LOG_LEVEL_WARNING, "the clock of world %s lost a tick: %s", w->id, err.detail);
    }
    arena_release(&memory);
}

int64_t realtime_advance(hosted_world *w, int64_t now_ns)
{
    hosted_pace *pace = &w->pace;
    if (w->hosting.clock != CLOCK_MODE_REALTIME)
        return TIMER_NEVER;
    const int64_t late_ns = now_ns - pace->origin_ns - offset_ns(w, pace->ticks + 1);
    if (!pace->is_running || late_ns > clock_ns(REALTIME_MAX_CATCH_UP_SECONDS)) {
        if (pace->is_running)
            log_line(LOG_LEVEL_WARNING, "the clock of world %s stood still for %.1f s", w->id,
                     clock_seconds(late_ns));
        pace->origin_ns = now_ns;
        pace->ticks = 0;
        pace->is_running = true;
    } else if (late_ns >= 0) {
        const int64_t from = pace->ticks++;
        while (pace->origin_ns + offset_ns(w, pace->ticks + 1) <= now_ns)
            pace->ticks++;
        tick(w, offset_ns(w, pace->ticks) - offset_ns(w, from));
    }
    return pace->origin_ns + offset_ns(w, pace->ticks + 1);
}
