#include "service/geom/wall_thickness.h"

#include "service/base/vec.h"

#define FLATTEST 0.1 /* The least cosine that a sphere's way through a face is stretched by. */
#define FURTHEST_SKINS 4e9 /* Further than across any level. */

enum {
    MAX_LAYERS = 256,
    MOST_NESTED_LAYERS = 16, /* Windings that have not added up by then are taken as arbitrary. */
};

/* The faces that the ray meets at one distance. */
typedef struct {
    double distance, cos;
    int fronts, backs;
} layer;

/* Finds the layers along a ray in order, as they are asked for. */
typedef struct {
    const wall_probe *probe;
    sweep ray;
    level_hit next; /* The first face that is in no layer yet. */
    bool has_next;
    size_t count;
    layer layers[MAX_LAYERS];
} layer_scan;

double wall_lead(double radius, double cos)
{
    return radius / max_of(cos, FLATTEST);
}

static bool comes_later(const void *context, uint32_t triangle, uint32_t material, double distance)
{
    const layer_scan *scan = context;
    const double last = scan->next.touch.distance;
    return material == scan->probe->material &&
           (distance > last || (distance == last && triangle > scan->next.triangle));
}

static void advance(layer_scan *scan)
{
    level_hit found;
    scan->has_next =
        level_cast(scan->probe->mesh, &scan->ray, (level_filter){comes_later, scan}, &found);
    if (scan->has_next)
        scan->next = found;
}

static void begin(layer_scan *scan, const wall_probe *probe, dvec3 from, double after)
{
    scan->probe = probe;
    scan->ray = (sweep){from, probe->direction, FURTHEST_SKINS * probe->skin, 0, false};
    scan->next = (level_hit){.touch.distance = after, .triangle = UINT32_MAX};
    scan->count = 0;
    advance(scan);
}

static bool faces_ray(const layer_scan *scan)
{
    const mesh *m = level_mesh(scan->probe->mesh);
    const uint32_t *corners = m->triangles[scan->next.triangle].corners;
    const dvec3 a = m->vertices[corners[0]], b = m->vertices[corners[1]],
                c = m->vertices[corners[2]];
    return vec_dot(vec_cross(vec_sub(b, a), vec_sub(c, a)), scan->ray.direction) < 0;
}

/* NULL if there are not so many. */
static const layer *layer_at(layer_scan *scan, size_t index)
{
    while (scan->count <= index && scan->count < MAX_LAYERS && scan->has_next) {
        layer *added = &scan->layers[scan->count++];
        *added = (layer){scan->next.touch.distance,
                         -vec_dot(scan->next.touch.normal, scan->ray.direction), 0, 0};
        for (; scan->has_next &&
               scan->next.touch.distance <= added->distance + scan->probe->skin / 10;
             advance(scan))
            ++*(faces_ray(scan) ? &added->fronts : &added->backs);
    }
    return index < scan->count ? &scan->layers[index] : NULL;
}

/* Follows the solids that begin at layer `first` by counting the way in and out of each. Returns
 * the layer at which all have been left, or 0 if the windings do not add up. */
static size_t pair_by_winding(layer_scan *scan, size_t first, double *thickness)
{
    const layer *last = layer_at(scan, first);
    const int sign = last->fronts > last->backs ? 1 : -1;
    int depth = sign * (last->fronts - last->backs);
    double sum = 0;
    for (size_t i = first + 1, nested = 0; depth > 0 && nested < MOST_NESTED_LAYERS; i++) {
        const layer *next = layer_at(scan, i);
        if (!next)
            break;
        sum += depth * (next->distance - last->distance);
        depth += sign * (next->fronts - next->backs);
        nested += next->fronts != next->backs;
        last = next;
        if (depth == 0) {
            *thickness += sum;
            return i;
        }
    }
    return 0;
}

/* Takes the next layer as the way out, unless that has more faces than the way in: then one solid
 * touches another there. Returns 0 if there is no way out. */
