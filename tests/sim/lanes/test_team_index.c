/* The roster and its sieve only save time: every answer is the plain way's, to the bit, and a
 * request's allowance runs out at the same query. $SEEDS tries that many scenes a test. */
#include <stdlib.h>

#include "service/base/message.h"
#include "service/persist/arsenal_file.h"
#include "service/sim/world/lane_query.h"
#include "service/sim/world/state.h"
#include "tests/sim/melee.h"
#include "tests/support/suite.h"

enum { ROUNDS = 3 };

typedef struct {
    int waits, steps, over_budget;
} coverage;

static uint64_t seed_count(uint64_t usual)
{
    const char *asked = getenv("SEEDS");
    return asked ? strtoull(asked, NULL, 10) : usual;
}

/* Returns the work that was left. */
static int64_t answer(melee *m, team_index *hulls, msg_lane_query_list queries,
                      msg_lane_result **results)
{
    world *w = m->world;
    *results = arena_alloc(&m->memory, queries.count, sizeof **results);
    context_begin(&w->live, &m->memory, w->scene.limits.max_query_work);
    lane_query_answer_all(&w->live, NULL, hulls, &queries, *results);
    return w->live.work_left;
}

static void compare(melee *m, uint64_t seed, msg_lane_query_list queries, coverage *seen)
{
    team_index *hulls = &m->world->team_index;
    ck_assert(team_index_refresh(hulls, &m->world->scene, m->world->live.now_ns));
    if (seed % 2)
        hulls->filter = &simd_filter_portable;
    msg_lane_result *plain, *quick;
    const int64_t left = answer(m, NULL, queries, &plain);
    ck_assert_int_le(answer(m, hulls, queries, &quick), left);
    for (size_t i = 0; i < queries.count; i++) {
        if (!message_equal(&msg_lane_result_type, &plain[i], &quick[i]))
            ck_abort_msg("seed %llu, query %zu", (unsigned long long)seed, i);
        seen->waits += plain[i].seconds_until_fire > 0;
        seen->steps += !vec_is_zero(plain[i].sidestep);
        seen->over_budget += plain[i].has.reason && plain[i].reason == REASON_OVER_BUDGET;
    }
}

static void compare_scenes(uint64_t seeds, size_t queries, double flights)
{
    msg_sim_limits limits = {0};
    message_fill_defaults(&msg_sim_limits_type, &limits, 1);
    base_arsenal *standard = arsenal_file_load(NULL, 0, &limits, &(problem){0});
    coverage seen = {0};
    for (uint64_t seed = 0; seed < seed_count(seeds); seed++) {
        melee m = melee_create(standard, seed);
        for (int round = 0; round < ROUNDS; round++) {
            compare(&m, seed, melee_queries(&m, queries, flights), &seen);
            melee_stir(&m);
        }
        melee_destroy(&m);
    }
    base_arsenal_destroy(standard);
    ck_assert(seen.waits > 20 && seen.steps > 10 && seen.over_budget > 10);
}

START_TEST(straight_lanes_get_the_same_answers_with_a_roster)
{
    compare_scenes(100, 30, 0);
}
END_TEST

START_TEST(trajectory_checks_get_the_same_answers_with_a_roster)
{
    compare_scenes(40, 5, 0.8);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, straight_lanes_get_the_same_answers_with_a_roster);
    tcase_add_test(tests, trajectory_checks_get_the_same_answers_with_a_roster);
}
