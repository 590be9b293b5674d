/* An actor's pose and history. Hitboxes are saved as shared whenever they are equal, so the hash
 * does not depend on which poses happen to share an array. */
#include "service/sim/save/save.h"

/* `before` is the pose saved before it, or NULL. */
static bool save_pose(const pose *live, const pose *before, arena *memory, msg_saved_pose *saved)
{
    POSE_SAVE(live, saved);
    HULL_SAVE(&live->hull, saved);
    saved->has.rotation = live->has_rotation;
    saved->rotation = live->has_rotation ? live->rotation : (dquat){0};
    saved->same_hitboxes = before && live->hitboxes && pose_same_hitboxes(live, before);
    if (!SAVE_LIST(memory, &saved->hitboxes, saved->same_hitboxes ? 0 : pose_hitbox_count(live)) ||
        !SAVE_LIST(memory, &saved->bones, pose_bone_count(live)))
        return false;
    for (size_t i = 0; i < saved->hitboxes.count; i++)
        HITBOX_SAVE(&pose_hitboxes(live)[i], &saved->hitboxes.items[i]);
    for (size_t i = 0; i < saved->bones.count; i++) {
        saved->bones.items[i].position = pose_bones(live)[i].position;
        saved->bones.items[i].rotation = pose_bones(live)[i].rotation;
    }
    return true;
}

bool save_poses(const actor *live, arena *memory, msg_saved_actor *saved)
{
    const pose_history *h = &live->history;
    const pose *before = &live->pose;
    saved->pose.position = live->position;
    bool ok = save_pose(before, NULL, memory, &saved->pose) &&
              SAVE_LIST(memory, &saved->waypoints, h->waypoints.count - h->first_waypoint) &&
              SAVE_LIST(memory, &saved->history, h->keyframes.count - h->first_keyframe);
    for (size_t i = 0; ok && i < saved->waypoints.count; i++)
        WAYPOINT_SAVE(&h->waypoints.items[h->first_waypoint + i], &saved->waypoints.items[i]);
    for (size_t i = 0; ok && i < saved->history.count; i++) {
        const keyframe *key = &h->keyframes.items[h->first_keyframe + i];
        saved->history.items[i].time_ns = key->time_ns;
        ok = save_pose(&key->pose, before, memory, &saved->history.items[i].pose);
        before = &key->pose;
    }
    return ok;
}

/* `live` is zeroed, and `before` is as in save_pose. */
static bool restore_pose(const restorer *from, const msg_saved_pose *saved, const pose *before,
                         pose_spares *spares, pose *live)
{
    POSE_LOAD(live, saved, from);
    HULL_LOAD(&live->hull, saved, from);
    live->has_rotation = saved->has.rotation;
    live->rotation = saved->has.rotation ? saved->rotation : ROTATION_IDENTITY;
    hitbox *hitboxes;
    transform *bones;
    if (!pose_renew_hitboxes(live, spares, saved->hitboxes.count, &hitboxes) ||
        !pose_renew_bones(live, spares, saved->bones.count, &bones))
        return problem_no_memory(from->err);
    for (size_t i = 0; i < saved->hitboxes.count; i++)
        HITBOX_LOAD(&hitboxes[i], &saved->hitboxes.items[i], from);
    for (size_t i = 0; i < saved->bones.count; i++)
        bones[i] = (transform){saved->bones.items[i].position, saved->bones.items[i].rotation};
    if (before && (saved->same_hitboxes || pose_same_hitboxes(live, before)))
        pose_share_hitboxes(live, spares, before);
    if (!restore_require(from, pose_bones_needed(live) <= pose_bone_count(live),
                         "an actor's bones"))
        return false;
    pose_refresh(live, from->ctx->scene->frame);
    return true;
}

bool restore_poses(const restorer *from, const msg_saved_actor *saved, actor *live)
{
    pose_history *h = &live->history;
    live->position = saved->pose.position;
    if (!ARRAY_RESERVE(&h->waypoints, saved->waypoints.count) ||
        !ARRAY_RESERVE(&h->keyframes, saved->history.count))
        return problem_no_memory(from->err);
    for (; h->waypoints.count < saved->waypoints.count; h->waypoints.count++)
        WAYPOINT_LOAD(&h->waypoints.items[h->waypoints.count],
                      &saved->waypoints.items[h->waypoints.count], from);
    const pose *before = &live->pose;
    bool ok = restore_pose(from, &saved->pose, NULL, &h->spares, &live->pose);
    for (size_t i = 0; ok && i < saved->history.count; i++) {
        keyframe *key = &h->keyframes.items[h->keyframes.count++];
        *key = (keyframe){.time_ns = saved->history.items[i].time_ns};
        ok = restore_pose(from, &saved->history.items[i].pose, before, &h->spares, &key->pose);
        before = &key->pose;
    }
    return ok;
}

static bool hitboxes_hold(const pose *p)
{
    for (size_t i = 0; i < pose_hitbox_count(p); i++) {
        const hitbox *box = &pose_hitboxes(p)[i];
        if (!box->zone || !is_unit_rotation(box->rotation) ||
            (box->is_box && !vec_equal(vec_max(box->b, (dvec3){0}), box->b)))
            return false;
    }
    return true;
}

/* `before` is a pose that was found sound, or NULL. */
static const char *pose_flaw(const pose *p, const pose *before)
{
    if (!is_unit_vector(p->aim) || (p->has_rotation && !is_unit_rotation(p->rotation)))
        return "an actor's aim or rotation";
    if (!(before && before->hitboxes == p->hitboxes) && !hitboxes_hold(p))
        return "a hitbox";
    for (size_t i = 0; i < pose_bone_count(p); i++)
        if (!is_unit_rotation(pose_bones(p)[i].rotation))
            return "an actor's bones";
    return pose_bones_needed(p) <= pose_bone_count(p) ? NULL : "an actor's bones";
}

const char *poses_flaw(const sim_context *ctx, const actor *a)
{
    const pose_history *h = &a->history;
    int64_t next_ns = ctx->now_ns;
    for (size_t i = h->waypoints.count; i-- > h->first_waypoint;) {
        if (h->waypoints.items[i].time_ns > next_ns)
            return "an actor's history";
        next_ns = h->waypoints.items[i].time_ns;
    }
    const pose *checked = &a->pose;
    const char *flaw = pose_flaw(checked, NULL);
    next_ns = ctx->now_ns;
    for (size_t i = h->keyframes.count; !flaw && i-- > h->first_keyframe;) {
        const keyframe *key = &h->keyframes.items[i];
        flaw = key->time_ns > next_ns ? "an actor's history" : pose_flaw(&key->pose, checked);
        next_ns = key->time_ns;
        checked = &key->pose;
    }
    return flaw;
}
