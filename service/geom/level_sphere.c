/* Decides, in doubles, what a swept sphere meets in a level.
 *
 * A sphere that overlaps a wall and slides along it runs into the edge of the wall's next triangle.
 * So when a sphere has left something freely and then hits something, the faces that it left become
 * supports, and it is swept again past all that lies behind them. */
#include "service/geom/level_search.h"

/* How far a triangle may stand proud of a support, as a share of the centre's clearance. Files
 * round their numbers, so a sloping wall is never quite flat. */
#define FLUSH 1e-3

static bool is_passed(const level_support *s, dvec3 corner)
{
    const double height = vec_dot(vec_sub(corner, s->point), s->normal);
    return height >= s->lowest && height <= s->highest;
}

static bool is_behind_support(const level_search *s, const triangle *t)
{
    for (const level_support *face = s->supports; face < s->supports + s->support_count; face++)
        if (is_passed(face, t->a) && is_passed(face, t->b) && is_passed(face, t->c))
            return true;
    return false;
}

static void note_left(level_search *s, const triangle *t, uint32_t index, uint32_t material)
{
    const double clearance = vec_distance(s->path->origin, triangle_nearest(t, s->path->origin));
    if (clearance > s->left_clearance || (clearance == s->left_clearance && index > s->left) ||
        !level_search_sees(s, index, material, 0))
        return;
    s->left = index;
    s->left_clearance = clearance;
}

bool level_try_sphere(level_search *s, const level_leaf *leaf, unsigned place)
{
    /* Nothing beats a touch at the start but one that comes earlier in the file. */
    if (s->distance == 0 && leaf->triangles[place] > s->triangle && !s->path->leaving_is_free)
        return false;
    const triangle t = level_face_triangle(s->level, &leaf->faces[place]);
    double distance;
    const triangle_outcome outcome =
        triangle_meet_sphere(&t, s->path, s->slack, s->distance, &distance);
    if (outcome == TRIANGLE_MISSED || is_behind_support(s, &t))
        return false;
    if (outcome == TRIANGLE_MET)
        return level_search_offer(s, leaf, place, distance);
    note_left(s, &t, leaf->triangles[place], leaf->faces[place].material);
    return false;
}

static void add_support(level_search *s)
{
    const triangle t = level_triangle(s->level, s->left);
    sweep_hit touch;
    triangle_touch(&t, s->path, s->slack, 0, &touch);
    level_support added = {touch.point, touch.normal, -INFINITY,
                           FLUSH * s->left_clearance + 4 * s->slack};
    if (s->left_clearance <= s->slack) {
        /* A centre on the face leaves by the side that it heads for. Heading along the face, it has
         * no behind. */
        added.normal = vec_scale(touch.normal, -1);
        if (vec_dot(added.normal, s->path->direction) < FLUSH)
            added.lowest = -added.highest;
    }
    s->supports[s->support_count++] = added;
}

void level_search_sphere(level_search *s)
{
    s->support_count = 0;
    for (;;) {
        s->left = LEVEL_NO_TRIANGLE;
        s->left_clearance = INFINITY;
        s->level->tester->sphere(s);
        if (s->triangle == LEVEL_NO_TRIANGLE || s->left == LEVEL_NO_TRIANGLE ||
            s->support_count == LEVEL_MAX_SUPPORTS)
            return;
        add_support(s);
        s->triangle = LEVEL_NO_TRIANGLE;
        s->distance = s->path->range;
    }
}
