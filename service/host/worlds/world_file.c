#include "service/host/worlds/world_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "service/base/message.h"
#include "service/host/idempotency/key_chunk.h"
#include "service/host/worlds/hosted_create.h"
#include "service/persist/change.h"
#include "service/persist/snapshot.h"

/* The epoch keeps apart ids that differ only in case, where the file system would not. */
static void spell_name(char name[DATA_DIR_NAME_SIZE], const char *id, int64_t epoch)
{
    (void)snprintf(name, DATA_DIR_NAME_SIZE, "%s.%" PRId64 WORLD_FILE_SUFFIX, id, epoch);
}

void world_file_name(hosted_world *w)
{
    w->journal.dir = w->host->disk;
    w->journal.where = SHELF_WORLDS;
    spell_name(w->journal.name, grant_world_name(w->id), w->epoch);
}

bool world_file_parse_name(const char *name, char id[HOSTED_NAME_SIZE], int64_t *epoch)
{
    const size_t size = strcspn(name, ".");
    if (size >= HOSTED_NAME_SIZE || name[size] == '\0')
        return false;
    (void)snprintf(id, HOSTED_NAME_SIZE, "%.*s", (int)size, name);
    *epoch = strtoll(name + size + 1, NULL, 10);
    char proper[DATA_DIR_NAME_SIZE];
    spell_name(proper, id, *epoch);
    return message_is_name(id) && *epoch > 0 && *epoch < INT64_C(1) << 53 &&
           strcmp(name, proper) == 0;
}

static bool write_base(hosted_world *w, const char *as, const key_claim *claim, problem *err)
{
    buffer base = {0};
    chunk_write_heading(&base, FORMAT_JOURNAL);
    bool ok =
        snapshot_write_chunk(&base, hosted_head(w), w->sim, err) &&
        (!w->hosting.record || recording_write_chunk(&w->recording, hosted_subject(w), &base, err));
    if (ok) {
        key_chunk_write_table(&base, w->keys);
        if (claim) {
            const size_t start = chunk_open(&base, CHUNK_KEY);
            chunk_add_bytes(&base, NULL, 0);
            key_chunk_add_claim(&base, w->keys, claim);
            chunk_close(&base, start);
        }
        chunk_close(&base, chunk_open(&base, CHUNK_END));
        ok = journal_rewrite(&w->journal, as, &base, err);
    }
    buffer_release(&base);
    return ok;
}

bool world_file_create(hosted_world *w, problem *err)
{
    char name[DATA_DIR_NAME_SIZE + sizeof WORLD_FILE_ARRIVING];
    world_file_name(w);
    (void)snprintf(name, sizeof name, "%s" WORLD_FILE_ARRIVING, w->journal.name);
    return write_base(w, name, NULL, err);
}

bool world_file_compact(hosted_world *w, problem *err)
{
    return world_file_compact_with(w, NULL, err);
}

bool world_file_compact_with(hosted_world *w, const key_claim *claim, problem *err)
{
    return write_base(w, w->journal.name, claim, err);
}

typedef struct {
    hosted_world *world;
    chunk_reader reader;
    arena memory;
    int64_t sim_version;
} loader;

static bool load_world(host *h, loader *l, problem *err)
{
    snapshot stored = {0};
    if (!snapshot_read_chunk(&l->reader, &l->memory, &stored, err))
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
    parts.sim = world_restore(&stored.saved, stage, NULL, h->base_arsenal, err);
    if (parts.sim)
        l->world = hosted_create(h, &parts, err);
    else
        levels_unpin(parts.stage);
    return l->world != NULL;
}

static bool load_rest_of_base(loader *l, problem *err)
{
    hosted_world *w = l->world;
    chunk found;
    /* Steps under two versions could never be replayed, so an older recording ends here. */
    if (w->hosting.record &&
        !(chunk_expect(&l->reader, &found, err) &&
          (found.kind == CHUNK_RECORDING || chunk_refuse(&found, err)) &&
          recording_read_chunk(&w->recording, &found, l->sim_version != SIM_VERSION, err)))
        return false;
    while (chunk_expect(&l->reader, &found, err)) {
        if (found.kind != CHUNK_KEY)
            return found.kind == CHUNK_END || chunk_refuse(&found, err);
        arena_reset(&l->memory);
        if (!key_chunk_read(w->keys, &found, &l->memory, err))
            return false;
    }
    return false;
}

static bool replay_change(loader *l, const chunk *found, problem *err)
{
    hosted_world *w = l->world;
    msg_event_list raised;
    if (l->sim_version != SIM_VERSION)
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "its journal has changes made under sim_version %" PRId64
                            ", which this release, at %d, might replay differently; start the "
                            "release that wrote it, and stop that cleanly",
                            l->sim_version, SIM_VERSION);
    if (!change_replay(w->sim, found, &l->memory, &raised, err))
        return false;
    if (w->hosting.record)
        recording_add(&w->recording, hosted_subject(w), (chunk_kind)found->kind, found->parts[0],
                      raised, (size_t)w->host->settings.limits.process.max_recording_bytes);
    return true;
}

static bool load_changes(loader *l, problem *err)
{
    chunk found;
    chunk_outcome outcome;
    while ((outcome = chunk_next(&l->reader, &found)) == CHUNK_FOUND) {
        arena_reset(&l->memory);
        if ((found.kind != CHUNK_KEY && !replay_change(l, &found, err)) ||
            !key_chunk_read(l->world->keys, &found, &l->memory, err))
            return false;
    }
    return outcome != CHUNK_DAMAGED ||
           problem_fail(err, PROBLEM_MALFORMED, NULL, "the file is damaged after byte %zu",
                        l->reader.at);
}

hosted_world *world_file_load(host *h, byte_span file, world_file_facts *facts, problem *err)
{
    loader l = {0};
    const size_t failures = mem_failures();
    bool ok = chunk_begin(&l.reader, FORMAT_JOURNAL, file, err) && load_world(h, &l, err) &&
              load_rest_of_base(&l, err);
    facts->base_size = l.reader.at;
    ok = ok && load_changes(&l, err);
    /* A change that was replayed while short of memory has not given the world that it once did. */
    if (mem_failures() != failures)
        ok = problem_no_memory(err);
    facts->good_size = l.reader.at;
    facts->is_dated = l.sim_version != SIM_VERSION;
    arena_release(&l.memory);
    if (!ok) {
        hosted_release(l.world);
        return NULL;
    }
    hosted_discount(l.world);
    return l.world;
}
