#include "service/host/worlds/hosted_create.h"

#include <stdio.h>

#include "service/base/mem.h"
#include "service/host/runtime/clock.h"
#include "service/host/worlds/maintenance.h"
#include "service/sim/world_save.h"

hosted_world *hosted_create(host *h, const hosted_parts *parts, problem *err)
{
    hosted_world *w = mem_alloc(1, sizeof *w);
    key_cache *keys = w ? key_cache_create(&h->settings.limits.process) : NULL;
    if (!keys) {
        mem_free(w);
        world_destroy(parts->sim);
        levels_unpin(parts->stage);
        problem_no_memory(err);
        return NULL;
    }
    *w = (hosted_world){.hosting = parts->hosting,
                        .stage = parts->stage,
                        .keys = keys,
                        .host = h,
                        .strand = STRAND_IDLE,
                        .sim = parts->sim,
                        .recording_file = {.dir = h->disk, .total = &h->recording_bytes},
                        .health = parts->sim ? HOSTED_SOUND : HOSTED_SET_ASIDE,
                        .last_call_ns = clock_steady_ns(),
                        .meshes = MESH_PINS_EMPTY(h->levels),
                        .feed = FEED_EMPTY,
                        .figures_lock = PTHREAD_MUTEX_INITIALIZER,
                        .references = 1};
    if (w->stage)
        (void)snprintf(w->level_name, sizeof w->level_name, "%s", parts->level_name);
    if (w->sim) {
        w->frame = world_frame(w->sim);
        hosted_discount(w);
    }
    maintenance_init(w);
    if (!w->sim || mesh_pins_adopt(&w->meshes, w->sim, err))
        return w;
    hosted_release(w);
    return NULL;
}
