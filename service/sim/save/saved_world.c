/* A whole world: saving it, restoring it and forking it. */
#include <stdlib.h>

#include "service/base/message.h"
#include "service/sim/defs/arsenal_export.h"
#include "service/sim/save/save.h"
#include "service/sim/world/state.h"
#include "service/sim/world_save.h"

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool save_names(const names *live, arena *memory, msg_text_list *saved)
{
    if (!SAVE_LIST(memory, saved, live->texts.count))
        return false;
    for (size_t i = 0; i < saved->count; i++)
        saved->items[i] = live->texts.items[i];
    if (saved->count > 0)
        qsort(saved->items, saved->count, sizeof *saved->items, by_text);
    return true;
}

static bool save_simulation(const world *w, arena *memory, msg_saved_simulation *saved)
{
    const scene *s = &w->scene;
    SCENE_SAVE(s, saved);
    ID_COUNTERS_SAVE(&w->live.last_ids, &saved->last_ids);
    saved->format = SAVE_FORMAT;
    saved->frame = s->frame->id;
    saved->now_ns = w->live.now_ns;
    save_settings(&msg_rules_type, &s->rules, &saved->rules);
    save_settings(&msg_lane_settings_type, &s->lane, &saved->lane);
    return save_names(&s->names, memory, &saved->names) && save_obstacles(&s->map, memory, saved) &&
           save_actors(s, memory, &saved->actors) && save_shots(&w->live, memory, saved) &&
           save_bullets(&w->live, memory, &saved->bullets);
}

static bool save_records(const world *w, arena *memory, msg_saved_world *saved)
{
    const scene *s = &w->scene;
    saved->limits = s->limits;
    memset(&saved->limits.has, true, sizeof saved->limits.has); /* Whatever the defaults become. */
    saved->stats = w->live.stats;
    if (!SAVE_LIST(memory, &saved->events, w->log.count) ||
        !SAVE_LIST(memory, &saved->last_lanes, s->actors.count))
        return false;
    event_log_copy(&w->log, w->log.count, saved->events.items);
    saved->last_lanes.count = 0;
    for (size_t i = 0; i < s->actors.count; i++) {
        const actor *a = s->actors.items[i];
        if (a->last_lane.has.verdict)
            saved->last_lanes.items[saved->last_lanes.count++] =
                (msg_saved_last_lane){.actor = a->side.id, .result = a->last_lane};
    }
    return arsenal_sources(s->arsenal->base, memory, &saved->shared);
}

bool world_save(const world *w, save_scope scope, arena *memory, msg_saved_world *saved,
                problem *err)
{
    return (save_simulation(w, memory, &saved->simulation) &&
            (scope == SAVE_SIMULATION || save_records(w, memory, saved))) ||
           problem_no_memory(err);
}

static bool restore_names(const restorer *from)
{
    scene *s = from->ctx->scene;
    const msg_text_list *all = &from->saved->names;
    bool ok = restore_require(from, all->count <= (size_t)s->limits.max_names, "its names");
    for (size_t i = 0; ok && i < all->count; i++)
        ok = names_intern(&s->names, all->items[i], SIZE_MAX) || problem_no_memory(from->err);
    return ok;
}

static bool restore_settings(const restorer *from, world *w)
{
    const msg_saved_simulation *saved = from->saved;
    scene *s = &w->scene;
    SCENE_LOAD(s, saved, from);
    ID_COUNTERS_LOAD(&w->live.last_ids, &saved->last_ids, from);
    s->lane = saved->lane;
    if (!message_copy(&msg_rules_type, &s->rules, &saved->rules, &w->rules_memory))
        return problem_no_memory(from->err);
    return restore_require(from, s->history_starts_ns <= saved->now_ns, "its clock") &&
           message_prepare(&msg_rules_type, &s->rules, s->frame->per_metre, PATH_KEY(NULL, "rules"),
                           from->err) &&
           message_prepare(&msg_lane_settings_type, &s->lane, s->frame->per_metre,
                           PATH_KEY(NULL, "lane"), from->err);
}

static void release_references(const restorer *from)
{
    const msg_saved_simulation *saved = from->saved;
    for (size_t i = 0; from->batches && i < saved->batches.count && from->batches[i]; i++)
        batch_release(from->ctx, from->batches[i]);
    for (size_t i = 0; from->shots && i < saved->shots.count && from->shots[i]; i++)
        shot_release(from->ctx, from->shots[i]);
    for (size_t i = 0; from->arsenals && i < saved->arsenals.count; i++)
        arsenal_release(from->arsenals[i]);
}

/* Fills a world that has only its level and its source of meshes. `base` must outlive it.
 * `original` is the world that it is a fork of, or NULL. */
static bool rebuild(world *w, const msg_saved_simulation *saved, const arsenal *base,
                    const world *original, problem *err)
{
    const size_t failures = mem_failures();
    arena scratch = {0};
    const restorer from = {&w->live,
                           saved,
                           err,
                           &w->meshes,
                           original ? &original->scene.map : NULL,
                           arena_alloc(&scratch, saved->arsenals.count, sizeof(arsenal *)),
                           arena_alloc(&scratch, saved->shots.count, sizeof(shot *)),
                           arena_alloc(&scratch, saved->batches.count, sizeof(batch *))};
    const bool ok = from.arsenals && from.shots && from.batches && restore_names(&from) &&
                    restore_settings(&from, w) && restore_shots(&from, base) &&
                    restore_obstacles(&from) && restore_bullets(&from) && restore_actors(&from);
    release_references(&from);
    arena_release(&scratch);
    if (ok)
        world_state_reindex(w);
    /* A text that there was no memory for may have looked like damage, or gone unnoticed. */
    return mem_failures() == failures ? ok : problem_no_memory(err);
}

