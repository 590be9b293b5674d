#include "service/sim/scene/silhouette.h"

#define ROW_METRES 0.2

static void outline_capsule(const convex *solid, const frame *f, dvec3 sight, silhouette *s)
{
    const double radius = solid->capsule.radius;
    const dvec3 half = vec_scale(vec_sub(solid->capsule.b, solid->capsule.a), 0.5);
    const dvec3 side = vec_cross(half, sight);
    if (vec_dot(side, side) > 1e-18) {
        s->along = vec_scale(half, 1 + radius / vec_length(half));
        s->across = vec_scale(side, radius / vec_length(side));
        return;
    }
    const basis looking = frame_heading(f, vec_unit_or(sight, f->axes.forward));
    s->along = vec_scale(looking.up, radius);
    s->across = vec_scale(looking.right, radius);
}

/* By its two axes that look the longest. */
static void outline_box(const convex *solid, dvec3 sight, silhouette *s)
{
    const dvec3 half = solid->box.half_size;
    const dvec3 axes[3] = {vec_scale(solid->box.axes[0], half.x),
                           vec_scale(solid->box.axes[1], half.y),
                           vec_scale(solid->box.axes[2], half.z)};
    double looks[3];
    size_t longest = 0;
    for (size_t i = 0; i < 3; i++) {
        const dvec3 seen = vec_cross(axes[i], sight);
        looks[i] = vec_dot(seen, seen);
        longest = looks[i] > looks[longest] ? i : longest;
    }
    const size_t first = longest == 0 ? 1 : 0, second = longest == 2 ? 1 : 2;
    s->along = axes[longest];
    s->across = axes[looks[second] > looks[first] ? second : first];
}

silhouette silhouette_of(const convex *solid, const frame *f, dvec3 eye)
{
    silhouette s = {convex_center(solid), .rounding = 0};
    if (solid->kind == CONVEX_CAPSULE)
        outline_capsule(solid, f, vec_sub(s.center, eye), &s);
    else
        outline_box(solid, vec_sub(s.center, eye), &s);
    const double half_length = vec_length(s.along);
    if (solid->kind == CONVEX_CAPSULE && half_length > 0)
        s.rounding = solid->capsule.radius / half_length;
    s.rows = 1 + (unsigned)min_of(half_length * (2 - 1e-9) / (ROW_METRES * f->per_metre),
                                  SILHOUETTE_MOST_ROWS - 1);
    return s;
}
