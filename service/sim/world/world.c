/* Creating a world, and reading it back. */
#include "service/base/message.h"
#include "service/sim/bullets/store.h"
#include "service/sim/defs/arsenal_export.h"
#include "service/sim/entries/actor_check.h"
#include "service/sim/entries/actor_entry.h"
#include "service/sim/entries/actor_view.h"
#include "service/sim/entries/obstacle_entry.h"
#include "service/sim/movement/character.h"
#include "service/sim/weapons/weapon.h"
#include "service/sim/world/sinks.h"
#include "service/sim/world/state.h"

world *world_state_create(const frame *in, const msg_sim_limits *limits, int64_t now_ns)
{
    world *w = mem_alloc(1, sizeof *w);
    if (!w)
        return NULL;
    w->scene = (scene){.frame = in, .limits = *limits, .history_starts_ns = now_ns};
    w->live = (sim_context){
        &w->scene, now_ns, now_ns, now_ns, .hits = &live_hits, .names = &w->scene.names};
    store_init(&w->live.store);
    w->log.most = (size_t)limits->max_event_bytes / sizeof(msg_event);
    context_begin(&w->live, NULL, world_state_tick_budget(w));
    if (!lane_tools_create(&w->live)) {
        world_destroy(w);
        return NULL;
    }
    return w;
}

void world_destroy(world *w)
{
    if (!w)
        return;
    store_release(&w->live.store);
    timers_release(&w->live.weapon_timers);
    mem_free(w->live.broken.items);
    lane_tools_destroy(w->live.lanes);
    scene_release(&w->scene);
    arsenal_release(w->own_base);
    arena_release(&w->restored_texts);
    arena_release(&w->rules_memory);
    event_log_release(&w->log);
    trace_cache_release(&w->cache);
    rewind_watch_close(&w->rewinds);

    mem_free(w);
}

void world_state_reindex(world *w)
{
    timers_clear(&w->live.weapon_timers);
    for (size_t i = 0; i < w->scene.actors.count; i++)
        weapon_reset_timer(&w->live, w->scene.actors.items[i]);
    scene_note_motion(&w->scene, w->live.now_ns);
}

static bool populate(world *w, msg_world_create *request, problem *err)
{
    scene *s = &w->scene;
    const size_t failures = mem_failures();
    entry_fault fault;
    bool ok = true, has_jumped = false;
    for (size_t i = 0; ok && i < request->obstacles.count; i++) {
        fault.at = PATH_INDEX(PATH_KEY(NULL, "obstacles"), i);
        ok = obstacle_entry_apply(&w->live, &w->meshes, &request->obstacles.items[i], &has_jumped,
                                  &fault);
    }
    collision_sort(&s->map);
    collision_trim(&s->map, w->live.now_ns, (size_t)s->limits.max_history);
    for (size_t i = 0; ok && i < request->actors.count; i++) {
        fault.at = PATH_INDEX(PATH_KEY(NULL, "actors"), i);
        ok = actor_check_entry(s, &request->actors.items[i], &fault) &&
             actor_entry_apply(&w->live, &request->actors.items[i], &fault);
    }
    if (!ok) {
        *err = fault.problem;
        return false;
    }
    for (size_t i = 0; i < s->actors.count; i++) {
        actor_record_position(s->actors.items[i], w->live.now_ns);
        s->actors.items[i]->is_jumping = false;
    }
    character_settle(&w->live, REPLAN_STALE);
    world_state_reindex(w);
    return mem_failures() == failures || problem_no_memory(err);
}

world *world_create(msg_world_create *request, level *lvl, const mesh_source *meshes,
                    const base_arsenal *shared, const msg_sim_limits *limits, problem *err)
{
    const frame *in = frame_of(request->has.frame ? request->frame : FRAME_DEFAULT);
    if (!message_prepare(&msg_world_create_type, request, in->per_metre, NULL, err))
        return NULL;
    world *w = world_state_create(in, limits, clock_ns(request->time));
    if (!w || !message_copy(&msg_rules_type, &w->scene.rules, &request->rules, &w->rules_memory)) {
        world_destroy(w);
        problem_no_memory(err);
        return NULL;
    }
    scene *s = &w->scene;
    s->seed = (uint64_t)request->seed;
    s->lane = request->lane;
    w->meshes = meshes ? *meshes : (mesh_source){0};
    s->map.level = lvl ? level_retain(lvl) : NULL;
    s->arsenal = arsenal_create(&(arsenal_recipe){.base = base_arsenal_in_frame(shared, in->id),
                                                  .change = &request->arsenal,
                                                  .frame = in,
                                                  .limits = limits,
                                                  .names = &s->names,
                                                  .at = PATH_KEY(NULL, "arsenal")},
                                err);
    if (s->arsenal && populate(w, request, err))
        return w;
    world_destroy(w);
    return NULL;
}

bool world_state_describe(const world *w, arena *memory, msg_world *reply, problem *err)
{
    const scene *s = &w->scene;
    const size_t actors = s->actors.count, obstacles = s->map.obstacles.count;
    reply->time = world_time(w);
    reply->seed = (int64_t)s->seed;
    reply->frame = s->frame->id;
    reply->lane = s->lane;
    reply->actors = (msg_actor_list){arena_alloc(memory, actors, sizeof(msg_actor)), actors};
    reply->obstacles =
        (msg_obstacle_list){arena_alloc(memory, obstacles, sizeof(msg_obstacle)), obstacles};
    if (!reply->actors.items || !reply->obstacles.items ||
        !message_copy(&msg_rules_type, &reply->rules, &s->rules, memory))
        return problem_no_memory(err);
    for (size_t i = 0; i < obstacles; i++) {
        msg_obstacle *out = &reply->obstacles.items[i];
        *out = s->map.obstacles.items[i]->given;
        if (out->has.shapes &&
            !(out->shapes.items =
                  arena_copy(memory, out->shapes.items, out->shapes.count, sizeof(msg_shape))))
            return problem_no_memory(err);
    }
    for (size_t i = 0; i < actors; i++)
        if (!actor_view(s->actors.items[i], w->live.now_ns, memory, &reply->actors.items[i]))
            return problem_no_memory(err);
    return true;
}

bool world_describe(const world *w, arena *memory, msg_world *reply, problem *err)
{
    msg_arsenal own = {0};
    if (!arsenal_sources(w->scene.arsenal, memory, &own) ||
        !message_copy(&msg_arsenal_type, &reply->arsenal, &own, memory))
        return problem_no_memory(err);
    reply->has.arsenal = memchr(&own.has, true, sizeof own.has) != NULL;
    return world_state_describe(w, memory, reply, err);
}

bool world_arsenal(const world *w, arena *memory, msg_arsenal *reply, problem *err)
{
    return arsenal_export(w->scene.arsenal, &w->scene.limits, memory, reply, err);
}

void world_visit_meshes(const world *w, mesh_visit *visit, void *context)
{
    const obstacle_set *const sets[] = {&w->scene.map.settled, &w->scene.map.recent};
    for (size_t set = 0; set < 2; set++) {
        for (size_t i = 0; i < sets[set]->list.count; i++) {
            const obstacle *o = sets[set]->list.items[i];
            if (o && o->mesh)
                visit(context, o->given.mesh_digest, o->mesh);
        }
    }
}

double world_time(const world *w)
{
    return clock_seconds(w->live.now_ns);
}

int64_t world_seq(const world *w)
{
    return w->live.last_ids.seq;
}

msg_stats world_stats(const world *w)
{
    msg_stats stats = w->live.stats;
    stats.actors = (int64_t)w->scene.actors.count;
    return stats;
}
