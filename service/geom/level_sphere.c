/* Swept spheres against a level. Triangles are sifted by their bounds, grown by the radius, and
 * decided in doubles.
 *
 * A sphere that overlaps a wall and slides along it runs into the edge of the wall's next triangle.
 * So when a sphere has left something freely and then hits something, the faces that it left become
 * supports, and it is swept again past all that lies behind them. */
#include "service/geom/level_walk.h"

/* How far a triangle may stand proud of a support, as a share of the centre's clearance. Files
 * round their numbers, so a sloping wall is never quite flat. */
#define FLUSH 1e-3

enum { MAX_SUPPORTS = 3 }; /* The corner of a room. */

typedef struct {
    dvec3 point, normal;
    double lowest, highest; /* The heights above it that the sphere passes freely. */
} support;

typedef struct {
    level_search *search;
    level_probe probe;
    support supports[MAX_SUPPORTS];
    int support_count;
    /* The nearest triangle that the sphere has left, apart from those behind a support. */
    uint32_t left;
    double left_clearance;
} sphere;

ALWAYS_INLINE unsigned sift(const level_probe *probe, const level_leaf *leaf)
{
    level_boxes boxes;
    float4 entry;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const float4 *c = leaf->corners[axis];
        const float4 min = float4_min3(c[0], c[1], c[2]), max = float4_max3(c[0], c[1], c[2]);
        const float4 margin = float4_max(max, -min) * FLOAT_MARGIN;
        boxes.planes[axis][0] = min - margin;
        boxes.planes[axis][1] = max + margin;
    }
    return level_probe_boxes(probe, &boxes, &entry) & mask4_bits(level_leaf_used(leaf));
}

static bool is_passed(const support *s, dvec3 corner)
{
    const double height = vec_dot(vec_sub(corner, s->point), s->normal);
    return height >= s->lowest && height <= s->highest;
}

static bool is_behind_support(const sphere *ball, const triangle *t)
{
    for (const support *s = ball->supports; s < ball->supports + ball->support_count; s++)
        if (is_passed(s, t->a) && is_passed(s, t->b) && is_passed(s, t->c))
            return true;
    return false;
}

static void note_left(sphere *ball, const triangle *t, uint32_t index, uint32_t material)
{
    const level_search *s = ball->search;
    const double clearance = vec_distance(s->path->origin, triangle_nearest(t, s->path->origin));
    if (clearance > ball->left_clearance ||
        (clearance == ball->left_clearance && index > ball->left) ||
        !level_search_sees(s, material, 0))
        return;
    ball->left = index;
    ball->left_clearance = clearance;
}

ALWAYS_INLINE bool test_leaf(void *context, const level_leaf *leaf)
{
    sphere *ball = context;
    level_search *s = ball->search;
    __builtin_prefetch(leaf->vertices[3]);
    for (unsigned passed = sift(&ball->probe, leaf); passed;) {
        const unsigned place = take_lowest_bit(&passed);
        const triangle t = level_leaf_triangle(s->level, leaf, place);
        double distance;
        const triangle_outcome outcome =
            triangle_meet_sphere(&t, s->path, s->slack, s->distance, &distance);
        if (outcome == TRIANGLE_MISSED || is_behind_support(ball, &t))
            continue;
        if (outcome == TRIANGLE_LEFT)
            note_left(ball, &t, leaf->triangles[place], leaf->materials[place]);
        /* A sweep that is free to leave cannot trust a hit until it has seen all that it left. */
        else if (level_search_offer(s, &ball->probe, leaf, place, distance) && s->any_will_do &&
                 !s->path->leaving_is_free)
            return true;
    }
    return false;
}

static void add_support(sphere *ball)
{
    const level_search *s = ball->search;
    const triangle t = level_triangle(s->level, ball->left);
    sweep_hit touch;
    triangle_touch(&t, s->path, s->slack, 0, &touch);
    support added = {touch.point, touch.normal, -INFINITY,
                     FLUSH * ball->left_clearance + 4 * s->slack};
    if (ball->left_clearance <= s->slack) {
        /* A centre on the face leaves by the side that it heads for. Heading along the face, it has
         * no behind. */
        added.normal = vec_scale(touch.normal, -1);
        if (vec_dot(added.normal, s->path->direction) < FLUSH)
            added.lowest = -added.highest;
    }
    ball->supports[ball->support_count++] = added;
}

void level_search_sphere(level_search *search)
{
    sphere ball;
    ball.search = search;
    ball.support_count = 0;
    if (!level_probe_aim(&ball.probe, search))
        return;
    for (;;) {
        ball.left = LEVEL_NO_TRIANGLE;
        ball.left_clearance = INFINITY;
        level_walk(search->level, &ball.probe, test_leaf, &ball);
        if (search->triangle == LEVEL_NO_TRIANGLE || ball.left == LEVEL_NO_TRIANGLE ||
            ball.support_count == MAX_SUPPORTS)
            return;
        add_support(&ball);
        search->triangle = LEVEL_NO_TRIANGLE;
        search->distance = search->path->range;
        level_probe_shorten(&ball.probe, search->distance);
    }
}
