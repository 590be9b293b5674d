#include "service/persist/recording.h"

#include <stdio.h>
#include <zstd.h>

#include "service/persist/snapshot.h"

enum { COMPRESSION_LEVEL = 1 };

void recording_release(recording *r)
{
    buffer_release(&r->pending);
    *r = (recording){0};
}

static bool take_back(recording *r, size_t size)
{
    r->pending.size = size;
    r->pending.failed = false;
    return false;
}

bool recording_add_world(recording *r, msg_snapshot_head head, const world *w)
{
    const size_t before = r->pending.size;
    if (!snapshot_write_chunk(&r->pending, head, w, &(problem){0}))
        return take_back(r, before);
    r->time = world_time(w);
    return true;
}

bool recording_add_step(recording *r, const recording_step *step, double time)
{
    const size_t start = chunk_open(&r->pending, step->kind);
    chunk_add_bytes(&r->pending, step->request.bytes, step->request.size);
    chunk_add_message(&r->pending, &msg_step_check_type, &step->check);
    chunk_add_bytes(&r->pending, step->events.bytes, step->events.size);
    chunk_close(&r->pending, start);
    if (r->pending.failed)
        return take_back(r, start);
    r->steps++;
    r->time = time;
    return true;
}

bool recording_add_level(recording *r, byte_span level_file)
{
    const size_t start = chunk_open(&r->pending, CHUNK_LEVEL);
    chunk_add_bytes(&r->pending, level_file.bytes, level_file.size);
    chunk_close(&r->pending, start);
    return !r->pending.failed || take_back(r, start);
}

bool recording_write_block(const recording *r, buffer *out)
{
    buffer frame = {0};
    const size_t bound = ZSTD_compressBound(r->pending.size);
    char *room = buffer_reserve(&frame, bound);
    const size_t size =
        room ? ZSTD_compress(room, bound, r->pending.bytes, r->pending.size, COMPRESSION_LEVEL) : 0;
    const bool ok = room && !ZSTD_isError(size);
    if (ok) {
        const size_t start = chunk_open(out, CHUNK_BLOCK);
        chunk_add_bytes(out, room, size);
        chunk_close(out, start);
    }
    buffer_release(&frame);
    return ok && !out->failed;
}

bool recording_read_block(const chunk *block, buffer *out, problem *err)
{
    const byte_span frame = block->parts[0];
    const unsigned long long size = ZSTD_getFrameContentSize(frame.bytes, frame.size);
    if (size > 0 && size <= UINT32_MAX) {
        char *room = buffer_reserve(out, (size_t)size);
        if (!room)
            return problem_no_memory(err);
        if (ZSTD_decompress(room, (size_t)size, frame.bytes, frame.size) == size) {
            out->size += (size_t)size;
            return true;
        }
    }
    return problem_fail(err, PROBLEM_MALFORMED, NULL, "the recording has a damaged block");
}

msg_recording_end recording_save_end(const recording *r)
{
    const bool has_hash = r->hash[0] != '\0';
    return (msg_recording_end){.steps = r->steps,
                               .time = r->time,
                               .hash = has_hash ? r->hash : NULL,
                               .stopped = r->stopped,
                               .has = {.steps = true, .time = true, .hash = has_hash}};
}

void recording_restore_end(recording *r, const msg_recording_end *end)
{
    r->steps = end->steps;
    r->time = end->time;
    r->stopped = end->stopped;
    (void)snprintf(r->hash, sizeof r->hash, "%s", end->stopped && end->has.hash ? end->hash : "");
}
