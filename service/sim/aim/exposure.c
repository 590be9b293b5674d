#include "service/sim/aim/exposure.h"

#include "service/geom/float4.h"

#define ROW_METRES 0.2

enum { COLUMNS = 3, MOST_ROWS = 9 }; /* A grid fits the bits of an unsigned. */

/* One look at one body. */
typedef struct {
    viewpoint *view;
    dvec3 right, up;       /* Across the line of sight. */
    unsigned near_shadows; /* A bit for each that may fall on him. */
    surface wall;          /* The obstacle that the latest rays have met, */
    int wall_hits;         /* and how many in a row. */
} look;

void viewpoint_init(viewpoint *v, scene *s, int64_t time_ns, dvec3 from)
{
    const map_filter opaque = {.materials = s->arsenal, .blocks = BLOCKS_LANES};
    v->eye = (sight){&s->map, s->frame, map_view_at(time_ns), opaque, from, INFINITY};
    v->shadows_made = 0;
}

/* Whether a point is more than `depth` inside a shadow. */
static inline bool is_in_shadow(const shadow *s, dvec3 offset, double depth)
{
    return vec_dot(offset, s->sides[0]) > depth && vec_dot(offset, s->sides[1]) > depth &&
           vec_dot(offset, s->sides[2]) > depth && vec_dot(offset, s->normal) - s->depth > depth;
}

static void add_shadow(look *l, uint32_t face)
{
    viewpoint *v = l->view;
    const mesh *faces = level_mesh(v->eye.map->level);
    dvec3 corners[3], normal = {0};
    for (size_t i = 0; i < 3; i++)
        corners[i] = vec_sub(faces->vertices[faces->triangles[face].corners[i]], v->eye.from);
    const double hand = vec_dot(corners[0], vec_cross(corners[1], corners[2])) < 0 ? -1 : 1;
    const size_t place = v->shadows_made++ % VIEWPOINT_SHADOWS;
    shadow *s = &v->shadows[place];
    for (size_t i = 0; i < 3; i++) {
        const dvec3 side = vec_scale(vec_cross(corners[i], corners[(i + 1) % 3]), hand);
        s->sides[i] = vec_unit_or(side, (dvec3){0});
        normal = vec_add(normal, side);
    }
    s->normal = vec_unit_or(normal, (dvec3){0});
    s->depth = vec_dot(corners[0], s->normal);
    l->near_shadows |= 1u << place;
}

/* Picks the shadows that may fall on a sphere. False if one holds all of it. */
static bool pick_shadows(look *l, dvec3 offset, double radius)
{
    const viewpoint *v = l->view;
    for (size_t i = 0; i < v->shadows_made && i < VIEWPOINT_SHADOWS; i++) {
        if (!is_in_shadow(&v->shadows[i], offset, -radius))
            continue;
        if (is_in_shadow(&v->shadows[i], offset, radius))
            return false;
        l->near_shadows |= 1u << i;
    }
    return true;
}

static inline bool is_shadowed(const look *l, dvec3 offset)
{
    for (unsigned left = l->near_shadows; left;)
        if (is_in_shadow(&l->view->shadows[take_lowest_bit(&left)], offset, 0))
            return true;
    return false;
}

static bool ray_gets_to(look *l, dvec3 offset)
{
    const sight *eye = &l->view->eye;
    const sweep ray = {eye->from, vec_unit_or(offset, l->up), vec_length(offset), 0, true};
    map_hit wall;
    if (!map_cast(eye->map, &eye->view, &ray, &eye->filter, &wall))
        return true;
    if (!wall.surface.obstacle)
        add_shadow(l, wall.triangle);
    const bool is_same =
        wall.surface.obstacle == l->wall.obstacle && wall.surface.part == l->wall.part;
    l->wall = wall.surface;
    l->wall_hits = 1 + (is_same ? l->wall_hits : 0);
    return false;
}

