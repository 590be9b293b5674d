/* The team index and its filter only save time: every answer is that of trying every actor, to the
 * bit, and a request takes the same work. $SEEDS tries that many scenes a test. */
#include <stdlib.h>

#include "service/base/message.h"
#include "service/persist/arsenal_file.h"
#include "service/sim/lanes/tools.h"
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

/* Returns the work that was left. Without a filter, a search offers every actor. */
static int64_t answer(melee *m, simd_filter *filter, msg_lane_query_list queries,
                      msg_lane_result **results)
{
    sim_context *ctx = &m->world->live;
    team_index_refresh(&ctx->lanes->index, ctx->scene);
    ctx->lanes->index.filter = filter;
    *results = arena_alloc(&m->memory, queries.count, sizeof **results);
    context_begin(ctx, &m->memory, budget_of(ctx->scene->limits.max_query_work, "max_query_work"));
    lane_query_answer_all(ctx, NULL, &queries, *results);
    return ctx->budget.work_left;
}

static void compare(melee *m, uint64_t seed, msg_lane_query_list queries, coverage *seen)
{
    msg_lane_result *plain, *quick;
    const int64_t left = answer(m, NULL, queries, &plain);
    ck_assert_int_eq(
        answer(m, seed % 2 ? simd_filter_portable : simd_filter_best(), queries, &quick), left);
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

START_TEST(straight_lanes_get_the_same_answers_with_the_index)
{
    compare_scenes(100, 30, 0);
}
END_TEST

START_TEST(flight_checks_get_the_same_answers_with_the_index)
{
    compare_scenes(40, 5, 0.8);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, straight_lanes_get_the_same_answers_with_the_index);
    tcase_add_test(tests, flight_checks_get_the_same_answers_with_the_index);
}
