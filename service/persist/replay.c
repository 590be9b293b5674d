#include "service/persist/replay.h"

#include <inttypes.h>
#include <string.h>

#include "service/codec/tagged/tagged.h"
#include "service/persist/change.h"
#include "service/persist/snapshot.h"

bool replay_begin(replay *r, problem *err)
{
    r->reader.file = r->file;
    return recording_reader_begin(&r->reader, err);
}

void replay_release(replay *r)
{
    world_destroy(r->sim);
    for (size_t i = 0; i < r->levels.count; i++)
        level_release(r->levels.items[i].mesh);
    mem_free(r->levels.items);
    recording_reader_release(&r->reader);
    arena_release(&r->memory);
    buffer_release(&r->events);
    *r = (replay){0};
}

static bool take_level(replay *r, byte_span file, problem *err)
{
    if (file.size == 0)
        return true;
    if (!ARRAY_RESERVE(&r->levels, r->levels.count + 1))
        return problem_no_memory(err);
    replay_level *next = &r->levels.items[r->levels.count];
    next->mesh = level_file_read(file, r->max_triangles, &next->label, err);
    r->levels.count += next->mesh != NULL;
    return next->mesh != NULL;
}

/* Returns a new reference, or NULL. */
static level *find_level(void *context, const char *digest)
{
    const replay *r = context;
    for (size_t i = 0; i < r->levels.count; i++)
        if (strcmp(r->levels.items[i].label.digest, digest) == 0)
            return level_retain(r->levels.items[i].mesh);
    return NULL;
}

static bool take_world(replay *r, const chunk *found, problem *err)
{
    snapshot stored = {0};
    if (!snapshot_read_chunk(found, &r->memory, &stored, err))
        return false;
    const char *digest = stored.head.has.level_digest ? stored.head.level_digest : "";
    level *stage = digest[0] ? find_level(r, digest) : NULL;
    if (digest[0] && !stage)
        return problem_fail(err, PROBLEM_MALFORMED, NULL, "the recording lacks its level");
    (void)snprintf(r->level_digest, sizeof r->level_digest, "%s", digest);
    r->is_dated = stored.head.sim_version != SIM_VERSION;
    r->was_dated |= r->is_dated;
    if (r->is_dated)
        r->dated_version = stored.head.sim_version;
    world_destroy(r->sim);
    r->sim = world_restore(&stored.saved, stage, &(mesh_source){find_level, r}, r->shared, err);
    if (stage)
        level_release(stage);
    return r->sim != NULL;
}

/* Finds the next change, or the end. */
static bool advance(replay *r, chunk *found, problem *err)
{
    while (recording_reader_next(&r->reader, found, err)) {
        arena_reset(&r->memory);
        if (found->kind != CHUNK_LEVEL && found->kind != CHUNK_WORLD)
            return (r->sim && (found->kind == CHUNK_END || change_request_type(found->kind))) ||
                   chunk_refuse(found, err);
        if (!(found->kind == CHUNK_LEVEL ? take_level(r, found->parts[0], err)
                                         : take_world(r, found, err)))
            return false;
    }
    return false;
}

static bool has_differed(const replay *r)
{
    return r->difference.code != PROBLEM_NONE;
}

/* `how` may be NULL, for no difference. */
static void note_difference(replay *r, const char *how)
{
    if (how && !has_differed(r))
        problem_fail(&r->difference, PROBLEM_INVALID, NULL,
                     "the replay differs at tick %" PRId64 " (step %" PRId64 ", time %.15g): %s",
                     r->ticks, r->steps, world_time(r->sim), how);
}

/* `recorded` may be NULL. */
static bool compare_hash(replay *r, const char *recorded, problem *err)
{
    if (!world_hash(r->sim, r->level_digest, r->hash, err))
        return false;
    if (recorded && !r->is_dated && strcmp(r->hash, recorded) != 0)
        note_difference(r, "every event so far is as recorded, but the hash is not");
    return true;
}

static bool finish(replay *r, const chunk *last, problem *err)
{
    msg_recording_end end = {0};
    if (!chunk_read_note(last->parts[0], &msg_recording_end_type, &end, &r->memory, err))
        return false;
    if (end.steps != r->steps || !recording_reader_is_at_end(&r->reader))
        return problem_fail(err, PROBLEM_MALFORMED, NULL,
                            "the recording's end does not match its steps");
    r->stopped_early = end.stopped;
    return compare_hash(r, end.has.hash ? end.hash : NULL, err);
}

static bool run_change(replay *r, const chunk *found, const msg_step_check *recorded,
                       msg_event_list *raised, problem *err)
{
    change_outcome outcome;
    msg_step_check now;
    void *request = change_read(found, &r->memory, err);
    if (!request)
        return false;
    if (!change_replay(r->sim, (chunk_kind)found->kind, request, &r->memory, &outcome, err)) {
        if (change_was_refused(err))
            note_difference(r, err->detail);
        return change_was_refused(err);
    }
    *raised = outcome.raised;
    r->events.size = 0;
    if (!change_digest(&outcome, &r->events, &now))
        return problem_no_memory(err);
    note_difference(r, change_difference(recorded, &now));
    return !recorded->has.hash || has_differed(r) || compare_hash(r, recorded->hash, err);
}

/* The events that are shown must be those that were checked. */
static bool read_events(replay *r, byte_span part, const msg_step_check *check,
                        msg_event_list *events, problem *err)
{
    msg_events_reply stored = {0};
    if (change_digest_bytes(part) != check->events)
        return problem_fail(err, PROBLEM_MALFORMED, NULL,
                            "the events of step %" PRId64 " do not match its check", r->steps);
    if (!tagged_read(part.bytes, part.size, TAGGED_ANY_GROWTH, &msg_events_reply_type, &stored,
                     &r->memory, err))
        return false;
    *events = stored.events;
    return true;
}

static bool take_step(replay *r, const chunk *found, msg_event_list *events, problem *err)
{
    msg_step_check check = {0};
    if (!chunk_read_note(found->parts[1], &msg_step_check_type, &check, &r->memory, err))
        return false;
    r->steps++;
    r->ticks += found->kind == CHUNK_TICK;
    r->unrepeated += check.unrepeatable;
    if (!check.unrepeatable && !run_change(r, found, &check, events, err))
        return false;
    r->has_guessed |= has_differed(r) && !check.events_follow;
    return !check.events_follow || read_events(r, found->parts[2], &check, events, err);
}

replay_outcome replay_step(replay *r, msg_event_list *events, problem *err)
{
    chunk found;
    *events = (msg_event_list){0};
    if (!advance(r, &found, err))
        return REPLAY_FAILED;
    if (found.kind == CHUNK_END)
        return finish(r, &found, err) ? REPLAY_ENDED : REPLAY_FAILED;
    return take_step(r, &found, events, err) ? REPLAY_STEPPED : REPLAY_FAILED;
}
