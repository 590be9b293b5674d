#include "service/sim/world/actor_entry.h"

#include <string.h>

#include "service/base/message.h"
#include "service/sim/bullets/effect.h"
#include "service/sim/defs/definition.h"
#include "service/sim/movement/character.h"
#include "service/sim/weapons/weapon.h"
#include "service/sim/world/actor_check.h"

#define FULL_HEALTH 100

static dvec3 aim_of(const frame *f, const msg_actor *entry)
{
    return vec_unit_or(entry->aim, f->axes.forward);
}

void actor_entry_approach(const sim_context *ctx, actor *a, const msg_actor *entry, int64_t ends_ns)
{
    const scene *s = ctx->scene;
    a->is_jumping |= ends_ns == ctx->now_ns || entry->teleport || entry->respawn;
    a->is_jumping |= (actor_is_driven(a) || entry->driven) && ENTRY_NAMES(entry, position);
    if (!a->is_jumping && ENTRY_NAMES(entry, position)) {
        const dvec3 from = actor_position(a, ctx->now_ns);
        const dvec3 velocity =
            vec_scale(vec_sub(entry->position, from), 1 / clock_seconds(ends_ns - ctx->now_ns));
        a->is_jumping = vec_length(velocity) > s->rules.teleport_speed * (1 + 1e-9);
        if (!a->is_jumping) {
            actor_move(a, ctx->now_ns, from, velocity);
            a->is_derived = true;
        }
    }
    if (a->is_jumping || !(ENTRY_NAMES(entry, aim) || entry->has.muzzle || entry->has.muzzle_local))
        return;
    const aim_pose to = {ENTRY_NAMES(entry, aim) ? aim_of(s->frame, entry) : a->pose.aim,
                         entry->has.muzzle ? entry->muzzle : a->muzzle,
                         entry->has.muzzle_local ? entry->muzzle_local : a->muzzle_local};
    if (vec_dot(a->pose.aim, to.aim) >= -1e-12) {
        a->turn = to;
        a->turn_starts_ns = ctx->now_ns;
        a->turn_ends_ns = ends_ns;
    }
}

static const definition *body_after(const scene *s, const actor *a, const msg_actor *entry)
{
    return ENTRY_NAMES(entry, body) || !a->body ? arsenal_find(s->arsenal, DEF_BODY, entry->body)
                                                : a->body;
}

/* Does everything that can fail, the one change among it last. */
static bool make_room(sim_context *ctx, actor *a, bool is_new, msg_actor *entry, entry_fault *fault)
{
    scene *s = ctx->scene;
    fault->reason = REASON_OVER_LIMIT;
    for (size_t i = 0; i < entry->shapes.count; i++)
        if (!definition_keep_name(&s->names, &s->limits, &entry->shapes.items[i].zone, fault->at,
                                  &fault->problem))
            return false;
    return (ARRAY_RESERVE(&a->hitboxes, entry->shapes.count) &&
            ARRAY_RESERVE(&a->hitboxes, body_after(s, a, entry)->body->shapes.count) &&
            ARRAY_RESERVE(&a->loadout.slots, entry->weapons.count) && character_reserve(a, entry) &&
            (!is_new ||
             (scene_reserve(s) && timers_reserve(&ctx->weapon_timers, s->actors.count + 1))) &&
            (!ENTRY_NAMES(entry, name) || actor_rename(a, entry->name))) ||
           problem_no_memory(&fault->problem);
}

static void take_settings(actor *a, bool is_new, const msg_actor *entry)
{
#define TAKE(target, field) target = is_new || ENTRY_NAMES(entry, field) ? entry->field : (target)
    TAKE(a->side.team, team);
    TAKE(a->side.mount, mount);
    TAKE(a->is_ai, ai);
    TAKE(a->is_disabled, firing_disabled);
    TAKE(a->is_emoting, emoting);
    TAKE(a->fire_rate_scale, fire_rate_scale);
    TAKE(a->damage_scale, damage_scale);
    TAKE(a->vitals.armor, armor);
    TAKE(a->vitals.is_protected, is_protected);
    TAKE(a->vitals.is_feigning, feigning_death);
#undef TAKE
    if (ENTRY_NAMES(entry, team))
        a->side.has_team = entry->has.team;
    if (ENTRY_NAMES(entry, rewind))
        a->rewind_ns = clock_ns(entry->rewind);
    if (entry->unset.lane)
        a->lane = (msg_lane_overrides){0};
    if (entry->has.lane) /* It holds no map, so merging takes no memory. */
        message_merge(&msg_lane_overrides_type, &a->lane, &entry->lane, NULL);
    memset(&a->lane.unset, 0, sizeof a->lane.unset);
}

static void take_motion(actor *a, int64_t now_ns, const msg_actor *entry)
{
    /* Saying again where it is, with the clock standing, is no jump. */
    const bool stays = a->is_jumping && !entry->teleport && !entry->respawn &&
                       vec_equal(entry->position, actor_position(a, now_ns));
    const bool is_placed = ENTRY_NAMES(entry, position) && !stays;
    const dvec3 position = is_placed ? entry->position : actor_position(a, now_ns);
    if (ENTRY_NAMES(entry, velocity)) {
        if (is_placed || !vec_equal(entry->velocity, a->velocity))
            actor_move(a, now_ns, position, entry->velocity);
        a->is_derived = false;
    } else if (is_placed) {
        actor_move(a, now_ns, position, a->is_jumping ? (dvec3){0} : a->velocity);
        a->is_derived = true;
    }
}

