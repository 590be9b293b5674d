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

static bool report(const replay *r)
{
    if (r->was_dated)
        log_line(LOG_LEVEL_WARNING,
                 "this was recorded under sim_version %" PRId64
                 " and is replayed under %d, so its events can be compared, but not its hashes",
                 r->dated_version, SIM_VERSION);
    if (r->unrepeated > 0)
        log_line(LOG_LEVEL_WARNING,
                 "%" PRId64 " steps had been cut short by an overload, and were taken as recorded",
                 r->unrepeated);
    if (r->difference.code == PROBLEM_NONE) {
        log_line(LOG_LEVEL_INFO, "verified %" PRId64 " steps, to time %.15g and hash %s%s",
                 r->steps, world_time(r->sim), r->hash,
                 r->stopped_early ? "; the world went on unrecorded" : "");
        return true;
    }
    log_line(LOG_LEVEL_ERROR, "%s", r->difference.detail);
    log_line(LOG_LEVEL_INFO, "played all %" PRId64 " steps; %s", r->steps,
             r->has_guessed ? "from that one on, events that the recording does not hold are this "
                              "release's, and may not be what happened"
                            : "the events are the recorded ones, and are what happened");
    return false;
}

bool offline_replay(FILE *file, const settings *chosen, const base_arsenal *shared, FILE *out)
{
    replay r = {file, shared, .max_triangles = (size_t)chosen->limits.process.max_triangles};
    problem err;
    const bool has_ended = replay_begin(&r, &err) && run_steps(&r, out, &err) == REPLAY_ENDED;
    if (!has_ended && r.difference.code != PROBLEM_NONE)
        log_line(LOG_LEVEL_ERROR, "%s", r.difference.detail);
    if (!has_ended)
        log_line(LOG_LEVEL_ERROR, "cannot replay: %s", err.detail);
    const bool is_verified = has_ended && report(&r);
    replay_release(&r);
    return is_verified;
}
