/* In random scenes, advice opens the lane when it is taken, and a scan finds nothing much shorter.
 * $SEEDS tries that many scenes a test. */
#include <stdio.h>
#include <stdlib.h>

#include "service/base/vec.h"
#include "tests/sim/game.h"
#include "tests/sim/skirmish.h"

#define STEP_TOLERANCE 0.05
#define WAIT_TOLERANCE 0.01

typedef struct {
    uint64_t seed;
    world *world;
    arena memory;
    msg_lane_query query;
    bool is_flight;
} trial;

typedef struct {
    int given, longer, missed; /* Advice; with an opening well before it; none, but an opening. */
} findings;

static uint64_t seed_count(uint64_t usual)
{
    const char *asked = getenv("SEEDS");
    return asked ? strtoull(asked, NULL, 10) : usual;
}

static msg_lane_result ask(trial *t, bool advice)
{
    msg_lane_query query = t->query;
    query.advice = advice;
    msg_lanes_reply reply = {0};
    problem err;
    if (!world_lanes(t->world, &(msg_lanes){{&query, 1}, .has.lanes = true}, &t->memory, &reply,
                     &err))
        ck_abort_msg("%s", err.detail);
    return reply.lanes.items[0];
}

static void advance(trial *t, msg_tick request)
{
    problem err;
    if (!world_tick(t->world, &request, &t->memory, &(msg_tick_reply){0}, &err))
        ck_abort_msg("%s", err.detail);
}

/* Finds a pair, in the seed's scene, whose lane a friend blocks. */
static bool begin(trial *t, uint64_t seed, bool is_flight, bool check_geometry)
{
    int64_t modes[SKIRMISH_ACTORS];
    *t = (trial){seed, skirmish_scene(game_library(), seed, modes), .is_flight = is_flight};
    for (int64_t pair = 0; pair < SKIRMISH_SQUAD * SKIRMISH_SQUAD; pair++) {
        const int64_t shooter = 1 + pair % SKIRMISH_SQUAD;
        t->query =
            (msg_lane_query){.shooter = shooter,
                             .target = 1 + SKIRMISH_SQUAD + pair / SKIRMISH_SQUAD,
                             .mode = modes[shooter - 1],
                             .flight = is_flight,
                             .lane = {.check_geometry = check_geometry, .has.check_geometry = true},
                             .has = {.shooter = true,
                                     .target = true,
                                     .mode = true,
                                     .flight = true,
                                     .advice = true,
                                     .lane = true}};
        if (ask(t, false).verdict == VERDICT_BLOCKED_BY_FRIENDLY)
            return true;
    }
    return false;
}

static void end(trial *t)
{
    world_destroy(t->world);
    arena_release(&t->memory);
}

static msg_actor actor_now(trial *t, int64_t id)
{
    msg_world now = {0};
    problem err;
    ck_assert(world_describe(t->world, &t->memory, &now, &err));
    return now.actors.items[id - 1];
}

static bool opens_from(trial *t, const msg_actor *shooter, dvec3 step)
{
    msg_actor moved = {.id = shooter->id,
                       .position = vec_add(shooter->position, step),
                       .velocity = shooter->velocity,
                       .has = {.id = true, .position = true, .velocity = true}};
    advance(t, (msg_tick){.actors = {&moved, 1}, .has.actors = true});
    const msg_lane_result result = ask(t, false);
    return result.can_fire && (!result.has.closest_approach || result.closest_approach >= 0.85);
}

/* Whether any step along the unit `side`, up to `most`, opens the lane. */
static bool scan_steps(trial *t, const msg_actor *shooter, dvec3 side, double most)
{
    for (int i = 0; most - i * STEP_TOLERANCE > 0; i++)
        if (opens_from(t, shooter, vec_scale(side, most - i * STEP_TOLERANCE)))
            return true;
    return false;
}

