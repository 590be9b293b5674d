#include "service/base/message.h"
#include "service/sim/bullets/bullet.h"
#include "service/sim/defs/arsenal_export.h"
#include "service/sim/movement/character.h"
#include "service/sim/weapons/weapon.h"
#include "service/sim/world/actor_check.h"
#include "service/sim/world/actor_entry.h"
#include "service/sim/world/actor_view.h"
#include "service/sim/world/obstacle_entry.h"
#include "service/sim/world/state.h"

world *world_state_create(const frame *in, const msg_sim_limits *limits, int64_t now_ns)
{
    world *w = mem_alloc(1, sizeof *w);
    if (!w)
        return NULL;
    w->scene = (scene){.frame = in, .limits = *limits, .history_starts_ns = now_ns};
    w->preview = mem_alloc(1, sizeof *w->preview);
    w->checker = mem_alloc(1, sizeof *w->checker);
    w->live = (sim_context){CONTEXT_LIVE, &w->scene, now_ns, now_ns, .checker = w->checker};
    w->log.most = (size_t)limits->max_event_bytes / sizeof(msg_event);
    context_begin(&w->live, NULL, limits->max_tick_work);
    if (!w->preview || !w->checker) {
        world_destroy(w);
        return NULL;
    }
    *w->preview = (sim_context){CONTEXT_PREVIEW, &w->scene, .checker = w->checker};
    *w->checker = (sim_context){CONTEXT_CHECK, &w->scene, .checker = NULL};
    return w;
}

static void destroy_scratch(sim_context *scratch)
{
    if (scratch)
        context_release(scratch);
    mem_free(scratch);
}

void world_destroy(world *w)
{
    if (!w)
        return;
    context_release(&w->live);
    destroy_scratch(w->preview);
    destroy_scratch(w->checker);
    scene_release(&w->scene);
    arsenal_release(w->own_base);
    arena_release(&w->restored_texts);
    arena_release(&w->rules_memory);
    event_log_release(&w->log);
    trace_cache_release(&w->cache);
    team_index_release(&w->team_index);
    lane_watch_close(&w->watch);
    mem_free(w);
}

void world_state_reindex(world *w)
{
    timers_clear(&w->live.weapon_timers);
    for (uint32_t i = 0; i < w->scene.actors.count; i++) {
        const actor *a = w->scene.actors.items[i];
        timers_set(&w->live.weapon_timers, i, a->loadout.due_ns, a->side.id);
    }
    scene_note_motion(&w->scene, w->live.now_ns);
}

static bool populate(world *w, msg_world_create *request, problem *err)
{
    scene *s = &w->scene;
    const size_t failures = mem_failures();
    entry_fault fault;
    bool ok = true;
    for (size_t i = 0; ok && i < request->obstacles.count; i++) {
        fault.at = PATH_INDEX(PATH_KEY(NULL, "obstacles"), i);
        ok = obstacle_entry_apply(s, &request->obstacles.items[i], &fault);
    }
    collision_settle(&s->map);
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
        actor_record_pose(s->actors.items[i], w->live.now_ns);
        s->actors.items[i]->is_jumping = false;
    }
    character_settle(&w->live, false);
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

/* Merges a change into a copy of some settings, or into their defaults if they are `unset`. */
static bool change_settings(const scene *s, const message_type *type, const char *key,
                            void *settings, const void *change, arena *memory, problem *err)
{
    void *merged = arena_copy(memory, settings, 1, type->size);
    if (!merged || !message_merge(type, merged, change, memory) ||
        !message_copy(type, settings, merged, memory))
        return problem_no_memory(err);
    return message_prepare(type, settings, s->frame->per_metre, PATH_KEY(NULL, key), err);
}

/* Every arsenal that a shot keeps is about to be an old one. */
static bool may_retire_arsenal(const sim_context *live, problem *err)
{
    int64_t kept = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t slot = 0; slot < live->terms.span; slot++) {
            const shot_terms *s = pool_item(&live->terms, slot);
            if (!s)
                continue;
            kept += pass == 1 && !s->arsenal->is_tallied;
            s->arsenal->is_tallied = pass == 1;
        }
    }
    const int64_t most = live->scene->limits.max_old_arsenals;
    return kept <= most ||
           problem_fail(err, PROBLEM_OVER_LIMIT, PATH_KEY(NULL, "arsenal"),
                        "shots in flight keep the arsenal that they began with, and "
                        "max_old_arsenals is %lld; tick until the oldest have ended",
                        (long long)most);
}

