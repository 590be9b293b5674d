/* Who counts, and the verdict that he earns. Unless a test says otherwise the lane is level, 1 m up
 * and 10 m long, so a friend's approach is his distance aside less 0.34. */
#include "tests/sim/game.h"

#define LANE "'origin':[0,0,1],'point':[10,0,1]"
#define WALL "{'id':1,'min':[7,-50,-5],'max':[7.2,50,50]}"

static const char *friend_at(int id, double x, double y, double z)
{
    return text("{'id':%d,'team':1,'position':[%.17g,%.17g,%.17g]}", id, x, y, z);
}

static game *with_walker(double x, double y, const char *velocity)
{
    return ARMED(.actors =
                     text("{'id':2,'team':1,'position':[%g,%g,0],'velocity':%s}", x, y, velocity));
}

static game *with_friend(double x, double y, double z)
{
    return ARMED(.actors = friend_at(2, x, y, z));
}

START_TEST(an_empty_lane_is_clear_and_names_nobody)
{
    EXPECT(
        lane(ARMED(.actors = NULL), LANE),
        "{'verdict':'clear','can_fire':true,'blocker':null,'closest_approach':null,'sidestep':null,"
        "'seconds_until_clear':0,'seconds_until_fire':0,'geometry_checked':true,'cached':false}");
}
END_TEST

START_TEST(the_edges_are_inclusive)
{
    EXPECT(
        lane(with_friend(5, 0, 0), LANE),
        "{'verdict':'blocked_by_friendly','can_fire':false,'blocker':2,'closest_approach':-0.34}");
    EXPECT(lane(with_friend(5, 0.89, 0), LANE), "{'verdict':'blocked_by_friendly'}");
    EXPECT(lane(with_friend(5, -0.8901, 0), LANE),
           "{'verdict':'grazing','can_fire':false,'blocker':2}");
    EXPECT(lane(with_friend(5, 1.34, 0), LANE), "{'verdict':'grazing'}");
    EXPECT(lane(with_friend(5, 1.3401, 0), LANE),
           "{'verdict':'clear','blocker':null,'closest_approach':1.0001}");
    EXPECT(lane(with_friend(5, 1, 0), LANE ",'lane':{'allow_grazing':true}"),
           "{'verdict':'grazing','can_fire':true,'seconds_until_fire':0}");
}
END_TEST

START_TEST(the_first_verdict_that_applies_wins)
{
    game *g =
        ARMED(.obstacles = WALL, .actors = text("%s,%s,%s", friend_at(2, 1, 0.5, 0),
                                                friend_at(3, 9, 0, 0), friend_at(4, 5, 1.2, 0)));
    EXPECT(lane(g, LANE), "{'verdict':'muzzle_blocked','blocker':2,'closest_approach':0.16}");
    EXPECT(lane(g, LANE ",'lane':{'muzzle_clearance':0}"),
           "{'verdict':'blocked_by_friendly','blocker':2}");
    EXPECT(lane(g, LANE ",'ignore':[2]"),
           "{'verdict':'blocked_by_geometry','blocker':null,'closest_approach':0.86}");
    EXPECT(lane(g, LANE ",'ignore':[2,3],'lane':{'check_geometry':false}"),
           "{'verdict':'grazing','blocker':4,'geometry_checked':false}");
}
END_TEST

/* The axis runs from 0.34 to 1.46 above the feet. */
START_TEST(a_friend_above_or_below_is_measured_from_the_end_of_his_axis)
{
    EXPECT(lane(with_friend(5, 0, -2), LANE), "{'verdict':'clear','closest_approach':1.2}");
    EXPECT(lane(with_friend(5, 0.3, 1.06), LANE), "{'closest_approach':0.16}");
    EXPECT(lane(ARMED(.actors = "{'id':2,'team':1,'position':[5,0,0],'body':'human_crouched'}"),
                "'point':[10,0,1.6]"),
           "{'closest_approach':0.4}");
}
END_TEST

START_TEST(the_muzzle_rule_has_a_reach_and_a_cone)
{
    EXPECT(lane(with_friend(1.24, 0, 0), LANE), "{'verdict':'muzzle_blocked','can_fire':false}");
    EXPECT(lane(with_friend(1.2401, 0, 0), LANE), "{'verdict':'blocked_by_friendly'}");
    EXPECT(lane(with_friend(0.8, 0.8, 0), LANE), "{'verdict':'muzzle_blocked'}");
    EXPECT(lane(with_friend(0.8, 0.801, 0), LANE), "{'verdict':'blocked_by_friendly'}");
    EXPECT(lane(with_friend(0.2, 0, 0), LANE ",'lane':{'muzzle_clearance':0}"),
           "{'verdict':'blocked_by_friendly'}");
    EXPECT(lane(with_walker(2, 0, "[-4,0,0]"), LANE), "{'verdict':'blocked_by_friendly'}");
}
END_TEST

