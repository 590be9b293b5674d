#include "service/host/worlds/catalog_file.h"

#include <inttypes.h>
#include <string.h>

#include "service/host/idempotency/key_chunk.h"
#include "service/host/runtime/clock.h"
#include "service/host/runtime/log.h"
#include "service/host/worlds/world_file.h"

#define CATALOG_NAME "catalog"

typedef struct {
    char text[DATA_DIR_NAME_SIZE + sizeof WORLD_FILE_ARRIVING];
} arriving_name;

static arriving_name while_arriving(const char *name)
{
    arriving_name longer;
    (void)snprintf(longer.text, sizeof longer.text, "%s" WORLD_FILE_ARRIVING, name);
    return longer;
}

bool catalog_file_remove_world(data_dir *disk, const char *name, problem *err)
{
    return data_dir_remove(disk, SHELF_WORLDS, while_arriving(name).text, err) &&
           data_dir_remove(disk, SHELF_WORLDS, name, err);
}

void catalog_file_discard(data_dir *disk, const char *name)
{
    data_dir_remove(disk, SHELF_WORLDS, while_arriving(name).text, &(problem){0});
}

/* Doing this twice does no harm. A world that already has its file has been compacted since. */
static bool move_files(catalog_file *f, problem *err)
{
    data_dir *disk = f->journal.dir;
    const arriving_name from = while_arriving(f->arriving);
    if (f->arriving[0] && data_dir_has(disk, SHELF_WORLDS, from.text) &&
        !(data_dir_has(disk, SHELF_WORLDS, f->arriving)
              ? data_dir_remove(disk, SHELF_WORLDS, from.text, err)
              : data_dir_rename(disk, SHELF_WORLDS, from.text, f->arriving, err)))
        return false;
    /* An entry that failed may outlive the attempt to cut it off, and must not cost the old world.
     */
    const bool is_abandoned = f->arriving[0] && !data_dir_has(disk, SHELF_WORLDS, f->arriving);
    if (f->leaving[0] && !is_abandoned && !catalog_file_remove_world(disk, f->leaving, err))
        return false;
    f->arriving[0] = f->leaving[0] = '\0';
    return true;
}

static bool begin_move(catalog_file *f, const msg_catalog_entry *entry, problem *err)
{
    (void)snprintf(f->arriving, sizeof f->arriving, "%s",
                   entry->has.arriving ? entry->arriving : "");
    (void)snprintf(f->leaving, sizeof f->leaving, "%s", entry->has.leaving ? entry->leaving : "");
    return move_files(f, err);
}

static void write_entry(buffer *out, const msg_catalog_entry *entry, key_cache *keys,
                        const key_claim *claim)
{
    const size_t start = chunk_open(out, CHUNK_NAMES);
    chunk_add_message(out, &msg_catalog_entry_type, entry);
    key_chunk_add_claim(out, keys, claim);
    chunk_close(out, start);
}

/* The new base names no world's file, so every move must have reached the disk before it does. */
static bool rewrite(catalog_file *f, host *h, problem *err)
{
    arena memory = {0};
    buffer base = {0};
    msg_levels_reply named = {0};
    bool ok = move_files(f, err) && data_dir_sync_shelf(h->disk, SHELF_WORLDS, err) &&
              levels_list(h->levels, &memory, &named, err);
    chunk_write_heading(&base, FORMAT_CATALOG);
    for (size_t i = 0; ok && i < named.levels.count; i++) {
        const msg_catalog_entry entry = {.level = named.levels.items[i].name,
                                         .level_digest = named.levels.items[i].digest,
                                         .has = {.level = true, .level_digest = true}};
        write_entry(&base, &entry, NULL, NULL);
    }
    key_chunk_write_table(&base, h->keys);
    chunk_close(&base, chunk_open(&base, CHUNK_END));
    ok = ok && journal_rewrite(&f->journal, CATALOG_NAME, &base, err);
    f->is_stale = !ok;
    buffer_release(&base);
    arena_release(&memory);
    return ok;
}

void catalog_file_tidy(catalog_file *f, host *h)
{
    problem fault;
    const size_t most = (size_t)h->settings.limits.process.max_journal_bytes;
    if ((f->is_stale || journal_is_long(&f->journal, most)) && !rewrite(f, h, &fault))
        log_line(LOG_LEVEL_ERROR, "cannot rewrite the catalog: %s", fault.detail);
}

bool catalog_file_append(catalog_file *f, host *h, const msg_catalog_entry *entry,
                         const key_claim *claim, problem *err)
{
    if (f->is_stale && !rewrite(f, h, err))
        return false;
    buffer bytes = {0};
    write_entry(&bytes, entry, h->keys, claim);
    const bool ok = journal_append(&f->journal, &bytes, true, err);
    buffer_release(&bytes);
    f->is_stale = !ok || !begin_move(f, entry, &(problem){0});
    return ok;
}

typedef struct {
    catalog_file *file;
    host *host;
    arena memory;
    directory digests; /* By level name; NULL for one that was deleted. */
} loader;

static bool names_a_world(bool present, const char *name)
{
    return !present || world_file_parse_name(name, (char[HOSTED_NAME_SIZE]){0}, &(int64_t){0});
}

