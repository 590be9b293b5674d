/* Seeded scenes, against a brute-force stepper that shares no code with the simulation. */
#include <math.h>

#include "service/base/rng.h"
#include "service/base/vec.h"
#include "tests/sim/game.h"

#define STEP 1e-4
#define LIFETIME 1.5
/* A scene whose outcome changes with a bullet this much wider has no answer. */
#define GRAZE 0.004

enum { ACTORS = 10, BOXES = 3, SCENES = 60, WALL = -1, SCENES_A_TEST = 30 };

typedef struct {
    dvec3 direction;
    double speed, gravity_scale, thrust, drag, radius, growth;
    int passes;
    dvec3 feet[ACTORS], velocities[ACTORS];
    dvec3 centers[BOXES], halves[BOXES];
    double yaws[BOXES];
} scene;

typedef struct {
    int count;
    int met[ACTORS + 1]; /* An actor's index, or WALL. */
    double times[ACTORS + 1];
} story;

static double between(rng *r, double low, double high)
{
    return low + (high - low) * rng_uniform(r);
}

static double sometimes(rng *r, double low, double high)
{
    return rng_uniform(r) < 0.5 ? between(r, low, high) : 0;
}

static dvec3 within(rng *r, dvec3 low, dvec3 high)
{
    const double x = between(r, low.x, high.x), y = between(r, low.y, high.y);
    return (dvec3){x, y, between(r, low.z, high.z)};
}

/* Actors are sent to cross near the bullet's path at about the time that it does. */
static scene random_scene(rng *r)
{
    scene s = {.direction =
                   vec_unit_or(within(r, (dvec3){1, -1, 0}, (dvec3){2, 1, 1}), (dvec3){0})};
    s.speed = between(r, 10, 30);
    s.gravity_scale = sometimes(r, 0, 1);
    s.thrust = sometimes(r, -3, 6);
    s.drag = sometimes(r, 0, 0.4);
    s.radius = sometimes(r, 0, 0.4);
    s.growth = sometimes(r, 0, 0.5);
    s.passes = (int)between(r, 0, 8);
    for (int i = 0; i < ACTORS + BOXES; i++) {
        const double time = between(r, i < ACTORS ? 0.2 : 0.7, 1.4);
        dvec3 near =
            vec_scale(s.direction, (s.speed + (s.thrust - s.drag * s.speed) * time / 2) * time);
        near.z -= 9.81 * s.gravity_scale * time * time / 2;
        near = vec_add(near, within(r, (dvec3){-1, -1, -2}, (dvec3){1, 1, 0}));
        if (i < ACTORS) {
            s.velocities[i] = within(r, (dvec3){-8, -8, -1}, (dvec3){8, 8, 1});
            s.feet[i] = vec_along(near, s.velocities[i], -time);
        } else {
            s.centers[i - ACTORS] = near;
            s.halves[i - ACTORS] = within(r, (dvec3){0.05, 0.05, 0.05}, (dvec3){0.8, 0.8, 0.8});
            s.yaws[i - ACTORS] = between(r, 0, 3);
        }
    }
    return s;
}

static double gap_to_actor(const scene *s, int i, dvec3 at, double time)
{
    const dvec3 p = vec_sub(at, vec_along(s->feet[i], s->velocities[i], time));
    return vec_length((dvec3){p.x, p.y, p.z - clamped(p.z, 0.34, 1.46)}) - 0.34;
}

/* Negative inside. */
static double gap_to_box(const scene *s, int i, dvec3 at)
{
    const dvec3 p = vec_sub(at, s->centers[i]);
    if (vec_dot(p, p) > 4)
        return INFINITY;
    const double c = cos(s->yaws[i]), n = sin(s->yaws[i]);
    const dvec3 out =
        vec_sub((dvec3){fabs(c * p.x + n * p.y), fabs(c * p.y - n * p.x), fabs(p.z)}, s->halves[i]);
    return vec_length(vec_max(out, (dvec3){0})) + min_of(max_of(out.x, max_of(out.y, out.z)), 0);
}

static void add(story *told, int met, double time)
{
    told->met[told->count] = met;
    told->times[told->count++] = time;
}

