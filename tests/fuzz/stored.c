/* Stored files. The checksums are repaired first, so that a changed byte reaches the decoders.
 *
 * `snapshot` restores a world and plays on. `journal` takes a journal, a recording, a catalog or a
 * level, by its magic. */
#define _XOPEN_SOURCE 700 /* For nftw. */
#include <ftw.h>
#include <stdlib.h>
#include <string.h>

#include "service/base/field.h"
#include "service/codec/json/json_write.h"
#include "service/codec/mesh/level_file.h"
#include "service/codec/tagged/little_endian.h"
#include "service/codec/tagged/tagged.h"
#include "service/host/process/host_create.h"
#include "service/host/worlds/recorder.h"
#include "service/host/worlds/recovery.h"
#include "service/host/worlds/world_load.h"
#include "service/persist/change.h"
#include "service/persist/replay.h"
#include "service/persist/snapshot.h"
#include "tests/fuzz/draw.h"
#include "tests/fuzz/fuzz.h"

enum { HEADING_SIZE = 12, HEAD_SIZE = 20, AT_HEAD_SUM = 16, MOST_UNPACKED_BYTES = 16 << 20 };

static byte_span span_of(const buffer *b)
{
    return (byte_span){b->bytes, b->size};
}

/* A chunk whose own checksum starts with 0xff is left as it is, so that damage is tried too. */
static buffer with_checksums(byte_span file)
{
    buffer out = {0};
    size_t at = file.size < HEADING_SIZE ? file.size : HEADING_SIZE;
    buffer_append(&out, file.bytes, at);
    while (file.size - at >= HEAD_SIZE) {
        const size_t size = HEAD_SIZE + (size_t)little_endian_get(file.bytes + at, 4);
        if (size > file.size - at)
            break;
        buffer_append(&out, file.bytes + at, size);
        if ((unsigned char)file.bytes[at + AT_HEAD_SUM] != 0xff)
            chunk_close(&out, at);
        at += size;
    }
    buffer_append(&out, file.bytes + at, file.size - at);
    return out;
}

static const message_type *part_type(const chunk *found, size_t part)
{
    if (found->kind == CHUNK_WORLD)
        return part == 0 ? &msg_snapshot_head_type : part == 1 ? &msg_saved_world_type : NULL;
    if (part == 3)
        return change_request_type(found->kind) ? &msg_step_check_type : NULL;
    if (part > 0)
        return part == 1 && found->kind <= CHUNK_NAMES && found->kind != CHUNK_RECORDING
                   ? &msg_key_memo_type
                   : NULL;
    return found->kind == CHUNK_NAMES ? &msg_catalog_entry_type
           : found->kind == CHUNK_RECORDING || found->kind == CHUNK_END
               ? &msg_recording_end_type
               : change_request_type(found->kind);
}

/* A file brings its own limits, under which one tick may rightly take seconds. */
static void lower_limits(msg_sim_limits *limits)
{
    for (size_t i = 0; i < msg_sim_limits_type.field_count; i++) {
        const message_field *field = &msg_sim_limits_type.fields[i];
        void *value = field_value(field, limits);
        const void *ours = field_value(field, &fuzz_settings()->limits.world);
        if (field->type->kind == VALUE_INT ? *(int64_t *)value > *(const int64_t *)ours
                                           : *(double *)value > *(const double *)ours)
            memcpy(value, ours, field->type->size);
    }
}

