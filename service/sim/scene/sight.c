#include "service/sim/scene/sight.h"

#include "service/sim/scene/silhouette.h"

#define FAIR_SHARE 0.05
#define INSET_METRES 0.02 /* So that the floor does not hide the feet that stand on it. */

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
    const unsigned cells = silhouette_cells(s);
    int shown = 0;
    for (unsigned cell = 0; cell < cells && shown < enough * cells; cell++)
        shown += shows(eye, body, silhouette_point(s, cell));
    return (double)shown / cells;
}

double sight_exposure(const sight *eye, const posed_body *body, double enough)
{
    convex solids[MAX_HITBOXES];
    silhouette outlines[MAX_HITBOXES];
    const size_t count = posed_body_solids(body, eye->frame, solids);
    double whole = 0, shown = 0;
    for (size_t i = 0; i < count; i++) {
        outlines[i] = silhouette_of(&solids[i], eye->frame, eye->from);
        whole += silhouette_area(&outlines[i]);
    }
    for (size_t i = 0; i < count && shown < enough * whole; i++) {
        const double area = silhouette_area(&outlines[i]);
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
