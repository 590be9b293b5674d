#include "service/sim/weapons/readiness.h"

#include "service/sim/weapons/regen.h"
#include "service/sim/weapons/trigger.h"

enum { MOST_STEPS = 10000 }; /* Keeps the longest wait within the clock. */

bool readiness_is_gated(const sim_context *ctx, actor *who, msg_reason *why)
{
    const vitals *v = context_vitals(ctx, who);
    const bool is_dead = !context_can_fire(ctx, who);
    *why = is_dead            ? REASON_DEAD
           : who->is_disabled ? REASON_DISABLED
           : who->is_emoting  ? REASON_EMOTING
                              : REASON_FEIGNING_DEATH;
    return is_dead || who->is_disabled || who->is_emoting || v->is_feigning;
}

int64_t readiness_cooldown_ends(const weapon_slot *slot, size_t mode)
{
    const bool shares = slot->def->weapon->modes.items[mode].exclusive;
    return shares ? clock_later(slot->shared_ready_ns, slot->ready_ns[mode]) : slot->ready_ns[mode];
}

int64_t readiness_all_cooldowns_end(const weapon_slot *slot)
{
    int64_t ends_ns = slot->shared_ready_ns;
    for (size_t mode = 0; mode < slot->def->weapon->modes.count; mode++)
        ends_ns = clock_later(ends_ns, slot->ready_ns[mode]);
    return ends_ns;
}

bool readiness_can_afford(const weapon_slot *slot, size_t mode)
{
    const int64_t cost = trigger_cost(slot, &slot->def->weapon->modes.items[mode]);
    return slot->ammo >= cost && !(cost > 0 && slot->is_overheated);
}

static bool share_a_cooldown(const msg_mode_list *modes, size_t a, size_t b)
{
    return a == b || (modes->items[a].exclusive && modes->items[b].exclusive);
}

int readiness_busy_mode(const loadout *own, size_t mode)
{
    const msg_mode_list *modes = &loadout_held(own)->def->weapon->modes;
    for (size_t other = 0; other < modes->count; other++)
        if (own->cycles[other].phase != CYCLE_IDLE && share_a_cooldown(modes, mode, other))
            return (int)other;
    return -1;
}

bool readiness_is_at_rest(const loadout *own, int64_t now_ns)
{
    const weapon_slot *slot = loadout_held(own);
    const msg_mode_list *modes = &slot->def->weapon->modes;
    for (size_t mode = 0; mode < modes->count; mode++)
        if (own->cycles[mode].phase != CYCLE_IDLE ||
            (own->triggers[mode].is_queued && readiness_can_afford(slot, mode)))
            return false;
    return readiness_all_cooldowns_end(slot) <= now_ns;
}

bool readiness_is_outranked(const loadout *own, size_t mode, int64_t now_ns)
{
    const weapon_slot *slot = loadout_held(own);
    const msg_mode_list *modes = &slot->def->weapon->modes;
    for (size_t other = 0; other < modes->count; other++) {
        const trigger *t = &own->triggers[other];
        if (other != mode && (other < mode || t->is_queued) &&
            share_a_cooldown(modes, mode, other) && trigger_is_pending(t, &modes->items[other]) &&
            t->retry_ns <= now_ns && readiness_can_afford(slot, other))
            return true;
    }
    return false;
}

bool readiness_can_reload(const weapon_slot *slot)
{
    return slot->ammo < slot->def->weapon->magazine && slot->reserve != 0;
}

bool readiness_interrupts_reload(const loadout *own, size_t mode)
{
    const weapon_slot *slot = loadout_held(own);
    return own->state == WEAPON_STATE_RELOADING && slot->def->weapon->has.reload_rounds &&
           readiness_can_afford(slot, mode);
}

/* Of the modes that take rounds: whether the magazine can pay for none that is wanted or, if none
 * is wanted, for none at all. */
static bool is_short(const loadout *own, const weapon_slot *slot)
{
    const msg_mode_list *modes = &slot->def->weapon->modes;
    int64_t cheapest = 0, cheapest_wanted = 0;
    for (size_t i = 0; i < modes->count; i++) {
        const int64_t cost = modes->items[i].ammo_cost;
        if (cost && (!cheapest || cost < cheapest))
            cheapest = cost;
        if (cost && (!cheapest_wanted || cost < cheapest_wanted) &&
            trigger_is_pending(&own->triggers[i], &modes->items[i]))
            cheapest_wanted = cost;
    }
    return slot->ammo < (cheapest_wanted ? cheapest_wanted : cheapest);
}

