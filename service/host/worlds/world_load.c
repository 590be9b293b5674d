#include "service/host/worlds/world_load.h"

#include <inttypes.h>

#include "service/host/idempotency/key_chunk.h"
#include "service/host/runtime/clock.h"
#include "service/host/worlds/hosted_create.h"
#include "service/host/worlds/recorder.h"
#include "service/persist/snapshot.h"
#include "service/persist/stored_answer.h"

/* The parts of a change's entry, after its request and its key. */
enum { PART_ANSWER = 2, PART_CHECK = 3, PART_EVENTS = 4 };

typedef struct {
    hosted_world *world;
    world_load_facts *facts;
    chunk_reader reader;
    arena memory;
    buffer events;
    int64_t sim_version, changes;
} loader;

static bool load_world(host *h, loader *l, problem *err)
{
    chunk found;
    snapshot stored = {0};
    if (!chunk_expect(&l->reader, &found, err) ||
        !snapshot_read_chunk(&found, &l->memory, &stored, err))
        return false;
    l->sim_version = stored.head.sim_version;
    hosted_parts parts = {.level_name = stored.head.level, .hosting = stored.head.hosting};
    if (!hosted_check_hosting(&parts.hosting, err))
        return false;
    if (stored.head.has.level_digest) {
        parts.stage = levels_recover(h->levels, stored.head.level_digest, err);
        if (!parts.stage)
            return false;
    }
    level *stage = parts.stage ? levels_pinned(parts.stage) : NULL;
    mesh_pins meshes = MESH_PINS_EMPTY(h->levels);
    const mesh_source source = mesh_pins_source(h->levels);
    if (mesh_pins_recover_base(&meshes, stored.head.meshes, err))
        parts.sim = world_restore(&stored.saved, stage, &source, h->base_arsenal, err);
    if (parts.sim)
        l->world = hosted_create(h, &parts, err);
    else
        levels_unpin(parts.stage);
    mesh_pins_release(&meshes);
    if (l->world && l->world->hosting.record)
        mesh_pins_note_recorded(&l->world->meshes);
    return l->world != NULL;
}

static bool load_rest_of_base(loader *l, problem *err)
{
    hosted_world *w = l->world;
    chunk found;
    if (w->hosting.record &&
        !(chunk_expect(&l->reader, &found, err) && recorder_load(w, &found, &l->memory, err)))
        return false;
    while (chunk_expect(&l->reader, &found, err)) {
        if (found.kind != CHUNK_KEY && found.kind != CHUNK_DIGESTS)
            return found.kind == CHUNK_END || chunk_refuse(&found, err);
        arena_reset(&l->memory);
        if (!key_chunk_read(w->keys, &found, &l->memory, err))
            return false;
    }
    return false;
}

static bool has_diverged(const loader *l)
{
    return l->facts->divergence.code != PROBLEM_NONE;
}

/* `how` may be NULL, for no difference. */
static void note_difference(loader *l, const char *how)
{
    if (how && !has_diverged(l))
        problem_fail(&l->facts->divergence, PROBLEM_INVALID, NULL,
                     "change %" PRId64 " of its journal was made under sim_version %" PRId64
                     ", and has been run again under %d: %s",
                     l->changes, l->sim_version, SIM_VERSION, how);
}

/* An entry of version 1 has no check, so what happens now must be borne out by its answer. */
static void judge_by_answer(loader *l, const chunk *found, const change_outcome *outcome,
                            const msg_step_check *now, recording_step *step)
{
    if (!has_diverged(l) && l->sim_version != SIM_VERSION &&
        !stored_answer_confirms(found->parts[PART_ANSWER], outcome))
        note_difference(l, "no answer that was kept shows the same outcome");
    if (!has_diverged(l)) {
        step->check = *now;
        step->check.events_follow = true;
        step->events = (byte_span){l->events.bytes, l->events.size};
    }
}

