#include "service/sim/entries/actor_entry.h"

#include <string.h>

#include "service/base/message.h"
#include "service/sim/bullets/effect.h"
#include "service/sim/entries/actor_approach.h"
#include "service/sim/entries/actor_check.h"
#include "service/sim/entries/character_entry.h"
#include "service/sim/movement/character.h"
#include "service/sim/weapons/weapon.h"

#define FULL_HEALTH 100

/* The form that an entry gives him. */
typedef struct {
    pose pose;
    const definition *body;
    const char *wanted_body;
    defense *defense; /* If the entry names any of that. */
} form;

static bool names_defense(const msg_actor *entry)
{
    return ENTRY_NAMES(entry, resist) || ENTRY_NAMES(entry, armor_zones) ||
           ENTRY_NAMES(entry, shield);
}

static bool make_defense(const actor *a, const msg_actor *entry, defense **next)
{
    const msg_defense change = {
        entry->resist, entry->armor_zones, entry->shield,
        .has = {entry->has.resist, entry->has.armor_zones, entry->has.shield},
        .unset = {entry->unset.resist, entry->unset.armor_zones, entry->unset.shield}};
    return !names_defense(entry) || defense_create(a->defense, &change, next);
}

static void take_defense(actor *a, int64_t now_ns, const msg_actor *entry, defense *next)
{
    vitals *v = &a->vitals;
    const bool is_kept = a->defense && a->defense->given.has.shield && !entry->respawn &&
                         !entry->unset.shield && !entry->shield.unset.value;
    const double left = is_kept ? defense_shield(a->defense, v->shield, now_ns - v->shield_ns) : 0;
    if (names_defense(entry)) {
        defense_destroy(a->defense);
        a->defense = next;
    }
    if (!ENTRY_NAMES(entry, shield) && !entry->respawn)
        return;
    const double most = a->defense ? a->defense->given.shield.max : 0;
    v->shield = min_of(entry->shield.has.value ? entry->shield.value : is_kept ? left : most, most);
    v->shield_ns = most == 0 ? 0 : is_kept ? clock_later(v->shield_ns, now_ns) : now_ns;
}

/* False when memory runs out. The caller releases the pose either way. */
static bool make_form(sim_context *ctx, actor *a, bool is_new, const msg_actor *entry, form *next)
{
    const scene *s = ctx->scene;
    pose_spares *spares = &a->history.spares;
    *next = (form){pose_retain(&a->pose), actor_check_body(s, a, entry), NULL, NULL};
    if (is_new || ENTRY_NAMES(entry, aim))
        next->pose.aim = actor_approach_aim(s->frame, entry);
    if (a->posed_by != entry && !actor_approach_form(&next->pose, spares, entry))
        return false;
    if (character_entry_must_stoop(ctx, a, entry) &&
        (next->pose.is_posed ||
         shapes_bones_needed(&a->body->body->shapes) <= pose_bone_count(&next->pose))) {
        next->wanted_body = next->body->name;
        next->body = a->body;
    }
    if ((next->body != a->body || entry->unset.shapes) &&
        !pose_set_body(&next->pose, spares, next->body->body))
        return false;
    pose_refresh(&next->pose, s->frame);
    return make_defense(a, entry, &next->defense);
}

