#include "service/host/worlds/recovery.h"

#include <inttypes.h>
#include <string.h>

#include "service/host/runtime/descriptors.h"
#include "service/host/runtime/log.h"
#include "service/host/worlds/catalog.h"
#include "service/host/worlds/hosted_create.h"
#include "service/host/worlds/maintenance.h"
#include "service/host/worlds/recorder.h"
#include "service/host/worlds/registry.h"
#include "service/host/worlds/world_file.h"
#include "service/host/worlds/world_load.h"

typedef struct {
    char id[HOSTED_ID_SIZE];
    int64_t epoch;
    char file_name[DATA_DIR_NAME_SIZE];
    hosted_world *world;
} found_world;

typedef struct {
    host *host;
    ARRAY_OF(found_world) worlds;
} recovery;

static void give_name(hosted_world *w, const found_world *found)
{
    memcpy(w->id, found->id, sizeof w->id);
    w->epoch = found->epoch;
    world_file_name(w);
}

/* Its callers' `if_epoch` then tells them that they must read it again. */
static bool renew(hosted_world *w, const found_world *found, const char *why, problem *err)
{
    if (!world_file_change_epoch(w, registry_new_epoch(w->host->worlds, w->epoch), err))
        return false;
    atomic_fetch_add(&w->host->worlds_diverged, 1);
    log_line(LOG_LEVEL_ERROR,
             "world %s goes on under the new epoch %" PRId64 ", and its old file is kept/%s: %s",
             w->id, w->epoch, found->file_name, why);
    return true;
}

/* A world that cannot be written, but that its file would give again, is left to its maintenance.
 */
static bool reopen(hosted_world *w, const found_world *found, const world_load_facts *facts,
                   size_t file_size, problem *err)
{
    if (!recorder_reopen(w, err))
        return false;
    if (facts->divergence.code != PROBLEM_NONE)
        return renew(w, found, facts->divergence.detail, err);
    if (facts->good_size < file_size)
        log_line(LOG_LEVEL_WARNING, "cut a torn tail of %zu bytes from %s",
                 file_size - facts->good_size, w->journal.name);
    if (journal_resume(&w->journal, facts->base_size, facts->good_size, err) &&
        (!facts->is_dated || world_file_compact(w, err)))
        return true;
    if (!w->journal.is_open)
        return false;
    atomic_store(&w->health, HOSTED_UNWRITABLE);
    log_line(LOG_LEVEL_ERROR, "world %s is unavailable: %s", w->id, err->detail);
    return true;
}

/* Leaves `found->world` NULL if the world cannot be served. It may have had a new epoch by then. */
static void load(host *h, found_world *found, problem *err)
{
    buffer file = {0};
    world_load_facts facts;
    hosted_world *w = NULL;
    if ((descriptors_allow(DESCRIPTOR_FOR_WORLD) || descriptors_refuse(err)) &&
        data_dir_read(h->disk, SHELF_WORLDS, found->file_name, &file, err))
        w = world_load(h, (byte_span){file.bytes, file.size}, &facts, err);
    const size_t file_size = file.size;
    buffer_release(&file);
    if (!w)
        return;
    give_name(w, found);
    const bool ok = reopen(w, found, &facts, file_size, err);
    found->epoch = w->epoch;
    memcpy(found->file_name, w->journal.name, sizeof found->file_name);
    if (ok)
        found->world = w;
    else
        hosted_release(w);
}

static void load_in_parallel(void *context, size_t index)
{
    recovery *r = context;
    load(r->host, &r->worlds.items[index], &(problem){0});
}

/* One that failed gets a second try alone, since the others may have held the memory that it
 * lacked.
 */
static bool adopt(host *h, found_world *found, problem *err)
{
    problem fault;
    if (!found->world)
        load(h, found, &fault);
    if (!found->world) {
        log_line(LOG_LEVEL_ERROR, "set world %s aside, and left worlds/%s as it is: %s%s%s",
                 found->id, found->file_name, fault.pointer, fault.pointer[0] ? ": " : "",
                 fault.detail);
        found->world = hosted_create(h, &(hosted_parts){0}, err);
        if (!found->world)
            return false;
        give_name(found->world, found);
    }
    return registry_adopt(h->worlds, found->world, err);
}

