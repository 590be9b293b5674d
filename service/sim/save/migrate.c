/* Opening worlds of format 1, which had no `format` field. Its obstacles never moved, its keyframes
 * held positions too, and its bullets looked for obstacles along their whole segment. It listed no
 * names, so only those of its definitions count towards `max_names`. */
#include "service/sim/bullets/penetration.h"
#include "service/sim/bullets/vs_map.h"
#include "service/sim/save/save.h"

static bool is_format_1(const msg_saved_simulation *saved)
{
    return saved->format == 0;
}

void migrate_message(msg_saved_simulation *saved)
{
    for (size_t i = 0; is_format_1(saved) && i < saved->bullets.count; i++) {
        msg_saved_bullet *b = &saved->bullets.items[i];
        b->has.actor_scale = true;         /* It had no default. */
        b->has.emits_ns &= !b->is_waiting; /* It was 0 until the launch. */
        b->has_rested = b->trajectory.is_resting;
        for (size_t c = 0; c < b->crossings.count; c++)
            if (b->crossings.items[c].obstacle)
                b->crossings.items[c].clears = ANY_PATH_LENGTH;
    }
}

void migrate_actor(const restorer *from, const msg_saved_actor *saved, actor *a)
{
    if (!is_format_1(from->saved))
        return;
    a->last_move = a->is_derived ? a->velocity : (dvec3){0};
    a->history.waypoints.count = 0;
    for (size_t i = 0; i < saved->history.count; i++)
        pose_history_add_waypoint(&a->history, saved->history.items[i].time_ns,
                                  saved->history.items[i].pose.position);
}

void migrate_bullet(const restorer *from, bullet *b)
{
    if (!is_format_1(from->saved) || !b->extras)
        return;
    bullet_extras *extras = b->extras;
    const collision_world *map = &from->ctx->scene->map;
    const obstacle *support = collision_obstacle(map, extras->rests_on);
    if (support)
        extras->perch = transform_in(&support->present.motion.start, b->trajectory.origin);

    /* The next tick finds the obstacle again. What it hid of the level must be found now, but only
     * for a bullet that is otherwise fit to be swept. */
    if (extras->next.kind == HITS_MAP && collision_obstacle(map, extras->next.surface.obstacle)) {
        bullet_expect_nothing(b);
        if (!bullet_flaw(from->ctx, b))
            vs_map_find_level(from->ctx, b);
    }
}
