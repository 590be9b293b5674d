#include "service/persist/recording.h"

#include <stdio.h>
#include <xxhash.h>

#include "service/codec/tagged/tagged.h"
#include "service/persist/snapshot.h"

bool recording_begin(recording *r, msg_snapshot_head head, const world *w, problem *err)
{
    return snapshot_write_chunk(&r->chunks, head, w, err);
}

void recording_release(recording *r)
{
    buffer_release(&r->chunks);
    *r = (recording){0};
}

bool recording_digest(msg_event_list events, int64_t *digest)
{
    buffer bytes = {0};
    tagged_write(&bytes, &msg_events_reply_type, &(msg_events_reply){.events = events});
    *digest = (int64_t)XXH3_64bits(bytes.bytes, bytes.size);
    const bool ok = !bytes.failed;
    buffer_release(&bytes);
    return ok;
}

static bool add_step(recording *r, recording_subject of, chunk_kind kind, byte_span request,
                     msg_event_list raised)
{
    char hash[WORLD_HASH_SIZE];
    msg_step_check check = {.has = {.hash = ++r->steps % RECORDING_HASH_PERIOD == 0}};
    check.hash = check.has.hash ? hash : NULL;
    if (!recording_digest(raised, &check.events) ||
        (check.hash && !world_hash(of.sim, of.level_digest, hash, &(problem){0})))
        return false;
    const size_t start = chunk_open(&r->chunks, kind);
    chunk_add_bytes(&r->chunks, request.bytes, request.size);
    chunk_add_message(&r->chunks, &msg_step_check_type, &check);
    chunk_close(&r->chunks, start);
    return !r->chunks.failed;
}

bool recording_add(recording *r, recording_subject of, chunk_kind kind, byte_span request,
                   msg_event_list raised, size_t max_bytes)
{
    if (r->stopped || r->chunks.failed)
        return true;
    const bool added = add_step(r, of, kind, request, raised);
    if (added && r->chunks.size < max_bytes)
        return true;
    r->stopped = true;
    r->time = world_time(of.sim);
    if (!added || !world_hash(of.sim, of.level_digest, r->hash, &(problem){0})) {
        buffer_release(&r->chunks);
        r->chunks.failed = true;
    }
    return false;
}

static bool add_end(const recording *r, recording_subject of, buffer *out, problem *err)
{
    char hash[WORLD_HASH_SIZE];
    if (!r->stopped && !world_hash(of.sim, of.level_digest, hash, err))
        return false;
    const msg_recording_end end = {.steps = r->steps,
                                   .time = r->stopped ? r->time : world_time(of.sim),
                                   .hash = r->stopped ? r->hash : hash,
                                   .stopped = r->stopped,
                                   .has = {.steps = true, .time = true, .hash = true}};
    chunk_add_message(out, &msg_recording_end_type, &end);
    return true;
}

bool recording_write_file(const recording *r, recording_subject of, byte_span level_file,
                          buffer *out, problem *err)
{
    if (r->chunks.failed)
        return problem_fail(
            err, PROBLEM_NOT_FOUND, NULL,
            "this world's recording was lost when memory or max_cpu_seconds ran out");
    chunk_write_heading(out, FORMAT_RECORDING);
    size_t start = chunk_open(out, CHUNK_LEVEL);
    chunk_add_bytes(out, level_file.bytes, level_file.size);
    chunk_close(out, start);
    buffer_append(out, r->chunks.bytes, r->chunks.size);
    start = chunk_open(out, CHUNK_END);
    if (!add_end(r, of, out, err))
        return false;
    chunk_close(out, start);
    return !out->failed || problem_no_memory(err);
}

bool recording_write_chunk(const recording *r, recording_subject of, buffer *out, problem *err)
{
    const size_t start = chunk_open(out, CHUNK_RECORDING);
    if (!add_end(r, of, out, err))
        return false;
    chunk_add_bytes(out, r->chunks.bytes, r->chunks.size);
    chunk_close(out, start);
    return !out->failed || problem_no_memory(err);
}

bool recording_read_chunk(recording *r, const chunk *stored, bool stop, problem *err)
{
    arena memory = {0};
    msg_recording_end end = {0};
    bool ok = chunk_read_note(stored->parts[0], &msg_recording_end_type, &end, &memory, err);
    if (ok) {
        r->steps = end.steps;
        r->stopped = stop || end.stopped;
        r->time = end.time;
        (void)snprintf(r->hash, sizeof r->hash, "%s", end.has.hash ? end.hash : "");
        buffer_append(&r->chunks, stored->parts[1].bytes, stored->parts[1].size);
        ok = !r->chunks.failed || problem_no_memory(err);
        r->chunks.failed = r->chunks.size == 0;
    }
    arena_release(&memory);
    return ok;
}
