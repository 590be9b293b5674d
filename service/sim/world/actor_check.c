#include "service/sim/world/actor_check.h"

#include <string.h>

#include "service/base/message.h"
#include "service/sim/defs/definition.h"

static bool is_listed(const char *const *weapons, size_t count, const char *weapon)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(weapons[i], weapon) == 0)
            return true;
    return false;
}

static bool check_weapons(const scene *s, const msg_name_list *weapons, entry_fault *fault)
{
    for (size_t i = 0; i < weapons->count; i++) {
        const char *name = weapons->items[i];
        const field_path *at = PATH_INDEX(PATH_KEY(fault->at, "weapons"), i);
        if (!arsenal_find(s->arsenal, DEF_WEAPON, name))
            return ENTRY_REFUSE(fault, REASON_UNKNOWN_WEAPON, at,
                                "no weapon is named `%s` in this world's arsenal", name);
        if (is_listed(weapons->items, i, name))
            return ENTRY_REFUSE(fault, REASON_INVALID, at, "`%s` is listed twice", name);
    }
    return true;
}

bool actor_check_entry(const scene *s, msg_actor *entry, entry_fault *fault)
{
    fault->reason = REASON_INVALID;
    if (!message_prepare(&msg_actor_type, entry, s->frame->per_metre, fault->at, &fault->problem) ||
        !definition_check_shapes(&entry->shapes, PATH_KEY(fault->at, "shapes"), &fault->problem))
        return false;
    if (entry->has.movement &&
        !message_check(&msg_movement_type, &entry->movement, s->frame->per_metre,
                       PATH_KEY(fault->at, "movement"), &fault->problem))
        return false;
    if (entry->mount == entry->id)
        return ENTRY_REFUSE(fault, REASON_INVALID, PATH_KEY(fault->at, "mount"),
                            "an actor cannot ride itself");
    if (entry->has.muzzle && entry->has.muzzle_local)
        return ENTRY_REFUSE(fault, REASON_INVALID, PATH_KEY(fault->at, "muzzle_local"),
                            "give `muzzle` or `muzzle_local`, not both");
    if (entry->has.body && !arsenal_find(s->arsenal, DEF_BODY, entry->body))
        return ENTRY_REFUSE(fault, REASON_UNKNOWN_BODY, PATH_KEY(fault->at, "body"),
                            "no body is named `%s` in this world's arsenal", entry->body);
    return check_weapons(s, &entry->weapons, fault);
}

static bool will_carry(const actor *existing, const msg_actor *entry, const char *weapon)
{
    if (ENTRY_NAMES(entry, weapons))
        return is_listed(entry->weapons.items, entry->weapons.count, weapon);
    return existing && loadout_find(&existing->loadout, weapon);
}

bool actor_check_fit(const scene *s, const actor *existing, const msg_actor *entry,
                     entry_fault *fault)
{
    if (!existing && s->actors.count >= (size_t)s->limits.max_actors)
        return ENTRY_REFUSE(fault, REASON_OVER_LIMIT, fault->at,
                            "this world is full: max_actors is %lld",
                            (long long)s->limits.max_actors);
    if (entry->has.held && !will_carry(existing, entry, entry->held))
        return ENTRY_REFUSE(fault, REASON_UNKNOWN_WEAPON, PATH_KEY(fault->at, "held"),
                            "`%s` is not among the actor's `weapons`", entry->held);
    for (size_t i = 0; i < entry->inventory.count; i++) {
        const msg_stock_entry *stock = &entry->inventory.items[i];
        const field_path *at = PATH_KEY(PATH_KEY(fault->at, "inventory"), stock->key);
        if (!will_carry(existing, entry, stock->key))
            return ENTRY_REFUSE(fault, REASON_UNKNOWN_WEAPON, at,
                                "`%s` is not among the actor's `weapons`", stock->key);
        const int64_t magazine = arsenal_find(s->arsenal, DEF_WEAPON, stock->key)->weapon->magazine;
        if (stock->value.ammo > magazine)
            return ENTRY_REFUSE(fault, REASON_INVALID, PATH_KEY(at, "ammo"),
                                "`%s` has a magazine of %lld; put the rest in `reserve`",
                                stock->key, (long long)magazine);
    }
    return true;
}