bool readiness_reload_is_coming(const loadout *own, const weapon_slot *slot)
{
    return readiness_can_reload(slot) &&
           (own->wants_reload || (slot->def->weapon->auto_reload && is_short(own, slot)));
}

/* When the held weapon's cycles, and the shots that it owes, will have left a mode free. */
static int64_t after_cycles(const actor *who, const loadout *own, size_t mode, int64_t free_ns)
{
    const msg_mode_list *modes = &own->slots.items[own->next].def->weapon->modes;
    for (size_t other = 0; other < modes->count; other++) {
        const cycle *c = &own->cycles[other];
        const int64_t cooldown_ns = trigger_cooldown_ns(who, &modes->items[other]);
        if (!share_a_cooldown(modes, mode, other))
            continue;
        if (c->phase == CYCLE_WINDUP)
            free_ns = clock_later(free_ns, c->due_ns) + cooldown_ns;
        else if (c->phase == CYCLE_CHARGE)
            free_ns += cooldown_ns;
        else if (c->phase != CYCLE_IDLE)
            free_ns = clock_later(free_ns, c->due_ns);
        if (own->triggers[other].is_queued)
            free_ns += clock_ns(modes->items[other].windup) + cooldown_ns;
    }
    return free_ns;
}

/* How many times `reload_time` must pass for a mode to shoot. */
static int64_t reload_steps(const weapon_slot *slot, size_t mode)
{
    const msg_weapon *weapon = slot->def->weapon;
    const int64_t lacking = trigger_cost(slot, &weapon->modes.items[mode]) - slot->ammo;
    const int64_t steps =
        weapon->has.reload_rounds && lacking > 0 ? (lacking - 1) / weapon->reload_rounds + 1 : 1;
    return steps < MOST_STEPS ? steps : MOST_STEPS;
}

int64_t readiness_next_shot(const actor *who, const loadout *own, size_t mode, int64_t now_ns,
                            msg_reason *why)
{
    const weapon_slot *slot = &own->slots.items[own->next];
    const msg_weapon *weapon = slot->def->weapon;
    const bool is_reloading =
        own->state == WEAPON_STATE_RELOADING && !readiness_interrupts_reload(own, mode);
    const bool is_switching =
        own->state == WEAPON_STATE_EQUIPPING || own->state == WEAPON_STATE_UNEQUIPPING;
    int64_t free_ns = is_reloading || is_switching ? own->state_ends_ns : now_ns;
    if (own->state == WEAPON_STATE_UNEQUIPPING)
        free_ns += clock_ns(weapon->equip_time);

    const bool lacks_rounds =
        own->state != WEAPON_STATE_RELOADING && !readiness_can_afford(slot, mode);
    const bool will_reload =
        own->state != WEAPON_STATE_RELOADING &&
        (readiness_reload_is_coming(own, slot) || (lacks_rounds && !weapon->has.regen));
    if (lacks_rounds && !will_reload)
        free_ns = clock_later(free_ns, regen_pays_at(slot, &weapon->modes.items[mode], now_ns));
    const int64_t cooled_ns =
        will_reload ? readiness_all_cooldowns_end(slot) : readiness_cooldown_ends(slot, mode);
    free_ns = after_cycles(who, own, mode, clock_later(free_ns, cooled_ns));
    *why = is_switching                                         ? REASON_SWITCHING
           : is_reloading || (will_reload && free_ns == now_ns) ? REASON_RELOADING
           : lacks_rounds && slot->is_overheated                ? REASON_OVERHEATED
                                                                : REASON_COOLDOWN;
    const int64_t steps = will_reload || is_reloading ? reload_steps(slot, mode) - is_reloading : 0;
    return free_ns + steps * clock_ns(weapon->reload_time);
}

bool readiness_soonest_shot(const actor *who, int64_t now_ns, int64_t *ready_ns)
{
    const loadout *own = &who->loadout;
    *ready_ns = TIMER_NEVER;
    if (own->state == WEAPON_STATE_INACTIVE)
        return false;
    const weapon_slot *slot = &own->slots.items[own->next];
    const msg_weapon *weapon = slot->def->weapon;
    for (size_t mode = 0; mode < weapon->modes.count; mode++) {
        msg_reason why;
        if (weapon->has.regen || slot->reserve < 0 ||
            slot->ammo + slot->reserve >= trigger_cost(slot, &weapon->modes.items[mode]))
            *ready_ns = clock_earlier(*ready_ns, readiness_next_shot(who, own, mode, now_ns, &why));
    }
    return *ready_ns != TIMER_NEVER;
}