/* A shorter step may then open the lane, but only by tipping him behind the muzzle. */
static bool has_friend_abreast(trial *t, const msg_actor *shooter)
{
    for (int64_t id = 1; id <= SKIRMISH_SQUAD; id++)
        if (id != shooter->id && vec_distance(actor_now(t, id).position, shooter->position) < 1.5)
            return true;
    return false;
}

static void try_sidestep(trial *t, findings *found)
{
    const dvec3 step = ask(t, true).sidestep;
    const msg_actor shooter = actor_now(t, t->query.shooter);
    const dvec3 line = vec_sub(actor_now(t, t->query.target).position, shooter.position);
    const double length = vec_length(step);
    t->query.lane.check_geometry = length > 0;
    if (length == 0)
        return;
    found->given++;
    ck_assert_msg(opens_from(t, &shooter, step), "seed %llu: the step does not open the lane",
                  (unsigned long long)t->seed);
    ck_assert_msg(length <= 4 + 1e-9 && step.z == 0 &&
                      (t->is_flight || fabs(vec_dot(step, line)) < 1e-6),
                  "seed %llu: the step is not a sidestep", (unsigned long long)t->seed);
    if (!has_friend_abreast(t, &shooter) &&
        scan_steps(t, &shooter, vec_scale(step, 1 / length), length - STEP_TOLERANCE)) {
        found->longer++;
        fprintf(stderr, "seed %llu: a step shorter than %g opens the lane\n",
                (unsigned long long)t->seed, length);
    }
}

static void try_wait(trial *t, findings *found)
{
    const double wait = ask(t, true).seconds_until_fire;
    const double until = wait < 0 ? 10 : wait - WAIT_TOLERANCE, stride = wait < 0 ? 0.5 : 0.04;
    bool opens_sooner = false;
    for (int i = (int)(until / stride); i >= 0 && until > 0 && !opens_sooner; i--) {
        advance(t, (msg_tick){.time = max_of(until - i * stride, 0), .has.time = true});
        opens_sooner = ask(t, false).can_fire;
    }
    if (opens_sooner) {
        ++*(wait < 0 ? &found->missed : &found->longer);
        fprintf(stderr, "seed %llu: told to wait %g s, but the lane opens at %g s\n",
                (unsigned long long)t->seed, wait, world_time(t->world));
    }
    if (wait < 0)
        return;
    found->given++;
    advance(t, (msg_tick){.time = wait, .has.time = true});
    ck_assert_msg(ask(t, false).can_fire, "seed %llu: the wait does not open the lane",
                  (unsigned long long)t->seed);
}

/* A brief opening may be passed over: rarely on a straight lane, when a friend hovers about one of
 * its ends, and more often in a flight check, whose dry run and changing arc can only be sampled.
 */
static void try_seeds(void (*try)(trial *, findings *), bool is_flight)
{
    const uint64_t seeds = seed_count(is_flight ? 30 : 60);
    findings found = {0};
    for (uint64_t seed = 0; seed < seeds; seed++) {
        trial t;
        if (begin(&t, seed, is_flight, try == try_sidestep))
            try(&t, &found);
        end(&t);
    }
    fprintf(stderr, "%d given, %d longer than need be, %d missed\n", found.given, found.longer,
            found.missed);
    ck_assert_int_ge(found.given, (int)seeds / 3);
    ck_assert_int_le(found.longer + found.missed,
                     is_flight ? 3 + found.given / 40 : found.given / 75);
}

START_TEST(a_sidestep_opens_the_lane_and_is_the_shortest)
{
    try_seeds(try_sidestep, _i);
}
END_TEST

START_TEST(a_wait_opens_the_lane_and_is_the_shortest)
{
    try_seeds(try_wait, _i);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_sidestep_opens_the_lane_and_is_the_shortest, 0, 2);
    tcase_add_loop_test(tests, a_wait_opens_the_lane_and_is_the_shortest, 0, 2);
}
