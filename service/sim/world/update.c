/* Tuning a running world: its rules, its lane settings and its definitions. */
#include "service/base/message.h"
#include "service/sim/bullets/bullet.h"
#include "service/sim/movement/character.h"
#include "service/sim/weapons/weapon.h"
#include "service/sim/world/state.h"

/* All that an update will put in force. Making it changes nothing but the world's names. */
typedef struct {
    arena memory; /* Holds the rules' lists. */
    msg_rules rules;
    msg_lane_settings lane;
    arsenal *arsenal; /* NULL if it stays. */
    pose *poses;      /* With an arsenal: each actor's, under its bodies. */
    size_t pose_count;
} tuning;

/* Merges what is new in a change into a copy of some settings. */
static bool change_settings(const scene *s, const message_type *type, const char *key,
                            void *settings, const void *change, arena *memory, problem *err)
{
    arena scratch = {0};
    void *merged = arena_copy(&scratch, settings, 1, type->size);
    void *news = arena_alloc(&scratch, 1, type->size);
    bool ok = merged && news && message_copy(type, news, change, &scratch);
    if (ok) {
        message_fill_defaults(type, merged, s->frame->per_metre);
        message_prune(type, news, merged);
        ok = message_merge(type, merged, news, &scratch) &&
             message_copy(type, settings, merged, memory);
    }
    arena_release(&scratch);
    return ok ? message_prepare(type, settings, s->frame->per_metre, PATH_KEY(NULL, key), err)
              : problem_no_memory(err);
}

/* Every arsenal that a shot keeps is about to be an old one. */
static bool may_retire_arsenal(const sim_context *live, problem *err)
{
    int64_t kept = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t slot = 0; slot < live->store.terms.span; slot++) {
            const shot_terms *s = pool_item(&live->store.terms, slot);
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

static bool pose_actors(const scene *s, tuning *next, problem *err)
{
    if (s->actors.count && !(next->poses = mem_alloc(s->actors.count, sizeof *next->poses)))
        return problem_no_memory(err);
    for (size_t i = 0; i < s->actors.count; i++) {
        actor *a = s->actors.items[i];
        pose *p = &next->poses[next->pose_count++];
        *p = pose_retain(&a->pose);
        if (!pose_set_body(p, &a->history.spares,
                           arsenal_find(next->arsenal, DEF_BODY, a->body->name)->body))
            return problem_no_memory(err);
        if (pose_bones_needed(p) > pose_bone_count(p))
            return problem_fail(
                err, PROBLEM_INVALID,
                PATH_KEY(PATH_KEY(PATH_KEY(NULL, "arsenal"), "bodies"), a->body->name),
                "a shape names `bone` %zu, but actor %lld has %zu `bones`; send his bones first",
                pose_bones_needed(p) - 1, (long long)a->side.id, pose_bone_count(p));
        pose_refresh(p, s->frame);
        if (pose_differs(p, &a->pose) && !pose_history_reserve_change(&a->history))
            return problem_no_memory(err);
    }
    return true;
}

static bool change_arsenal(world *w, const msg_arsenal *change, tuning *next, problem *err)
{
    scene *s = &w->scene;
    next->arsenal =
        arsenal_create(&(arsenal_recipe){s->arsenal->base, s->arsenal, change, true, s->frame,
                                         &s->limits, &s->names, PATH_KEY(NULL, "arsenal"), NULL},
                       err);
    if (!next->arsenal || !arsenal_is_same(next->arsenal, s->arsenal))
        return next->arsenal && may_retire_arsenal(&w->live, err) && pose_actors(s, next, err);
    arsenal_release(next->arsenal);
    next->arsenal = NULL;
    return true;
}

static void discard(scene *s, tuning *next)
{
    for (size_t i = 0; i < next->pose_count; i++)
        pose_release(&next->poses[i], &s->actors.items[i]->history.spares);
    mem_free(next->poses);
    arsenal_release(next->arsenal);
    arena_release(&next->memory);
}

static void adopt_arsenal(world *w, const tuning *next)
{
    scene *s = &w->scene;
    arsenal *old = s->arsenal;
    s->arsenal = next->arsenal;
    s->map.version++; /* Its materials may block other lanes now. */
    for (size_t i = 0; i < s->actors.count; i++) {
        actor *a = s->actors.items[i];
        a->body = arsenal_find(s->arsenal, DEF_BODY, a->body->name);
        actor_snap_pose(a, next->poses[i], w->live.now_ns);
        loadout_retune_dropped(&a->loadout, s->arsenal);
        weapon_retune(&w->live, a);
    }
    scene_note_motion(s, w->live.now_ns);
    mem_free(next->poses);
    arsenal_release(old);
}

static void adopt(world *w, const tuning *next)
{
    scene *s = &w->scene;
    const bool gravity_changes = next->rules.gravity != s->rules.gravity;
    const bool wind_changes = !vec_equal(next->rules.wind, s->rules.wind);
    arena_release(&w->rules_memory);
    w->rules_memory = next->memory;
    w->raised = (msg_event_list){0};
    s->rules = next->rules;
    s->lane = next->lane;
    context_begin(&w->live, NULL, world_state_tick_budget(w));
    if (next->arsenal)
        adopt_arsenal(w, next);
    if (gravity_changes || wind_changes)
        bullets_follow_gravity(&w->live);
    if (next->arsenal || gravity_changes)
        character_settle(&w->live, REPLAN_EVERYONE);
}

bool world_update(world *w, msg_world_update *request, problem *err)
{
    scene *s = &w->scene;
    if (request->unset.arsenal)
        return problem_fail(err, PROBLEM_INVALID, PATH_KEY(NULL, "unset"),
                            "`arsenal` cannot be unset, since actors may carry what it defines");
    const size_t names_before = s->names.texts.count;
    tuning next = {.rules = request->unset.rules ? (msg_rules){0} : s->rules,
                   .lane = request->unset.lane ? (msg_lane_settings){0} : s->lane};
    if (change_settings(s, &msg_rules_type, "rules", &next.rules, &request->rules, &next.memory,
                        err) &&
        change_settings(s, &msg_lane_settings_type, "lane", &next.lane, &request->lane,
                        &next.memory, err) &&
        (!request->has.arsenal || change_arsenal(w, &request->arsenal, &next, err))) {
        adopt(w, &next);
        return true;
    }
    discard(s, &next);
    names_roll_back(&s->names, names_before);
    return false;
}
