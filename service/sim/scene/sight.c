#include "service/sim/scene/sight.h"

#define FAIR_SHARE 0.05
#define ROW_METRES 0.2
#define INSET_METRES 0.02 /* So that the floor does not hide the feet that stand on it. */

enum { MOST_ROWS = 9, COLUMNS = 3 };

/* A solid as a rectangle that faces the eye. */
typedef struct {
    dvec3 center, along, across; /* The last two reach from the centre to its edges. */
    double rounding;             /* The radius of a capsule's ends; 0 for a box. */
} silhouette;

static silhouette silhouette_of(const convex *solid, const sight *eye)
{
    const dvec3 center = convex_center(solid);
    const basis looking = frame_heading(
        eye->frame, vec_unit_or(vec_sub(center, eye->from), eye->frame->axes.forward));
    if (solid->kind == CONVEX_CAPSULE) {
        const dvec3 axis = vec_unit_or(vec_sub(solid->capsule.b, solid->capsule.a), looking.up);
        const dvec3 side = vec_unit_or(vec_cross(axis, looking.forward), looking.right);
        return (silhouette){center, vec_scale(axis, convex_radius(solid)),
                            vec_scale(side, solid->capsule.radius), solid->capsule.radius};
    }
    /* The two axes of a box that look the longest. */
    const dvec3 half = solid->box.half_size;
    dvec3 half_axes[3] = {vec_scale(solid->box.axes[0], half.x),
                          vec_scale(solid->box.axes[1], half.y),
                          vec_scale(solid->box.axes[2], half.z)};
    for (size_t pass = 0; pass < 3; pass++) {
        dvec3 *pair = &half_axes[pass % 2];
        if (vec_length(vec_cross(pair[0], looking.forward)) <
            vec_length(vec_cross(pair[1], looking.forward))) {
            const dvec3 shorter = pair[0];
            pair[0] = pair[1];
            pair[1] = shorter;
        }
    }
    return (silhouette){center, half_axes[0], half_axes[1], 0};
}

static double area_of(const silhouette *s)
{
    return vec_length(s->along) * vec_length(s->across) + 1e-12;
}

static bool is_in_view(const sight *eye, dvec3 point)
{
    return vec_distance(eye->from, point) <= eye->range &&
           !map_blocks(eye->map, &eye->view, eye->from, point, &eye->filter);
}

static bool shows(const sight *eye, const posed_body *body, dvec3 point)
{
    const dvec3 core = hull_nearest_on_axis(&body->from->hull, eye->frame, body->position, point);
    return is_in_view(eye, point) && !map_blocks(eye->map, &eye->view, core, point, &eye->filter);
}

/* The share of one solid that shows, counted until it is `enough`. */
static double solid_exposure(const sight *eye, const posed_body *body, const silhouette *s,
                             double enough)
{
    const double half_length = vec_length(s->along);
    const int rows =
        (int)clamped(ceil(2 * half_length / (ROW_METRES * eye->frame->per_metre)), 1, MOST_ROWS);
    int shown = 0;
    for (int row = 0; row < rows && shown < enough * rows * COLUMNS; row++) {
        const double along = (2.0 * row + 1) / rows - 1;
        const double into_end = max_of(s->rounding - (1 - fabs(along)) * half_length, 0);
        const double width =
            into_end > 0 ? sqrt(1 - into_end * into_end / (s->rounding * s->rounding)) : 1;
        for (int column = -1; column <= 1; column++)
            shown += shows(eye, body,
                           vec_along(vec_along(s->center, s->along, along), s->across,
                                     width * column * 2 / COLUMNS));
    }
    return (double)shown / (rows * COLUMNS);
}

double sight_exposure(const sight *eye, const posed_body *body, double enough)
{
    convex solids[MAX_HITBOXES];
    silhouette outlines[MAX_HITBOXES];
    const size_t count = posed_body_solids(body, eye->frame, solids);
    double whole = 0, shown = 0;
    for (size_t i = 0; i < count; i++) {
        outlines[i] = silhouette_of(&solids[i], eye);
        whole += area_of(&outlines[i]);
    }
    for (size_t i = 0; i < count && shown < enough * whole; i++) {
        const double area = area_of(&outlines[i]);
        shown += area * solid_exposure(eye, body, &outlines[i], (enough * whole - shown) / area);
    }
    return shown / whole;
}

bool sight_shows_fair_part(const sight *eye, const posed_body *body)
{
    const hull *h = &body->from->hull;
    const double inset = min_of(INSET_METRES * eye->frame->per_metre, h->height / 2);
    const double heights[] = {h->height / 2, h->height - inset, inset};
    for (size_t i = 0; i < 3 && !body->from->hitboxes; i++)
        if (shows(eye, body, vec_along(body->position, eye->frame->axes.up, heights[i])))
            return true;
    return sight_exposure(eye, body, FAIR_SHARE) >= FAIR_SHARE;
}
