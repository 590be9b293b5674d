#include "service/sim/scene/loadout.h"

#include <string.h>

static weapon_slot *find(weapon_slot *slots, size_t count, const char *weapon)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(slots[i].def->name, weapon) == 0)
            return &slots[i];
    return NULL;
}

weapon_slot *loadout_find(const loadout *a, const char *weapon)
{
    return find(a->slots.items, a->slots.count, weapon);
}

static bool share_a_pool(const weapon_slot *a, const weapon_slot *b)
{
    const char *first = a->def->weapon->ammo_pool, *second = b->def->weapon->ammo_pool;
    return first && second && strcmp(first, second) == 0;
}

/* Gives `slot` the reserve of the first of `others` that is in its pool, if one is. */
static bool join_pool(weapon_slot *slot, const weapon_slot *others, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (share_a_pool(slot, &others[i])) {
            slot->reserve = others[i].reserve;
            return true;
        }
    }
    return false;
}

static weapon_slot fresh(const definition *def, int64_t now_ns)
{
    weapon_slot slot = {.def = def,
                        .ammo = def->weapon->magazine,
                        .reserve = def->weapon->reserve,
                        .shared_ready_ns = now_ns,
                        .kick.time_ns = now_ns};
    for (size_t mode = 0; mode < MAX_MODES; mode++)
        slot.ready_ns[mode] = now_ns;
    return slot;
}

bool loadout_carry(loadout *a, const msg_name_list *weapons, const arsenal *from, int64_t now_ns)
{
    weapon_slot old[MAX_WEAPONS];
    const size_t old_count = a->slots.count;
    for (size_t i = 0; i < old_count; i++)
        old[i] = a->slots.items[i];

    for (size_t i = 0; i < weapons->count; i++) {
        weapon_slot *slot = &a->slots.items[i];
        const weapon_slot *kept = find(old, old_count, weapons->items[i]);
        *slot = kept ? *kept : fresh(arsenal_find(from, DEF_WEAPON, weapons->items[i]), now_ns);
        if (!kept && !join_pool(slot, old, old_count))
            join_pool(slot, a->slots.items, i);
    }
    a->slots.count = weapons->count;

    const weapon_slot *held = old_count ? loadout_find(a, old[a->held].def->name) : NULL;
    const weapon_slot *next = held ? loadout_find(a, old[a->next].def->name) : NULL;
    a->held = held ? (size_t)(held - a->slots.items) : 0;
    a->next = next ? (size_t)(next - a->slots.items) : a->held;
    return held != NULL;
}

void loadout_refill(loadout *a)
{
    for (size_t i = 0; i < a->slots.count; i++) {
        weapon_slot *slot = &a->slots.items[i];
        slot->ammo = slot->def->weapon->magazine;
        slot->reserve = slot->def->weapon->reserve;
        join_pool(slot, a->slots.items, i);
    }
}

void loadout_restock(loadout *a, int64_t now_ns)
{
    for (size_t i = 0; i < a->slots.count; i++)
        a->slots.items[i] = fresh(a->slots.items[i].def, now_ns);
    loadout_refill(a);
}

void loadout_set_reserve(loadout *a, weapon_slot *slot, int64_t reserve)
{
    slot->reserve = reserve;
    for (size_t i = 0; i < a->slots.count; i++)
        if (share_a_pool(slot, &a->slots.items[i]))
            a->slots.items[i].reserve = reserve;
}

void loadout_load(loadout *a, weapon_slot *slot)
{
    int64_t rounds = slot->def->weapon->magazine - slot->ammo;
    if (slot->reserve >= 0) {
        rounds = rounds < slot->reserve ? rounds : slot->reserve;
        loadout_set_reserve(a, slot, slot->reserve - rounds);
    }
    slot->ammo += rounds;
}

void loadout_retune(loadout *a, const arsenal *to)
{
    for (size_t i = 0; i < a->slots.count; i++) {
        weapon_slot *slot = &a->slots.items[i];
        const bool needed_none = slot->def->weapon->magazine == 0;
        slot->def = arsenal_find(to, DEF_WEAPON, slot->def->name);
        const int64_t magazine = slot->def->weapon->magazine;
        if (needed_none || slot->ammo > magazine)
            slot->ammo = magazine;
        join_pool(slot, a->slots.items, i);
    }
}
