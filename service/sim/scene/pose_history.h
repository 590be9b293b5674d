/* Where an actor has been and in what pose, for lag compensation.
 *
 * The two are kept apart, because he takes a new position far more often than a new pose. Each list
 * is in order of time, and is interpolated. Two entries at one time are the two sides of a jump. */
#pragma once
#include "service/base/mem.h"
#include "service/sim/scene/posed_body.h"

typedef struct {
    WAYPOINT_STATE;
} waypoint;

typedef struct {
    int64_t time_ns;
    pose pose;
} keyframe;

/* A zeroed history is empty and ready. If memory runs out, it forgets. */
typedef struct {
    ARRAY_OF(waypoint) waypoints;
    ARRAY_OF(keyframe) keyframes;
    size_t first_waypoint, first_keyframe; /* Those before are forgotten, and await compaction. */
    pose_spares spares;
} pose_history;

void pose_history_clear(pose_history *h);
void pose_history_release(pose_history *h);

void pose_history_add_waypoint(pose_history *h, int64_t time_ns, dvec3 position);

/* Records that a pose turned into another between two times, which may be equal. */
void pose_history_add_change(pose_history *h, const pose *from, int64_t starts_ns, const pose *to,
                             int64_t ends_ns);

/* Makes room, so that adding one change cannot fail. False when memory runs out. */
bool pose_history_reserve_change(pose_history *h);

/* Forgets what is not needed from `since_ns` on, and the oldest beyond `limit` in each list. */
void pose_history_trim(pose_history *h, int64_t since_ns, size_t limit);

/* Each replaces its part of `body`, and brings `until_ns` forward, if `time_ns` is before the
 * newest entry of its list. */
void pose_history_recall_position(const pose_history *h, int64_t time_ns, posed_body *body);
void pose_history_recall_pose(const pose_history *h, int64_t time_ns, posed_body *body);

/* Widens `feet` to hold every position since that time, and returns the most that he reached from
 * them; 0 if he has had no other pose. */
double pose_history_extent(const pose_history *h, const frame *f, int64_t since_ns, aabb *feet);
