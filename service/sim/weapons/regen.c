#include "service/sim/weapons/regen.h"

#define LONGEST_WAIT 1e7 /* Seconds; keeps the slowest refill within the clock. */

static int64_t period_ns(const weapon_slot *slot)
{
    return clock_ns(1 / slot->def->weapon->regen.rate);
}

static int64_t first_round_ns(const weapon_slot *slot, int64_t now_ns)
{
    return now_ns + clock_ns(slot->def->weapon->regen.delay) + period_ns(slot);
}

static void catch_up(weapon_slot *slot, int64_t now_ns)
{
    const msg_weapon *weapon = slot->def->weapon;
    if (weapon->has.regen && slot->regen_ns <= now_ns) {
        const int64_t rounds = (now_ns - slot->regen_ns) / period_ns(slot) + 1;
        slot->ammo =
            slot->ammo + rounds < weapon->magazine ? slot->ammo + rounds : weapon->magazine;
        slot->regen_ns += rounds * period_ns(slot);
    }
    if (!weapon->has.regen || slot->ammo >= weapon->magazine) {
        slot->regen_ns = TIMER_NEVER;
        slot->is_overheated = false;
    } else if (slot->regen_ns == TIMER_NEVER) {
        slot->regen_ns = first_round_ns(slot, now_ns);
    }
}

void regen_catch_up(loadout *own, int64_t now_ns)
{
    for (size_t i = 0; i < own->slots.count; i++)
        catch_up(&own->slots.items[i], now_ns);
}

int64_t regen_next_round(const loadout *own)
{
    int64_t due_ns = TIMER_NEVER;
    for (size_t i = 0; i < own->slots.count; i++)
        due_ns = clock_earlier(due_ns, own->slots.items[i].regen_ns);
    return due_ns;
}

void regen_note_shot(weapon_slot *slot, const msg_mode *mode, int64_t now_ns)
{
    const msg_weapon *weapon = slot->def->weapon;
    if (!weapon->has.regen || mode->ammo_cost == 0 || slot->ammo >= weapon->magazine)
        return;
    slot->regen_ns = first_round_ns(slot, now_ns);
    slot->is_overheated |= weapon->regen.lockout && slot->ammo < mode->ammo_cost;
}

int64_t regen_pays_at(const weapon_slot *slot, const msg_mode *mode, int64_t now_ns)
{
    const int64_t needed = slot->is_overheated ? slot->def->weapon->magazine : mode->ammo_cost;
    const int64_t more = needed - slot->ammo - 1, most = clock_ns(LONGEST_WAIT) / period_ns(slot);
    return (slot->regen_ns == TIMER_NEVER ? first_round_ns(slot, now_ns) : slot->regen_ns) +
           (more < most ? more : most) * period_ns(slot);
}
