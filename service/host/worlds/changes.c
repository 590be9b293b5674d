#include "service/host/worlds/changes.h"

#include "service/base/cpu_guard.h"
#include "service/base/nanoseconds.h"
#include "service/codec/tagged/tagged.h"
#include "service/host/events/streams.h"
#include "service/host/idempotency/key_chunk.h"
#include "service/host/runtime/clock.h"
#include "service/host/worlds/catalog.h"
#include "service/host/worlds/maintenance.h"
#include "service/host/worlds/recorder.h"
#include "service/host/worlds/world_file.h"

enum { MAX_KEPT_SCRATCH_BYTES = 64 << 10 };

static void clear_scratch(buffer *scratch)
{
    if (scratch->failed || scratch->capacity > MAX_KEPT_SCRATCH_BYTES)
        buffer_release(scratch);
    scratch->size = 0;
}

static void forget(hosted_change *change)
{
    change->outcome = (change_outcome){0};
    change->ran_short = false;
    clear_scratch(&change->request);
    clear_scratch(&change->events);
}

static bool is_written_down(const hosted_world *w)
{
    return w->host->disk || recorder_is_running(w);
}

bool changes_run(hosted_world *w, chunk_kind kind, void *request, arena *memory, void *reply,
                 problem *err)
{
    hosted_change *change = &w->change;
    const int64_t began_ns = w->host->disk ? clock_thread_cpu_ns() : 0;
    if (kind == CHUNK_TICK &&
        !mesh_pins_resolve(&w->meshes, w->frame, ((msg_tick *)request)->obstacles, err))
        return false;
    /* Running a request fills in its defaults, so it is written down first. */
    if (is_written_down(w))
        tagged_write(&change->request, change_request_type(kind), request);
    const size_t shortages = mem_failures() + cpu_guard_firings();
    const bool has_run = change->request.failed ? problem_no_memory(err)
                                                : change_apply(w->sim, kind, request, memory, reply,
                                                               &change->outcome, err);
    if (!has_run) {
        forget(change);
        return false;
    }
    change->ran_short = mem_failures() + cpu_guard_firings() != shortages;
    if (w->host->disk)
        w->replay_ns += clock_thread_cpu_ns() - began_ns;
    return true;
}

/* Describes the change that has run. `hash` is room for the check to point at. False when memory
 * runs out. */
static bool describe(hosted_world *w, recording_step *step, char hash[WORLD_HASH_SIZE])
{
    hosted_change *change = &w->change;
    *step = (recording_step){change->outcome.kind,
                             .request = {change->request.bytes, change->request.size}};
    if (!change_digest(&change->outcome, &change->events, &step->check))
        return false;
    step->check.unrepeatable = change->ran_short;
    if (!recorder_is_running(w))
        return true;
    step->check.events_follow = true;
    step->events = (byte_span){change->events.bytes, change->events.size};
    if ((w->recording.steps + 1) % RECORDING_HASH_PERIOD == 0 &&
        hosted_hash(w, hash, &(problem){0})) {
        step->check.hash = hash;
        step->check.has.hash = true;
    }
    return true;
}

/* `step` is zeroed for a refusal, which leaves only its key. */
static bool write_entry(hosted_world *w, const recording_step *step, const key_claim *claim,
                        problem *err)
{
    const size_t start = chunk_open(&w->entry, step->kind ? step->kind : CHUNK_KEY);
    chunk_add_bytes(&w->entry, step->request.bytes, step->request.size);
    key_chunk_add_claim(&w->entry, w->keys, claim);
    if (step->kind) {
        chunk_add_message(&w->entry, &msg_step_check_type, &step->check);
        chunk_add_bytes(&w->entry, step->events.bytes, step->events.size);
    }
    chunk_close(&w->entry, start);
    const bool was_synced = !w->journal.is_unsynced;
    const bool ok =
        journal_append(&w->journal, &w->entry, w->host->disk->fsync == FSYNC_ALWAYS, err);
    clear_scratch(&w->entry);
    if (was_synced && w->journal.is_unsynced)
        maintenance_sync_soon(w);
    return ok;
}

/* Records and journals the change, if any, and the key. Where no entry could repeat the change, or
 * say what became of the recording, a snapshot takes its place. */
static bool write_down(hosted_world *w, const key_claim *claim, problem *err)
{
    recording_step step = {0};
    char hash[WORLD_HASH_SIZE];
    const bool has_changed = w->change.outcome.kind != CHUNK_NONE;
    const bool is_described = !has_changed || describe(w, &step, hash);
    const bool was_recording = recorder_is_running(w);
    if (has_changed && was_recording) {
        if (is_described)
            recorder_add(w, &step);
        else
            recorder_stop(w, false, "memory ran out");
        if (!recorder_tidy(w, err))
            return false;
    }
    if (!w->host->disk || (!has_changed && !claim))
        return true;
    if (!is_described || w->change.ran_short || was_recording != recorder_is_running(w))
        return world_file_compact_with(w, claim, err);
    return write_entry(w, &step, claim, err);
}

/* A base that is slow to write is slow to load, so waiting in proportion costs a recovery little.
 */
static bool is_due_for_compaction(const hosted_world *w)
{
    const msg_process_limits *limits = &w->host->settings.limits.process;
    return journal_is_long(&w->journal, (size_t)limits->max_journal_bytes) ||
           (w->replay_ns > clock_ns(limits->max_replay_seconds) &&
            w->replay_ns > 2 * w->compaction_ns);
}

/* Every change passes here once, in order, when it can no longer be taken back. One that is
 * replayed from a journal does not. */
static void publish(hosted_world *w)
{
    hosted_publish(w);
    streams_publish(w, w->change.outcome.raised);
}

/* The journal may name a mesh that has left the world, so a snapshot must replace it first. */
static void release_spent_meshes(hosted_world *w)
{
    directory spent = {0};
    problem fault;
    mesh_pins_find_spent(&w->meshes, w->sim, &spent);
    const bool is_on_disk = spent.count > 0 && w->host->disk;
    if (is_on_disk && !world_file_compact(w, &fault))
        maintenance_report_failure(w, &fault);
    else
        mesh_pins_drop(&w->meshes, &spent);
    if (is_on_disk)
        catalog_sweep_soon(w->host);
    directory_release(&spent);
}

bool changes_commit(hosted_world *w, key_claim *claim, problem *err)
{
    const bool has_changed = w->change.outcome.kind != CHUNK_NONE;
    const size_t failures = mem_failures();
    problem fault;
    const bool ok = !is_written_down(w) || write_down(w, claim, &fault);
    if (ok && has_changed)
        publish(w);
    forget(&w->change);
    if (!ok) {
        maintenance_report_failure(w, &fault);
        return mem_failures() == failures ? hosted_is_available(w, err) : problem_no_memory(err);
    }
    if (claim)
        key_cache_settle(w->keys, claim);
    /* The change is safe in the old file even if this fails. */
    if (w->host->disk && (has_changed || claim) && is_due_for_compaction(w) &&
        !world_file_compact(w, &fault))
        maintenance_report_failure(w, &fault);
    else if (has_changed)
        release_spent_meshes(w);
    return true;
}
