#include "service/persist/recording_reader.h"

#include <errno.h>
#include <string.h>

#include "service/persist/recording.h"

/* A chunk's size is believed only as far as the file bears it out. */
enum { PIECE_BYTES = 1 << 20 };

/* Appends to `outer` until it holds `size` bytes, or the file ends. */
static bool fill(recording_reader *r, size_t size, problem *err)
{
    while (r->outer.size < size && !feof(r->file)) {
        const size_t rest = size - r->outer.size, piece = rest < PIECE_BYTES ? rest : PIECE_BYTES;
        char *room = buffer_reserve(&r->outer, piece);
        if (!room)
            return problem_no_memory(err);
        r->outer.size += fread(room, 1, piece, r->file);
        if (ferror(r->file))
            return problem_fail(err, PROBLEM_UNAVAILABLE, NULL, "%s", strerror(errno));
    }
    return true;
}

bool recording_reader_begin(recording_reader *r, problem *err)
{
    r->offset = CHUNK_HEADING_SIZE;
    return fill(r, CHUNK_HEADING_SIZE, err) &&
           chunk_begin(&(chunk_reader){0}, FORMAT_RECORDING,
                       (byte_span){r->outer.bytes, r->outer.size}, err);
}

void recording_reader_release(recording_reader *r)
{
    buffer_release(&r->outer);
    buffer_release(&r->unpacked);
}

static bool take(const recording_reader *r, chunk_reader *from, chunk *found, problem *err)
{
    return chunk_next(from, found) == CHUNK_FOUND ||
           problem_fail(err, PROBLEM_MALFORMED, NULL,
                        "the file is cut short or damaged after byte %zu", r->offset);
}

static bool read_outer(recording_reader *r, chunk *found, problem *err)
{
    r->outer.size = 0;
    if (!fill(r, CHUNK_HEAD_SIZE, err) ||
        (r->outer.size == CHUNK_HEAD_SIZE && !fill(r, chunk_measure(r->outer.bytes), err)) ||
        !take(r, &(chunk_reader){.file = {r->outer.bytes, r->outer.size}}, found, err))
        return false;
    r->offset += r->outer.size;
    return true;
}

bool recording_reader_next(recording_reader *r, chunk *found, problem *err)
{
    if (r->inner.at == r->inner.file.size) {
        if (!read_outer(r, found, err))
            return false;
        if (found->kind != CHUNK_BLOCK)
            return true;
        r->unpacked.size = 0;
        if (!recording_read_block(found, &r->unpacked, err))
            return false;
        r->inner = (chunk_reader){.file = {r->unpacked.bytes, r->unpacked.size}};
    }
    return take(r, &r->inner, found, err);
}

bool recording_reader_is_at_end(recording_reader *r)
{
    return r->inner.at == r->inner.file.size && fgetc(r->file) == EOF;
}