/* Returns the arsenal that a change makes, with room for it in every actor. */
static arsenal *change_arsenal(scene *s, const msg_arsenal *change, problem *err)
{
    arsenal *next =
        arsenal_create(&(arsenal_recipe){s->arsenal->base, s->arsenal, change, true, s->frame,
                                         &s->limits, &s->names, PATH_KEY(NULL, "arsenal"), NULL},
                       err);
    for (size_t i = 0; next && i < s->actors.count; i++) {
        actor *a = s->actors.items[i];
        const size_t shapes = arsenal_find(next, DEF_BODY, a->body->name)->body->shapes.count;
        if (!ARRAY_RESERVE(&a->hitboxes, shapes) ||
            !pose_history_reserve(&a->history, a->pose.is_posed ? a->pose.hitbox_count : shapes)) {
            arsenal_release(next);
            problem_no_memory(err);
            return NULL;
        }
    }
    return next;
}

static void adopt_arsenal(world *w, arsenal *next)
{
    scene *s = &w->scene;
    arsenal *old = s->arsenal;
    s->arsenal = next;
    s->map.version++; /* Its materials may block other lanes now. */
    for (size_t i = 0; i < s->actors.count; i++) {
        actor *a = s->actors.items[i];
        actor_set_body(a, arsenal_find(next, DEF_BODY, a->body->name));
        actor_record_pose(a, w->live.now_ns);
        weapon_retune(&w->live, a);
    }
    scene_note_motion(s, w->live.now_ns);
    arsenal_release(old);
}

bool world_update(world *w, msg_world_update *request, problem *err)
{
    scene *s = &w->scene;
    if (request->unset.arsenal)
        return problem_fail(err, PROBLEM_INVALID, PATH_KEY(NULL, "unset"),
                            "`arsenal` cannot be unset, since actors may carry what it defines");
    arena memory = {0};
    msg_rules rules = request->unset.rules ? (msg_rules){0} : s->rules;
    msg_lane_settings lane = request->unset.lane ? (msg_lane_settings){0} : s->lane;
    arsenal *next = NULL;
    if (!change_settings(s, &msg_rules_type, "rules", &rules, &request->rules, &memory, err) ||
        !change_settings(s, &msg_lane_settings_type, "lane", &lane, &request->lane, &memory, err) ||
        (request->has.arsenal && !(may_retire_arsenal(&w->live, err) &&
                                   (next = change_arsenal(s, &request->arsenal, err))))) {
        arena_release(&memory);
        return false;
    }
    const bool gravity_changes = rules.gravity != s->rules.gravity;
    arena_release(&w->rules_memory);
    w->rules_memory = memory;
    w->raised = (msg_event_list){0};
    s->rules = rules;
    s->lane = lane;
    context_begin(&w->live, NULL, s->limits.max_tick_work);
    if (next)
        adopt_arsenal(w, next);
    if (gravity_changes)
        bullets_follow_gravity(&w->live);
    character_settle(&w->live, next || gravity_changes);
    return true;
}

bool world_describe(const world *w, arena *memory, msg_world *reply, problem *err)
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
    for (size_t i = 0; i < obstacles; i++)
        reply->obstacles.items[i] = s->map.obstacles.items[i].given;
    for (size_t i = 0; i < actors; i++)
        if (!actor_view(s->actors.items[i], w->live.now_ns, memory, &reply->actors.items[i]))
            return problem_no_memory(err);
    return true;
}

bool world_arsenal(const world *w, arena *memory, msg_arsenal *reply, problem *err)
{
    return arsenal_export(w->scene.arsenal, &w->scene.limits, memory, reply, err);
}

void world_visit_meshes(const world *w, mesh_visit *visit, void *context)
{
    (void)w, (void)visit, (void)context;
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
