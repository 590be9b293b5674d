/* The incremental algorithm, on points rounded to a grid so that every test is exact in 64 bits and
 * the result is the same on every machine. */
#include "service/codec/mesh/draft/convex_hull.h"

#include <math.h>

#include "service/base/vec.h"

enum { GRID = 1 << 19, MAX_WORK = 1 << 29 };

typedef struct {
    int64_t x, y, z;
} cell;

typedef struct {
    uint32_t corners[3]; /* Anticlockwise from outside. */
    cell normal;
} face;

typedef struct {
    uint32_t from, to;
} edge;

typedef struct {
    cell *points;
    uint32_t count;
    ARRAY_OF(face) faces;
    ARRAY_OF(edge) horizon;
    size_t *work;
} hull;

static cell difference(cell a, cell b)
{
    return (cell){a.x - b.x, a.y - b.y, a.z - b.z};
}

static face face_of(const hull *h, uint32_t a, uint32_t b, uint32_t c)
{
    const cell u = difference(h->points[b], h->points[a]),
               v = difference(h->points[c], h->points[a]);
    return (face){{a, b, c}, {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x}};
}

static int64_t height_above(const hull *h, const face *f, uint32_t point)
{
    const cell d = difference(h->points[point], h->points[f->corners[0]]);
    return f->normal.x * d.x + f->normal.y * d.y + f->normal.z * d.z;
}

static bool is_zero(cell c)
{
    return c.x == 0 && c.y == 0 && c.z == 0;
}

static void round_to_grid(hull *h, const dvec3 *vertices)
{
    dvec3 low = vertices[0], high = low;
    for (uint32_t i = 1; i < h->count; i++) {
        low = vec_min(low, vertices[i]);
        high = vec_max(high, vertices[i]);
    }
    const dvec3 size = vec_sub(high, low);
    const double scale = GRID / max_of(max_of(size.x, size.y), max_of(size.z, 1e-100));
    for (uint32_t i = 0; i < h->count; i++) {
        const dvec3 p = vec_scale(vec_sub(vertices[i], low), scale);
        h->points[i] = (cell){llround(p.x), llround(p.y), llround(p.z)};
    }
}

/* Finds a triangle with some point off its plane. False if all are flat. */
static bool find_start(const hull *h, face *base, uint32_t *apex)
{
    uint32_t b = 1;
    while (b < h->count && is_zero(difference(h->points[b], h->points[0])))
        b++;
    uint32_t c = b + 1;
    while (c < h->count && is_zero(face_of(h, 0, b, c).normal))
        c++;
    if (c >= h->count)
        return false;
    *base = face_of(h, 0, b, c);
    *apex = c + 1;
    while (*apex < h->count && height_above(h, base, *apex) == 0)
        ++*apex;
    return *apex < h->count;
}

/* An edge that two removed faces share is not on the horizon. */
static bool toggle_edge(hull *h, uint32_t from, uint32_t to)
{
    *h->work += h->horizon.count;
    for (size_t i = 0; i < h->horizon.count; i++) {
        if (h->horizon.items[i].from == to && h->horizon.items[i].to == from) {
            h->horizon.items[i] = h->horizon.items[--h->horizon.count];
            return true;
        }
    }
    if (!ARRAY_RESERVE(&h->horizon, h->horizon.count + 1))
        return false;
    h->horizon.items[h->horizon.count++] = (edge){from, to};
    return true;
}

/* Removes the faces that see `point`, and joins it to their outline. False when memory runs out. */
static bool add_point(hull *h, uint32_t point)
{
    size_t kept = 0;
    h->horizon.count = 0;
    *h->work += h->faces.count;
    for (size_t i = 0; i < h->faces.count && *h->work <= MAX_WORK; i++) {
        const face f = h->faces.items[i];
        if (height_above(h, &f, point) <= 0)
            h->faces.items[kept++] = f;
        else if (!toggle_edge(h, f.corners[0], f.corners[1]) ||
                 !toggle_edge(h, f.corners[1], f.corners[2]) ||
                 !toggle_edge(h, f.corners[2], f.corners[0]))
            return false;
    }
    h->faces.count = kept;
    if (!ARRAY_RESERVE(&h->faces, kept + h->horizon.count))
        return false;
    for (size_t i = 0; i < h->horizon.count; i++)
        h->faces.items[h->faces.count++] =
            face_of(h, h->horizon.items[i].from, h->horizon.items[i].to, point);
    return true;
}

/* Leaves no faces if the points are flat. */
static bool build(hull *h, problem *err)
{
    face base;
    uint32_t apex = 0;
    if (!find_start(h, &base, &apex))
        return true;
    if (!ARRAY_RESERVE(&h->faces, 2))
        return problem_no_memory(err);
    h->faces.items[0] = base;
    h->faces.items[1] = face_of(h, base.corners[0], base.corners[2], base.corners[1]);
    h->faces.count = 2;
    bool ok = add_point(h, apex);
    /* Stepping by a large prime scatters the points, so that the hull soon hides most of them. */
    for (uint64_t i = 0; ok && i < h->count && *h->work <= MAX_WORK; i++)
        ok = add_point(h, (uint32_t)(i * 4294967291U % h->count));
    if (!ok)
        return problem_no_memory(err);
    return *h->work <= MAX_WORK ||
           problem_fail(err, PROBLEM_INVALID, NULL,
                        "the convex colliders up to this one, of %u vertices, are too detailed to "
                        "wrap; simplify them",
                        h->count);
}

bool convex_hull_wrap(mesh_draft *draft, size_t first_vertex, size_t first_triangle, problem *err)
{
    if (draft->triangles.count == first_triangle)
        return true;
    hull h = {.count = (uint32_t)(draft->vertices.count - first_vertex), .work = &draft->hull_work};
    h.points = mem_alloc(h.count, sizeof *h.points);
    if (!h.points)
        return problem_no_memory(err);
    round_to_grid(&h, draft->vertices.items + first_vertex);
    bool ok = build(&h, err);
    const uint32_t material = draft->triangles.items[first_triangle].material;
    if (h.faces.count > 0)
        draft->triangles.count = first_triangle;
    for (size_t i = 0; ok && i < h.faces.count; i++) {
        uint32_t corners[3];
        for (size_t j = 0; j < 3; j++)
            corners[j] = (uint32_t)first_vertex + h.faces.items[i].corners[j];
        ok = mesh_draft_add_face(draft, corners, 3, material, err);
    }
    mem_free(h.points);
    mem_free(h.faces.items);
    mem_free(h.horizon.items);
    return ok;
}