/* The names come in order, so two files of one world are neighbours. */
static bool add_file(recovery *r, const char *name, problem *err)
{
    found_world found = {0};
    char stem[HOSTED_NAME_SIZE];
    if (!world_file_parse_name(name, stem, &found.epoch)) {
        log_line(LOG_LEVEL_WARNING, "passed over worlds/%s: no world has such a file", name);
        return true;
    }
    registry_spell_id(r->host->worlds, stem, found.id);
    (void)snprintf(found.file_name, sizeof found.file_name, "%s", name);
    const found_world *last = r->worlds.count > 0 ? &r->worlds.items[r->worlds.count - 1] : NULL;
    if (last && strcmp(last->id, found.id) == 0)
        return problem_fail(err, PROBLEM_EXISTS, NULL,
                            "worlds/%s and worlds/%s hold the same world; move one away",
                            last->file_name, name);
    if (!ARRAY_RESERVE(&r->worlds, r->worlds.count + 1))
        return problem_no_memory(err);
    r->worlds.items[r->worlds.count++] = found;
    return true;
}

static bool recover_worlds(host *h, problem *err)
{
    directory names = {0};
    recovery r = {.host = h};
    bool ok = data_dir_list(h->disk, SHELF_WORLDS, &names, err);
    for (size_t i = 0; ok && i < names.count; i++)
        ok = add_file(&r, names.items[i].name, err);
    directory_release(&names);
    if (ok)
        workers_for_each(h->workers, h->settings.workers, r.worlds.count, load_in_parallel, &r);
    for (size_t i = 0; i < r.worlds.count; i++) {
        ok = ok && adopt(h, &r.worlds.items[i], err);
        hosted_release(r.worlds.items[i].world);
    }
    mem_free(r.worlds.items);
    return ok;
}

/* Calls `visit` with every world; false if any call was, or memory ran out. */
static bool for_each_world(host *h, bool (*visit)(hosted_world *w))
{
    arena memory = {0};
    size_t count = 0;
    hosted_world **all = registry_collect(h->worlds, &memory, &count);
    bool ok = all != NULL;
    for (size_t i = 0; all && i < count; i++) {
        ok = visit(all[i]) && ok;
        hosted_release(all[i]);
    }
    arena_release(&memory);
    return ok;
}

static bool start_clocks(hosted_world *w)
{
    hosted_note_call(w);
    maintenance_visit(w);
    return true;
}

bool recovery_open(host *h, problem *err)
{
    if (!h->settings.data_dir)
        return true;
    h->disk = data_dir_open(h->settings.data_dir, h->settings.fsync, err);
    return h->disk != NULL;
}

bool recovery_start(host *h, problem *err)
{
    if (!h->disk)
        return true;
    levels_keep_on(h->levels, h->disk);
    if (!catalog_recover(h, err) || !recover_worlds(h, err))
        return false;
    catalog_sweep_levels(h);
    recorder_sweep(h);
    return for_each_world(h, start_clocks) || problem_no_memory(err);
}

static bool leave_snapshot(hosted_world *w)
{
    problem fault;
    const hosted_health health = atomic_load(&w->health);
    if (health == HOSTED_SET_ASIDE ||
        (health == HOSTED_SOUND && w->journal.size == w->journal.base_size) ||
        (health == HOSTED_SOUND ? world_file_compact(w, &fault) : maintenance_mend(w, &fault)))
        return true;
    log_line(LOG_LEVEL_ERROR, "world %s keeps its journal instead of a snapshot: %s", w->id,
             fault.detail);
    return false;
}

bool recovery_finish(host *h)
{
    if (!h->disk)
        return true;
    const bool ok = for_each_world(h, leave_snapshot);
    catalog_finish(h);
    catalog_sweep_levels(h);
    return ok;
}
