#include "service/sim/scene/actor.h"

#include <string.h>

void actor_destroy(actor *a)
{
    pose_release(&a->pose, &a->history.spares);
    pose_release(&a->becoming.pose, &a->history.spares);
    pose_history_release(&a->history);
    loadout_release(&a->loadout);
    mem_free(a->name);
    mem_free(a->character);
    defense_destroy(a->defense);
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

static double transition_share(const transition *t, int64_t time_ns)
{
    if (t->ends_ns == t->starts_ns)
        return 0;
    return clamped((double)(time_ns - t->starts_ns) / (double)(t->ends_ns - t->starts_ns), 0, 1);
}

aim_pose actor_aim_pose(const actor *a, const frame *f, int64_t time_ns)
{
    const double share = transition_share(&a->becoming, time_ns);
    const aim_pose *to = &a->becoming.aim;
    const dvec3 aim = a->pose.aim;
    if (share == 0)
        return (aim_pose){aim, a->muzzle, a->muzzle_local};
    return (aim_pose){direction_towards(f, aim, to->aim, share * direction_angle(aim, to->aim)),
                      vec_lerp(a->muzzle, to->muzzle, share),
                      vec_lerp(a->muzzle_local, to->muzzle_local, share)};
}

posed_body actor_posed_body(const actor *a, int64_t time_ns)
{
    const transition *t = &a->becoming;
    posed_body body = {
        actor_position(a, time_ns), a->velocity, &a->pose, &a->pose, 0, 0, TIMER_NEVER};
    if (a->pose.hitboxes && actor_is_changing(a)) {
        body.to = &t->pose;
        body.share = transition_share(t, time_ns);
        if (time_ns < t->ends_ns)
            body.until_ns = time_ns < t->starts_ns ? t->starts_ns : t->ends_ns;
        if (t->starts_ns <= time_ns && time_ns < t->ends_ns)
            body.rate = 1 / clock_seconds(t->ends_ns - t->starts_ns);
    }
    pose_history_recall_position(&a->history, time_ns, &body);
    pose_history_recall_pose(&a->history, time_ns, &body);
    return body;
}

void actor_move(actor *a, int64_t time_ns, dvec3 position, dvec3 velocity)
{
    a->anchor_ns = time_ns;
    a->position = position;
    a->velocity = velocity;
}

static void take_pose(actor *a, pose next, int64_t starts_ns, int64_t ends_ns)
{
    if (pose_differs(&a->pose, &next))
        pose_history_add_change(&a->history, &a->pose, starts_ns, &next, ends_ns);
    pose_release(&a->pose, &a->history.spares);
    a->pose = next;
}

void actor_snap_pose(actor *a, pose next, int64_t now_ns)
{
    take_pose(a, next, now_ns, now_ns);
}

void actor_finish_transition(actor *a)
{
    transition *t = &a->becoming;
    if (!actor_is_changing(a))
        return;
    take_pose(a, t->pose, t->starts_ns, t->ends_ns);
    t->pose.hitboxes = t->pose.bones = NULL;
    t->starts_ns = t->ends_ns = 0;
}
