#include "service/sim/aim/exposure.h"

#define ROW_METRES 0.2

enum { COLUMNS = 3, MOST_ROWS = 9, MOST_CELLS = COLUMNS * MOST_ROWS, MOST_SHADOWS = 8 };

/* What a triangle hides from the eye: the space behind four planes. */
typedef struct {
    dvec3 sides[3]; /* Inward normals of the planes through the eye. */
    dvec3 normal;   /* The triangle's, away from the eye. */
    double depth;
} shadow;

/* One look at one body. Most of a body that is hidden is behind the same few triangles, so those
 * that rays have met are tried before another ray is cast. */
typedef struct {
    const sight *eye;
    dvec3 right, up; /* Across the line of sight. */
    shadow shadows[MOST_SHADOWS];
    size_t shadow_count;
} look;

static inline bool is_in_shadow(const shadow *s, dvec3 offset)
{
    return vec_dot(offset, s->sides[0]) > 0 && vec_dot(offset, s->sides[1]) > 0 &&
           vec_dot(offset, s->sides[2]) > 0 && vec_dot(offset, s->normal) > s->depth;
}

static void add_shadow(look *l, uint32_t face)
{
    const mesh *faces = level_mesh(l->eye->map->level);
    const uint32_t *corners = faces->triangles[face].corners;
    const dvec3 a = vec_sub(faces->vertices[corners[0]], l->eye->from);
    dvec3 b = vec_sub(faces->vertices[corners[1]], l->eye->from);
    dvec3 c = vec_sub(faces->vertices[corners[2]], l->eye->from);
    if (vec_dot(a, vec_cross(b, c)) < 0) {
        const dvec3 first = b;
        b = c;
        c = first;
    }
    shadow *s = &l->shadows[l->shadow_count++];
    *s = (shadow){.sides = {vec_cross(a, b), vec_cross(b, c), vec_cross(c, a)}};
    s->normal = vec_add(vec_add(s->sides[0], s->sides[1]), s->sides[2]);
    s->depth = vec_dot(a, s->normal);
}

static bool shows(look *l, dvec3 point)
{
    const sight *eye = l->eye;
    const dvec3 offset = vec_sub(point, eye->from);
    for (size_t i = l->shadow_count; i > 0; i--)
        if (is_in_shadow(&l->shadows[i - 1], offset))
            return false;
    const sweep ray = {eye->from, vec_unit_or(offset, l->up), vec_length(offset), 0, true};
    map_hit wall;
    if (!map_cast(eye->map, &eye->view, &ray, &eye->filter, &wall))
        return true;
    if (!wall.surface.obstacle && l->shadow_count < MOST_SHADOWS)
        add_shadow(l, wall.triangle);
    return false;
}

/* A solid as a grid that faces the eye. */
typedef struct {
    dvec3 center, across, along; /* The last two reach from the centre to its edges. */
    int rows;
    bool is_filled; /* Only its first and last rows can have points outside the solid. */
} grid;

static grid grid_of(const look *l, const convex *solid)
{
    const dvec3 center = convex_center(solid);
    const double wide = convex_height(solid, center, l->right);
    const double tall = convex_height(solid, center, l->up);
    const dvec3 right = vec_scale(l->right, wide), up = vec_scale(l->up, tall);
    const double rows = ceil(2 * max_of(wide, tall) / (ROW_METRES * l->eye->frame->per_metre));
    return (grid){center, tall >= wide ? right : up, tall >= wide ? up : right,
                  (int)clamped(rows, 1, MOST_ROWS),
                  solid->kind == CONVEX_CAPSULE &&
                      min_of(wide, tall) < 1.01 * solid->capsule.radius &&
                      max_of(wide, tall) > 2 * solid->capsule.radius};
}

static inline dvec3 grid_point(const grid *g, int cell)
{
    const int row = cell / COLUMNS, column = cell % COLUMNS;
    return vec_along(vec_along(g->center, g->along, (2.0 * row + 1) / g->rows - 1), g->across,
                     (2.0 * column + 1) / COLUMNS - 1);
}

/* Whether the latest shadow holds all of the grid. */
static bool is_wholly_hidden(const look *l, const grid *g, const int corners[4])
{
    for (size_t i = 0; i < 4; i++)
        if (l->shadow_count == 0 || !is_in_shadow(&l->shadows[l->shadow_count - 1],
                                                  vec_sub(grid_point(g, corners[i]), l->eye->from)))
            return false;
    return true;
}

/* Gives the points of a solid that show, and returns how many. */
static int find_shown(look *l, const convex *solid, const grid *g, dvec3 shown[MOST_CELLS])
{
    const int cells = g->rows * COLUMNS;
    const int corners[4] = {cells - 1, 0, cells - COLUMNS, COLUMNS - 1};
    bool all_show = shows(l, g->center);
    if (!all_show && is_wholly_hidden(l, g, corners))
        return 0;
    for (size_t i = 0; i < (g->rows > 1 ? 4 : 2) && all_show; i++)
        all_show = shows(l, convex_nearest(solid, grid_point(g, corners[i])));
    int count = 0;
    for (int cell = 0; cell < cells; cell++) {
        shown[count] = grid_point(g, cell);
        if (cell < COLUMNS || cell >= cells - COLUMNS || !g->is_filled)
            shown[count] = convex_nearest(solid, shown[count]);
        count += all_show || shows(l, shown[count]);
    }
    return count;
}

/* Of a solid's points that show, the one nearest to their middle, drawn a little into the solid. */
static dvec3 best_point(const dvec3 *shown, int count, const convex *solid)
{
    dvec3 middle = {0}, best = shown[0];
    for (int i = 0; i < count; i++)
        middle = vec_along(middle, shown[i], 1.0 / count);
    for (int i = 1; i < count; i++)
        if (vec_distance(shown[i], middle) < vec_distance(best, middle))
            best = shown[i];
    return vec_lerp(convex_nearest(solid, best), convex_center(solid), 1e-3);
}

double exposure_of(const sight *eye, const posed_body *body, dvec3 *point)
{
    const frame *f = eye->frame;
    const basis axes = frame_heading(
        f, vec_unit_or(vec_sub(posed_body_center(body, f), eye->from), f->axes.forward));
    look l;
    l.eye = eye;
    l.right = axes.right;
    l.up = axes.up;
    l.shadow_count = 0;
    convex solids[MAX_HITBOXES];
    const size_t count = posed_body_solids(body, f, solids);
    double whole = 0, seen = 0, most = 0;
    for (size_t i = 0; i < count; i++) {
        const grid g = grid_of(&l, &solids[i]);
        dvec3 shown[MOST_CELLS];
        const int cells = find_shown(&l, &solids[i], &g, shown);
        const double area = vec_length(g.across) * vec_length(g.along) + 1e-12;
        const double part = area * ((double)cells / (g.rows * COLUMNS));
        whole += area;
        seen += part;
        if (point && cells > 0 && part > most)
            *point = best_point(shown, cells, &solids[i]);
        most = max_of(most, part);
    }
    return seen / whole;
}
