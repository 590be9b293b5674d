#include "service/host/worlds/recorder.h"

#include <inttypes.h>
#include <string.h>

#include "service/host/runtime/log.h"
#include "service/host/worlds/registry.h"

#define SUFFIX ".blocks"

msg_recording_state recorder_describe(const hosted_world *w)
{
    return (msg_recording_state){.bytes =
                                     (int64_t)(w->recording_file.size + w->recording.pending.size),
                                 .stopped = w->recording.stopped};
}

/* The name stays when the world gets another epoch. */
static bool create_file(hosted_world *w, problem *err)
{
    spool *file = &w->recording_file;
    (void)snprintf(file->name, sizeof file->name, "%s.%" PRId64 SUFFIX, grant_world_name(w->id),
                   w->epoch);
    return spool_create(file, err);
}

static bool store_pending(hosted_world *w, problem *err)
{
    buffer *pending = &w->recording.pending;
    if (pending->size == 0)
        return true;
    buffer block = {0};
    const bool ok = (recording_write_block(&w->recording, &block) || problem_no_memory(err)) &&
                    spool_append(&w->recording_file, &block, err);
    buffer_release(&block);
    if (ok && (pending->capacity > (size_t)2 * RECORDING_BLOCK_BYTES || w->recording.stopped))
        buffer_release(pending);
    else if (ok)
        pending->size = 0;
    return ok;
}

bool recorder_begin(hosted_world *w, problem *err)
{
    if (!w->hosting.record)
        return true;
    if (!mesh_pins_record(&w->meshes, &w->recording) ||
        !recording_add_world(&w->recording, hosted_head(w), w->sim))
        return problem_no_memory(err);
    return create_file(w, err) && store_pending(w, err);
}

void recorder_stop(hosted_world *w, bool is_at_last_step, const char *why)
{
    recording *r = &w->recording;
    r->stopped = true;
    if (!is_at_last_step || !hosted_hash(w, r->hash, &(problem){0}))
        r->hash[0] = '\0';
    atomic_fetch_add(&w->host->recordings_stopped, 1);
    log_line(LOG_LEVEL_WARNING, "world %s is no longer recorded: %s", w->id, why);
}

void recorder_add(hosted_world *w, const recording_step *step)
{
    if (!mesh_pins_record(&w->meshes, &w->recording) ||
        !recording_add_step(&w->recording, step, world_time(w->sim)) ||
        (step->check.unrepeatable && !recording_add_world(&w->recording, hosted_head(w), w->sim)))
        recorder_stop(w, false, "memory ran out");
}

bool recorder_tidy(hosted_world *w, problem *err)
{
    const int64_t most = w->host->settings.limits.process.max_recording_bytes;
    if (!recorder_is_running(w) ||
        (w->recording.pending.size < RECORDING_BLOCK_BYTES && recorder_describe(w).bytes < most))
        return true;
    if (!store_pending(w, err)) {
        if (w->host->disk)
            return false;
        recorder_stop(w, true, err->detail);
    } else if (recorder_describe(w).bytes >= most) {
        recorder_stop(w, true, "it reached max_recording_bytes");
        buffer_release(&w->recording.pending);
    }
    return true;
}

bool recorder_save(hosted_world *w, buffer *base, problem *err)
{
    if (!store_pending(w, err) || !spool_sync(&w->recording_file, err))
        return false;
    msg_recording_end end = recording_save_end(&w->recording);
    end.file = w->recording_file.name;
    end.bytes = (int64_t)w->recording_file.size;
    end.has.file = end.has.bytes = true;
    const size_t start = chunk_open(base, CHUNK_RECORDING);
    chunk_add_message(base, &msg_recording_end_type, &end);
    chunk_close(base, start);
    return true;
}

static bool is_file_name(const char *name)
{
    const char *suffix = strrchr(name, '.');
    return suffix && strcmp(suffix, SUFFIX) == 0 && !strchr(name, '/');
}