START_TEST(a_friend_behind_counts_only_if_he_runs_in_or_holds_the_muzzle)
{
    EXPECT(lane(with_friend(-0.35, 0, 0), LANE), "{'verdict':'clear','closest_approach':null}");
    game *g = with_walker(-0.5, 0, "[6,0,0]");
    EXPECT(lane(g, LANE), "{'verdict':'blocked_by_friendly'}");
    call(g, "tick", "{'actors':[{'id':1,'velocity':[6,0,0]}]}");
    EXPECT(lane(g, LANE), "{'verdict':'clear','closest_approach':null}");
    EXPECT(lane(with_friend(-0.3, 0, 0), LANE),
           "{'verdict':'blocked_by_friendly','closest_approach':-0.04}");
    EXPECT(lane(with_friend(0, 0.8, 0), LANE), "{'verdict':'blocked_by_friendly'}");
}
END_TEST

/* Aiming steeply down tilts the muzzle's end plane through the legs of whoever is at one's back. */
START_TEST(near_the_muzzle_behind_is_judged_from_above)
{
    const char *down = "'origin':[0,0,1],'point':[3,0,-9],'lane':{'radius':4}";
    EXPECT(lane(with_friend(-0.6, 0, 0), "%s", down), "{'verdict':'clear'}");
    EXPECT(lane(with_friend(-0.6, 0, -4), "%s", down), "{'verdict':'blocked_by_friendly'}");
}
END_TEST

START_TEST(the_lane_ends_at_the_target_plus_overshoot)
{
    EXPECT(lane(with_friend(10, 0.5, 0), LANE), "{'closest_approach':0.16}");
    EXPECT(lane(with_friend(10.01, 0.5, 0), LANE), "{'verdict':'clear','closest_approach':null}");
    EXPECT(lane(with_friend(10.3, 0, 0), LANE), "{'closest_approach':-0.04}");
    EXPECT(lane(with_friend(12, 0.5, 0), LANE ",'lane':{'overshoot':2}"),
           "{'closest_approach':0.16}");
    EXPECT(lane(with_friend(12.01, 0.5, 0), LANE ",'lane':{'overshoot':2}"), "{'verdict':'clear'}");
    EXPECT(lane(ARMED(.obstacles = WALL), "'point':[6,0,1],'lane':{'overshoot':5}"),
           "{'verdict':'clear'}");
}
END_TEST

START_TEST(lookahead_takes_the_least_of_every_moment)
{
    EXPECT(lane(with_walker(5, 2, "[0,-2,0]"), LANE),
           "{'verdict':'grazing','closest_approach':0.96}");
    EXPECT(lane(with_walker(5, 2, "[0,2,0]"), LANE), "{'closest_approach':1.66}");
    EXPECT(lane(with_walker(5, 5, "[0,-30,0]"), LANE), "{'closest_approach':-0.34}");
    EXPECT(lane(with_walker(5, 2, "[0,-2,0]"), LANE ",'lane':{'lookahead':0}"),
           "{'closest_approach':1.66}");
    /* He comes in through the far end plane, at y = 1.5, on his way out. */
    EXPECT(lane(with_walker(11, 0.5, "[-4,4,0]"), LANE), "{'closest_approach':1.16}");
}
END_TEST

START_TEST(the_lane_stays_put_while_its_ends_move)
{
    game *g = ARMED(.shooter = "'velocity':[0,9,0]",
                    .actors = text("{'id':3,'position':[10,0,0],'velocity':[0,9,0]},%s",
                                   friend_at(2, 5, 2, 0)));
    EXPECT(lane(g, "'target':3"), "{'verdict':'clear','closest_approach':1.66}");
}
END_TEST

START_TEST(settings_come_from_the_query_the_actor_the_mode_and_the_world)
{
    game *g =
        ARMED(.world = "'lane':{'radius':0.1,'graze_margin':0}", .actors = friend_at(2, 5, 1.34, 0),
              .weapon = "'modes':[{'lane':{'radius':-1}},{'lane':{'radius':1}}]");
    EXPECT(lane(g, LANE), "{'verdict':'clear'}");
    EXPECT(lane(g, LANE ",'mode':1"), "{'verdict':'blocked_by_friendly'}");
    call(g, "tick", "{'actors':[{'id':1,'lane':{'radius':0.5,'graze_margin':0.5}}]}");
    EXPECT(lane(g, LANE ",'mode':1"), "{'verdict':'grazing'}");
    EXPECT(lane(g, LANE ",'mode':1,'lane':{'radius':0}"), "{'verdict':'clear'}");
    EXPECT(lane(g, LANE ",'mode':1,'lane':{'radius':-1}"), "{'verdict':'grazing'}");
    call(g, "tick", "{'actors':[{'id':1,'lane':{'radius':-1}}]}");
    EXPECT(lane(g, LANE ",'mode':1"), "{'verdict':'blocked_by_friendly'}");
    EXPECT(lane(g, LANE), "{'verdict':'clear'}");
    call(g, "update", "{'lane':{'radius':0.5}}");
    EXPECT(lane(g, LANE), "{'verdict':'grazing'}");
}
END_TEST