static bool load_entry(loader *l, const chunk *found, problem *err)
{
    msg_catalog_entry entry = {0};
    if (found->kind == CHUNK_DIGESTS)
        return key_chunk_read(l->host->keys, found, &l->memory, err);
    if (found->kind != CHUNK_NAMES && found->kind != CHUNK_KEY)
        return chunk_refuse(found, err);
    if (!chunk_read_note(found->parts[0], &msg_catalog_entry_type, &entry, &l->memory, err) ||
        !key_chunk_read(l->host->keys, found, &l->memory, err))
        return false;
    if (!names_a_world(entry.has.arriving, entry.arriving) ||
        !names_a_world(entry.has.leaving, entry.leaving))
        return problem_fail(err, PROBLEM_MALFORMED, NULL, "an entry names no world's file");
    if (entry.has.level) {
        directory_remove(&l->digests, entry.level);
        if (entry.has.level_digest &&
            !directory_add(&l->digests, entry.level, (void *)entry.level_digest))
            return problem_no_memory(err);
    }
    return begin_move(l->file, &entry, err);
}

static bool keep_spoiled(data_dir *disk, problem *err)
{
    char name[DATA_DIR_NAME_SIZE];
    (void)snprintf(name, sizeof name, CATALOG_NAME ".%" PRId64, clock_wall_us());
    if (!data_dir_keep(disk, SHELF_TOP, CATALOG_NAME, name, err))
        return false;
    log_line(LOG_LEVEL_ERROR,
             "the last entry of " CATALOG_NAME " is damaged and was left out, so a level's name or "
             "a key may be as it was before; the old file is kept/%s",
             name);
    return true;
}

static bool load_entries(loader *l, byte_span bytes, problem *err)
{
    chunk_reader reader;
    chunk found;
    chunk_outcome outcome;
    size_t base_size = 0;
    if (!chunk_begin(&reader, FORMAT_CATALOG, bytes, err))
        return false;
    while ((outcome = chunk_next(&reader, &found)) == CHUNK_FOUND) {
        if (found.kind == CHUNK_END)
            base_size = reader.at;
        else if (!load_entry(l, &found, err))
            return false;
    }
    if (outcome == CHUNK_DAMAGED || base_size == 0)
        return problem_fail(err, PROBLEM_MALFORMED, NULL, "the file is damaged after byte %zu",
                            reader.at);
    if (outcome == CHUNK_SPOILED && !keep_spoiled(l->host->disk, err))
        return false;
    if (outcome == CHUNK_TORN)
        log_line(LOG_LEVEL_WARNING, "cut a torn tail of %zu bytes from " CATALOG_NAME,
                 bytes.size - reader.at);
    return journal_resume(&l->file->journal, base_size, reader.at, err);
}

/* A level whose file is gone or damaged loses its name, and can be uploaded again. */
static bool load_levels(loader *l, problem *err)
{
    for (size_t i = 0; i < l->digests.count; i++) {
        const directory_entry *named = &l->digests.items[i];
        level_pin *pin = levels_recover(l->host->levels, named->value, err);
        if (!pin && err->code != PROBLEM_NOT_FOUND)
            return false;
        if (!pin)
            log_line(LOG_LEVEL_ERROR, "level %s is lost: %s", named->name, err->detail);
        const bool ok = levels_name(l->host->levels, named->name, pin);
        levels_unpin(pin);
        if (!ok)
            return problem_no_memory(err);
    }
    return true;
}

static bool load(catalog_file *f, host *h, problem *err)
{
    loader l = {.file = f, .host = h};
    buffer bytes = {0};
    problem fault;
    bool ok = data_dir_read(h->disk, SHELF_TOP, CATALOG_NAME, &bytes, &fault) &&
              load_entries(&l, (byte_span){bytes.bytes, bytes.size}, &fault);
    if (!ok)
        problem_fail(err, fault.code, NULL, "cannot open the data folder's " CATALOG_NAME ": %s%s",
                     fault.detail,
                     fault.code == PROBLEM_MALFORMED
                         ? "; move it away to start with the worlds but without level names"
                         : "");
    ok = ok && load_levels(&l, err);
    directory_release(&l.digests);
    arena_release(&l.memory);
    buffer_release(&bytes);
    return ok;
}

static bool discard_arrivals(data_dir *disk, problem *err)
{
    directory names = {0};
    bool ok = data_dir_list(disk, SHELF_WORLDS, &names, err);
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *name = names.items[i].name, *suffix = strrchr(name, '.');
        if (suffix && strcmp(suffix, WORLD_FILE_ARRIVING) == 0)
            ok = data_dir_remove(disk, SHELF_WORLDS, name, err);
    }
    directory_release(&names);
    return ok;
}

bool catalog_file_open(catalog_file *f, host *h, problem *err)
{
    f->journal = (journal){.dir = h->disk, .where = SHELF_TOP, .name = CATALOG_NAME};
    const bool exists = data_dir_has(h->disk, SHELF_TOP, CATALOG_NAME);
    return (exists ? load(f, h, err) : rewrite(f, h, err)) && discard_arrivals(h->disk, err);
}
