#include "service/sim/bullet_record.h"

const bullet_extras bullet_no_extras = {.emits_ns = TIMER_NEVER, .actor_scale = 1};

static meeting meeting_with(const terrain_hit *wall, int64_t due_ns)
{
    return (meeting){MEETS_MAP, due_ns, wall->touch, wall->material, .surface = wall->surface};
}

meeting bullet_next(const run *r, const bullet *b)
{
    if (b->extras || !b->has_face)
        return bullet_extras_of(b)->next;
    const sweep path = bullet_sweep(r, b);
    const terrain_hit wall = terrain_recall(&r->scene->terrain, &path, b->face, b->face_distance);
    return meeting_with(&wall, bullet_clear_until(b));
}

bool bullet_extend(run *r, bullet *b)
{
    if (b->extras)
        return true;
    bullet_extras *extras = run_take(r, &r->extras);
    if (!extras)
        return false;
    const pool_link link = extras->link;
    *extras = bullet_no_extras;
    extras->link = link;
    if (b->has_face)
        extras->next = bullet_next(r, b);
    b->extras = extras;
    return true;
}

void bullet_expect_wall(run *r, bullet *b, const terrain_hit *wall)
{
    const int64_t due_ns = flight_time_at(&b->flight, wall->touch.distance);
    /* What is due within the window would only be worked out again at once. */
    b->has_face = !b->extras && !wall->surface.obstacle && due_ns > r->horizon_ns &&
                  wall->triangle >> BULLET_FACE_BITS == 0;
    if (b->has_face) {
        b->face = wall->triangle & ((1u << BULLET_FACE_BITS) - 1);
        b->face_distance = wall->touch.distance;
    } else if (bullet_extend(r, b)) {
        b->extras->next = meeting_with(wall, clock_later(due_ns, r->now_ns));
    }
}
