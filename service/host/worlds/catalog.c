#include "service/host/worlds/catalog.h"

#include "service/host/runtime/clock.h"
#include "service/host/runtime/descriptors.h"
#include "service/host/runtime/log.h"
#include "service/host/worlds/catalog_file.h"
#include "service/host/worlds/maintenance.h"
#include "service/host/worlds/recorder.h"
#include "service/host/worlds/registry.h"
#include "service/host/worlds/world_file.h"

/* By then the calls that still held a deleted world, and so its level, have most likely ended. */
enum { SWEEP_DELAY_NS = SECOND_NS };

struct catalog {
    pthread_mutex_t lock; /* Held for the whole of a commit, the disk included. */
    catalog_file file;
    timed_task sweep;
};

void catalog_sweep_levels(host *h)
{
    problem fault;
    if (h->disk && registry_count_by_health(h->worlds, HOSTED_SET_ASIDE) == 0 &&
        !levels_sweep(h->levels, &fault))
        log_line(LOG_LEVEL_WARNING, "unused levels stay on the disk: %s", fault.detail);
}

void catalog_sweep_soon(host *h)
{
    timer_thread_schedule(h->timer_thread, &h->catalog->sweep, clock_steady_ns() + SWEEP_DELAY_NS);
}

static void sweep_when_due(void *context)
{
    host *h = context;
    if (in_flight_enter(&h->calls)) {
        catalog_sweep_levels(h);
        in_flight_leave(&h->calls);
    }
    timer_thread_end(h->timer_thread, &h->catalog->sweep, TIMER_NEVER);
}

catalog *catalog_create(host *h)
{
    catalog *c = mem_alloc(1, sizeof *c);
    if (c)
        *c = (catalog){.lock = PTHREAD_MUTEX_INITIALIZER,
                       .sweep = {.task = {.run = sweep_when_due, .context = h}}};
    return c;
}

void catalog_destroy(catalog *c)
{
    if (c)
        journal_close(&c->file.journal);
    mem_free(c);
}

bool catalog_recover(host *h, problem *err)
{
    return catalog_file_open(&h->catalog->file, h, err);
}

void catalog_finish(host *h)
{
    catalog_file *f = &h->catalog->file;
    f->is_stale = f->is_stale || f->journal.size > f->journal.base_size;
    catalog_file_tidy(f, h);
}

static void drop_arrival(host *h, const catalog_change *change)
{
    spool_remove(&change->arriving->recording_file);
    if (change->arriving->journal.dir)
        catalog_file_discard(h->disk, change->arriving->journal.name);
    if (!change->leaving)
        registry_withdraw(h->worlds, change->arriving);
}

bool catalog_prepare_world(host *h, const catalog_change *change, const char *name, problem *err)
{
    hosted_world *w = change->arriving;
    if ((h->disk || w->hosting.record) && !descriptors_allow(DESCRIPTOR_FOR_WORLD))
        return descriptors_refuse(err);
    if (change->leaving)
        registry_name_successor(h->worlds, change->leaving, w);
    else if (!registry_reserve(h->worlds, w, name, err))
        return false;
    if (recorder_begin(w, err) && (!h->disk || world_file_create(w, err)))
        return true;
    log_line(LOG_LEVEL_ERROR, "cannot keep a new world: %s", err->detail);
    drop_arrival(h, change);
    return false;
}

/* With no key to keep, removing the file is the whole step, and it works on a full disk. */
static bool remove_world_file(host *h, hosted_world *w, problem *err)
{
    if (catalog_file_remove_world(h->disk, w->journal.name, err) &&
        data_dir_sync_shelf(h->disk, SHELF_WORLDS, err))
        return true;
    maintenance_report_failure(w, err);
    return false;
}

static bool write_down(host *h, const catalog_change *change, const key_claim *claim, problem *err)
{
    if (change->leaving && !change->arriving && !claim)
        return remove_world_file(h, change->leaving, err);
    const msg_catalog_entry entry = {
        .level = change->level_name,
        .level_digest = change->level ? levels_digest(change->level) : NULL,
        .arriving = change->arriving ? change->arriving->journal.name : NULL,
        .leaving = change->leaving ? change->leaving->journal.name : NULL,
        .has = {.level = change->level_name != NULL,
                .level_digest = change->level != NULL,
                .arriving = change->arriving != NULL,
                .leaving = change->leaving != NULL}};
    if (catalog_file_append(&h->catalog->file, h, &entry, claim, err))
        return true;
    log_line(LOG_LEVEL_ERROR, "cannot write the catalog: %s", err->detail);
    return false;
}

static bool rename_level(host *h, const catalog_change *change, problem *err)
{
    if (!levels_name(h->levels, change->level_name, change->level)) {
        h->catalog->file.is_stale = true; /* The rewrite takes the entry back. */
        return problem_no_memory(err);
    }
    if (change->level)
        log_line(LOG_LEVEL_INFO, "stored level %s: %zu triangles, digest %s", change->level_name,
                 (size_t)level_describe(levels_pinned(change->level))->triangles,
                 levels_digest(change->level));
    else
        log_line(LOG_LEVEL_INFO, "deleted level %s", change->level_name);
    return true;
}

static void move_worlds(host *h, const catalog_change *change)
{
    hosted_world *arriving = change->arriving, *leaving = change->leaving;
    log_line(LOG_LEVEL_INFO, "%s world %s", change->cause, (arriving ? arriving : leaving)->id);
    if (arriving && leaving)
        registry_replace(h->worlds, leaving, arriving);
    else if (arriving)
        registry_list_world(h->worlds, arriving);
    else
        registry_remove(h->worlds, leaving);
    if (arriving)
        maintenance_visit(arriving);
    if (leaving) {
        spool_remove(&leaving->recording_file);
        maintenance_visit(leaving);
    }
}

static bool commit_locked(host *h, const catalog_change *change, key_claim *claim, problem *err)
{
    const char *name = change->level_name;
    if ((name && !levels_may_name(h->levels, name, change->level, err)) ||
        (h->disk && !write_down(h, change, claim, err)) || (name && !rename_level(h, change, err)))
        return false;
    if (change->arriving || change->leaving)
        move_worlds(h, change);
    if (claim)
        key_cache_settle(h->keys, claim);
    return true;
}

bool catalog_commit(host *h, const catalog_change *change, key_claim *claim, problem *err)
{
    catalog *c = h->catalog;
    if (!claim && !change->arriving && !change->leaving && !change->level_name)
        return true;
    pthread_mutex_lock(&c->lock);
    const bool ok = commit_locked(h, change, claim, err);
    if (h->disk)
        catalog_file_tidy(&c->file, h);
    pthread_mutex_unlock(&c->lock);
    if (!ok && change->arriving)
        drop_arrival(h, change);
    if (h->disk && (change->leaving || change->level_name))
        catalog_sweep_soon(h);
    return ok;
}
