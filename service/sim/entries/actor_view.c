#include "service/sim/entries/actor_view.h"

#include <stdlib.h>
#include <string.h>

#include "service/base/message.h"
#include "service/sim/bullets/effect.h"
#include "service/sim/movement/character.h"
#include "service/sim/weapons/readiness.h"

static int by_key(const void *a, const void *b)
{
    return strcmp(((const msg_stock_entry *)a)->key, ((const msg_stock_entry *)b)->key);
}

static int64_t held_ns(const loadout *own, int64_t now_ns)
{
    int64_t longest = 0;
    for (size_t mode = 0; mode < MAX_MODES; mode++) {
        if (own->cycles[mode].phase == CYCLE_CHARGE)
            return now_ns - own->cycles[mode].began_ns;
        if (own->triggers[mode].is_held)
            longest = clock_later(longest, now_ns - own->triggers[mode].pressed_ns);
    }
    return longest;
}

static bool view_loadout(const actor *a, int64_t now_ns, arena *memory, msg_actor *out)
{
    const loadout *own = &a->loadout;
    const size_t count = own->slots.count;
    if (count == 0)
        return true;
    const char **weapons = arena_alloc(memory, count, sizeof *weapons);
    msg_stock_entry *stocks = arena_alloc(memory, count, sizeof *stocks);
    if (!weapons || !stocks)
        return false;
    for (size_t i = 0; i < count; i++) {
        const weapon_slot *slot = &own->slots.items[i];
        weapons[i] = slot->def->name;
        stocks[i] = (msg_stock_entry){weapons[i], {slot->ammo, slot->reserve, .has = {true, true}}};
    }
    qsort(stocks, count, sizeof *stocks, by_key);
    const weapon_slot *held = loadout_held(own);
    out->weapons = (msg_name_list){weapons, count};
    out->inventory = (msg_stock_map){stocks, count};
    out->held = held->def->name;
    int64_t ready_ns;
    const bool can_shoot = readiness_soonest_shot(a, now_ns, &ready_ns);
    out->weapon_status = (msg_weapon_status){own->state,
                                             held->ammo,
                                             held->reserve,
                                             clock_seconds(held_ns(own, now_ns)),
                                             can_shoot ? clock_seconds(ready_ns - now_ns) : 0,
                                             .has.ready_in = can_shoot};
    out->has.inventory = out->has.held = out->has.weapon_status = true;
    return true;
}

static bool view_shapes(const actor *a, arena *memory, msg_shape_list *out)
{
    const size_t count = pose_hitbox_count(&a->pose);
    if (!a->pose.is_posed)
        return true;
    *out = (msg_shape_list){arena_alloc(memory, count, sizeof *out->items), count};
    for (size_t i = 0; out->items && i < out->count; i++)
        out->items[i] = hitbox_shape(&pose_hitboxes(&a->pose)[i]);
    return out->items != NULL;
}

static bool view_bones(const pose *p, arena *memory, msg_bone_list *out)
{
    const size_t count = pose_bone_count(p);
    if (count == 0)
        return true;
    *out = (msg_bone_list){arena_alloc(memory, count, sizeof *out->items), count};
    for (size_t i = 0; out->items && i < count; i++)
        out->items[i] =
            (msg_bone){pose_bones(p)[i].position, pose_bones(p)[i].rotation, .has = {true, true}};
    return out->items != NULL;
}

static bool view_defense(const actor *a, int64_t now_ns, arena *memory, msg_actor *out)
{
    msg_defense copy;
    if (!a->defense)
        return true;
    if (!message_copy(&msg_defense_type, &copy, &a->defense->given, memory))
        return false;
    out->resist = copy.resist;
    out->armor_zones = copy.armor_zones;
    out->shield = copy.shield;
    out->shield.value = defense_shield(a->defense, a->vitals.shield, now_ns - a->vitals.shield_ns);
    out->has.resist = copy.has.resist;
    out->has.armor_zones = copy.has.armor_zones;
    out->has.shield = out->shield.has.value = copy.has.shield;
    return true;
}

static bool view_effects(const actor *a, int64_t now_ns, arena *memory, msg_actor *out)
{
    size_t count = 0;
    for (const effect *e = a->vitals.effects; e; e = e->next)
        count++;
    if (count == 0)
        return true;
    msg_active_effect *next = arena_alloc(memory, count, sizeof *next);
    out->effects = (msg_active_effect_list){next, count};
    out->speed_scale = effects_scales(NULL, a).speed;
    out->has.effects = true;
    out->has.speed_scale = out->speed_scale != 1;
    for (const effect *e = a->vitals.effects; e && next; e = e->next) {
        const int64_t attacker = batch_shot(e->from)->terms->owner.id;
        *next++ = (msg_active_effect){effect_def(e)->name, clock_seconds(e->ends_ns - now_ns),
                                      e->stacks, attacker, .has.attacker = attacker != 0};
    }
    return next != NULL;
}

static bool overrides_anything(const msg_lane_overrides *lane)
{
    return memchr(&lane->has, true, sizeof lane->has) != NULL;
}

bool actor_view(const actor *a, int64_t now_ns, arena *memory, msg_actor *out)
{
    *out = (msg_actor){
        .id = a->side.id,
        .name = a->name ? arena_text(memory, a->name) : NULL,
        .team = a->side.team,
        .ai = a->is_ai,
        .lane = a->lane,
        .rewind = clock_seconds(a->rewind_ns),
        .position = actor_position(a, now_ns),
        .velocity = a->is_derived ? (dvec3){0} : a->velocity,
        .derived_velocity = a->is_derived ? a->velocity : (dvec3){0},
        .aim = a->pose.aim,
        .rotation = a->pose.rotation,
        .body = a->body->name,
        .mount = a->side.mount,
        .health = a->vitals.health,
        .max_health = a->max_health,
        .armor = a->vitals.armor,
        .alive = a->vitals.is_alive,
        .is_protected = a->vitals.is_protected,
        .muzzle = a->muzzle,
        .muzzle_local = a->muzzle_local,
        .fire_rate_scale = a->fire_rate_scale,
        .damage_scale = a->damage_scale,
        .firing_disabled = a->is_disabled,
        .emoting = a->is_emoting,
        .feigning_death = a->vitals.is_feigning,
        .last_lane = a->last_lane,
        .spread_scale = a->spread_scale,
        .has = {.name = a->name != NULL,
                .team = a->side.has_team,
                .lane = overrides_anything(&a->lane),
                .velocity = !a->is_derived && !vec_is_zero(a->velocity),
                .derived_velocity = true,
                .aim = true,
                .rotation = a->pose.has_rotation,
                .shapes = a->pose.is_posed,
                .bones = a->pose.bones != NULL,
                .mount = a->side.mount != 0,
                .max_health = true,
                .spread_scale = a->spread_scale != 1,
                .muzzle = a->has_muzzle,
                .muzzle_local = a->has_muzzle_local,
                .last_lane = a->last_lane.has.verdict},
    };
    if (a->character)
        character_view(a, now_ns, out);
    return (!a->name || out->name) && view_shapes(a, memory, &out->shapes) &&
           view_bones(&a->pose, memory, &out->bones) && view_loadout(a, now_ns, memory, out) &&
           view_defense(a, now_ns, memory, out) && view_effects(a, now_ns, memory, out);
}
