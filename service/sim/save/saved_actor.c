#include "service/base/message.h"
#include "service/sim/movement/character.h"
#include "service/sim/save/save.h"

static bool save_actor(const actor *live, arena *memory, msg_saved_actor *saved)
{
    ACTOR_SAVE(live, saved);
    VITALS_SAVE(&live->vitals, saved);
    saved->name = live->name;
    saved->has.name = live->name != NULL;
    saved->body = live->body->name;
    save_settings(&msg_lane_overrides_type, &live->lane, &saved->lane);
    saved->has.defense = live->defense != NULL;
    if (live->defense)
        saved->defense = live->defense->given;
    saved->has.character = live->character && character_is_used(live->character);
    if (saved->has.character) {
        CHARACTER_SAVE(live->character, &saved->character);
        save_settings(&msg_movement_type, &live->character->rules, &saved->character.rules);
    }
    return save_poses(live, memory, saved) &&
           save_loadout(&live->loadout, memory, &saved->loadout) &&
           save_effects(live, memory, &saved->effects);
}

bool save_actors(const scene *s, arena *memory, msg_saved_actor_list *saved)
{
    bool ok = SAVE_LIST(memory, saved, s->actors.count);
    for (size_t i = 0; ok && i < saved->count; i++)
        ok = save_actor(s->actors.items[i], memory, &saved->items[i]);
    return ok;
}

static bool restore_character(const restorer *from, const msg_saved_character *saved, actor *of)
{
    scene *s = from->ctx->scene;
    character *live = of->character = mem_alloc(1, sizeof *live);
    if (!live)
        return problem_no_memory(from->err);
    CHARACTER_LOAD(live, saved, from);
    live->rules = saved->rules;
    s->driven_count += live->is_on;
    return message_prepare(&msg_movement_type, &live->rules, s->frame->per_metre,
                           PATH_KEY(NULL, "movement"), from->err);
}

static bool restore_actor(const restorer *from, const msg_saved_actor *saved)
{
    sim_context *ctx = from->ctx;
    actor *live = scene_reserve(ctx->scene) ? mem_alloc(1, sizeof *live) : NULL;
    if (!live)
        return problem_no_memory(from->err);
    ACTOR_LOAD(live, saved, from);
    VITALS_LOAD(&live->vitals, saved, from);
    scene_add(ctx->scene, live);
    ctx->stats.lanes.registered += live->side.has_team;
    live->lane = saved->lane;
    live->body = arsenal_find(ctx->scene->arsenal, DEF_BODY, saved->body);
    if (!actor_rename(live, saved->name) ||
        (saved->has.defense && !defense_create(NULL, &saved->defense, &live->defense)))
        return problem_no_memory(from->err);
    if (!restore_poses(from, saved, live) ||
        !restore_loadout(from, &saved->loadout, &live->loadout) ||
        !restore_effects(from, &saved->effects, live) ||
        (saved->has.character && !restore_character(from, &saved->character, live)) ||
        !restore_unless(from, actor_flaw(ctx, live)))
        return false;
    migrate_actor(from, saved, live);
    return true;
}

bool restore_actors(const restorer *from)
{
    const msg_saved_actor_list *all = &from->saved->actors;
    int64_t id = 0;
    bool ok =
        restore_require(from, all->count <= (size_t)from->ctx->scene->limits.max_actors,
                        "its number of actors") &&
        (timers_reserve(&from->ctx->weapon_timers, all->count) || problem_no_memory(from->err));
    for (size_t i = 0; ok && i < all->count; i++)
        ok = restore_id(from, all->items[i].side.id, &id, INT64_MAX, "an actor's id") &&
             restore_actor(from, &all->items[i]);
    return ok;
}

static bool character_holds(const sim_context *ctx, const actor *a)
{
    const character *c = a->character;
    return !c || !character_is_used(c) ||
           (a->anchor_ns <= ctx->now_ns &&
            (vec_is_zero(c->heading) || is_unit_vector(c->heading)) &&
            (!c->wanted_body || arsenal_find(ctx->scene->arsenal, DEF_BODY, c->wanted_body)));
}

const char *actor_flaw(const sim_context *ctx, const actor *a)
{
    if (!a->body || a->vitals.is_alive != (a->vitals.health > 0))
        return "an actor's body or life";
    if (!character_holds(ctx, a))
        return "an actor's movement";
    const char *flaw = poses_flaw(ctx, a);
    flaw = flaw ? flaw : loadout_flaw(ctx, a);
    return flaw ? flaw : effects_flaw(ctx, a);
}
