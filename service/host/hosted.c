#include "service/host/hosted.h"

#include <stdio.h>

#include "service/base/mem.h"

hosted_world *hosted_create(world *sim, level_pin *stage, const msg_world_create *request,
                            const msg_process_limits *limits, totals *all)
{
    hosted_world *w = mem_alloc(1, sizeof *w);
    key_table *keys = w ? keys_create(limits) : NULL;
    if (!keys) {
        mem_free(w);
        world_destroy(sim);
        levels_unpin(stage);
        return NULL;
    }
    *w = (hosted_world){.frame = request->frame,
                        .stage = stage,
                        .keys = keys,
                        .all = all,
                        .turns = TURNS_IDLE,
                        .sim = sim,
                        .figures_lock = PTHREAD_MUTEX_INITIALIZER,
                        .references = 1};
    if (stage)
        (void)snprintf(w->level_name, sizeof w->level_name, "%s", request->level);
    return w;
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
    keys_destroy(w->keys);
    mem_free(w);
}

void hosted_publish(hosted_world *w)
{
    hosted_figures now = {world_time(w->sim), world_stats(w->sim)};
    if (w->deleted)
        now.stats = statistics_retired(now.stats);
    totals_move(w->all, &w->figures.stats, &now.stats);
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
    const bool has_level = w->stage != NULL;
    return (msg_world_summary){.has = {.level = has_level, .level_digest = has_level},
                               .id = w->id,
                               .epoch = w->epoch,
                               .time = figures.time,
                               .frame = w->frame,
                               .level = has_level ? w->level_name : NULL,
                               .level_digest = has_level ? levels_digest(w->stage) : NULL,
                               .actor_count = figures.stats.actors,
                               .bullet_count = figures.stats.bullets.live};
}
