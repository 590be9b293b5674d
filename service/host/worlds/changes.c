#include "service/host/worlds/changes.h"

#include "service/base/cpu_guard.h"
#include "service/codec/tagged/tagged.h"
#include "service/host/events/streams.h"
#include "service/host/idempotency/key_chunk.h"
#include "service/host/runtime/log.h"
#include "service/host/worlds/maintenance.h"
#include "service/host/worlds/world_file.h"
#include "service/persist/change.h"

enum { MAX_KEPT_SCRATCH_BYTES = 64 << 10 };

static void clear_scratch(buffer *scratch)
{
    if (scratch->failed || scratch->capacity > MAX_KEPT_SCRATCH_BYTES)
        buffer_release(scratch);
    scratch->size = 0;
}

bool changes_are_heavy(const hosted_world *w)
{
    return w->host->disk || w->hosting.record;
}

bool changes_run(hosted_world *w, chunk_kind kind, void *request, arena *memory, void *reply,
                 problem *err)
{
    hosted_change *change = &w->change;
    /* Running a request fills in its defaults, so it is written down first. */
    if (changes_are_heavy(w))
        tagged_write(&change->request, change_request_type(kind), request);
    const size_t shortages = mem_failures() + cpu_guard_firings();
    if (change->request.failed)
        problem_no_memory(err);
    else if (change_apply(w->sim, kind, request, memory, reply, &change->raised, err))
        change->kind = kind;
    change->ran_short =
        change->kind != CHUNK_NONE && mem_failures() + cpu_guard_firings() != shortages;
    if (change->kind == CHUNK_NONE)
        clear_scratch(&change->request);
    return change->kind != CHUNK_NONE;
}

static bool write_entry(hosted_world *w, const key_claim *claim, problem *err)
{
    const hosted_change *change = &w->change;
    const size_t start = chunk_open(&w->entry, change->kind ? change->kind : CHUNK_KEY);
    chunk_add_bytes(&w->entry, change->request.bytes, change->request.size);
    key_chunk_add_claim(&w->entry, w->keys, claim);
    chunk_close(&w->entry, start);
    const bool was_synced = !w->journal.is_unsynced;
    const bool ok =
        journal_append(&w->journal, &w->entry, w->host->disk->fsync == FSYNC_ALWAYS, err);
    clear_scratch(&w->entry);
    if (was_synced && w->journal.is_unsynced)
        maintenance_sync_soon(w);
    return ok;
}

static void record(hosted_world *w)
{
    const hosted_change *change = &w->change;
    const byte_span request = {change->request.bytes, change->request.size};
    if (!recording_add(&w->recording, hosted_subject(w), change->kind, request, change->raised,
                       (size_t)w->host->settings.limits.process.max_recording_bytes))
        log_line(LOG_LEVEL_WARNING, "world %s is no longer recorded: %s", w->id,
                 w->recording.chunks.failed ? "memory ran out" : "it reached max_recording_bytes");
}

/* Neither a recording nor a journal's entry could repeat the change, so the one is lost, and a
 * snapshot takes the place of the other. */
static bool keep_outcome(hosted_world *w, const key_claim *claim, problem *err)
{
    if (w->hosting.record && !w->recording.stopped) {
        log_line(LOG_LEVEL_WARNING,
                 "world %s is no longer recorded: memory or max_cpu_seconds ran out", w->id);
        buffer_release(&w->recording.chunks);
        w->recording.stopped = w->recording.chunks.failed = true;
    }
    return !w->host->disk || world_file_compact_with(w, claim, err);
}

/* Every change passes here once, in order, when it can no longer be taken back, with its events in
 * `w->change.raised`. One that is replayed from a journal does not. */
static void publish(hosted_world *w)
{
    hosted_publish(w);
    streams_publish(w, w->change.raised);
}

bool changes_commit(hosted_world *w, key_claim *claim, problem *err)
{
    hosted_change *change = &w->change;
    const bool has_changed = change->kind != CHUNK_NONE;
    const bool is_written = w->host->disk && (has_changed || claim);
    problem fault;
    const size_t failures = mem_failures();
    const bool ok = change->ran_short ? keep_outcome(w, claim, &fault)
                                      : !is_written || write_entry(w, claim, &fault);
    if (ok && has_changed && w->hosting.record)
        record(w);
    if (ok && has_changed)
        publish(w);
    change->kind = CHUNK_NONE;
    change->ran_short = false;
    clear_scratch(&change->request);
    if (!ok) {
        maintenance_report_failure(w, &fault);
        return mem_failures() == failures ? hosted_is_available(w, err) : problem_no_memory(err);
    }
    if (claim)
        key_cache_settle(w->keys, claim);
    /* The change is safe in the old file even if this fails. */
    const size_t most = (size_t)w->host->settings.limits.process.max_journal_bytes;
    if (is_written && journal_is_long(&w->journal, most) && !world_file_compact(w, &fault))
        maintenance_report_failure(w, &fault);
    return true;
}