bool recorder_load(hosted_world *w, const chunk *stored, arena *memory, problem *err)
{
    msg_recording_end end = {0};
    if (stored->kind != CHUNK_RECORDING)
        return chunk_refuse(stored, err);
    if (!chunk_read_note(stored->parts[0], &msg_recording_end_type, &end, memory, err))
        return false;
    recording_restore_end(&w->recording, &end);
    if (!end.has.file) {
        /* Version 1 of the journal held the chunks itself, or none if they were lost. */
        buffer_append(&w->recording.pending, stored->parts[1].bytes, stored->parts[1].size);
        w->recording.stopped |= stored->parts[1].size == 0;
        return !w->recording.pending.failed || problem_no_memory(err);
    }
    (void)snprintf(w->recording_file.name, sizeof w->recording_file.name, "%s", end.file);
    w->recording_file.size = end.has.bytes ? (size_t)end.bytes : 0;
    return is_file_name(end.file) ||
           problem_fail(err, PROBLEM_MALFORMED, NULL, "the file names no recording's file");
}

bool recorder_reopen(hosted_world *w, problem *err)
{
    spool *file = &w->recording_file;
    const size_t expected = file->size;
    if (!w->hosting.record)
        return true;
    if (!(file->name[0] ? spool_resume(file, err) : create_file(w, err)))
        return false;
    if (file->size < expected) {
        log_line(LOG_LEVEL_ERROR, "recordings/%s has %zu of its %zu bytes", file->name, file->size,
                 expected);
        buffer_release(&w->recording.pending);
        if (!w->recording.stopped)
            recorder_stop(w, false, "its file is cut short or missing");
    }
    return true;
}

static bool write_head(const hosted_world *w, buffer *out, problem *err)
{
    buffer mesh = {0};
    const bool ok = !w->stage || levels_write_file(w->stage, &mesh, err);
    chunk_write_heading(out, FORMAT_RECORDING);
    if (ok && w->stage) {
        const size_t start = chunk_open(out, CHUNK_LEVEL);
        chunk_add_bytes(out, mesh.bytes, mesh.size);
        chunk_close(out, start);
    }
    buffer_release(&mesh);
    return ok;
}

bool recorder_download(hosted_world *w, buffer *out, recording_splice *splice, problem *err)
{
    if (!w->hosting.record)
        return problem_fail(err, PROBLEM_NOT_FOUND, NULL,
                            "world \"%s\" is not recorded; create or fork it with `record: true`",
                            w->id);
    if (recorder_describe(w).bytes == 0)
        return problem_fail(err, PROBLEM_NOT_FOUND, NULL,
                            "this world's recording was lost; the daemon's log said why");
    recording now = w->recording;
    if ((!now.stopped && !hosted_hash(w, now.hash, err)) || !write_head(w, out, err))
        return false;
    const size_t at = out->size;
    const msg_recording_end end = recording_save_end(&now);
    if (now.pending.size > 0 && !recording_write_block(&now, out))
        return problem_no_memory(err);
    const size_t start = chunk_open(out, CHUNK_END);
    chunk_add_message(out, &msg_recording_end_type, &end);
    chunk_close(out, start);
    if (out->failed)
        return problem_no_memory(err);
    *splice = (recording_splice){hosted_retain(w), at, w->recording_file.size};
    return true;
}

/* A world that is set aside may have any file under its name. */
static bool is_wanted(host *h, const char *name)
{
    char stem[HOSTED_NAME_SIZE], id[HOSTED_ID_SIZE];
    (void)snprintf(stem, sizeof stem, "%.*s", (int)strcspn(name, "."), name);
    registry_spell_id(h->worlds, stem, id);
    hosted_world *w = registry_find(h->worlds, id);
    const bool wanted = w && (atomic_load(&w->health) == HOSTED_SET_ASIDE ||
                              strcmp(w->recording_file.name, name) == 0);
    hosted_release(w);
    return wanted;
}

void recorder_sweep(host *h)
{
    directory names = {0};
    problem fault;
    bool ok = data_dir_list(h->disk, SHELF_RECORDINGS, &names, &fault);
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *name = names.items[i].name;
        if (is_file_name(name) && !is_wanted(h, name))
            ok = data_dir_remove(h->disk, SHELF_RECORDINGS, name, &fault);
    }
    if (!ok)
        log_line(LOG_LEVEL_WARNING, "unused recordings stay on the disk: %s", fault.detail);
    directory_release(&names);
}