static void take_form(const scene *s, actor *a, bool is_new, const msg_actor *entry)
{
    pose *form = &a->pose;
    if (is_new || ENTRY_NAMES(entry, aim))
        form->aim = aim_of(s->frame, entry);
    /* An actor has one kind of muzzle at a time. */
    if (ENTRY_NAMES(entry, muzzle) || entry->has.muzzle_local) {
        a->has_muzzle = entry->has.muzzle;
        a->muzzle = entry->muzzle;
    }
    if (ENTRY_NAMES(entry, muzzle_local) || entry->has.muzzle) {
        a->has_muzzle_local = entry->has.muzzle_local;
        a->muzzle_local = entry->muzzle_local;
    }
    if (ENTRY_NAMES(entry, rotation)) {
        form->has_rotation = entry->has.rotation;
        form->rotation = rotation_unit(entry->rotation);
    }
    if (ENTRY_NAMES(entry, shapes)) {
        form->is_posed = entry->has.shapes;
        form->hitbox_count = (uint32_t)entry->shapes.count;
        for (size_t i = 0; i < entry->shapes.count; i++)
            a->hitboxes.items[i] = hitbox_of(&entry->shapes.items[i]);
    }
    if (is_new || ENTRY_NAMES(entry, body) || ENTRY_NAMES(entry, shapes) ||
        ENTRY_NAMES(entry, rotation))
        actor_set_body(a, body_after(s, a, entry));
}

static void begin_life(sim_context *ctx, actor *a, double health)
{
    a->life = ++ctx->last_ids.life;
    a->born_ns = ctx->now_ns;
    a->vitals.health = health;
    a->vitals.is_alive = health > 0;
    a->is_jumping = true;
    pose_history_clear(&a->history);
}

static void take_life(sim_context *ctx, actor *a, bool is_new, const msg_actor *entry)
{
    const bool is_killed = !entry->alive || entry->health <= 0;
    const bool has_health = ENTRY_NAMES(entry, health) && entry->health > 0;
    if (is_new || ENTRY_NAMES(entry, max_health))
        a->max_health = entry->has.max_health ? entry->max_health
                        : has_health          ? max_of(entry->health, FULL_HEALTH)
                                              : FULL_HEALTH;
    const double born_with = has_health       ? entry->health
                             : entry->respawn ? a->max_health
                                              : min_of(FULL_HEALTH, a->max_health);
    if (is_new) {
        begin_life(ctx, a, is_killed && !entry->respawn ? 0 : born_with);
    } else if (entry->respawn) {
        effects_end(ctx, a);
        weapon_drop(ctx, a);
        a->vitals.is_feigning = entry->feigning_death;
        begin_life(ctx, a, born_with);
        loadout_restock(&a->loadout, ctx->now_ns);
    } else if (a->vitals.is_alive && is_killed) {
        damage_take_health(ctx, a, INFINITY, 0);
    } else if (a->vitals.is_alive && has_health) {
        a->vitals.health = entry->health;
    }
}

static void take_arms(sim_context *ctx, actor *a, bool is_new, const msg_actor *entry)
{
    loadout *own = &a->loadout;
    const bool was_dropped = ENTRY_NAMES(entry, weapons) &&
                             !loadout_carry(own, &entry->weapons, ctx->scene->arsenal, ctx->now_ns);
    const size_t held = entry->has.held
                            ? (size_t)(loadout_find(own, entry->held) - own->slots.items)
                        : entry->unset.held ? 0
                                            : own->held;
    if (was_dropped)
        own->state = WEAPON_STATE_INACTIVE;
    if (is_new) {
        own->held = own->next = held;
        own->state =
            own->slots.count && a->vitals.is_alive ? WEAPON_STATE_ACTIVE : WEAPON_STATE_INACTIVE;
    } else if (was_dropped || held != own->held || entry->respawn) {
        weapon_hold(ctx, a, held);
    }
    if (entry->unset.inventory)
        loadout_refill(own);
    for (size_t i = 0; i < entry->inventory.count; i++) {
        const msg_stock *stock = &entry->inventory.items[i].value;
        weapon_slot *slot = loadout_find(own, entry->inventory.items[i].key);
        if (stock->has.ammo)
            slot->ammo = stock->ammo;
        if (stock->has.reserve)
            loadout_set_reserve(own, slot, stock->reserve);
    }
    if (entry->firing_disabled)
        weapon_interrupt(ctx, a);
    if (ENTRY_NAMES(entry, inventory) || ENTRY_NAMES(entry, firing_disabled) ||
        ENTRY_NAMES(entry, emoting) || ENTRY_NAMES(entry, feigning_death))
        weapon_wake(ctx, a);
}

bool actor_entry_apply(sim_context *ctx, msg_actor *entry, entry_fault *fault)
{
    scene *s = ctx->scene;
    actor *a = scene_actor(s, entry->id);
    const bool is_new = !a;
    if (!actor_check_fit(s, a, entry, fault))
        return false;
    if (is_new && !(a = mem_alloc(1, sizeof *a))) {
        fault->reason = REASON_OVER_LIMIT;
        return problem_no_memory(&fault->problem);
    }
    if (!make_room(ctx, a, is_new, entry, fault)) {
        if (is_new)
            actor_destroy(a);
        return false;
    }
    if (is_new) {
        a->side.id = entry->id;
        a->anchor_ns = ctx->now_ns;
        a->loadout.due_ns = TIMER_NEVER;
        scene_add(s, a);
    }
    ctx->stats.lanes.registered -= a->side.has_team;
    take_settings(a, is_new, entry);
    ctx->stats.lanes.registered += a->side.has_team;
    if (a->character)
        character_take_settings(ctx, a, entry);
    if (actor_is_driven(a))
        character_take_motion(ctx, a, entry);
    else
        take_motion(a, ctx->now_ns, entry);
    take_form(s, a, is_new, entry);
    take_life(ctx, a, is_new, entry);
    take_arms(ctx, a, is_new, entry);
    return true;
}
