#include "service/host/worlds/recovery.h"

#include <string.h>

#include "service/host/runtime/log.h"
#include "service/host/worlds/catalog.h"
#include "service/host/worlds/hosted_create.h"
#include "service/host/worlds/maintenance.h"
#include "service/host/worlds/registry.h"
#include "service/host/worlds/world_file.h"

/* A world that was read but cannot be written is sound on the disk, so it is left to its
 * maintenance. */
static void reopen(hosted_world *w, const world_file_facts *facts, size_t file_size)
{
    problem fault;
    if (facts->good_size < file_size)
        log_line(LOG_LEVEL_WARNING, "cut a torn tail of %zu bytes from %s",
                 file_size - facts->good_size, w->journal.name);
    if (journal_resume(&w->journal, facts->base_size, facts->good_size, &fault) &&
        (!facts->is_dated || world_file_compact(w, &fault)))
        return;
    atomic_store(&w->health, w->journal.is_open ? HOSTED_UNWRITABLE : HOSTED_SET_ASIDE);
    log_line(LOG_LEVEL_ERROR, "world %s is unavailable: %s", w->id, fault.detail);
}

static bool recover_world(host *h, const char *file_name, const char *id, int64_t epoch,
                          problem *err)
{
    buffer file = {0};
    world_file_facts facts = {0};
    problem fault;
    hosted_world *w = NULL;
    if (data_dir_read(h->disk, SHELF_WORLDS, file_name, &file, &fault))
        w = world_file_load(h, (byte_span){file.bytes, file.size}, &facts, &fault);
    if (!w) {
        log_line(LOG_LEVEL_ERROR, "set world %s aside, and left worlds/%s as it is: %s%s%s", id,
                 file_name, fault.pointer, fault.pointer[0] ? ": " : "", fault.detail);
        w = hosted_create(h, &(hosted_parts){0}, err);
    }
    if (w) {
        memcpy(w->id, id, sizeof w->id);
        w->epoch = epoch;
        world_file_name(w);
        if (w->sim)
            reopen(w, &facts, file.size);
    }
    const bool ok = w && registry_adopt(h->worlds, w, err);
    hosted_release(w);
    buffer_release(&file);
    return ok;
}

static bool recover_worlds(host *h, problem *err)
{
    directory names = {0};
    bool ok = data_dir_list(h->disk, SHELF_WORLDS, &names, err);
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *name = names.items[i].name;
        char stem[HOSTED_NAME_SIZE] = "", id[HOSTED_ID_SIZE] = "";
        int64_t epoch = 0;
        hosted_world *twin = NULL;
        const bool is_world = world_file_parse_name(name, stem, &epoch);
        registry_spell_id(h->worlds, stem, id);
        if (!is_world)
            log_line(LOG_LEVEL_WARNING, "passed over worlds/%s: no world has such a file", name);
        else if ((twin = registry_find(h->worlds, id)) != NULL)
            ok = problem_fail(err, PROBLEM_EXISTS, NULL,
                              "worlds/%s and worlds/%s hold the same world; move one away",
                              twin->journal.name, name);
        else
            ok = recover_world(h, name, id, epoch, err);
        hosted_release(twin);
    }
    directory_release(&names);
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
