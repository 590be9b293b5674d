/* Random skeletons, compared with the gap to each hitbox at many moments. A test's index is its
 * seed. */
#include <math.h>

#include "service/geom/convex.h"
#include "tests/sim/staging.h"

#define TICK 0.2

enum { BONES = 3, SAMPLES = 300 };

/* Hitbox n is on bone n. The first is a box, and the others are capsules from the bone to `end`. */
typedef struct {
    transform root, bones[BONES];
    dvec3 ends[BONES]; /* Of the box, its centre. In world axes. */
    dquat box_turn;
} skeleton;

static const dvec3 box_half = {0.1, 0.3, 0.2};
static const double capsule_radius = 0.12;

static skeleton random_skeleton(rng *r)
{
    skeleton s = {.root.position = random_vector(r, 0.5)};
    s.root.rotation = random_rotation(r);
    s.box_turn = random_rotation(r);
    for (size_t i = 0; i < BONES; i++) {
        s.bones[i].position = random_vector(r, 0.6);
        s.bones[i].rotation = random_rotation(r);
        s.ends[i] = random_vector(r, 0.5);
    }
    return s;
}

static const char *offset_text(dvec3 v)
{
    return vector_text((dvec3){v.x, -v.y, v.z});
}

static const char *entry_of(const skeleton *s)
{
    const char *bones = "",
               *shapes =
                   text("{'bone':0,'box':{'center':%s,'half_size':%s,'rotation':%s}}",
                        offset_text(s->ends[0]), vector_text(box_half), rotation_text(s->box_turn));
    for (int i = 0; i < BONES; i++) {
        bones = text("%s%s{'position':%s,'rotation':%s}", bones, i ? "," : "",
                     vector_text(s->bones[i].position), rotation_text(s->bones[i].rotation));
        if (i)
            shapes = text("%s,{'bone':%d,'capsule':{'a':[0,0,0],'b':%s,'radius':%g}}", shapes, i,
                          offset_text(s->ends[i]), capsule_radius);
    }
    return text("{'id':2,'health':1e6,'position':%s,'rotation':%s,'bones':[%s],'shapes':[%s]}",
                vector_text(s->root.position), rotation_text(s->root.rotation), bones, shapes);
}

static double gap_to(const skeleton ends[2], double time, dvec3 point)
{
    const double share = time / TICK;
    const transform root = transform_blend(&ends[0].root, &ends[1].root, share);
    double least = INFINITY;
    for (size_t i = 0; i < BONES; i++) {
        const transform bone = transform_blend(&ends[0].bones[i], &ends[1].bones[i], share);
        const transform own = {vec_lerp(ends[0].ends[i], ends[1].ends[i], share),
                               rotation_blend(ends[0].box_turn, ends[1].box_turn, share)};
        const dvec3 local = transform_in(&bone, transform_in(&root, point));
        const convex box = {CONVEX_BOX,
                            .box = {{0, 0, 0}, box_half, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
        const convex limb = {CONVEX_CAPSULE, .capsule = {{0, 0, 0}, own.position, capsule_radius}};
        least = min_of(least, i ? convex_distance(&limb, local)
                                : convex_distance(&box, transform_in(&own, local)));
    }
    return least;
}

typedef enum { PROJECTILE, CAUGHT_UP, HITSCAN, REWOUND, SHOT_KIND_COUNT } shot_kind;

/* Fires at a skeleton as it changes during one tick. Returns whether that was a hit. */
static bool check_shot(const skeleton ends[2], shot_kind kind, rng *r, const char *label)
{
    const bool is_instant = kind == HITSCAN || kind == REWOUND,
               is_late = kind == CAUGHT_UP || kind == REWOUND;
    const double at = is_instant ? floor(random_in(r, 1, 199)) / 1000 : 0, range = 3;
    const dvec3 origin = vec_scale(vec_unit_or(random_vector(r, 1), (dvec3){1, 0, 0}), 2);
    const dvec3 aim = vec_unit_or(vec_sub(random_vector(r, 0.5), origin), origin);
    game *g = game_create("{'arsenal':{'bullets':{'round':{'hitscan':%s,'speed':%g,'range':%g,"
                          "'radius':0.05}}},'actors':[%s]}",
                          is_instant ? "true" : "false", range / TICK, range, entry_of(&ends[0]));
    call(g, "tick",
         "{'time':%g,'actors':[%s],'commands':[{'do':'spawn','bullet':'round',"
         "'origin':%s,'aim':%s,'at':%g,'rewind':%g}]}",
         TICK, entry_of(&ends[1]), vector_text(origin), vector_text(aim), is_late ? TICK : at,
         is_late ? TICK - at : 0);
    const json_t *hit = pick(events(g, "'type':'hit'"), "0");
    const double reached = hit ? number(hit, "distance") : range;
    double gap = 0;
    for (int i = 0; i <= SAMPLES; i++) {
        const double distance = reached * i / SAMPLES;
        gap = gap_to(ends, is_instant ? at : TICK * distance / range,
                     vec_along(origin, aim, distance)) -
              0.05;
        if (gap < -1e-5 && reached > 0)
            ck_abort_msg("%s: it is %g inside at %g", label, -gap, distance);
    }
    ck_assert_msg(!hit || gap < 1e-5, "%s: a hit from %g away", label, gap);
    const bool is_hit = hit != NULL;
    game_end(g);
    return is_hit;
}

START_TEST(a_shot_hits_the_first_hitbox_that_it_touches_as_that_then_is)
{
    rng r = {(uint64_t)_i};
    int hits = 0;
    for (int trial = 0; trial < 128; trial++) {
        skeleton ends[2] = {random_skeleton(&r)};
        ends[1] = random_skeleton(&r);
        /* Each part in turn is left as it was, since what does not change takes a quicker way. */
        if (trial & 4)
            ends[1].root.rotation = ends[0].root.rotation;
        for (size_t i = 0; i < BONES; i++) {
            ends[1].bones[i] = ends[trial & 8 ? 0 : 1].bones[i];
            ends[1].ends[i] = ends[trial & 16 ? 0 : 1].ends[i];
        }
        ends[1].box_turn = ends[trial & 16 ? 0 : 1].box_turn;
        hits += check_shot(ends, trial % SHOT_KIND_COUNT, &r, text("trial %d", trial));
    }
    ck_assert_int_gt(hits, 25);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_shot_hits_the_first_hitbox_that_it_touches_as_that_then_is, 0, 4);
}