/* With a source, edits a part; without, lowers a world's limits. */
static void rewrite_chunk(const chunk *found, draw_source *s, buffer *out)
{
    arena memory = {0};
    const size_t start = chunk_open(out, (chunk_kind)found->kind);
    const bool is_world = found->kind == CHUNK_WORLD;
    const size_t chosen = s && draw_below(s, 8) == 0 ? (size_t)draw_below(s, 4) : is_world;
    for (size_t i = 0; i < CHUNK_MAX_PARTS; i++) {
        const byte_span part = found->parts[i];
        const message_type *type = i == chosen ? part_type(found, i) : NULL;
        void *message = type ? arena_alloc(&memory, 1, type->size) : NULL;
        if (!type ||
            !tagged_read(part.bytes, part.size, 1 << 20, type, message, &memory, &(problem){0})) {
            chunk_add_bytes(out, part.bytes, part.size);
            continue;
        }
        if (!s)
            lower_limits(&((msg_saved_world *)message)->limits);
        else if (type == &msg_saved_world_type && draw_below(s, 8) > 0)
            draw_edit(s, &msg_saved_simulation_type, &((msg_saved_world *)message)->simulation);
        else
            draw_edit(s, type, message);
        chunk_add_message(out, type, message);
    }
    chunk_close(out, start);
    arena_release(&memory);
}

static void rewrite(byte_span input, draw_source *s, buffer *out)
{
    buffer file = with_checksums(input);
    chunk_reader reader = {span_of(&file), file.size < HEADING_SIZE ? file.size : HEADING_SIZE};
    size_t done = 0;
    chunk found;
    for (size_t start = reader.at; chunk_next(&reader, &found) == CHUNK_FOUND; start = reader.at) {
        if (s ? reader.at < file.size && draw_below(s, 4) > 0 : found.kind != CHUNK_WORLD)
            continue;
        buffer_append(out, file.bytes + done, start - done);
        rewrite_chunk(&found, s, out);
        done = reader.at;
    }
    if (done < file.size)
        buffer_append(out, file.bytes + done, file.size - done);
    buffer_release(&file);
}

static void edit(byte_span input, rng *random, buffer *out)
{
    arena memory = {0};
    rewrite(input, &(draw_source){.random = random, .memory = &memory}, out);
    arena_release(&memory);
}

static void open_snapshot(byte_span file)
{
    arena memory = {0};
    snapshot read = {0};
    problem err = {0};
    const bool ok = snapshot_read_file(file, &memory, &read, &err);
    level *stage = read.head.has.level_digest ? fuzz_level() : NULL;
    world *w = ok ? world_restore(&read.saved, stage, NULL, fuzz_library(), &err) : NULL;
    arena_release(&memory);
    REQUIRE(w || err.code != PROBLEM_NONE, "a refusal has no cause");
    const char *flaw = w ? world_validate(w) : NULL;
    REQUIRE(!flaw, "a restored world is wrong in %s", flaw);
    if (w)
        fuzz_exercise(w, stage);
    world_destroy(w);
}

static void open_journal(byte_span file)
{
    static host *h;
    static level_pin *yard;
    problem err = {0};
    if (!h) {
        h = host_create(fuzz_settings(), fuzz_library());
        yard = levels_load(h->levels, fuzz_level_file, strlen(fuzz_level_file), (mesh_options){0},
                           &err);
    }
    world_load_facts facts = {0};
    hosted_world *w = world_load(h, file, &facts, &err);
    REQUIRE(w ? facts.good_size <= file.size : err.code != PROBLEM_NONE, "%s", err.detail);
    if (w && w->hosting.record) {
        buffer out = {0};
        recording_splice splice = {0};
        recorder_download(w, &out, &splice, &err);
        hosted_release(splice.world);
        buffer_release(&out);
    }
    if (w)
        fuzz_exercise(w->sim, w->stage ? levels_pinned(yard) : NULL);
    hosted_release(w);
}

static void open_recording(byte_span file)
{
    FILE *in = fmemopen((void *)file.bytes, file.size, "rb");
    replay r = {in, fuzz_library(), .max_triangles = 100};
    problem err;
    msg_event_list events;
    buffer text = {0};
    if (replay_begin(&r, &err))
        while (replay_step(&r, &events, &err) == REPLAY_STEPPED)
            for (size_t i = 0; i < events.count; i++)
                json_write_message(&text, &msg_event_message_type, &events.items[i]);
    buffer_release(&text);
    replay_release(&r);
    fclose(in);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts;
    (void)kind;
    (void)place;
    return remove(path);
}

