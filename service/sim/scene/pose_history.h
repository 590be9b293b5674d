/* Where one actor has been, for rewinding. */
#pragma once
#include "service/base/mem.h"
#include "service/sim/scene/hitboxes.h"

/* All that decides an actor's figure, but for the hitboxes themselves. */
typedef struct {
    dvec3 position, aim;
    dquat rotation; /* Of unit length. */
    hull hull;
    double reach;
    uint32_t hitbox_count;
    bool has_rotation;
    bool is_posed; /* Its hitboxes came from the game and not from its body. */
} pose;

typedef struct {
    int64_t time_ns;
    pose pose;
    size_t first_hitbox;
} keyframe;

/* Keyframes in order of time. Two at one time are the two sides of a jump, which is therefore never
 * interpolated across. A zeroed history is empty and ready. */
typedef struct {
    ARRAY_OF(keyframe) keyframes;
    size_t oldest; /* Those before it are forgotten, and wait to be moved over. */
    ARRAY_OF(hitbox) hitboxes;
} pose_history;

void pose_history_clear(pose_history *h);
void pose_history_release(pose_history *h);

/* Makes room, so that the next note cannot fail. False when memory runs out. */
bool pose_history_reserve(pose_history *h, size_t hitbox_count);

/* Adds a keyframe. If memory runs out the history is cleared instead. */
void pose_history_record(pose_history *h, int64_t now_ns, const pose *now, const hitbox *hitboxes);

/* Forgets what is not needed from `since_ns` on, and the oldest beyond `limit` keyframes. */
void pose_history_trim(pose_history *h, int64_t since_ns, size_t limit);

/* Asks the CPU to fetch what the next note and trim will touch, which is long out of its caches. */
static inline void pose_history_prefetch(const pose_history *h)
{
    if (h->keyframes.count < h->oldest + 3 || h->keyframes.count + 1 >= h->keyframes.capacity)
        return;
    const keyframe *oldest = &h->keyframes.items[h->oldest];
    const keyframe *next = &h->keyframes.items[h->keyframes.count];
    __builtin_prefetch(&oldest[1].time_ns);
    __builtin_prefetch(&oldest[2].time_ns);
    __builtin_prefetch(&next->pose.hull);
    __builtin_prefetch(&next[1]);
}

/* The figure at a time before the newest keyframe; false for any later time. */
bool pose_history_body(const pose_history *h, const frame *f, int64_t time_ns, posed_body *form);

posed_body pose_to_body(const pose *s, const frame *f, const hitbox *hitboxes);
