#include "service/sim/world/obstacle_entry.h"

#include <string.h>

#include "service/base/message.h"
#include "service/sim/defs/definition.h"

/* The obstacle as it is, rewritten in the form that the entry uses. */
static msg_obstacle in_form_of(const obstacle *old, bool by_corners, bool by_center)
{
    if (!old)
        return (msg_obstacle){0};
    msg_obstacle now = old->given;
    if (by_corners)
        now.has.center = now.has.half_size = now.has.rotation = false;
    if (by_center) {
        now.center = old->box.box.center;
        now.half_size = old->box.box.half_size;
        now.has.center = now.has.half_size = true;
        now.has.min = now.has.max = false;
    }
    return now;
}

static bool check_box(const msg_obstacle *box, entry_fault *fault)
{
    if (!(box->has.min && box->has.max) && !(box->has.center && box->has.half_size))
        return ENTRY_REFUSE(fault, REASON_INVALID, fault->at,
                            "an obstacle needs `min` and `max`, or `center` and `half_size`");
    if (box->has.min && !vec_equal(vec_min(box->min, box->max), box->min))
        return ENTRY_REFUSE(fault, REASON_INVALID, PATH_KEY(fault->at, "max"),
                            "`max` must be no less than `min` on every axis");
    return true;
}

bool obstacle_entry_apply(scene *s, msg_obstacle *entry, entry_fault *fault)
{
    fault->reason = REASON_INVALID;
    if (!message_prepare(&msg_obstacle_type, entry, s->frame->per_metre, fault->at,
                         &fault->problem))
        return false;
    const bool by_corners = entry->has.min || entry->has.max;
    const bool by_center = entry->has.center || entry->has.half_size || entry->has.rotation;
    if (by_corners && by_center)
        return ENTRY_REFUSE(fault, REASON_INVALID, fault->at,
                            "`min` and `max` do not go with `center`, `half_size` or `rotation`");
    const obstacle *old = collision_obstacle(&s->map, entry->id);
    if (!old && s->map.obstacles.count >= (size_t)s->limits.max_obstacles)
        return ENTRY_REFUSE(fault, REASON_OVER_LIMIT, fault->at,
                            "this world is full: max_obstacles is %lld",
                            (long long)s->limits.max_obstacles);

    msg_obstacle next = in_form_of(old, by_corners, by_center);
    message_merge(&msg_obstacle_type, &next, entry, NULL); /* No map, so it takes no memory. */
    memset(&next.unset, 0, sizeof next.unset);
    if (!check_box(&next, fault))
        return false;
    fault->reason = REASON_OVER_LIMIT;
    return definition_keep_name(&s->names, &s->limits, &next.material, fault->at,
                                &fault->problem) &&
           (collision_put(&s->map, &next) || problem_no_memory(&fault->problem));
}