START_TEST(friends_are_the_living_of_the_team_and_its_allies)
{
    static const struct {
        const char *change;
        bool blocks;
    } cases[] = {
        {"{'id':2,'team':2}", false},
        {"{'id':2,'team':3}", true},
        {"{'id':2,'team':4}", false},
        {"{'id':2,'unset':['team']}", false},
        {"{'id':1,'unset':['team']},{'id':2,'unset':['team']}", false},
        {"{'id':2,'alive':false}", false},
        {"{'id':2,'protected':true}", true},
        {"{'id':1,'mount':2}", false},
        {"{'id':1,'mount':7},{'id':2,'mount':7}", false},
        {"{'id':2,'mount':7}", true},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        game *g = ARMED(.world = "'rules':{'allies':[[1,3],[3,4]]}",
                        .actors = text("%s,{'id':7,'position':[0,50,0]}", friend_at(2, 5, 0, 0)));
        EXPECT(call(g, "tick", "{'actors':[%s]}", cases[i].change), "{'rejected':[]}");
        ck_assert_msg(holds(lane(g, LANE), "{'blocker':2}", 0) == cases[i].blocks, "%s",
                      cases[i].change);
    }
    EXPECT(lane(with_friend(5, 0, 0), "'target':2"), "{'verdict':'clear','closest_approach':null}");
}
END_TEST

START_TEST(the_lane_starts_at_the_weapons_muzzle_whichever_way_he_faces)
{
    game *g = ARMED(.weapon = "'muzzle':[0,0.5,-0.6]", .shooter = "'aim':[0,1,0]",
                    .actors = friend_at(2, 0.5, 2, 0));
    ck_assert_double_eq_tol(number(lane(g, "'point':[10000,0,1.6]"), "closest_approach"), 2.16,
                            1e-3);
}
END_TEST

START_TEST(the_last_verdict_stays_on_the_actor)
{
    game *g = with_friend(5, 0, 0);
    EXPECT(actor_of(g, 1), "{'last_lane':null}");
    call(g, "tick", "{'lanes':[{'shooter':1," LANE "}]}");
    lane(g, "'target':99");
    EXPECT(actor_of(g, 1), "{'last_lane':{'verdict':'blocked_by_friendly','blocker':2}}");
}
END_TEST

START_TEST(a_query_that_cannot_be_judged_has_a_reason_and_spoils_no_other)
{
    game *g = ARMED(.actors = "{'id':2,'position':[9,0,0]},{'id':3,'alive':false}");
    const json_t *results = pick(
        call(g, "lanes",
             "{'lanes':[{'shooter':9,'target':2},{'shooter':1,'target':9},{'shooter':3,'target':2},"
             "{'shooter':1},{'shooter':1,'target':2,'point':[1,0,0]},{'shooter':1,'target':2,'lane'"
             ":{'radius':-2}},"
             "{'shooter':1,'target':2,'weapon':'none'},{'shooter':1,'target':2,'mode':1},"
             "{'shooter':1,'target':2,'zone':'tail'},{'shooter':2,'target':1,'flight':true},"
             "{'shooter':1,'point':[2000,0,0],'flight':true},{'shooter':2,'target':1}]}"),
        "lanes");
    EXPECT(each(results, "reason"),
           "['unknown_actor','unknown_target','dead','invalid','invalid','invalid','no_weapon',"
           "'no_mode','unknown_zone','no_weapon','unreachable',null]");
    EXPECT(each(results, "can_fire"),
           "[false,false,false,false,false,false,false,false,false,false,false,true]");
}
END_TEST

START_TEST(a_lane_may_have_no_length_or_go_straight_up)
{
    EXPECT(lane(with_friend(5, 0, 0), "'point':[0,0,1.6]"), "{'verdict':'clear'}");
    EXPECT(lane(with_friend(0.5, 0, 4), "'point':[0,0,20]"),
           "{'verdict':'blocked_by_friendly','closest_approach':0.16}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_empty_lane_is_clear_and_names_nobody);
    tcase_add_test(tests, the_edges_are_inclusive);
    tcase_add_test(tests, the_first_verdict_that_applies_wins);
    tcase_add_test(tests, a_friend_above_or_below_is_measured_from_the_end_of_his_axis);
    tcase_add_test(tests, the_muzzle_rule_has_a_reach_and_a_cone);
    tcase_add_test(tests, a_friend_behind_counts_only_if_he_runs_in_or_holds_the_muzzle);
    tcase_add_test(tests, near_the_muzzle_behind_is_judged_from_above);
    tcase_add_test(tests, the_lane_ends_at_the_target_plus_overshoot);
    tcase_add_test(tests, lookahead_takes_the_least_of_every_moment);
    tcase_add_test(tests, the_lane_stays_put_while_its_ends_move);
    tcase_add_test(tests, settings_come_from_the_query_the_actor_the_mode_and_the_world);
    tcase_add_test(tests, friends_are_the_living_of_the_team_and_its_allies);
    tcase_add_test(tests, the_lane_starts_at_the_weapons_muzzle_whichever_way_he_faces);
    tcase_add_test(tests, the_last_verdict_stays_on_the_actor);
    tcase_add_test(tests, a_query_that_cannot_be_judged_has_a_reason_and_spoils_no_other);
    tcase_add_test(tests, a_lane_may_have_no_length_or_go_straight_up);
}
