#include "service/sim/scene/loadout.h"

#include <string.h>

#include "service/base/nanoseconds.h"

static weapon_slot *find(weapon_slot *slots, size_t count, const char *weapon)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(slots[i].def->name, weapon) == 0)
            return &slots[i];
    return NULL;
}

void loadout_release(loadout *a)
{
    mem_free(a->slots.items);
    mem_free(a->dropped.items);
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
                        .regen_ns = TIMER_NEVER,
                        .kick.time_ns = now_ns};
    for (size_t mode = 0; mode < MAX_MODES; mode++)
        slot.ready_ns[mode] = now_ns;
    return slot;
}

static bool is_cooling(const weapon_slot *slot, int64_t now_ns)
{
    for (size_t mode = 0; mode < MAX_MODES; mode++)
        if (slot->ready_ns[mode] > now_ns)
            return true;
    return slot->shared_ready_ns > now_ns;
}

/* A weapon as it is picked up: loaded, and as hot as it was when it was dropped. */
static weapon_slot pick_up(const loadout *a, const definition *def, int64_t now_ns)
{
    const weapon_slot *dropped = find(a->dropped.items, a->dropped.count, def->name);
    if (!dropped || !is_cooling(dropped, now_ns))
        return fresh(def, now_ns);
    weapon_slot slot = *dropped;
    slot.ammo = def->weapon->magazine;
    slot.reserve = def->weapon->reserve;
    return slot;
}

/* Keeps those of `slots` that are cooling and no longer carried. `slots` may be the list itself. */
static void keep_dropped(loadout *a, const weapon_slot *slots, size_t count, int64_t now_ns)
{
    for (size_t i = 0; i < count && a->dropped.count < MAX_WEAPONS; i++)
        if (is_cooling(&slots[i], now_ns) && !loadout_find(a, slots[i].def->name))
            a->dropped.items[a->dropped.count++] = slots[i];
}

bool loadout_reserve(loadout *a, const msg_name_list *weapons)
{
    size_t leaving = a->slots.count;
    for (size_t i = 0; i < weapons->count; i++)
        leaving -= loadout_find(a, weapons->items[i]) != NULL;
    return ARRAY_RESERVE(&a->slots, weapons->count) &&
           ARRAY_RESERVE(&a->dropped, a->dropped.count + leaving);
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
        *slot =
            kept ? *kept : pick_up(a, arsenal_find(from, DEF_WEAPON, weapons->items[i]), now_ns);
        if (!kept && !join_pool(slot, old, old_count))
            join_pool(slot, a->slots.items, i);
    }
    a->slots.count = weapons->count;
    const size_t dropped_before = a->dropped.count;
    a->dropped.count = 0;
    keep_dropped(a, a->dropped.items, dropped_before, now_ns);
    keep_dropped(a, old, old_count, now_ns);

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
    a->dropped.count = 0;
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
    if (slot->def->weapon->has.reload_rounds && rounds > slot->def->weapon->reload_rounds)
        rounds = slot->def->weapon->reload_rounds;
    if (slot->reserve >= 0) {
        rounds = rounds < slot->reserve ? rounds : slot->reserve;
        loadout_set_reserve(a, slot, slot->reserve - rounds);
    }
    slot->ammo += rounds;
}

void loadout_retune_dropped(loadout *a, const arsenal *to)
{
    for (size_t i = 0; i < a->dropped.count; i++)
        a->dropped.items[i].def = arsenal_find(to, DEF_WEAPON, a->dropped.items[i].def->name);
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
