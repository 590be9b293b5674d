#include "service/sim/scene/actor.h"

#include <string.h>

void actor_destroy(actor *a)
{
    pose_history_release(&a->history);
    mem_free(a->hitboxes.items);
    mem_free(a->loadout.slots.items);
    mem_free(a->name);
    mem_free(a->character);
    mem_free(a);
}

bool actor_rename(actor *a, const char *name)
{
    if (name && a->name && strcmp(name, a->name) == 0)
        return true;
    char *copy = name ? mem_alloc(strlen(name) + 1, 1) : NULL;
    if (name && !copy)
        return false;
    if (name)
        memcpy(copy, name, strlen(name) + 1);
    mem_free(a->name);
    a->name = copy;
    return true;
}

static double turn_share(const actor *a, int64_t time_ns)
{
    if (a->turn_ends_ns == a->turn_starts_ns)
        return 0;
    return clamped((double)(time_ns - a->turn_starts_ns) /
                       (double)(a->turn_ends_ns - a->turn_starts_ns),
                   0, 1);
}

aim_pose actor_aim_pose(const actor *a, const frame *f, int64_t time_ns)
{
    const double share = turn_share(a, time_ns);
    const dvec3 aim = a->pose.aim;
    if (share == 0)
        return (aim_pose){aim, a->muzzle, a->muzzle_local};
    return (aim_pose){
        direction_towards(f, aim, a->turn.aim, share * direction_angle(aim, a->turn.aim)),
        vec_lerp(a->muzzle, a->turn.muzzle, share),
        vec_lerp(a->muzzle_local, a->turn.muzzle_local, share)};
}

double actor_turn_between(const actor *a, int64_t from_ns, int64_t to_ns)
{
    if (!a->pose.hitbox_count || a->pose.has_rotation)
        return 0;
    const double share = turn_share(a, to_ns) - turn_share(a, from_ns);
    return share > 0 ? share * direction_angle(a->pose.aim, a->turn.aim) : 0;
}

posed_body actor_posed_body(const actor *a, const frame *f, int64_t time_ns)
{
    posed_body form;
    if (pose_history_body(&a->history, f, time_ns, &form))
        return form;
    pose now = a->pose;
    now.position = actor_position(a, time_ns);
    if (now.hitbox_count)
        now.aim = actor_aim_pose(a, f, time_ns).aim;
    return pose_to_body(&now, f, a->hitboxes.items);
}

void actor_move(actor *a, int64_t time_ns, dvec3 position, dvec3 velocity)
{
    a->anchor_ns = time_ns;
    a->pose.position = position;
    a->velocity = velocity;
}

void actor_set_body(actor *a, const definition *body)
{
    const msg_shape_list *shapes = &body->body->shapes;
    pose *s = &a->pose;
    a->body = body;
    s->hull = hull_of(body->body);
    if (!s->is_posed) {
        s->hitbox_count = (uint32_t)shapes->count;
        for (size_t i = 0; i < shapes->count; i++)
            a->hitboxes.items[i] = hitbox_of(&shapes->items[i]);
    }
    s->reach = posed_body_reach(&s->hull, a->hitboxes.items, s->hitbox_count, s->has_rotation);
}

void actor_record_pose(actor *a, int64_t now_ns)
{
    pose now = a->pose;
    now.position = actor_position(a, now_ns);
    pose_history_record(&a->history, now_ns, &now, a->hitboxes.items);
}
