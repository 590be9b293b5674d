/* Ear clipping, in the plane of the two axes that show the most of the polygon. */
#include "service/codec/mesh/draft/polygon.h"

#include "service/base/vec.h"

/* Tests of a corner against an ear. Their number can grow as the cube of a polygon's size. */
#define MAX_WORK ((size_t)200000000)

struct polygon_corner {
    double x, y;
    uint32_t before, after;
    bool is_clipped;
};

/* Positive if the path a, b, c turns left. */
static double turn(const polygon_corner *a, const polygon_corner *b, const polygon_corner *c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool coincide(const polygon_corner *a, const polygon_corner *b)
{
    return a->x == b->x && a->y == b->y;
}

/* Lays the polygon out as a ring that runs anticlockwise. */
static void flatten(polygon_corner *ring, const dvec3 *vertices, const uint32_t *corners,
                    uint32_t count)
{
    const dvec3 first = vertices[corners[0]];
    dvec3 area = {0, 0, 0};
    for (uint32_t i = 2; i < count; i++)
        area = vec_add(area, vec_cross(vec_sub(vertices[corners[i - 1]], first),
                                       vec_sub(vertices[corners[i]], first)));
    const double facing[3] = {area.x, area.y, area.z};
    const int larger = fabs(area.y) > fabs(area.x);
    const int axis = fabs(area.z) > fabs(facing[larger]) ? 2 : larger;
    for (uint32_t i = 0; i < count; i++) {
        const dvec3 v = vec_sub(vertices[corners[i]], first);
        const double parts[3] = {v.x, v.y, v.z};
        ring[i] = (polygon_corner){.x = parts[(axis + 1) % 3],
                                   .y = parts[(axis + 2) % 3] * copysign(1, facing[axis]),
                                   .before = (i + count - 1) % count,
                                   .after = (i + 1) % count};
    }
}

/* If any corner lies in an ear, one of the dents does, so only they are tried. */
static bool is_ear(polygon_cutter *cutter, const polygon_corner *tip)
{
    const polygon_corner *ring = cutter->ring.items;
    const polygon_corner *a = &ring[tip->before], *b = &ring[tip->after];
    cutter->work++;
    if (coincide(a, tip) || coincide(tip, b) || coincide(a, b))
        return true;
    if (turn(a, tip, b) <= 0)
        return false;
    for (size_t i = 0; i < cutter->dents.count; i++) {
        const polygon_corner *p = &ring[cutter->dents.items[i]];
        cutter->work++;
        if (!p->is_clipped && turn(b, a, p) >= 0 && turn(a, tip, p) >= 0 && turn(tip, b, p) >= 0 &&
            !coincide(p, a) && !coincide(p, tip) && !coincide(p, b))
            return false;
    }
    return true;
}

polygon_result polygon_cut(polygon_cutter *cutter, const dvec3 *vertices, const uint32_t *corners,
                           uint32_t count, mesh_triangle *triangles)
{
    if (count == 3) {
        *triangles = (mesh_triangle){.corners = {corners[0], corners[1], corners[2]}};
        return POLYGON_CUT;
    }
    if (!ARRAY_RESERVE(&cutter->ring, count) || !ARRAY_RESERVE(&cutter->dents, count))
        return POLYGON_NO_MEMORY;
    polygon_corner *ring = cutter->ring.items;
    flatten(ring, vertices, corners, count);
    cutter->dents.count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (turn(&ring[ring[i].before], &ring[i], &ring[ring[i].after]) <= 0)
            cutter->dents.items[cutter->dents.count++] = i;

    for (uint32_t at = 1, left = count, refused = 0; left > 2; at = ring[at].after) {
        polygon_corner *tip = &ring[at];
        if (cutter->work > MAX_WORK)
            return POLYGON_TOO_INTRICATE;
        /* A polygon that crosses itself or has no area may have no ear, and loses any corner. */
        if (left > 3 && refused < left && !is_ear(cutter, tip)) {
            refused++;
            continue;
        }
        *triangles++ =
            (mesh_triangle){.corners = {corners[tip->before], corners[at], corners[tip->after]}};
        ring[tip->before].after = tip->after;
        ring[tip->after].before = tip->before;
        tip->is_clipped = true;
        left--;
        refused = 0;
    }
    return POLYGON_CUT;
}

void polygon_cutter_release(polygon_cutter *cutter)
{
    mem_free(cutter->ring.items);
    mem_free(cutter->dents.items);
    *cutter = (polygon_cutter){0};
}
