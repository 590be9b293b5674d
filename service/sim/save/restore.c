#include "service/sim/save/restore.h"

#include "service/base/message.h"
#include "service/sim/save/save.h"
#include "service/sim/save/saved_fields.h"
#include "service/sim/world/obstacle_entry.h"
#include "service/sim/world/state.h"
#include "service/sim/world_save.h"

bool restore_require(const restorer *from, bool holds, const char *what)
{
    return holds ||
           problem_fail(from->err, PROBLEM_INVALID, NULL, "the saved world is damaged in %s", what);
}

bool restore_id(const restorer *from, int64_t id, int64_t *previous, int64_t last, const char *what)
{
    const bool is_in_order = id > *previous && id <= last;
    *previous = id;
    return restore_require(from, is_in_order, what);
}

bool restore_name(const restorer *from, const char *saved, const char **live)
{
    *live = saved ? names_intern(&from->ctx->scene->names, saved, SIZE_MAX) : NULL;
    return !saved || *live || problem_no_memory(from->err);
}

void *restore_take(const restorer *from, pool *items)
{
    void *item = pool_take(items);
    if (!item)
        problem_no_memory(from->err);
    return item;
}

void restore_allegiance(const msg_saved_allegiance *saved, allegiance *live)
{
    ALLEGIANCE_FIELDS(LOAD)
}

bool restore_is_unit(dvec3 direction)
{
    return fabs(vec_length(direction) - 1) < 1e-6;
}

static void restore_serials(const msg_saved_serials *saved, id_counters *live)
{
    SERIALS_FIELDS(LOAD)
}

static bool restore_arsenals(const restorer *from, const arsenal *base)
{
    scene *s = from->ctx->scene;
    const msg_arsenal_list *all = &from->saved->arsenals;
    if (!restore_require(from,
                         all->count > 0 && all->count <= from->saved->shots.count + 1 &&
                             all->count - 1 <= (size_t)s->limits.max_old_arsenals,
                         "its arsenals"))
        return false;
    for (size_t i = 0; i < all->count; i++) {
        from->arsenals[i] = arsenal_create(
            &(arsenal_recipe){base, NULL, &all->items[i], false, s->frame, &s->limits, &s->names,
                              PATH_KEY(NULL, "arsenal"), i > 0 ? from->arsenals[i - 1] : NULL},
            from->err);
        if (!from->arsenals[i])
            return false;
    }
    s->arsenal = arsenal_retain(from->arsenals[0]);
    return true;
}

static bool restore_settings(world *w, const msg_saved_simulation *saved, problem *err)
{
    scene *s = &w->scene;
    s->seed = (uint64_t)saved->seed;
    s->history_starts_ns = saved->history_starts_ns;
    s->lane = saved->lane;
    restore_serials(&saved->serials, &w->live.last_ids);
    if (!message_copy(&msg_rules_type, &s->rules, &saved->rules, &w->rules_memory))
        return problem_no_memory(err);
    entry_fault fault = {.at = PATH_KEY(NULL, "obstacles")};
    for (size_t i = 0; i < saved->obstacles.count; i++) {
        msg_obstacle entry = saved->obstacles.items[i];
        if (!obstacle_entry_apply(s, &entry, &fault)) {
            *err = fault.problem;
            return false;
        }
    }
    collision_settle(&s->map);
    return message_prepare(&msg_rules_type, &s->rules, s->frame->per_metre, PATH_KEY(NULL, "rules"),
                           err) &&
           message_prepare(&msg_lane_settings_type, &s->lane, s->frame->per_metre,
                           PATH_KEY(NULL, "lane"), err);
}

static void let_go(const restorer *from)
{
    const msg_saved_simulation *saved = from->saved;
    for (size_t i = 0; from->batches && i < saved->batches.count && from->batches[i]; i++)
        batch_release(from->ctx, from->batches[i]);
    for (size_t i = 0; from->shots && i < saved->shots.count && from->shots[i]; i++)
        shot_release(from->ctx, from->shots[i]);
    for (size_t i = 0; from->arsenals && i < saved->arsenals.count; i++)
        arsenal_release(from->arsenals[i]);
}

/* Fills an empty world. `base` must outlive it. */
static bool rebuild(world *w, const msg_saved_simulation *saved, level *lvl, const arsenal *base,
                    problem *err)
{
    arena scratch = {0};
    const restorer from = {&w->live,
                           saved,
                           err,
                           arena_alloc(&scratch, saved->arsenals.count, sizeof(arsenal *)),
                           arena_alloc(&scratch, saved->shots.count, sizeof(shot *)),
                           arena_alloc(&scratch, saved->batches.count, sizeof(batch *))};
    w->scene.map.level = lvl ? level_retain(lvl) : NULL;
    const bool ok =
        (from.arsenals && from.shots && from.batches ? true : problem_no_memory(err)) &&
        restore_require(&from, saved->history_starts_ns <= saved->now_ns, "its clock") &&
        restore_settings(w, saved, err) && restore_arsenals(&from, base) && restore_fire(&from) &&
        restore_actors(&from);
    let_go(&from);
    arena_release(&scratch);
    if (ok)
        world_state_reindex(w);
    return ok;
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
    const bool is_same = save_arsenal(ours, &scratch, &written) &&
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

world *world_restore(msg_saved_world *saved, level *lvl, const mesh_source *meshes,
                     const base_arsenal *shared, problem *err)
{
    const msg_saved_simulation *sim = &saved->simulation;
    message_settle(&msg_saved_world_type, saved);
    const frame *in = frame_of(sim->frame < FRAME_COUNT ? sim->frame : FRAME_DEFAULT);
    if (!message_prepare(&msg_saved_world_type, saved, in->per_metre, NULL, err))
        return NULL;
    world *w = world_state_create(in, &saved->limits, sim->now_ns);
    if (!w) {
        problem_no_memory(err);
        return NULL;
    }
    w->meshes = meshes ? *meshes : (mesh_source){0};
    const size_t failures = mem_failures();
    const arsenal *base = choose_base(w, &saved->shared, shared, err);
    if (base && rebuild(w, sim, lvl, base, err) && restore_records(w, saved, err) &&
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
    world *copy = world_state_create(s->frame, &s->limits, w->live.now_ns);
    bool ok = copy && world_save(w, SAVE_SIMULATION, &memory, &saved, err) &&
              (!w->own_base || save_arsenal(w->own_base, &memory, &saved.shared));
    if (ok) {
        const arsenal *base = w->own_base ? keep_base(copy, &saved.shared, err) : s->arsenal->base;
        saved.simulation.seed = seed ? *seed : saved.simulation.seed;
        ok = base && rebuild(copy, &saved.simulation, s->map.level, base, err);
    } else {
        problem_no_memory(err);
    }
    arena_release(&memory);
    if (ok)
        return copy;
    world_destroy(copy);
    return NULL;
}
