#include "service/sim/save/save.h"

static bool save_slots(const weapon_slots *slots, arena *memory, msg_saved_slot_list *list)
{
    if (!SAVE_LIST(memory, list, slots->count))
        return false;
    for (size_t i = 0; i < slots->count; i++) {
        weapon_slot *live = &slots->items[i];
        msg_saved_slot *saved = &list->items[i];
        WEAPON_SLOT_SAVE(live, saved);
        RECOIL_SAVE(&live->kick, saved);
        saved->weapon = live->def->name;
        saved->ready_ns = (msg_int_list){live->ready_ns, MAX_MODES};
        saved->spun = (msg_int_list){live->spun, MAX_MODES};
    }
    return true;
}

/* Those after these are as they began, and are not saved. */
static size_t modes_used(const loadout *live)
{
    static const trigger fresh_trigger;
    static const cycle fresh_cycle;
    size_t count = MAX_MODES;
    while (count && TRIGGER_EQUAL(&live->triggers[count - 1], &fresh_trigger) &&
           CYCLE_EQUAL(&live->cycles[count - 1], &fresh_cycle))
        count--;
    return count;
}

bool save_loadout(const loadout *live, arena *memory, msg_saved_loadout *saved)
{
    LOADOUT_SAVE(live, saved);
    if (!save_slots(&live->slots, memory, &saved->slots) ||
        !save_slots(&live->dropped, memory, &saved->dropped) ||
        !SAVE_LIST(memory, &saved->modes, modes_used(live)) ||
        !SAVE_LIST(memory, &saved->predictions, live->prediction_count))
        return false;
    for (size_t i = 0; i < saved->modes.count; i++) {
        TRIGGER_SAVE(&live->triggers[i], &saved->modes.items[i]);
        CYCLE_SAVE(&live->cycles[i], &saved->modes.items[i]);
    }
    for (size_t i = 0; i < live->prediction_count; i++)
        PREDICTION_SAVE(&live->predictions[i], &saved->predictions.items[i]);
    return true;
}

static bool restore_slots(const restorer *from, const msg_saved_slot_list *list,
                          weapon_slots *slots)
{
    if (!ARRAY_RESERVE(slots, list->count))
        return problem_no_memory(from->err);
    for (; slots->count < list->count; slots->count++) {
        const msg_saved_slot *saved = &list->items[slots->count];
        weapon_slot *live = &slots->items[slots->count];
        *live = (weapon_slot){
            .def = arsenal_find(from->ctx->scene->arsenal, DEF_WEAPON, saved->weapon)};
        if (!restore_require(from,
                             live->def && saved->ready_ns.count == MAX_MODES &&
                                 saved->spun.count == MAX_MODES,
                             "a weapon"))
            return false;
        WEAPON_SLOT_LOAD(live, saved, from);
        RECOIL_LOAD(&live->kick, saved, from);
        memcpy(live->ready_ns, saved->ready_ns.items, sizeof live->ready_ns);
        memcpy(live->spun, saved->spun.items, sizeof live->spun);
    }
    return true;
}

bool restore_loadout(const restorer *from, const msg_saved_loadout *saved, loadout *live)
{
    LOADOUT_LOAD(live, saved, from);
    for (size_t i = 0; i < saved->modes.count; i++) {
        TRIGGER_LOAD(&live->triggers[i], &saved->modes.items[i], from);
        CYCLE_LOAD(&live->cycles[i], &saved->modes.items[i], from);
    }
    live->prediction_count = saved->predictions.count;
    for (size_t i = 0; i < saved->predictions.count; i++)
        PREDICTION_LOAD(&live->predictions[i], &saved->predictions.items[i], from);
    return restore_slots(from, &saved->slots, &live->slots) &&
           restore_slots(from, &saved->dropped, &live->dropped);
}

static const char *slots_flaw(const loadout *own, int64_t now_ns)
{
    for (size_t i = 0; i < own->slots.count; i++) {
        const weapon_slot *slot = &own->slots.items[i];
        if (loadout_find(own, slot->def->name) != slot)
            return "an actor's weapons";
        if (slot->ammo > slot->def->weapon->magazine || slot->kick.time_ns > now_ns)
            return "a weapon";
    }
    for (size_t i = 0; i < own->dropped.count; i++)
        if (own->dropped.items[i].kick.time_ns > now_ns)
            return "a weapon";
    return NULL;
}

static bool aims_somewhere(const shot_options *options)
{
    return options->aim != AIM_DIRECTION || is_unit_vector(options->vector);
}

/* Only the first `usable` modes may be in the middle of something. Nothing that is under way may
 * end before the weapon next gets attention, or it never would. */
static const char *modes_flaw(const loadout *own, size_t usable, int64_t now_ns)
{
    for (size_t i = 0; i < MAX_MODES; i++) {
        const cycle *c = &own->cycles[i];
        if (!aims_somewhere(&own->triggers[i].pending) || !aims_somewhere(&c->options))
            return "a press's aim";
        if (c->phase == CYCLE_IDLE)
            continue;
        if (i >= usable || c->due_ns < now_ns ||
            (c->phase == CYCLE_CHARGE ? c->began_ns > now_ns : c->due_ns == TIMER_NEVER))
            return "a weapon's cycle";
        if (c->due_ns < own->due_ns)
            return "a weapon's timer";
    }
    return NULL;
}

const char *loadout_flaw(const sim_context *ctx, const actor *a)
{
    const loadout *own = &a->loadout;
    const size_t count = own->slots.count;
    const bool is_timed = own->state == WEAPON_STATE_EQUIPPING ||
                          own->state == WEAPON_STATE_RELOADING ||
                          own->state == WEAPON_STATE_UNEQUIPPING;
    const bool is_away = own->state == WEAPON_STATE_INACTIVE;
    if (own->held >= count + !count || own->next >= count + !count ||
        (own->held != own->next && own->state != WEAPON_STATE_UNEQUIPPING) ||
        is_away == (count && a->vitals.is_alive) || own->due_ns < ctx->now_ns ||
        (is_timed && own->state_ends_ns < ctx->now_ns))
        return "a weapon's state";
    if (is_timed && own->due_ns > own->state_ends_ns)
        return "a weapon's timer";
    const size_t usable = is_away || is_timed ? 0 : loadout_held(own)->def->weapon->modes.count;
    const char *flaw = slots_flaw(own, ctx->now_ns);
    return flaw ? flaw : modes_flaw(own, usable, ctx->now_ns);
}
