#include "service/sim/entries/obstacle_check.h"

#include <string.h>

#include "service/base/message.h"
#include "service/sim/defs/definition.h"

static bool gives_corners(const msg_obstacle *entry)
{
    return entry->has.min || entry->has.max;
}

static bool gives_placed_form(const msg_obstacle *entry)
{
    return entry->has.center || entry->has.half_size || entry->has.rotation || entry->has.mesh ||
           entry->has.shapes;
}

static bool check_alone(const msg_obstacle *entry, entry_fault *fault)
{
    if (gives_corners(entry) && gives_placed_form(entry))
        return ENTRY_REFUSE(fault, REASON_INVALID, fault->at,
                            "`min` and `max` do not go with `center`, `half_size`, `rotation`, "
                            "`mesh` or `shapes`");
    if (entry->has.half_size + entry->has.mesh + entry->has.shapes > 1)
        return ENTRY_REFUSE(fault, REASON_INVALID, fault->at,
                            "give only one of `half_size`, `mesh` and `shapes`");
    const field_path *at = PATH_KEY(fault->at, "shapes");
    if (shapes_bones_needed(&entry->shapes) > 0)
        return ENTRY_REFUSE(fault, REASON_UNKNOWN_BONE, at, "an obstacle's shapes have no `bone`");
    return definition_check_shapes(&entry->shapes, at, &fault->problem);
}

/* The obstacle as it is, less what the entry's way of putting things replaces. */
static msg_obstacle restated_for(const obstacle *old, const msg_obstacle *entry)
{
    msg_obstacle now = old->given;
    if (gives_corners(entry)) {
        now.center = (dvec3){0};
        now.rotation = (dquat){0};
        now.has.center = now.has.rotation = false;
    }
    if (gives_placed_form(entry) && now.has.min) {
        now.center = obstacle_place_of(&now).position;
        now.half_size = old->solids[0].box.half_size;
        now.min = now.max = (dvec3){0};
        now.has.center = now.has.half_size = true;
        now.has.min = now.has.max = false;
    }
    if (gives_corners(entry) || entry->has.half_size || entry->has.mesh || entry->has.shapes) {
        now.half_size = (dvec3){0};
        now.mesh = now.mesh_digest = NULL;
        now.shapes = (msg_shape_list){0};
        now.has.half_size = now.has.mesh = now.has.mesh_digest = now.has.shapes = false;
    }
    return now;
}

/* An obstacle keeps the mesh that it pinned, whatever has since been uploaded under that name. */
static void pin_mesh(const obstacle *old, const msg_obstacle *entry, msg_obstacle *whole)
{
    const bool is_kept = old && state_same_text(old->given.mesh, whole->mesh);
    whole->mesh_digest = !whole->has.mesh ? NULL
                         : is_kept        ? old->given.mesh_digest
                                          : entry->mesh_digest;
    whole->has.mesh_digest = whole->mesh_digest != NULL;
}

static bool check_whole(const msg_obstacle *whole, entry_fault *fault)
{
    if (!(whole->has.min && whole->has.max) && !(whole->has.center && whole->has.half_size) &&
        !whole->has.mesh && whole->shapes.count == 0)
        return ENTRY_REFUSE(fault, REASON_INVALID, fault->at,
                            "an obstacle needs `min` and `max`, `center` and `half_size`, a `mesh` "
                            "or `shapes`");
    if (whole->has.min && !vec_equal(vec_min(whole->min, whole->max), whole->min))
        return ENTRY_REFUSE(fault, REASON_INVALID, PATH_KEY(fault->at, "max"),
                            "`max` must be no less than `min` on every axis");
    if (whole->has.on_break && !whole->has.health)
        return ENTRY_REFUSE(fault, REASON_INVALID, PATH_KEY(fault->at, "on_break"),
                            "without `health` it would never break");
    return true;
}

bool obstacle_check_entry(const scene *s, const obstacle *old, msg_obstacle *entry,
                          msg_obstacle *whole, entry_fault *fault)
{
    fault->reason = REASON_INVALID;
    if (!message_prepare(&msg_obstacle_type, entry, s->frame->per_metre, fault->at,
                         &fault->problem) ||
        !check_alone(entry, fault))
        return false;
    if (entry->has.on_break && !arsenal_find(s->arsenal, DEF_BULLET, entry->on_break))
        return ENTRY_REFUSE(fault, REASON_UNKNOWN_BULLET, PATH_KEY(fault->at, "on_break"),
                            "no bullet is named `%s` in this world's arsenal", entry->on_break);
    if (!old && s->map.obstacles.count >= (size_t)s->limits.max_obstacles)
        return ENTRY_REFUSE(fault, REASON_OVER_LIMIT, fault->at,
                            "this world is full: max_obstacles is %lld",
                            (long long)s->limits.max_obstacles);
    *whole = old ? restated_for(old, entry) : (msg_obstacle){0};
    message_merge(&msg_obstacle_type, whole, entry, NULL); /* No map, so it takes no memory. */
    memset(&whole->unset, 0, sizeof whole->unset);
    whole->teleport = whole->has.teleport = false;
    pin_mesh(old, entry, whole);
    return check_whole(whole, fault);
}