/* Does everything that can fail, the one change among it last. */
static bool make_room(sim_context *ctx, actor *a, bool is_new, const msg_actor *entry)
{
    scene *s = ctx->scene;
    return (!ENTRY_NAMES(entry, weapons) || loadout_reserve(&a->loadout, &entry->weapons)) &&
           character_entry_reserve(a, entry) &&
           (!is_new ||
            (scene_reserve(s) && timers_reserve(&ctx->weapon_timers, s->actors.count + 1))) &&
           (!ENTRY_NAMES(entry, name) || actor_rename(a, entry->name));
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
    if (is_new || ENTRY_NAMES(entry, spread_scale))
        a->spread_scale = entry->has.spread_scale ? entry->spread_scale : 1;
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

static void take_form(const sim_context *ctx, actor *a, const msg_actor *entry, const form *next)
{
    if (actor_is_driven(a) && ENTRY_NAMES(entry, body)) {
        a->character->is_stale |= next->body != a->body;
        a->character->wanted_body = next->wanted_body;
    }
    a->body = next->body;
    actor_snap_pose(a, next->pose, ctx->now_ns);
    /* An actor has one kind of muzzle at a time. */
    if (ENTRY_NAMES(entry, muzzle) || entry->has.muzzle_local) {
        a->has_muzzle = entry->has.muzzle;
        a->muzzle = entry->muzzle;
    }
    if (ENTRY_NAMES(entry, muzzle_local) || entry->has.muzzle) {
        a->has_muzzle_local = entry->has.muzzle_local;
        a->muzzle_local = entry->muzzle_local;
    }
}

static void begin_life(sim_context *ctx, actor *a, double health)
{
    a->life = ++ctx->last_ids.life;
    a->born_ns = ctx->now_ns;
    a->vitals.health = health;
    a->vitals.is_alive = health > 0;
    a->vitals.pushed_by = 0;
    a->last_move = (dvec3){0};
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
        damage_take_health(ctx, a, INFINITY);
    } else if (a->vitals.is_alive && has_health) {
        a->vitals.health = entry->health;
    }
}

static void take_loadout(sim_context *ctx, actor *a, bool is_new, const msg_actor *entry)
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
    bool is_restocked = entry->unset.inventory;
    if (entry->unset.inventory)
        loadout_refill(own);
    for (size_t i = 0; i < entry->inventory.count; i++) {
        const msg_stock *stock = &entry->inventory.items[i].value;
        weapon_slot *slot = loadout_find(own, entry->inventory.items[i].key);
        is_restocked |= stock->has.ammo || stock->has.reserve;
        if (stock->has.ammo)
            slot->ammo = stock->ammo;
        if (stock->has.reserve)
            loadout_set_reserve(own, slot, stock->reserve);
    }
    if (entry->has.firing_disabled && entry->firing_disabled)
        weapon_interrupt(ctx, a);
    if (is_restocked || ENTRY_NAMES(entry, firing_disabled) || ENTRY_NAMES(entry, emoting) ||
        ENTRY_NAMES(entry, feigning_death))
        weapon_wake(ctx, a);
}

bool actor_entry_apply(sim_context *ctx, msg_actor *entry, entry_fault *fault)
{
    scene *s = ctx->scene;
    actor *a = scene_actor(s, entry->id);
    const bool is_new = !a;
    if (!actor_check_fit(s, a, entry, fault) || !entry_keep_zones(s, &entry->shapes, fault))
        return false;
    if (is_new && !(a = mem_alloc(1, sizeof *a)))
        return entry_lacks_memory(fault);
    form next;
    const bool has_form = make_form(ctx, a, is_new, entry, &next);
    a->posed_by = NULL;
    if (!has_form || !make_room(ctx, a, is_new, entry)) {
        pose_release(&next.pose, &a->history.spares);
        defense_destroy(next.defense);
        if (is_new)
            actor_destroy(a);
        return entry_lacks_memory(fault);
    }
    if (is_new) {
        a->pose = pose_retain(&next.pose); /* So that he has no earlier one to remember. */
        a->side.id = entry->id;
        a->anchor_ns = ctx->now_ns;
        a->loadout.due_ns = TIMER_NEVER;
        scene_add(s, a);
    }
    ctx->stats.lanes.registered -= a->side.has_team;
    take_settings(a, is_new, entry);
    ctx->stats.lanes.registered += a->side.has_team;
    if (a->character)
        character_entry_settings(ctx, a, entry);
    if (actor_is_driven(a))
        character_entry_motion(ctx, a, entry);
    else
        take_motion(a, ctx->now_ns, entry);
    take_form(ctx, a, entry, &next);
    take_defense(a, ctx->now_ns, entry, next.defense);
    take_life(ctx, a, is_new, entry);
    take_loadout(ctx, a, is_new, entry);
    return true;
}
