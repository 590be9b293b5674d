#include "service/host/state/hosted.h"

#include <stdio.h>

#include "service/base/message.h"
#include "service/host/runtime/clock.h"
#include "service/host/state/host.h"
#include "service/host/state/node.h"
#include "service/sim/world_save.h"
#include "service/sim/world_view.h"

bool hosted_check_hosting(msg_hosting *hosting, problem *err)
{
    return message_prepare(&msg_hosting_type, hosting, 1, NULL, err);
}

void hosted_discount(hosted_world *w)
{
    w->figures = (hosted_figures){world_time(w->sim), world_stats(w->sim)};
    w->counted = statistics_retired(w->figures.stats);
    w->feed.seq = world_seq(w->sim);
}

hosted_world *hosted_retain(hosted_world *w)
{
    atomic_fetch_add(&w->references, 1);
    return w;
}

void hosted_release(hosted_world *w)
{
    if (!w || atomic_fetch_sub(&w->references, 1) > 1)
        return;
    world_destroy(w->sim);
    levels_unpin(w->stage);
    mesh_pins_release(&w->meshes);
    key_cache_destroy(w->keys);
    journal_close(&w->journal);
    recording_release(&w->recording);
    spool_close(&w->recording_file);
    buffer_release(&w->change.request);
    buffer_release(&w->change.events);
    buffer_release(&w->entry);
    mem_free(w);
}

void hosted_note_call(hosted_world *w)
{
    if (w->hosting.idle_timeout > 0)
        atomic_store(&w->last_call_ns, clock_steady_ns());
}

bool hosted_is_available(const hosted_world *w, problem *err)
{
    const hosted_health health = atomic_load(&w->health);
    if (health == HOSTED_UNWRITABLE)
        return problem_fail(err, PROBLEM_UNAVAILABLE, NULL,
                            "world \"%s\" cannot be written to the disk, and will serve again once "
                            "it can; the daemon's log has the cause",
                            w->id);
    return health == HOSTED_SOUND ||
           problem_fail(err, PROBLEM_UNAVAILABLE, NULL,
                        "world \"%s\" was set aside at the start, for a reason that the daemon's "
                        "log gives; its file is untouched, so mend that and restart, or give it up "
                        "by restoring it in place or deleting it",
                        w->id);
}

void hosted_retire(hosted_world *w)
{
    w->deleted = true;
    journal_close(&w->journal);
    hosted_publish(w);
}

void hosted_publish(hosted_world *w)
{
    if (w->watched_until_ns && clock_steady_ns() > w->watched_until_ns) {
        w->watched_until_ns = 0;
        world_stop_recording(w->sim);
    }
    hosted_figures now = w->figures;
    if (atomic_load(&w->health) == HOSTED_SOUND)
        now = (hosted_figures){world_time(w->sim), world_stats(w->sim)};
    if (w->deleted)
        now.stats = statistics_retired(now.stats);
    totals_move(&w->host->totals, &w->counted, &now.stats);
    w->counted = now.stats;
    pthread_mutex_lock(&w->figures_lock);
    w->figures = now;
    pthread_mutex_unlock(&w->figures_lock);
}

hosted_figures hosted_read(hosted_world *w)
{
    pthread_mutex_lock(&w->figures_lock);
    const hosted_figures figures = w->figures;
    pthread_mutex_unlock(&w->figures_lock);
    return figures;
}

msg_world_summary hosted_summary(hosted_world *w)
{
    const hosted_figures figures = hosted_read(w);
    const bool has_level = w->stage != NULL, is_down = atomic_load(&w->health) != HOSTED_SOUND;
    msg_node node;
    const bool has_node = node_describe(w->host, &node);
    return (msg_world_summary){.has = {.level = has_level,
                                       .level_digest = has_level,
                                       .unavailable = is_down,
                                       .node = has_node},
                               .node = node,
                               .unavailable = is_down,
                               .sim_version = SIM_VERSION,
                               .id = w->id,
                               .epoch = w->epoch,
                               .time = figures.time,
                               .frame = w->frame,
                               .level = has_level ? w->level_name : NULL,
                               .level_digest = has_level ? levels_digest(w->stage) : NULL,
                               .actor_count = figures.stats.actors,
                               .bullet_count = figures.stats.bullets.live};
}

msg_snapshot_head hosted_head(const hosted_world *w)
{
    const bool has_level = w->stage != NULL;
    return (msg_snapshot_head){
        .level = has_level ? w->level_name : NULL,
        .level_digest = has_level ? levels_digest(w->stage) : NULL,
        .hosting = w->hosting,
        .has = {.level = has_level, .level_digest = has_level, .hosting = true}};
}

bool hosted_hash(const hosted_world *w, char hash[WORLD_HASH_SIZE], problem *err)
{
    return world_hash(w->sim, w->stage ? levels_digest(w->stage) : NULL, hash, err);
}
