#include "service/sim/scene/pose_history.h"

#include <assert.h>

#include "service/base/nanoseconds.h"

/* Either list, as its times. */
typedef struct {
    const char *first_time;
    size_t stride, count;
} timeline;

#define TIMELINE(array, first)                                                                     \
    ((timeline){(array).count ? (const char *)&(array).items[first].time_ns : NULL,                \
                sizeof *(array).items, (array).count - (first)})

static inline int64_t time_at(timeline line, size_t index)
{
    assert(line.first_time);
    return *(const int64_t *)(line.first_time + index * line.stride);
}

/* Of all the entries of one instant, only the first and the last can ever be seen. */
static bool replaces_last(timeline line, int64_t time_ns)
{
    assert(line.count == 0 || time_at(line, line.count - 1) <= time_ns);
    return line.count >= 2 && time_at(line, line.count - 2) == time_ns;
}

/* How many of the oldest entries are not needed. */
static size_t count_stale(timeline line, int64_t since_ns, size_t limit)
{
    size_t stale = 0;
    while (stale + 1 < line.count &&
           (time_at(line, stale + 1) <= since_ns || line.count - stale > limit))
        stale++;
    return stale;
}

/* The entries on either side of a time that is before the last. Before the first, both are that. */
typedef struct {
    size_t from, to;
    double share, rate;
} bracket;

static bracket bracket_of(timeline line, int64_t time_ns)
{
    size_t low = 0, high = line.count - 1;
    if (time_ns < time_at(line, 0))
        return (bracket){0};
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(time_at(line, middle) <= time_ns ? &low : &high) = middle;
    }
    const int64_t span_ns = time_at(line, high) - time_at(line, low);
    return (bracket){low, high, (double)(time_ns - time_at(line, low)) / (double)span_ns,
                     1 / clock_seconds(span_ns)};
}

static bool covers(timeline line, int64_t time_ns)
{
    return line.count > 0 && time_ns < time_at(line, line.count - 1);
}

static void forget_keyframes(pose_history *h, size_t count)
{
    for (; count > 0; count--)
        pose_release(&h->keyframes.items[h->first_keyframe++].pose, &h->spares);
    if (h->first_keyframe > h->keyframes.count / 4) {
        h->keyframes.count -= h->first_keyframe;
        memmove(h->keyframes.items, h->keyframes.items + h->first_keyframe,
                h->keyframes.count * sizeof(keyframe));
        h->first_keyframe = 0;
    }
}

void pose_history_clear(pose_history *h)
{
    forget_keyframes(h, h->keyframes.count - h->first_keyframe);
    h->waypoints.count = h->first_waypoint = 0;
}

void pose_history_release(pose_history *h)
{
    pose_history_clear(h);
    pose_spares_release(&h->spares);
    mem_free(h->waypoints.items);
    mem_free(h->keyframes.items);
}

void pose_history_add_waypoint(pose_history *h, int64_t time_ns, dvec3 position)
{
    const timeline line = TIMELINE(h->waypoints, h->first_waypoint);
    if (replaces_last(line, time_ns) || (line.count == 1 && time_at(line, 0) == time_ns))
        h->waypoints.count--;
    if (ARRAY_RESERVE(&h->waypoints, h->waypoints.count + 1))
        h->waypoints.items[h->waypoints.count++] =
            (waypoint){.time_ns = time_ns, .position = position};
    else
        pose_history_clear(h);
}

bool pose_history_reserve_change(pose_history *h)
{
    return ARRAY_RESERVE(&h->keyframes, h->keyframes.count + 2);
}

static void add_keyframe(pose_history *h, int64_t time_ns, const pose *p)
{
    if (replaces_last(TIMELINE(h->keyframes, h->first_keyframe), time_ns))
        pose_release(&h->keyframes.items[--h->keyframes.count].pose, &h->spares);
    h->keyframes.items[h->keyframes.count++] = (keyframe){time_ns, pose_retain(p)};
}

void pose_history_add_change(pose_history *h, const pose *from, int64_t starts_ns, const pose *to,
                             int64_t ends_ns)
{
    if (!pose_history_reserve_change(h)) {
        pose_history_clear(h);
        return;
    }
    const timeline line = TIMELINE(h->keyframes, h->first_keyframe);
    if (line.count == 0 || time_at(line, line.count - 1) < starts_ns)
        add_keyframe(h, starts_ns, from);
    add_keyframe(h, ends_ns, to);
}

void pose_history_trim(pose_history *h, int64_t since_ns, size_t limit)
{
    h->first_waypoint += count_stale(TIMELINE(h->waypoints, h->first_waypoint), since_ns, limit);
    if (h->first_waypoint > h->waypoints.count / 2) {
        h->waypoints.count -= h->first_waypoint;
        memmove(h->waypoints.items, h->waypoints.items + h->first_waypoint,
                h->waypoints.count * sizeof(waypoint));
        h->first_waypoint = 0;
    }
    const timeline poses = TIMELINE(h->keyframes, h->first_keyframe);
    if (poses.count > 0)
        forget_keyframes(h, covers(poses, since_ns) ? count_stale(poses, since_ns, limit)
                                                    : poses.count);
}

void pose_history_recall_position(const pose_history *h, int64_t time_ns, posed_body *body)
{
    const timeline line = TIMELINE(h->waypoints, h->first_waypoint);
    if (!covers(line, time_ns))
        return;
    const waypoint *all = &h->waypoints.items[h->first_waypoint];
    const bracket at = bracket_of(line, time_ns);
    body->position = vec_lerp(all[at.from].position, all[at.to].position, at.share);
    body->velocity = vec_scale(vec_sub(all[at.to].position, all[at.from].position), at.rate);
    body->until_ns = clock_earlier(body->until_ns, all[at.to].time_ns);
}

void pose_history_recall_pose(const pose_history *h, int64_t time_ns, posed_body *body)
{
    const timeline line = TIMELINE(h->keyframes, h->first_keyframe);
    if (!covers(line, time_ns))
        return;
    const keyframe *all = &h->keyframes.items[h->first_keyframe];
    const bracket at = bracket_of(line, time_ns);
    body->from = &all[at.from].pose;
    body->to = &all[at.to].pose;
    body->share = at.share;
    body->rate = at.rate;
    body->until_ns = clock_earlier(body->until_ns, all[at.to].time_ns);
}

double pose_history_extent(const pose_history *h, const frame *f, int64_t since_ns, aabb *feet)
{
    for (size_t i = h->waypoints.count; i-- > h->first_waypoint;) {
        const waypoint *past = &h->waypoints.items[i];
        *feet = aabb_join(*feet, (aabb){past->position, past->position});
        if (past->time_ns < since_ns)
            break;
    }
    double reach = 0;
    for (size_t i = h->keyframes.count; i-- > h->first_keyframe;) {
        const keyframe *past = &h->keyframes.items[i];
        const pose *next = i + 1 < h->keyframes.count ? &past[1].pose : &past->pose;
        reach =
            max_of(reach, pose_reach_between(&past->pose, next, f) + past->pose.hull.height / 2);
        if (past->time_ns < since_ns)
            break;
    }
    return reach;
}
