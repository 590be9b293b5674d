#include "service/host/process/offline_replay.h"

#include <inttypes.h>

#include "service/codec/json/json_write.h"
#include "service/host/runtime/log.h"
#include "service/persist/replay.h"
#include "service/sim/world_save.h"

static bool print_events(msg_event_list events, FILE *out, problem *err)
{
    buffer lines = {0};
    for (size_t i = 0; i < events.count; i++) {
        json_write_message(&lines, &msg_event_message_type, &events.items[i]);
        buffer_text(&lines, "\n");
    }
    const bool ok =
        !lines.failed && (lines.size == 0 || fwrite(lines.bytes, 1, lines.size, out) == lines.size);
    buffer_release(&lines);
    return ok || problem_fail(err, PROBLEM_UNAVAILABLE, NULL, "cannot print the events");
}

static replay_outcome run_steps(replay *r, FILE *out, problem *err)
{
    replay_outcome outcome = REPLAY_STEPPED;
    while (outcome == REPLAY_STEPPED) {
        msg_event_list raised;
        outcome = replay_step(r, &raised, err);
        if (!print_events(raised, out, err))
            return REPLAY_FAILED;
    }
    if (fflush(out) == 0)
        return outcome;
    problem_fail(err, PROBLEM_UNAVAILABLE, NULL, "cannot print the events");
    return REPLAY_FAILED;
}

bool offline_replay(byte_span file, const settings *chosen, const base_arsenal *shared, FILE *out)
{
    replay r = {0};
    problem err;
    replay_outcome outcome = REPLAY_FAILED;
    if (replay_begin(&r, file, shared, (size_t)chosen->limits.process.max_triangles, &err)) {
        if (r.sim_version != SIM_VERSION)
            log_line(LOG_LEVEL_WARNING,
                     "this was recorded under sim_version %" PRId64
                     " and is replayed under %d; trust its events only if it is verified",
                     r.sim_version, SIM_VERSION);
        outcome = run_steps(&r, out, &err);
    }
    if (outcome == REPLAY_VERIFIED)
        log_line(LOG_LEVEL_INFO, "verified %" PRId64 " steps, to time %.15g and hash %s%s", r.steps,
                 world_time(r.sim), r.hash,
                 r.stopped_early ? "; the world went on unrecorded" : "");
    else
        log_line(LOG_LEVEL_ERROR, "%s%s", outcome == REPLAY_FAILED ? "cannot replay: " : "",
                 err.detail);
    replay_release(&r);
    return outcome == REPLAY_VERIFIED;
}
