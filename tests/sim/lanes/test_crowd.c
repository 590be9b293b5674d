/* In a crowd, lanes find friends through the broad phase. That must change no answer. */
#include "service/base/buffer.h"
#include "service/base/rng.h"
#include "tests/sim/game.h"

enum { FIGHTERS = 16, BYSTANDERS = 100, QUERIES = 60 };

static double between(rng *r, double low, double high)
{
    return low + (high - low) * rng_uniform(r);
}

static const char *fighters(rng *r, double extent)
{
    const char *all = "";
    for (int id = 1; id <= FIGHTERS; id++) {
        double v[5];
        for (int i = 0; i < 5; i++)
            v[i] = between(r, -1, 1);
        all = text("%s%s{'id':%d,'team':%d,'weapons':['grenade_launcher','smg'],'position':[%.3f,%."
                   "3f,%.3f],"
                   "'velocity':[%.3f,%.3f,0]}",
                   all, id > 1 ? "," : "", id, id % 2, extent * v[0], extent * v[1], v[2], 4 * v[3],
                   4 * v[4]);
    }
    return all;
}

START_TEST(distant_bystanders_change_no_verdict_and_no_advice)
{
    rng r = {(uint64_t)_i};
    const char *scene = fighters(&r, 5 << _i), *others = "";
    for (int i = 0; i < BYSTANDERS; i++)
        others = text("%s,{'id':%d,'position':[%d,0,-9000]}", others, 100 + i, 3 * i);
    game *few = game_create("{'actors':[%s]}", scene),
         *many = game_create("{'actors':[%s%s]}", scene, others);
    int blocked = 0;
    for (int i = 0; i < QUERIES; i++) {
        const char *request =
            text("{'lanes':[{'shooter':%d,'target':%d,'flight':%s,'weapon':'%s','lane':{'overshoot'"
                 ":%d}}]}",
                 1 + i % FIGHTERS, 1 + (i + 1 + i / FIGHTERS * 2) % FIGHTERS,
                 i % 3 ? "false" : "true", i % 2 ? "smg" : "grenade_launcher", i % 5);
        const json_t *wanted = call(few, "lanes", "%s", request),
                     *got = call(many, "lanes", "%s", request);
        ck_assert_msg(json_equal(wanted, got), "seed %d, %s\nwanted %s\n   got %s", _i, request,
                      json_text(wanted), json_text(got));
        blocked += pick(wanted, "lanes.0.sidestep") != NULL;
    }
    ck_assert_int_gt(blocked, 3);
}
END_TEST

/* Passing 600 friends among 600 could be more work than a search may do, but here it is not. */
START_TEST(a_wait_outlasts_a_long_file_of_friends)
{
    buffer file = {0};
    for (int i = 0; i < 600; i++)
        buffer_format(&file, ",{'id':%d,'team':1,'position':[5,%.1f,0],'velocity':[0,30,0]}", 2 + i,
                      -0.4 * i);
    game *g = game_create("{'actors':[{'id':1,'team':1}%.*s]}", (int)file.size, file.bytes);
    buffer_release(&file);
    /* The last starts 239.6 m off, and clears a lane at eye height by his top sphere. */
    const json_t *result =
        lane(g, "'point':[10,0,1.6],'lane':{'radius':0,'graze_margin':0,'lookahead':0}");
    ck_assert_double_eq_tol(number(result, "seconds_until_fire"), (239.6 + AT_EYE) / 30, 1e-3);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_wait_outlasts_a_long_file_of_friends);
    tcase_add_loop_test(tests, distant_bystanders_change_no_verdict_and_no_advice, 0, 4);
}