/* Gives the world a base of its own, where the library's will not do. */
static const arsenal *keep_base(world *w, const msg_arsenal *sources, problem *err)
{
    w->own_base = arsenal_create(&(arsenal_recipe){.change = sources,
                                                   .frame = w->scene.frame,
                                                   .limits = &w->scene.limits,
                                                   .at = PATH_KEY(NULL, "shared")},
                                 err);
    if (w->own_base && !arsenal_find(w->own_base, DEF_BODY, "human")) {
        problem_fail(err, PROBLEM_INVALID, NULL, "the saved world lacks the body `human`");
        return NULL;
    }
    return w->own_base;
}

static const arsenal *choose_base(world *w, const msg_arsenal *sources, const base_arsenal *shared,
                                  problem *err)
{
    const arsenal *ours = base_arsenal_in_frame(shared, w->scene.frame->id);
    arena scratch = {0};
    msg_arsenal written = {0};
    const bool is_same = arsenal_sources(ours, &scratch, &written) &&
                         message_equal(&msg_arsenal_type, &written, sources);
    arena_release(&scratch);
    return is_same ? ours : keep_base(w, sources, err);
}

/* Statistics, verdicts and events are only ever shown, so little is asked of them. */
static bool restore_records(world *w, const msg_saved_world *saved, problem *err)
{
    const msg_stats now = w->live.stats;
    const msg_event_list *events = &saved->events;
    w->live.stats = saved->stats;
    w->live.stats.lanes.registered = now.lanes.registered;
    w->live.stats.bullets.live = now.bullets.live;
    for (size_t i = 0; i < saved->last_lanes.count; i++) {
        actor *a = scene_actor(&w->scene, saved->last_lanes.items[i].actor);
        if (!message_is_finite(&msg_lane_result_type, &saved->last_lanes.items[i].result))
            return problem_fail(err, PROBLEM_INVALID, NULL,
                                "the saved world is damaged in its verdicts");
        if (a && !message_copy(&msg_lane_result_type, &a->last_lane,
                               &saved->last_lanes.items[i].result, &w->restored_texts))
            return problem_no_memory(err);
    }
    for (size_t i = 0; i < events->count; i++) {
        if (events->items[i].seq != w->live.last_ids.seq - (int64_t)(events->count - 1 - i) ||
            events->items[i].seq < 1 ||
            !message_is_finite(&msg_event_message_type, &events->items[i]))
            return problem_fail(err, PROBLEM_INVALID, NULL,
                                "the saved world is damaged in its events");
    }
    event_log_restore(&w->log, events->items, events->count);
    for (size_t i = 0; i < w->log.count; i++)
        if (!message_copy(&msg_event_message_type, &w->log.ring[i], &w->log.ring[i],
                          &w->restored_texts))
            return problem_no_memory(err);
    return true;
}

static world *create_empty(const frame *in, const msg_sim_limits *limits, int64_t now_ns,
                           level *lvl, const mesh_source *meshes, problem *err)
{
    world *w = world_state_create(in, limits, now_ns);
    if (!w) {
        problem_no_memory(err);
        return NULL;
    }
    w->scene.map.level = lvl ? level_retain(lvl) : NULL;
    w->meshes = meshes ? *meshes : (mesh_source){0};
    return w;
}

world *world_restore(msg_saved_world *saved, level *lvl, const mesh_source *meshes,
                     const base_arsenal *shared, problem *err)
{
    msg_saved_simulation *sim = &saved->simulation;
    migrate_message(sim);
    message_settle(&msg_saved_world_type, saved);
    const frame *in = frame_of(sim->frame < FRAME_COUNT ? sim->frame : FRAME_DEFAULT);
    if (!message_prepare(&msg_saved_world_type, saved, in->per_metre, NULL, err))
        return NULL;
    world *w = create_empty(in, &saved->limits, sim->now_ns, lvl, meshes, err);
    const size_t failures = mem_failures();
    const arsenal *base = w ? choose_base(w, &saved->shared, shared, err) : NULL;
    if (base && rebuild(w, sim, base, NULL, err) && restore_records(w, saved, err) &&
        (mem_failures() == failures || problem_no_memory(err)))
        return w;
    world_destroy(w);
    return NULL;
}

world *world_fork(const world *w, const int64_t *seed, problem *err)
{
    const scene *s = &w->scene;
    arena memory = {0};
    msg_saved_world saved = {0};
    world *copy = create_empty(s->frame, &s->limits, w->live.now_ns, s->map.level, &w->meshes, err);
    bool ok = copy && world_save(w, SAVE_SIMULATION, &memory, &saved, err) &&
              (!w->own_base || arsenal_sources(w->own_base, &memory, &saved.shared) ||
               problem_no_memory(err));
    if (ok) {
        const arsenal *base = w->own_base ? keep_base(copy, &saved.shared, err) : s->arsenal->base;
        saved.simulation.seed = seed ? *seed : saved.simulation.seed;
        ok = base && rebuild(copy, &saved.simulation, base, w, err);
    }
    arena_release(&memory);
    if (ok)
        return copy;
    world_destroy(copy);
    return NULL;
}

msg_frame world_frame(const world *w)
{
    return w->scene.frame->id;
}
