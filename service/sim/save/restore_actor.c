#include <string.h>

#include "service/base/message.h"
#include "service/sim/bullets/effect.h"
#include "service/sim/movement/character.h"
#include "service/sim/save/restore.h"
#include "service/sim/save/saved_fields.h"

static bool restore_hitbox(const restorer *from, const msg_saved_hitbox *saved, hitbox *live)
{
    HITBOX_FIELDS(LOAD)
    return restore_require(from,
                           saved->zone && (!saved->is_box ||
                                           vec_equal(vec_max(saved->b, (dvec3){0}), saved->b)),
                           "a hitbox") &&
           restore_name(from, saved->zone, &live->zone);
}

/* `hitboxes` has room for the saved ones from `first` on. */
static bool restore_stance(const restorer *from, const msg_saved_stance *saved, pose *live,
                           hitbox *hitboxes, size_t first)
{
    STANCE_FIELDS(LOAD)
    const dquat q = live->rotation = saved->has.rotation ? saved->rotation : (dquat){.w = 1};
    live->hitbox_count = (uint32_t)saved->hitboxes.count;
    for (size_t i = 0; i < saved->hitboxes.count; i++)
        if (!restore_hitbox(from, &saved->hitboxes.items[i], &hitboxes[first + i]))
            return false;
    live->reach = posed_body_reach(&live->hull, live->hitbox_count ? hitboxes + first : NULL,
                                   live->hitbox_count, live->has_rotation);
    return restore_require(from,
                           restore_is_unit(live->aim) &&
                               restore_is_unit((dvec3){vec_length((dvec3){q.x, q.y, q.z}), q.w, 0}),
                           "an actor's aim or rotation");
}

static bool restore_history(const restorer *from, const msg_saved_keyframe_list *saved,
                            pose_history *live)
{
    if (!ARRAY_RESERVE(&live->keyframes, saved->count))
        return problem_no_memory(from->err);
    for (size_t i = 0; i < saved->count; i++) {
        const msg_saved_keyframe *next = &saved->items[i];
        keyframe *key = &live->keyframes.items[live->keyframes.count++];
        *key = (keyframe){.time_ns = next->time_ns, .first_hitbox = live->hitboxes.count};
        if (!ARRAY_RESERVE(&live->hitboxes, key->first_hitbox + next->stance.hitboxes.count))
            return problem_no_memory(from->err);
        live->hitboxes.count += next->stance.hitboxes.count;
        if (!restore_require(from,
                             next->time_ns <= from->ctx->now_ns &&
                                 (i == 0 || next[-1].time_ns <= next->time_ns),
                             "an actor's history") ||
            !restore_stance(from, &next->stance, &key->pose, live->hitboxes.items,
                            key->first_hitbox))
            return false;
    }
    return true;
}

static bool restore_orders(const restorer *from, const msg_saved_orders *saved, shot_options *live)
{
    ORDERS_FIELDS(LOAD)
    live->aim = (aim_kind)saved->aim;
    return restore_require(from, live->aim != AIM_DIRECTION || restore_is_unit(live->vector),
                           "a press's aim") &&
           restore_name(from, saved->zone, &live->zone);
}

static bool restore_trigger(const restorer *from, const msg_saved_mode *saved, trigger *live)
{
    TRIGGER_FIELDS(LOAD)
    return restore_orders(from, &saved->pending, &live->options);
}

static bool restore_cycle(const restorer *from, const msg_saved_mode *saved, bool can_run,
                          cycle *live)
{
    const int64_t now_ns = from->ctx->now_ns;
    live->began_ns = saved->began_ns;
    live->shots = saved->shots;
    LOAD_DUE(due_ns, due_ns);
    live->phase = (phase)saved->phase;
    return restore_require(
               from,
               live->phase == CYCLE_IDLE ||
                   (can_run && live->due_ns >= now_ns &&
                    (live->phase == CYCLE_CHARGE ? live->began_ns <= now_ns : saved->has.due_ns)),
               "a weapon's cycle") &&
           restore_orders(from, &saved->active, &live->options);
}

static bool restore_slot(const restorer *from, const msg_saved_slot *saved, weapon_slot *live)
{
    *live =
        (weapon_slot){.def = arsenal_find(from->ctx->scene->arsenal, DEF_WEAPON, saved->weapon)};
    SLOT_FIELDS(LOAD)
    if (!restore_require(from,
                         live->def && live->ammo <= live->def->weapon->magazine &&
                             saved->time_ns <= from->ctx->now_ns &&
                             saved->ready_ns.count == MAX_MODES && saved->spun.count == MAX_MODES,
                         "a weapon"))
        return false;
    memcpy(live->ready_ns, saved->ready_ns.items, sizeof live->ready_ns);
    memcpy(live->spun, saved->spun.items, sizeof live->spun);
    return true;
}

static void restore_prediction(const msg_saved_prediction *saved, prediction *live)
{
    PREDICTION_FIELDS(LOAD)
}

static bool restore_slots(const restorer *from, const msg_saved_slot_list *saved, loadout *live)
{
    if (!ARRAY_RESERVE(&live->slots, saved->count))
        return problem_no_memory(from->err);
    for (; live->slots.count < saved->count; live->slots.count++) {
        const msg_saved_slot *next = &saved->items[live->slots.count];
        if (!restore_require(from, !loadout_find(live, next->weapon), "an actor's weapons") ||
            !restore_slot(from, next, &live->slots.items[live->slots.count]))
            return false;
    }
    return true;
}

