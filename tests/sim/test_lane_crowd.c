/* In a crowd, lanes find friends through the broad phase. That must change no answer. */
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

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, distant_bystanders_change_no_verdict_and_no_advice, 0, 4);
}
