/* Sidesteps that bodies can take, and that spread a squad out when all take them at once. */
#include "service/base/rng.h"
#include "service/base/vec.h"
#include "tests/sim/game.h"

#define FRIEND_AND_TARGET "{'id':3,'team':1,'position':[3,0.1,0]},{'id':2,'position':[12,0,0]}"

enum { MOST_MEMBERS = 8 };

/* Everyone takes his step at once. Returns how many rounds it takes until all can fire. */
static int rounds_to_spread(dvec3 *places, int count)
{
    game *g = game_create("{'actors':[{'id':99,'position':[20,0,0]}]}");
    for (int round = 0; round < 20; round++) {
        for (int i = 0; i < count; i++)
            call(g, "tick", "{'actors':[{'id':%d,'team':1,'position':[%.9f,%.9f,0]}]}", i + 1,
                 places[i].x, places[i].y);
        int firing = 0;
        for (int i = 0; i < count; i++) {
            const json_t *result =
                pick(call(g, "lanes", "{'lanes':[{'shooter':%d,'target':99}]}", i + 1), "lanes.0");
            if (json_is_true(pick(result, "can_fire")))
                firing++;
            else
                places[i] = vec_add(places[i], vector(result, "sidestep"));
        }
        if (firing == count)
            return round;
    }
    return 20;
}

START_TEST(a_file_of_eight_spreads_out_in_four_rounds)
{
    rng random = {(uint64_t)_i};
    dvec3 places[MOST_MEMBERS];
    for (int i = 0; i < MOST_MEMBERS; i++)
        places[i] = (dvec3){-1.5 * i, _i ? 0.2 * (rng_uniform(&random) - 0.5) : 0, 0};
    ck_assert_int_le(rounds_to_spread(places, MOST_MEMBERS), 4);
}
END_TEST

START_TEST(friends_on_one_spot_part)
{
    dvec3 places[MOST_MEMBERS] = {{0, 0, 0}};
    ck_assert_int_le(rounds_to_spread(places, _i), _i);
}
END_TEST

/* With nothing in the way he would go to his right, which is -y. */
START_TEST(a_step_is_one_that_his_body_can_take)
{
    static const struct {
        const char *obstacles;
        int side;
    } cases[] = {
        {FLOOR, -1},
        {"{'id':1,'min':[-5,-1,-1],'max':[20,5,0]}", 1},                /* A drop. */
        {"{'id':1,'min':[-5,-1,-1],'max':[20,1,0]}", 0},                /* One on each side. */
        {FLOOR ",{'id':1,'min':[-1,-5,0],'max':[1,-1,0.3]}", -1},       /* A stair. */
        {FLOOR ",{'id':1,'min':[-1,-5,0],'max':[1,-1,0.6]}", 1},        /* Too tall a one. */
        {FLOOR ",{'id':1,'min':[-1,-5,0],'max':[1,-1.8,3]}", 1},        /* No room at the end. */
        {FLOOR ",{'id':1,'min':[-0.4,-1.1,0],'max':[-0.2,-0.9,3]}", 1}, /* A post at his back. */
        {FLOOR ",{'id':1,'min':[-1,-1.1,1.7],'max':[1,-0.9,3]}", 1},    /* A beam above his eye. */
    };
    const dvec3 step = vector(
        lane(ARMED(.actors = FRIEND_AND_TARGET, .obstacles = cases[_i].obstacles), "'target':2"),
        "sidestep");
    ck_assert_int_eq((step.y > 0) - (step.y < 0), cases[_i].side);
}
END_TEST

/* The post hides the target from 1.52 to 2.1 m to his right, and a wall shuts his left. */
START_TEST(a_step_goes_on_until_the_target_shows)
{
    game *g = ARMED(.actors = FRIEND_AND_TARGET,
                    .obstacles = "{'id':1,'min':[6,-1.04,0],'max':[6.05,-0.76,3]},"
                                 "{'id':2,'min':[-1,0.5,0],'max':[1,0.6,3]}");
    EXPECT_NEAR(lane(g, "'target':2"), 0.03, "{'sidestep':[0,-2.11,0]}");
}
END_TEST

/* He is 0.8 m to the left, and must end up 1.34 m away. */
START_TEST(a_friend_abreast_is_not_just_tipped_behind_the_muzzle)
{
    game *g = ARMED(.actors = "{'id':3,'team':1,'position':[0,0.8,0]}");
    EXPECT_NEAR(lane(g, "'origin':[0,0,1],'point':[20,0,1]"), 0.03, "{'sidestep':[0,-0.55,0]}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_file_of_eight_spreads_out_in_four_rounds, 0, 10);
    tcase_add_loop_test(tests, friends_on_one_spot_part, 2, 5);
    tcase_add_loop_test(tests, a_step_is_one_that_his_body_can_take, 0, 8);
    tcase_add_test(tests, a_step_goes_on_until_the_target_shows);
    tcase_add_test(tests, a_friend_abreast_is_not_just_tipped_behind_the_muzzle);
}
