#include "service/host/worlds/world_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "service/base/message.h"
#include "service/host/idempotency/key_chunk.h"
#include "service/host/runtime/clock.h"
#include "service/host/worlds/recorder.h"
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
    const int64_t began_ns = clock_thread_cpu_ns();
    chunk_write_heading(&base, FORMAT_JOURNAL);
    bool ok = snapshot_write_chunk(&base, hosted_head(w), w->sim, err) &&
              (!w->hosting.record || recorder_save(w, &base, err));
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
    w->replay_ns = 0;
    w->compaction_ns = clock_thread_cpu_ns() - began_ns;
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

bool world_file_change_epoch(hosted_world *w, int64_t epoch, problem *err)
{
    data_dir *disk = w->host->disk;
    char name[DATA_DIR_NAME_SIZE];
    spell_name(name, grant_world_name(w->id), epoch);
    if (!data_dir_keep(disk, SHELF_WORLDS, w->journal.name, w->journal.name, err) ||
        !data_dir_rename(disk, SHELF_WORLDS, w->journal.name, name, err))
        return false;
    w->former_epoch = w->epoch;
    w->epoch = epoch;
    world_file_name(w);
    return data_dir_sync_shelf(disk, SHELF_WORLDS, err) && world_file_compact(w, err);
}
