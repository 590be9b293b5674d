#include "service/persist/snapshot.h"

#include <inttypes.h>
#include <string.h>

#include "service/base/mem.h"
#include "service/codec/tagged/tagged.h"

/* Room for a large arsenal of definitions that each say almost nothing. */
enum { UPLOAD_SPARE_BYTES = 64 << 20 };

typedef struct {
    ARRAY_OF(const char *) digests;
    bool failed;
} mesh_list;

static void list_mesh(void *context, const char *digest, const level *mesh)
{
    (void)mesh;
    mesh_list *list = context;
    for (size_t i = 0; i < list->digests.count; i++)
        if (strcmp(list->digests.items[i], digest) == 0)
            return;
    if (mem_grow(&list->digests.items, &list->digests.capacity, list->digests.count + 1,
                 sizeof digest))
        list->digests.items[list->digests.count++] = digest;
    else
        list->failed = true;
}

bool snapshot_write_chunk(buffer *out, msg_snapshot_head head, const world *w, problem *err)
{
    arena memory = {0};
    msg_saved_world saved = {0};
    mesh_list meshes = {0};
    world_visit_meshes(w, list_mesh, &meshes);
    const bool ok = meshes.failed ? problem_no_memory(err)
                                  : world_save(w, SAVE_EVERYTHING, &memory, &saved, err);
    if (ok) {
        head.meshes = (msg_text_list){meshes.digests.items, meshes.digests.count};
        head.has.meshes = meshes.digests.count > 0;
        head.sim_version = SIM_VERSION;
        const size_t start = chunk_open(out, CHUNK_WORLD);
        chunk_add_message(out, &msg_snapshot_head_type, &head);
        chunk_add_message(out, &msg_saved_world_type, &saved);
        chunk_close(out, start);
    }
    mem_free(meshes.digests.items);
    arena_release(&memory);
    return ok && (!out->failed || problem_no_memory(err));
}

bool snapshot_write_file(buffer *out, msg_snapshot_head head, const world *w, problem *err)
{
    chunk_write_heading(out, FORMAT_SNAPSHOT);
    return snapshot_write_chunk(out, head, w, err);
}

static bool read_world(const chunk *found, size_t spare_bytes, arena *memory, snapshot *read,
                       problem *err)
{
    if (found->kind != CHUNK_WORLD)
        return chunk_refuse(found, err);
    msg_snapshot_head *head = &read->head;
    if (!chunk_read_note(found->parts[0], &msg_snapshot_head_type, head, memory, err))
        return false;
    if (head->has.level != head->has.level_digest)
        return problem_fail(err, PROBLEM_MALFORMED, NULL, "the file names only half of its level");
    if (head->sim_version > SIM_VERSION)
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "this world was saved under sim_version %" PRId64
                            ", and this release has %d; use a later release",
                            head->sim_version, SIM_VERSION);
    return tagged_read(found->parts[1].bytes, found->parts[1].size, spare_bytes,
                       &msg_saved_world_type, &read->saved, memory, err);
}

bool snapshot_read_chunk(const chunk *found, arena *memory, snapshot *read, problem *err)
{
    return read_world(found, TAGGED_ANY_GROWTH, memory, read, err);
}

bool snapshot_read_file(byte_span file, arena *memory, snapshot *read, problem *err)
{
    chunk_reader reader;
    chunk found;
    if (!chunk_begin(&reader, FORMAT_SNAPSHOT, file, err) || !chunk_expect(&reader, &found, err) ||
        !read_world(&found, UPLOAD_SPARE_BYTES, memory, read, err))
        return false;
    return reader.at == file.size ||
           problem_fail(err, PROBLEM_MALFORMED, NULL, "the snapshot goes on past its end");
}
