#include "service/persist/replay.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "service/codec/mesh/level_file.h"
#include "service/persist/change.h"
#include "service/persist/snapshot.h"

bool replay_begin(replay *r, byte_span file, const base_arsenal *shared, size_t max_triangles,
                  problem *err)
{
    chunk mesh;
    snapshot start = {0};
    if (!chunk_begin(&r->reader, FORMAT_RECORDING, file, err) ||
        !chunk_expect(&r->reader, &mesh, err) ||
        (mesh.kind != CHUNK_LEVEL && !chunk_refuse(&mesh, err)) ||
        !snapshot_read_chunk(&r->reader, &r->memory, &start, err))
        return false;
    r->sim_version = start.head.sim_version;
    level *stage = NULL;
    if (start.head.has.level_digest) {
        (void)snprintf(r->level_digest, sizeof r->level_digest, "%s", start.head.level_digest);
        stage = level_file_read(mesh.parts[0], max_triangles, &(level_label){0}, err);
        if (!stage)
            return false;
    }
    r->sim = world_restore(&start.saved, stage, NULL, shared, err);
    if (stage)
        level_release(stage);
    return r->sim != NULL;
}

void replay_release(replay *r)
{
    world_destroy(r->sim);
    arena_release(&r->memory);
    *r = (replay){0};
}

static replay_outcome differs(const replay *r, const char *how, problem *err)
{
    problem_fail(err, PROBLEM_INVALID, NULL,
                 "the replay differs at tick %" PRId64 " (step %" PRId64 ", time %.15g): %s",
                 r->ticks, r->steps, world_time(r->sim), how);
    return REPLAY_DIFFERS;
}

static replay_outcome compare_hash(replay *r, const char *recorded, replay_outcome if_equal,
                                   problem *err)
{
    if (!world_hash(r->sim, r->level_digest, r->hash, err))
        return REPLAY_FAILED;
    return strcmp(r->hash, recorded) == 0
               ? if_equal
               : differs(r, "every event so far is as recorded, but the hash is not", err);
}

static replay_outcome finish(replay *r, const chunk *last, problem *err)
{
    msg_recording_end end = {0};
    if (!chunk_read_note(last->parts[0], &msg_recording_end_type, &end, &r->memory, err))
        return REPLAY_FAILED;
    if (!end.has.hash || end.steps != r->steps || r->reader.at != r->reader.file.size) {
        problem_fail(err, PROBLEM_MALFORMED, NULL, "the recording's end does not match its steps");
        return REPLAY_FAILED;
    }
    r->stopped_early = end.stopped;
    return compare_hash(r, end.hash, REPLAY_VERIFIED, err);
}

replay_outcome replay_step(replay *r, msg_event_list *raised, problem *err)
{
    chunk found;
    msg_step_check check = {0};
    *raised = (msg_event_list){0};
    arena_reset(&r->memory);
    if (!chunk_expect(&r->reader, &found, err))
        return REPLAY_FAILED;
    if (found.kind == CHUNK_END)
        return finish(r, &found, err);
    if (!chunk_read_note(found.parts[1], &msg_step_check_type, &check, &r->memory, err))
        return REPLAY_FAILED;

    r->steps++;
    r->ticks += found.kind == CHUNK_TICK;
    problem refusal;
    if (!change_replay(r->sim, &found, &r->memory, raised, &refusal)) {
        *err = refusal;
        const bool is_ours =
            refusal.code != PROBLEM_MALFORMED && refusal.code != PROBLEM_UNAVAILABLE;
        return is_ours ? differs(r, refusal.detail, err) : REPLAY_FAILED;
    }
    int64_t digest = 0;
    if (!recording_digest(*raised, &digest)) {
        problem_no_memory(err);
        return REPLAY_FAILED;
    }
    if (digest != check.events)
        return differs(r, "its events are not those recorded", err);
    return check.has.hash ? compare_hash(r, check.hash, REPLAY_STEPPED, err) : REPLAY_STEPPED;
}
