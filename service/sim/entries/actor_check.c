#include "service/sim/entries/actor_check.h"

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

static bool check_bones(const msg_bone_list *bones, entry_fault *fault)
{
    const field_path *at = PATH_KEY(fault->at, "bones");
    for (size_t i = 0; i < bones->count; i++) {
        const msg_bone *bone = &bones->items[i];
        const dquat q = bone->rotation;
        if (bone->has.rotation && q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0)
            return ENTRY_REFUSE(fault, REASON_UNKNOWN_BONE, PATH_KEY(PATH_INDEX(at, i), "rotation"),
                                "bone %zu has a rotation of all zeros; none is [0, 0, 0, 1]", i);
    }

    return true;
}

bool actor_check_entry(const scene *s, msg_actor *entry, entry_fault *fault)
{
    fault->reason = REASON_INVALID;
    if (!check_bones(&entry->bones, fault) ||
        !message_prepare(&msg_actor_type, entry, s->frame->per_metre, fault->at, &fault->problem) ||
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

const definition *actor_check_body(const scene *s, const actor *existing, const msg_actor *entry)
{
    return ENTRY_NAMES(entry, body) || !existing || !existing->body
               ? arsenal_find(s->arsenal, DEF_BODY, entry->body)
               : existing->body;
}

/* Whether he will have every bone that his hitboxes name. */
static bool check_skeleton(const scene *s, const actor *existing, const msg_actor *entry,
                           entry_fault *fault)
{
    const bool keeps_shapes = existing && !ENTRY_NAMES(entry, shapes) && !ENTRY_NAMES(entry, body);
    if (keeps_shapes && !ENTRY_NAMES(entry, bones))
        return true;
    const size_t count = ENTRY_NAMES(entry, bones) ? entry->bones.count
                         : existing                ? pose_bone_count(&existing->pose)
                                                   : 0;
    const size_t needed =
        entry->has.shapes ? shapes_bones_needed(&entry->shapes)
        : existing && existing->pose.is_posed && !entry->unset.shapes
            ? pose_bones_needed(&existing->pose)
            : shapes_bones_needed(&actor_check_body(s, existing, entry)->body->shapes);
    return needed <= count ||
           ENTRY_REFUSE(fault, REASON_UNKNOWN_BONE, PATH_KEY(fault->at, "bones"),
                        "a shape names `bone` %zu, but the actor has %zu `bones`", needed - 1,
                        count);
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
    return check_skeleton(s, existing, entry, fault);
}