/* The recording gets the step as it first happened, whatever happens now. */
static bool replay_change(loader *l, const chunk *found, problem *err)
{
    hosted_world *w = l->world;
    const bool has_check = found->parts[PART_CHECK].size > 0;
    recording_step step = {(chunk_kind)found->kind, found->parts[0], found->parts[PART_EVENTS],
                           .check = {.unknown = !has_check}};
    if (has_check && !chunk_read_note(found->parts[PART_CHECK], &msg_step_check_type, &step.check,
                                      &l->memory, err))
        return false;
    void *request = change_read(found, &l->memory, err);
    if (!request || (step.kind == CHUNK_TICK && !mesh_pins_recover_tick(&w->meshes, request, err)))
        return false;
    l->changes++;
    l->events.size = 0;
    change_outcome outcome;
    msg_step_check now;
    if (!change_replay(w->sim, step.kind, request, &l->memory, &outcome, err)) {
        if (!change_was_refused(err))
            return false;
        note_difference(l, err->detail);
    } else if (!change_digest(&outcome, &l->events, &now)) {
        return problem_no_memory(err);
    } else if (has_check) {
        note_difference(l, change_difference(&step.check, &now));
    } else {
        judge_by_answer(l, found, &outcome, &now, &step);
    }
    return !recorder_is_running(w) ||
           (mesh_pins_record(&w->meshes, &w->recording) &&
            recording_add_step(&w->recording, &step, world_time(w->sim))) ||
           problem_no_memory(err);
}

static bool load_changes(loader *l, problem *err)
{
    chunk found;
    chunk_outcome outcome;
    const int64_t began_ns = clock_thread_cpu_ns();
    while ((outcome = chunk_next(&l->reader, &found)) == CHUNK_FOUND) {
        arena_reset(&l->memory);
        if ((found.kind != CHUNK_KEY && !replay_change(l, &found, err)) ||
            !key_chunk_read(l->world->keys, &found, &l->memory, err))
            return false;
    }
    l->world->replay_ns = clock_thread_cpu_ns() - began_ns;
    if (outcome == CHUNK_SPOILED)
        problem_fail(&l->facts->divergence, PROBLEM_MALFORMED, NULL,
                     "the last entry of its journal, after byte %zu, is damaged and was left out",
                     l->reader.at);
    return outcome != CHUNK_DAMAGED ||
           problem_fail(err, PROBLEM_MALFORMED, NULL, "the file is damaged after byte %zu",
                        l->reader.at);
}

/* No replay of the steps so far need lead to this world, so the recording goes on from a copy. */
static bool rejoin_recording(const loader *l, problem *err)
{
    hosted_world *w = l->world;
    return !recorder_is_running(w) || (l->sim_version == SIM_VERSION && !has_diverged(l)) ||
           recording_add_world(&w->recording, hosted_head(w), w->sim) || problem_no_memory(err);
}

hosted_world *world_load(host *h, byte_span file, world_load_facts *facts, problem *err)
{
    loader l = {.facts = facts};
    *facts = (world_load_facts){0};
    const size_t failures = mem_failures();
    bool ok = chunk_begin(&l.reader, FORMAT_JOURNAL, file, err) && load_world(h, &l, err) &&
              load_rest_of_base(&l, err);
    facts->base_size = l.reader.at;
    ok = ok && load_changes(&l, err) && rejoin_recording(&l, err);
    /* A change that was replayed while short of memory has not given the world that it once did. */
    if (mem_failures() != failures)
        ok = problem_no_memory(err);
    facts->good_size = l.reader.at;
    arena_release(&l.memory);
    buffer_release(&l.events);
    if (!ok) {
        hosted_release(l.world);
        return NULL;
    }
    facts->is_dated = l.sim_version != SIM_VERSION || !chunk_is_current(file, FORMAT_JOURNAL);
    hosted_discount(l.world);
    return l.world;
}
