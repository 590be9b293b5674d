/* What keeps a storm small and quick loses nothing of any bullet. */
#include <math.h>

#include "tests/sim/game.h"

enum { DROPS = 1500 }; /* Enough for the cull to keep reminders. */

/* By ticks a second. Each drop falls 5 m in 1 s. */
START_TEST(every_drop_of_a_storm_lands_in_its_turn)
{
    setup()->obj = "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nf 1 2 3\n";
    game *g = game_create("{'rules':{'gravity':10},'arsenal':{'bullets':{'drop':{'speed':0,"
                          "'gravity_scale':1,'count':%d,'launch':{'interval':0.0002}}}}}",
                          DROPS);
    tick(g, 0, "{'do':'spawn','bullet':'drop','origin':[0,0,5],'aim':[0,0,-1]}");
    run_until(g, 2, _i ? 60 : 2);
    const json_t *ends = events(g, "'type':'bullet_end','reason':'map'");
    ck_assert_uint_eq(json_array_size(ends), DROPS);
    const double first = number(ends, "0.time");
    ck_assert_double_eq_tol(first, 1, 2e-4);
    for (size_t i = 0; i < DROPS; i++) {
        const json_t *end = json_array_get(ends, i);
        if (number(end, "bullet_id") != (double)i + 1 ||
            fabs(number(end, "time") - first - 0.0002 * (double)i) > 1e-8)
            ck_abort_msg("drop %zu: %s", i, json_text(end));
    }
}
END_TEST

START_TEST(shots_in_flight_keep_their_own_terms)
{
    game *g =
        ARMED(.bullet = "'speed':5,'attack':{'damage':8}", .actors = "{'id':2,'position':[9,0,0]}");
    tick(g, 0.2,
         "{'actor':1,'do':'spawn','bullet':'round','at':0},"
         "{'actor':1,'do':'spawn','bullet':'round','at':0.1}");
    call(g, "tick", "{'time':0.3,'actors':[{'id':1,'damage_scale':0.5}]}");
    tick(g, 0.4, "{'actor':1,'do':'spawn','bullet':'round'}");
    call(g, "update", "{'arsenal':{'bullets':{'round':{'attack':{'damage':20}}}}}");
    tick(g, 3, "{'actor':1,'do':'spawn','bullet':'round','at':0.5}");
    EXPECT(each(events(g, "'type':'hit'"), "damage"), "[8,8,4,10]");
}
END_TEST

START_TEST(a_wall_that_is_many_ticks_away_is_reported_in_full)
{
    setup()->obj = "usemtl brick\nv 10 -9 -9\nv 10 9 -9\nv 10 0 9\nf 1 2 3\n";
    game *g = ARMED(.bullet = "'speed':5,'radius':0.5");
    tick(g, 0, "{'actor':1,'do':'fire'}");
    run_until(g, 2, 10);
    EXPECT(events(g, "'type':'impact'"),
           "[{'time':1.9,'position':[10,0,1.6],'normal':[-1,0,0],'material':'brick'}]");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_drop_of_a_storm_lands_in_its_turn, 0, 2);
    tcase_add_test(tests, shots_in_flight_keep_their_own_terms);
    tcase_add_test(tests, a_wall_that_is_many_ticks_away_is_reported_in_full);
}