static size_t pair_by_order(layer_scan *scan, size_t first, double *thickness)
{
    const layer *entry = layer_at(scan, first), *exit = layer_at(scan, first + 1);
    size_t last = first + 1;
    if (!exit)
        return 0;
    while (exit->fronts + exit->backs > entry->fronts + entry->backs && layer_at(scan, last + 1))
        exit = layer_at(scan, ++last);
    *thickness += exit->distance - entry->distance;
    return last;
}

static double overhang_of(const wall_probe *probe, double cos)
{
    return probe->skin + wall_lead(probe->radius, cos);
}

/* Whether the sphere touches the layer after `last` before it is clear of that. */
static bool wall_goes_on(layer_scan *scan, size_t last)
{
    const layer *exit = layer_at(scan, last), *next = layer_at(scan, last + 1);
    return next && next->distance - wall_lead(scan->probe->radius, next->cos) <=
                       exit->distance + overhang_of(scan->probe, exit->cos) + scan->probe->skin;
}

/* Starts a scan just before the touch. False if the sphere only grazes an edge of the wall.
 *
 * The ray is moved a little into the solid, and by an odd amount aside, so that it meets each face
 * once and not at an edge that two triangles share. */
static bool begin_at_touch(layer_scan *scan, const wall_probe *probe, const sweep_hit *touch,
                           wall_measure *wall)
{
    const double cos = -vec_dot(probe->direction, touch->normal), skin = probe->skin;
    const dvec3 aside = vec_along(vec_scale(touch->normal, -0.05), (dvec3){0.31, 0.73, 0.57}, 0.01);
    const double back = skin * (1 + 0.1 / max_of(cos, 1e-3));
    *wall = (wall_measure){.sheets = 1, .overhang = overhang_of(probe, cos)};
    begin(scan, probe,
          vec_along(vec_along(touch->point, vec_flatten(aside, probe->direction), skin),
                    probe->direction, -back),
          -1);
    const layer *first = layer_at(scan, 0);
    return first && first->distance <= 3 * back;
}

static void end_at(layer_scan *scan, size_t last, wall_measure *wall)
{
    wall->depth = scan->layers[last].distance - scan->layers[0].distance;
    wall->overhang = overhang_of(scan->probe, scan->layers[last].cos);
}

bool wall_measure_solids(const wall_probe *probe, const sweep_hit *touch, wall_measure *wall)
{
    layer_scan scan;
    if (!begin_at_touch(&scan, probe, touch, wall))
        return true;
    double thickness = 0;
    size_t last = 0;
    for (size_t first = 0; first == 0 || wall_goes_on(&scan, last); first = last + 1) {
        last = pair_by_winding(&scan, first, &thickness);
        if (!last && !(last = pair_by_order(&scan, first, &thickness)))
            return false;
    }
    wall->thickness = thickness;
    end_at(&scan, last, wall);
    return true;
}

void wall_measure_sheets(const wall_probe *probe, const sweep_hit *touch, wall_measure *wall)
{
    layer_scan scan;
    if (!begin_at_touch(&scan, probe, touch, wall))
        return;
    size_t last = 0;
    while (wall_goes_on(&scan, last))
        last++;
    wall->sheets = 0;
    /* A front and a back that coincide are the two sides of one sheet. */
    for (const layer *l = scan.layers; l <= scan.layers + last; l++)
        wall->sheets += l->fronts > l->backs ? l->fronts : l->backs;
    end_at(&scan, last, wall);
}

bool wall_find_face(const wall_probe *probe, dvec3 from, double expected, wall_measure *face)
{
    layer_scan scan;
    begin(&scan, probe, from, probe->skin);
    const layer *best = layer_at(&scan, 0), *next;
    for (size_t i = 1; best && best->distance < expected && (next = layer_at(&scan, i)) &&
                       next->distance - expected < expected - best->distance;
         i++)
        best = next;
    if (best)
        *face = (wall_measure){.depth = best->distance, .overhang = overhang_of(probe, best->cos)};
    return best != NULL;
}