static void open_catalog(byte_span file)
{
    char folder[] = "/tmp/downrange-fuzz-XXXXXX", path[sizeof folder + sizeof "/catalog"];
    settings chosen = *fuzz_settings();
    chosen.data_dir = mkdtemp(folder);
    (void)snprintf(path, sizeof path, "%s/catalog", folder);
    FILE *out = fopen(path, "wb");
    REQUIRE(out && fwrite(file.bytes, 1, file.size, out) == file.size && fclose(out) == 0, "%s",
            path);
    host *h = host_create(&chosen, fuzz_library());
    problem err;
    const bool has_started = recovery_open(h, &err) && recovery_start(h, &err);
    REQUIRE(in_flight_close(&h->calls, 60) && (!has_started || recovery_finish(h)),
            "it cannot stop");
    host_destroy(h);
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

static void open_by_magic(byte_span file)
{
    if (chunk_is_format(file, FORMAT_RECORDING))
        open_recording(file);
    else if (chunk_is_format(file, FORMAT_CATALOG))
        open_catalog(file);
    else if (chunk_is_format(file, FORMAT_LEVEL))
        level_release(level_file_read(file, 100, &(level_label){0}, &(problem){0}));
    else
        open_journal(file);
}

/* So that the limits of the worlds inside can be lowered. The file ends before a bad block. */
static buffer with_blocks_unpacked(byte_span input)
{
    buffer file = with_checksums(input), out = {0};
    chunk_reader reader = {span_of(&file), file.size < HEADING_SIZE ? file.size : HEADING_SIZE};
    size_t done = 0;
    chunk found;
    for (size_t start = reader.at; chunk_next(&reader, &found) == CHUNK_FOUND; start = reader.at) {
        if (found.kind != CHUNK_BLOCK)
            continue;
        buffer block = {0};
        const bool is_good = recording_read_block(&found, &block, &(problem){0});
        buffer_append(&out, file.bytes + done, start - done);
        buffer_append(&out, block.bytes, block.size);
        buffer_release(&block);
        done = is_good ? reader.at : file.size;
        if (!is_good)
            break;
    }
    if (done < file.size)
        buffer_append(&out, file.bytes + done, file.size - done);
    buffer_release(&file);
    return out;
}

/* Reads every chunk as a replay would, but runs nothing. */
static void read_through(byte_span file)
{
    recording_reader reader = {.file = fmemopen((void *)file.bytes, file.size, "rb")};
    chunk found;
    problem err;
    if (recording_reader_begin(&reader, &err))
        while (recording_reader_next(&reader, &found, &err))
            continue;
    fclose(reader.file);
    recording_reader_release(&reader);
}

static void open_mended(byte_span input, void (*open_file)(byte_span file))
{
    buffer file = {0};
    rewrite(input, NULL, &file);
    char *exact = fuzz_copy(span_of(&file));
    open_file((byte_span){exact, file.size});
    free(exact);
    buffer_release(&file);
}

static void run_snapshot(byte_span input)
{
    open_mended(input, open_snapshot);
}

static void run_journal(byte_span input)
{
    if (!chunk_is_format(input, FORMAT_RECORDING)) {
        open_mended(input, open_by_magic);
        return;
    }
    /* A block may claim any size, and the daemon's budget is what refuses it. */
    const size_t budget = mem_budget();
    mem_set_budget(mem_in_use() + MOST_UNPACKED_BYTES);
    buffer mended = with_checksums(input), unpacked = with_blocks_unpacked(input);
    read_through(span_of(&mended));
    mem_set_budget(budget);
    open_mended(span_of(&unpacked), open_by_magic);
    buffer_release(&mended);
    buffer_release(&unpacked);
}

const fuzz_target fuzz_snapshot = {"snapshot", run_snapshot, edit};
const fuzz_target fuzz_journal = {"journal", run_journal, edit};
