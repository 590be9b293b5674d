#include "service/sim/scene/pose_history.h"

#include <string.h>

void pose_history_clear(pose_history *h)
{
    h->keyframes.count = h->oldest = h->hitboxes.count = 0;
}

void pose_history_release(pose_history *h)
{
    mem_free(h->keyframes.items);
    mem_free(h->hitboxes.items);
}

static bool same_kinds(const hitbox *a, const hitbox *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i].is_box != b[i].is_box || strcmp(a[i].zone, b[i].zone) != 0)
            return false;
    return true;
}

static bool same_hitboxes(const hitbox *a, const hitbox *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!vec_equal(a[i].a, b[i].a) || !vec_equal(a[i].b, b[i].b) || a[i].radius != b[i].radius)
            return false;
    return same_kinds(a, b, count);
}

/* Makes `h->hitboxes` end with these, which it does already if they have not changed. */
static bool store_hitboxes(pose_history *h, const hitbox *hitboxes, size_t count)
{
    const size_t stored = h->hitboxes.count;
    if (count == 0 ||
        (stored >= count && same_hitboxes(h->hitboxes.items + stored - count, hitboxes, count)))
        return true;
    if (!ARRAY_RESERVE(&h->hitboxes, stored + count))
        return false;
    memcpy(h->hitboxes.items + stored, hitboxes, count * sizeof *hitboxes);
    h->hitboxes.count += count;
    return true;
}

bool pose_history_reserve(pose_history *h, size_t hitbox_count)
{
    return ARRAY_RESERVE(&h->keyframes, h->keyframes.count + 1) &&
           ARRAY_RESERVE(&h->hitboxes, h->hitboxes.count + hitbox_count);
}

void pose_history_record(pose_history *h, int64_t now_ns, const pose *now, const hitbox *hitboxes)
{
    const size_t count = h->keyframes.count, kept = count - h->oldest;
    const keyframe *all = h->keyframes.items;
    /* Of all the stances of one instant, only the first and the last can ever be seen. */
    if (kept && all[count - 1].time_ns == now_ns &&
        (kept == 1 || all[count - 2].time_ns == now_ns)) {
        const keyframe *before = kept > 1 ? &all[count - 2] : NULL;
        h->hitboxes.count =
            before ? before->first_hitbox + before->pose.hitbox_count : all[count - 1].first_hitbox;
        h->keyframes.count--;
    }
    if (!ARRAY_RESERVE(&h->keyframes, h->keyframes.count + 1) ||
        !store_hitboxes(h, hitboxes, now->hitbox_count)) {
        pose_history_clear(h);
        return;
    }
    h->keyframes.items[h->keyframes.count++] =
        (keyframe){now_ns, *now, h->hitboxes.count - now->hitbox_count};
}

/* Moves what is kept to the front of both arrays. */
static void compact(pose_history *h)
{
    keyframe *all = h->keyframes.items;
    size_t unused = h->hitboxes.count;
    h->keyframes.count -= h->oldest;
    memmove(all, all + h->oldest, h->keyframes.count * sizeof *all);
    h->oldest = 0;
    if (unused == 0)
        return;
    for (size_t i = 0; i < h->keyframes.count; i++)
        if (all[i].first_hitbox < unused)
            unused = all[i].first_hitbox;
    if (unused == 0)
        return;
    h->hitboxes.count -= unused;
    memmove(h->hitboxes.items, h->hitboxes.items + unused, h->hitboxes.count * sizeof(hitbox));
    for (size_t i = 0; i < h->keyframes.count; i++)
        all[i].first_hitbox -= unused;
}

void pose_history_trim(pose_history *h, int64_t since_ns, size_t limit)
{
    const size_t count = h->keyframes.count;
    while (h->oldest + 1 < count &&
           (h->keyframes.items[h->oldest + 1].time_ns <= since_ns || count - h->oldest > limit))
        h->oldest++;
    if (h->oldest > count / 2)
        compact(h);
}

posed_body pose_to_body(const pose *s, const frame *f, const hitbox *hitboxes)
{
    posed_body form = {s->position, f->axes, s->hull, s->reach, hitboxes, s->hitbox_count, NULL, 0};
    if (s->hitbox_count)
        form.facing =
            s->has_rotation ? rotation_apply(s->rotation, &f->axes) : frame_facing(f, s->aim);
    return form;
}

static const hitbox *hitboxes_of(const pose_history *h, const keyframe *key)
{
    return key->pose.hitbox_count ? h->hitboxes.items + key->first_hitbox : NULL;
}

static posed_body between(const pose_history *h, const frame *f, const keyframe *before,
                          double share)
{
    const pose *to = &before[1].pose;
    pose now = before->pose;
    now.position = vec_lerp(now.position, to->position, share);
    if (now.hitbox_count && now.has_rotation && to->has_rotation)
        now.rotation = rotation_blend(now.rotation, to->rotation, share);
    if (now.hitbox_count && vec_dot(now.aim, to->aim) >= 0)
        now.aim = direction_towards(f, now.aim, to->aim, share * direction_angle(now.aim, to->aim));

    posed_body form = pose_to_body(&now, f, hitboxes_of(h, before));
    const hitbox *next = hitboxes_of(h, before + 1);
    if (form.hitboxes && next && now.is_posed && to->is_posed &&
        now.hitbox_count == to->hitbox_count && same_kinds(form.hitboxes, next, now.hitbox_count)) {
        form.next_hitboxes = next;
        form.share = share;
        form.reach = max_of(now.reach, to->reach) + now.hull.height + to->hull.height;
    }
    return form;
}

bool pose_history_body(const pose_history *h, const frame *f, int64_t time_ns, posed_body *form)
{
    const keyframe *all = h->keyframes.items;
    size_t low = h->oldest, high = h->keyframes.count;
    if (low == high || time_ns >= all[high - 1].time_ns)
        return false;
    if (time_ns < all[low].time_ns) {
        *form = pose_to_body(&all[low].pose, f, hitboxes_of(h, &all[low]));
        return true;
    }
    for (high--; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(all[middle].time_ns <= time_ns ? &low : &high) = middle;
    }
    *form = between(h, f, &all[low],
                    (double)(time_ns - all[low].time_ns) /
                        (double)(all[high].time_ns - all[low].time_ns));
    return true;
}