static story step_through(const scene *s, double margin)
{
    story told = {0};
    bool was_hit[ACTORS] = {0};
    dvec3 at = {0}, velocity = vec_scale(s->direction, s->speed);
    for (int step = 0; step * STEP <= LIFETIME; step++) {
        const double time = step * STEP;
        for (int i = 0; i < ACTORS; i++) {
            if (was_hit[i] || gap_to_actor(s, i, at, time) > s->radius + s->growth * time + margin)
                continue;
            was_hit[i] = true;
            add(&told, i, time);
            if (told.count > s->passes)
                return told;
        }
        for (int i = 0; i < BOXES; i++) {
            if (gap_to_box(s, i, at) <= s->radius + margin) {
                add(&told, WALL, time);
                return told;
            }
        }
        const dvec3 pull = vec_along((dvec3){0, 0, -9.81 * s->gravity_scale}, velocity,
                                     s->thrust / vec_length(velocity) - s->drag);
        at = vec_along(vec_along(at, velocity, STEP), pull, STEP * STEP / 2);
        velocity = vec_along(velocity, pull, STEP);
    }
    return told;
}

static bool same_cast(const story *a, const story *b)
{
    for (int i = 0; i < a->count && i < b->count; i++)
        if (a->met[i] != b->met[i])
            return false;
    return a->count == b->count;
}

static const char *listed(dvec3 v)
{
    return text("[%.17g,%.17g,%.17g]", v.x, v.y, v.z);
}

static story simulate(const scene *s)
{
    const char *actors = "", *boxes = "";
    for (int i = 0; i < ACTORS; i++)
        actors = text("%s%s{'id':%d,'position':%s,'velocity':%s}", actors, i ? "," : "", i + 1,
                      listed(s->feet[i]), listed(s->velocities[i]));
    for (int i = 0; i < BOXES; i++)
        boxes = text("%s%s{'id':%d,'center':%s,'half_size':%s,'rotation':[0,0,%.17g,%.17g]}", boxes,
                     i ? "," : "", i + 1, listed(s->centers[i]), listed(s->halves[i]),
                     sin(s->yaws[i] / 2), cos(s->yaws[i] / 2));
    game *g = game_create("{'actors':[%s],'obstacles':[%s],'arsenal':{'bullets':{'round':{"
                          "'lifetime':%g,'speed':%.17g,'gravity_scale':%.17g,'acceleration':%.17g,"
                          "'drag':%.17g,'radius':%.17g,'grow':{'radius':%.17g,'time':2},"
                          "'penetrate':{'actors':%d}}}}}",
                          actors, boxes, LIFETIME, s->speed, s->gravity_scale, s->thrust, s->drag,
                          s->radius, s->radius + 2 * s->growth, s->passes);
    call(g, "spawn", "{'bullet':'round','origin':[0,0,0],'aim':%s}", listed(s->direction));
    run_until(g, 2, 7);
    story told = {0};
    for (size_t i = 0; i < json_array_size(g->log); i++) {
        const json_t *event = json_array_get(g->log, i);
        if (pick(event, "victim") || pick(event, "outcome"))
            add(&told, pick(event, "victim") ? (int)number(event, "victim") - 1 : WALL,
                number(event, "time"));
    }
    game_end(g);
    return told;
}

START_TEST(the_same_victims_are_hit_at_the_same_times)
{
    int hits = 0, walls = 0;
    for (int seed = _i * SCENES_A_TEST; seed < (_i + 1) * SCENES_A_TEST; seed++) {
        const scene s = random_scene(&(rng){(uint64_t)seed});
        const story wide = step_through(&s, GRAZE), narrow = step_through(&s, -GRAZE);
        if (!same_cast(&wide, &narrow))
            continue;
        const story told = simulate(&s);
        ck_assert_msg(same_cast(&told, &wide), "seed %d: %d meetings, wanted %d", seed, told.count,
                      wide.count);
        for (int i = 0; i < told.count; i++) {
            ck_assert_msg(told.times[i] >= wide.times[i] - STEP && told.times[i] <= narrow.times[i],
                          "seed %d: met at %f, wanted %f to %f", seed, told.times[i], wide.times[i],
                          narrow.times[i]);
            ++*(told.met[i] == WALL ? &walls : &hits);
        }
    }
    ck_assert_int_gt(hits, SCENES_A_TEST);
    ck_assert_int_gt(walls, 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_same_victims_are_hit_at_the_same_times, 0,
                        SCENES / SCENES_A_TEST);
}