static inline bool shows(look *l, dvec3 point)
{
    const dvec3 offset = vec_sub(point, l->view->eye.from);
    return !is_shadowed(l, offset) && ray_gets_to(l, offset);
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
    const double rows = ceil(2 * max_of(wide, tall) / (ROW_METRES * l->view->eye.frame->per_metre));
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

/* Whether one shadow holds all of the grid. */
static bool is_wholly_hidden(const look *l, const grid *g, const int corners[4])
{
    unsigned holding = l->near_shadows;
    for (size_t i = 0; i < 4 && holding; i++) {
        const dvec3 offset = vec_sub(grid_point(g, corners[i]), l->view->eye.from);
        for (unsigned left = holding; left;) {
            const unsigned place = take_lowest_bit(&left);
            if (!is_in_shadow(&l->view->shadows[place], offset, 0))
                holding &= ~(1u << place);
        }
    }
    return holding != 0;
}

static inline dvec3 cell_point(const grid *g, const convex *solid, int cell)
{
    const dvec3 point = grid_point(g, cell);
    return g->is_filled && cell >= COLUMNS && cell < (g->rows - 1) * COLUMNS
               ? point
               : convex_nearest(solid, point);
}

static inline unsigned bit_if_shown(look *l, const grid *g, const convex *solid, int cell)
{
    return (unsigned)shows(l, cell_point(g, solid, cell)) << cell;
}

/* Whether the last `rays` all met one convex obstacle, which then hides all between them too. */
static bool is_behind_one_solid(const look *l, int rays)
{
    const sight *eye = &l->view->eye;
    motion now;
    const obstacle *o = l->wall.obstacle && l->wall_hits == rays
                            ? map_obstacle(eye->map, &eye->view, l->wall.obstacle, &now)
                            : NULL;
    return o && !o->mesh;
}

/* A bit for each cell that shows. One that lies between two that do is taken to. */
static unsigned find_shown(look *l, const convex *solid, const grid *g)
{
    const int cells = g->rows * COLUMNS;
    const int corners[4] = {cells - 1, 0, cells - COLUMNS, COLUMNS - 1};
    l->wall_hits = 0;
    const bool middle_shows = shows(l, g->center);
    if (!middle_shows && is_wholly_hidden(l, g, corners))
        return 0;
    unsigned shown = 0, known = 0;
    for (size_t i = 0; i < 4; i++) {
        if (!(known >> corners[i] & 1))
            shown |= bit_if_shown(l, g, solid, corners[i]);
        known |= 1u << corners[i];
    }
    if (middle_shows && shown == known)
        return (1u << cells) - 1;
    if (is_behind_one_solid(l, 1 + __builtin_popcount(known)))
        return 0;
    /* Every other row goes first, and in a row its ends. */
    for (int first = 0; first < 2; first++) {
        for (int row = first; row < g->rows; row += 2) {
            const int start = row * COLUMNS, order[COLUMNS] = {start, start + 2, start + 1};
            for (size_t i = 0; i < COLUMNS; i++) {
                const unsigned bit = 1u << order[i];
                const unsigned beside = i == 2 ? bit << 1 | bit >> 1 : ~0u;
                const unsigned around = first ? bit << COLUMNS | bit >> COLUMNS : ~0u;
                if ((shown & beside) == beside || (shown & around) == around)
                    shown |= bit;
                else if (!(known & bit))
                    shown |= bit_if_shown(l, g, solid, order[i]);
            }
        }
    }
    return shown;
}

/* Of a solid's points that show, the one nearest to their middle, drawn a little into the solid. */
static dvec3 best_point(const grid *g, const convex *solid, unsigned shown)
{
    dvec3 middle = {0}, best = {0};
    for (unsigned left = shown; left;)
        middle = vec_along(middle, cell_point(g, solid, (int)take_lowest_bit(&left)),
                           1.0 / __builtin_popcount(shown));
    double least = INFINITY;
    for (unsigned left = shown; left;) {
        const dvec3 point = cell_point(g, solid, (int)take_lowest_bit(&left));
        if (vec_distance(point, middle) < least) {
            least = vec_distance(point, middle);
            best = point;
        }
    }
    return vec_lerp(convex_nearest(solid, best), convex_center(solid), 1e-3);
}

double exposure_of(viewpoint *v, const posed_body *body, dvec3 *point)
{
    const frame *f = v->eye.frame;
    const dvec3 offset = vec_sub(posed_body_center(body, f), v->eye.from);
    look l = {v, .near_shadows = 0};
    if (!pick_shadows(&l, offset, pose_reach_between(body->from, body->to, f)))
        return 0;
    const basis axes = frame_heading(f, vec_unit_or(offset, f->axes.forward));
    l.right = axes.right;
    l.up = axes.up;
    convex solids[MAX_HITBOXES];
    const size_t count = posed_body_solids(body, f, solids);
    double whole = 0, seen = 0, most = 0;
    for (size_t i = 0; i < count; i++) {
        const grid g = grid_of(&l, &solids[i]);
        const unsigned shown = find_shown(&l, &solids[i], &g);
        const double area = vec_length(g.across) * vec_length(g.along) + 1e-12;
        const double part = area * ((double)__builtin_popcount(shown) / (g.rows * COLUMNS));
        whole += area;
        seen += part;
        if (point && part > most)
            *point = best_point(&g, &solids[i], shown);
        most = max_of(most, part);
    }
    return seen / whole;
}