/* Nothing that is under way may end before the weapon next gets attention, or it never would. */
static bool wakes_in_time(const loadout *live, bool is_timed)
{
    for (size_t i = 0; i < MAX_MODES; i++)
        if (live->cycles[i].phase != CYCLE_IDLE && live->cycles[i].due_ns < live->due_ns)
            return false;
    return !is_timed || live->due_ns <= live->state_ends_ns;
}

static bool restore_arms(const restorer *from, const msg_saved_arms *saved, bool is_alive,
                         loadout *live)
{
    const int64_t now_ns = from->ctx->now_ns;
    const size_t count = saved->slots.count;
    const bool is_timed = saved->state == WEAPON_STATE_EQUIPPING ||
                          saved->state == WEAPON_STATE_RELOADING ||
                          saved->state == WEAPON_STATE_UNEQUIPPING;
    const bool is_away = saved->state == WEAPON_STATE_INACTIVE;
    if (!restore_slots(from, &saved->slots, live) ||
        !restore_require(
            from,
            (size_t)saved->held < count + !count && (size_t)saved->next < count + !count &&
                (saved->held == saved->next || saved->state == WEAPON_STATE_UNEQUIPPING) &&
                is_away == !(count && is_alive) &&
                (!saved->has.due_ns || saved->due_ns >= now_ns) &&
                (!is_timed || saved->state_ends_ns >= now_ns),
            "a weapon's state"))
        return false;
    ARMS_FIELDS(LOAD)
    LOAD_DUE(due_ns, due_ns);
    live->held = (size_t)saved->held;
    live->next = (size_t)saved->next;
    for (; live->prediction_count < saved->predictions.count; live->prediction_count++)
        restore_prediction(&saved->predictions.items[live->prediction_count],
                           &live->predictions[live->prediction_count]);
    const size_t usable = is_away || is_timed ? 0 : loadout_held(live)->def->weapon->modes.count;
    for (size_t i = 0; i < saved->modes.count; i++)
        if (!restore_trigger(from, &saved->modes.items[i], &live->triggers[i]) ||
            !restore_cycle(from, &saved->modes.items[i], i < usable, &live->cycles[i]))
            return false;
    return restore_require(from, wakes_in_time(live, is_timed), "a weapon's timer");
}

static bool restore_effects(const restorer *from, const msg_saved_effect_list *list, actor *victim)
{
    sim_context *ctx = from->ctx;
    effect **tail = &victim->vitals.effects;
    if (!timers_reserve(&ctx->effect_timers, ctx->effects.span + list->count))
        return problem_no_memory(from->err);
    for (size_t i = 0; i < list->count; i++) {
        const msg_saved_effect *saved = &list->items[i];
        const int64_t due_ns = clock_earlier(saved->ticks_ns, saved->ends_ns);
        batch *of = restore_find_batch(from, saved->batch);
        if (!of ||
            !restore_require(from,
                             victim->vitals.is_alive && due_ns >= ctx->now_ns &&
                                 (size_t)saved->index < of->def->bullet->attack.effects.count,
                             "an effect"))
            return false;
        effect *live = *tail = restore_take(from, &ctx->effects);
        if (!live)
            return false;
        EFFECT_FIELDS(LOAD)
        live->victim = victim;
        live->index = (size_t)saved->index;
        live->from = of;
        of->references++;
        timers_set(&ctx->effect_timers, live->link.slot, due_ns, live->id);
        tail = &live->next;
    }
    return true;
}

static bool restore_drive(const restorer *from, const msg_saved_drive *saved, actor *of)
{
    scene *s = from->ctx->scene;
    character *live = of->character = mem_alloc(1, sizeof *live);
    if (!live)
        return problem_no_memory(from->err);
    DRIVE_FIELDS(LOAD)
    live->rules = saved->rules;
    s->driven_count += live->is_on;
    return restore_require(from,
                           of->anchor_ns <= from->ctx->now_ns &&
                               (vec_is_zero(live->heading) || restore_is_unit(live->heading)),
                           "an actor's movement") &&
           message_prepare(&msg_movement_type, &live->rules, s->frame->per_metre,
                           PATH_KEY(NULL, "movement"), from->err);
}

static bool restore_actor(const restorer *from, const msg_saved_actor *saved)
{
    sim_context *ctx = from->ctx;
    actor *live = scene_reserve(ctx->scene) ? mem_alloc(1, sizeof *live) : NULL;
    if (!live)
        return problem_no_memory(from->err);
    restore_allegiance(&saved->side, &live->side);
    scene_add(ctx->scene, live);
    ctx->stats.lanes.registered += live->side.has_team;
    ACTOR_FIELDS(LOAD)
    live->lane = saved->lane;
    live->body = arsenal_find(ctx->scene->arsenal, DEF_BODY, saved->body);
    if (!restore_require(from, live->body && saved->is_alive == (saved->health > 0),
                         "an actor's body or life"))
        return false;
    if (!ARRAY_RESERVE(&live->hitboxes, saved->stance.hitboxes.count) ||
        !actor_rename(live, saved->name))
        return problem_no_memory(from->err);
    return restore_stance(from, &saved->stance, &live->pose, live->hitboxes.items, 0) &&
           restore_history(from, &saved->history, &live->history) &&
           restore_arms(from, &saved->arms, saved->is_alive, &live->loadout) &&
           restore_effects(from, &saved->effects, live) &&
           (!saved->has.drive || restore_drive(from, &saved->drive, live));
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
