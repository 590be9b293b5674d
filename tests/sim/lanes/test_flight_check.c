/* Flight checks and `only_if_clear`. Actor 2 is the enemy, and actor 3 the friend. Everyone but the
 * shooter stands 0.7 m up, so that a shot at a centre is level. */
#include "tests/sim/game.h"

#define ENEMY "{'id':2,'team':2,'position':[10,0,0.7]}"
#define HARM "'attack':{'damage':10}"
#define ROCKET "'speed':20,'attack':{'splash':{'damage':100,'radius':3}}"
#define BACKSTOP "{'id':1,'min':[10.4,-0.5,-5],'max':[11,0.5,5]}"
#define GATED "'actor':1,'target':2,'only_if_clear':true"
#define CLEAR "{'verdict':'clear','can_fire':true,'cause':null}"
#define MARGIN_BLOCKS "{'verdict':'blocked_by_friendly','cause':'margin','blocker':3}"
#define FRIEND_BLOCKS                                                                              \
    "{'verdict':'blocked_by_friendly','can_fire':false,'cause':'friend','blocker':3}"

static const char *and_friend(double x, double y)
{
    return text(ENEMY ",{'id':3,'team':1,'position':[%g,%g,0.7]}", x, y);
}

static const char *and_walker(double x, double y, double speed)
{
    return text("{'id':2,'team':2,'position':[10,0,0.7],'health':1e6},"
                "{'id':3,'team':1,'position':[%g,%g,0.7],'velocity':[0,%g,0]}",
                x, y, speed);
}

static json_t *flight(game *g)
{
    return lane(g, "'target':2,'flight':true");
}

START_TEST(the_lane_follows_the_arc)
{
    const char *lob = "'speed':11,'gravity_scale':1," HARM;
    game *g = ARMED(.bullet = lob, .actors = and_friend(5, 0), .obstacles = FLOOR);
    EXPECT(flight(g), MARGIN_BLOCKS);
    EXPECT(lane(g, "'target':2,'flight':true,'arc':'high'"), CLEAR);
    call(g, "tick", "{'obstacles':[{'id':1,'min':[0,-5,5],'max':[9,5,6]}]}");
    EXPECT(lane(g, "'target':2,'flight':true,'arc':'high'"), "{'verdict':'blocked_by_geometry'}");
}
END_TEST

START_TEST(the_lane_goes_to_where_the_target_will_be)
{
    game *g = ARMED(.bullet = "'speed':10," HARM,
                    .actors = "{'id':2,'position':[8,0,0.7],'velocity':[0,6,0]},"
                              "{'id':3,'team':1,'position':[4,4.5,0.7]}");
    EXPECT(lane(g, "'target':2,'flight':false"), CLEAR);
    EXPECT(lane(g, "'target':2"), "{'verdict':'grazing'}");
    EXPECT_NEAR(flight(g), 1e-3, "{'verdict':'grazing','closest_approach':0.86}");
}
END_TEST

/* At 5 m a cone of 10° has a radius of 0.88163. */
START_TEST(the_lane_widens_with_spread)
{
    game *g = ARMED(.mode = "'spread':{'base':10}", .actors = and_friend(5, 2));
    EXPECT_NEAR(flight(g), 1e-4, "{'verdict':'grazing','closest_approach':0.77837}");
}
END_TEST

START_TEST(a_wall_that_the_bullet_crosses_does_not_block_or_shelter)
{
    const char *plank = "{'id':1,'min':[5,-5,-5],'max':[5.1,5,5],'material':'plywood'}";
    EXPECT(flight(ARMED(.bullet = "'hitscan':true,'penetrate':{'power':0.9}", .actors = ENEMY,
                        .obstacles = plank)),
           CLEAR);
    EXPECT(flight(ARMED(.bullet = "'hitscan':true,'penetrate':{'power':0.7}", .actors = ENEMY,
                        .obstacles = plank)),
           "{'verdict':'blocked_by_geometry'}");
    EXPECT(flight(ARMED(.actors = and_friend(14, 0), .obstacles = BACKSTOP)), CLEAR);
    EXPECT(flight(ARMED(.bullet = "'hitscan':true,'penetrate':{'map':true}," HARM,
                        .actors = and_friend(14, 0), .obstacles = BACKSTOP)),
           FRIEND_BLOCKS);
}
END_TEST

START_TEST(a_bounce_is_followed)
{
    game *g = ARMED(.bullet = "'speed':30,'bounce':{'count':1,'restitution':1}," HARM,
                    .actors = and_friend(-5, 0), .obstacles = BACKSTOP);
    EXPECT(flight(g), FRIEND_BLOCKS);
}
END_TEST

START_TEST(both_the_hit_and_the_miss_are_followed)
{
    /* Only a hit goes off beside the friend, and only a miss reaches the one behind. */
    EXPECT(flight(ARMED(.bullet = ROCKET, .actors = and_friend(10, 2.5))), FRIEND_BLOCKS);
    EXPECT(flight(ARMED(.bullet = ROCKET, .actors = and_friend(10, 3.5))), CLEAR);
    EXPECT(flight(ARMED(.actors = and_friend(30, 0))), FRIEND_BLOCKS);
    EXPECT(flight(ARMED(.actors = text("%s,{'id':4,'position':[20,0,0.7]}", and_friend(30, 0)))),
           FRIEND_BLOCKS);
}
END_TEST

/* If he is dead by then the missile has no lock, and does not come round again. */
START_TEST(a_homing_bullet_that_misses_its_lock_flies_on)
{
    game *g =
        ARMED(.bullet = "'speed':10,'homing':{'turn_rate':360}," HARM, .actors = and_friend(20, 0));
    EXPECT(flight(g), FRIEND_BLOCKS);
}
END_TEST

START_TEST(chains_emitters_and_effects_are_followed)
{
    static const char *const parents[] = {
        "'speed':20,'chain':{'bullet':'cloud','when':'hit_actor'}",
        "'speed':20,'emitter':{'bullet':'cloud','interval':0.2,'from':'target'}"};
    const char *cloud =
        "'cloud':{'speed':0,'lifetime':3,'radius':2,'penetrate':{'actors':-1},"
        "'attack':{'effects':[{'name':'poison','damage':1,'period':1,'duration':2}]}}";
    EXPECT(flight(ARMED(.bullet = parents[_i], .bullets = cloud, .actors = and_walker(10, 8, -2))),
           FRIEND_BLOCKS);
    EXPECT(
        flight(ARMED(.bullet = parents[_i], .bullets = cloud, .actors = and_walker(10, 8, -0.5))),
        CLEAR);
}
END_TEST

START_TEST(what_cannot_damage_a_friend_is_not_withheld)
{
    const char *near = and_friend(10, 2.5);
    EXPECT(flight(ARMED(.bullet = ROCKET, .actors = near, .world = "'rules':{'friendly_fire':0}")),
           CLEAR);
    EXPECT(flight(ARMED(.bullet = ROCKET ",'affects':['enemy']", .actors = near)), CLEAR);
    EXPECT(flight(ARMED(.bullet = "'attack':{'heal':9,'splash':{'radius':5}}", .actors = near)),
           CLEAR);
    EXPECT(flight(ARMED(.bullet = ROCKET, .actors = near,
                        .obstacles = "{'id':1,'min':[5,1.5,-5],'max':[15,1.6,5]}")),
           CLEAR);
    EXPECT(lane(ARMED(.bullet = ROCKET, .actors = near), "'target':2,'flight':true,'ignore':[3]"),
           CLEAR);
}
END_TEST

START_TEST(the_shooter_is_spared_too_wherever_he_would_stand)
{
    const char *self = "{'verdict':'blocked_by_friendly','cause':'self','blocker':null}";
    game *g = ARMED(.bullet = ROCKET, .actors = "{'id':2,'position':[3,0,0.7]}");
    EXPECT(flight(g), self);
    EXPECT(lane(g, "'target':2,'flight':true,'lane':{'allow_self_damage':true}"), CLEAR);
    EXPECT(lane(g, "'target':2,'flight':true,'origin':[-5,0,1.6]"), CLEAR);
    call(g, "tick", "{'actors':[{'id':1,'position':[-20,0,0]}]}");
    EXPECT(lane(g, "'target':2,'flight':true,'origin':[0,0,1.6]"), self);
}
END_TEST

START_TEST(a_dry_run_that_cannot_finish_vouches_for_nothing)
{
    setup()->limits.max_check_work = 100;
    game *g = ARMED(.bullet = "'hitscan':true,'count':200", .actors = ENEMY);
    EXPECT(flight(g), "{'verdict':'blocked_by_friendly','cause':'allowance','blocker':null,"
                      "'sidestep':[0,0,0],'seconds_until_fire':-1}");
    EXPECT(call(g, "fire", "{" GATED "}"),
           "{'accepted':false,'lane_result':{'cause':'allowance'}}");
}
END_TEST

/* The first shot kicks the second 30° to the right, where the lane does not look. */
START_TEST(the_dry_run_is_of_the_very_next_shot)
{
    game *g =
        ARMED(.mode = "'recoil':{'mean':[30,0],'recovery':0}", .actors = and_friend(8.66, -5));
    tick(g, 0, "{'do':'press'," GATED "}");
    tick(g, 0.15, "");
    EXPECT(events(g, "'type':'shot'"), "[{'time':0}]");
    EXPECT(events(g, "'type':'shot_held'"),
           "[{'time':0.1,'actor':1,'lane_result':" FRIEND_BLOCKS "}]");
}
END_TEST

START_TEST(with_only_a_direction_the_lane_ends_at_the_first_wall_or_stranger)
{
    const char *fire = "{'actor':1,'only_if_clear':true}",
               *beside = "{'id':3,'team':1,'position':[20,0.7,0]}";
    EXPECT(call(ARMED(.actors = beside), "fire", "%s", fire),
           "{'reason':'lane_blocked','lane_result':" MARGIN_BLOCKS "}");
    EXPECT(call(ARMED(.actors = beside, .obstacles = BACKSTOP), "fire", "%s", fire),
           "{'accepted':true}");
    EXPECT(call(ARMED(.actors = and_friend(20, 0.7)), "fire", "%s", fire), "{'accepted':true}");
    EXPECT(call(ARMED(.actors = and_friend(20, 0)), "fire", "%s", fire), "{'accepted':false}");
}
END_TEST

START_TEST(a_mode_without_a_bullet_has_a_straight_lane)
{
    game *g = ARMED(.weapon = "'modes':[{}]", .actors = and_friend(5, 0));
    EXPECT(call(g, "fire", "{" GATED "}"), "{'lane_result':" MARGIN_BLOCKS "}");
    EXPECT(call(g, "fire", "{'actor':1,'only_if_clear':true}"),
           "{'lane_result':" MARGIN_BLOCKS "}");
    EXPECT(call(g, "fire", "{'actor':1,'aim':[0,1,0],'only_if_clear':true}"), "{'accepted':true}");
}
END_TEST

START_TEST(a_withheld_shot_spends_nothing)
{
    const armed_parts parts = {.weapon = "'magazine':5",
                               .mode = "'spread':{'base':2}",
                               .shooter = "'protected':true",
                               .actors = and_friend(5, 0)};
    game *g = game_armed(parts), *twin = game_armed(parts);
    EXPECT(call(g, "fire", "{" GATED "}"), "{'accepted':false,'reason':'lane_blocked'}");
    EXPECT(actor_of(g, 1), "{'protected':true,'weapon_status':{'state':'active','ammo':5}}");
    EXPECT(call(g, "dump", "{}"), "{'shots':0,'shots_held':1}");
    call(g, "fire", "{'actor':1}");
    call(twin, "fire", "{'actor':1}");
    EXPECT(each(events(g, "'type':'shot'"), "direction"),
           json_text(each(events(twin, "'type':'shot'"), "direction")));
}
END_TEST

START_TEST(a_spawn_is_checked_from_its_origin)
{
    game *g = ARMED(.actors = and_friend(5, 0));
    EXPECT(call(g, "spawn", "{'bullet':'round'," GATED "}"),
           "{'reason':'lane_blocked','lane_result':" FRIEND_BLOCKS "}");
    EXPECT(call(g, "spawn", "{'bullet':'round','origin':[10,9,1.6]," GATED "}"),
           "{'accepted':true}");
    ck_assert_double_eq(damage_to(g, 2), 10);
}
END_TEST

/* Without a lookahead, a friend who crosses at 10 m/s from 2 m off denies from 0.066 s to 0.334 s.
 */
START_TEST(every_shot_of_every_trigger_is_checked)
{
    static const struct {
        const char *mode, *times;
    } cases[] = {
        {"'trigger':'auto'", "[0,0.4,0.5]"},
        {"'trigger':'burst','interval':1,'burst':{'count':4,'gap':0.15}", "[0,0.45]"},
        {"'trigger':'single','windup':0.1", "[0.4]"},
        {"'trigger':'beam','beam':{'period':0.06}", "[0,0.06,0.42,0.48,0.54]"},
        {"'trigger':'charged','interval':0.3,'charge':{'time':0.1,'max_hold':0.1}", "[0.4]"},
    };
    game *g = ARMED(.mode = cases[_i].mode, .actors = and_walker(5, 2, -10),
                    .shooter = "'lane':{'lookahead':0}");
    tick(g, 0, "{'do':'press'," GATED "}");
    tick(g, 0.55, "");
    EXPECT(each(events(g, "'type':'shot'"), "time"), cases[_i].times);
    ck_assert_double_eq(damage_to(g, 3), 0);
}
END_TEST

START_TEST(a_friend_who_steps_into_a_passed_shot_is_counted_once)
{
    game *g = ARMED(.bullet = "'speed':5,'count':3," HARM, .actors = and_friend(5, 3));
    EXPECT(call(g, "fire", "{" GATED "}"), "{'accepted':true}");
    tick(g, 0.1, "{'actor':1,'do':'fire'}");
    call(g, "tick", "{'actors':[{'id':3,'position':[5,0,0.7]}]}");
    tick(g, 2, "");
    EXPECT(call(g, "dump", "{}"), "{'friendly_hits':6,'friendly_hits_after_clear':1}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_lane_follows_the_arc);
    tcase_add_test(tests, the_lane_goes_to_where_the_target_will_be);
    tcase_add_test(tests, the_lane_widens_with_spread);
    tcase_add_test(tests, a_wall_that_the_bullet_crosses_does_not_block_or_shelter);
    tcase_add_test(tests, a_bounce_is_followed);
    tcase_add_test(tests, both_the_hit_and_the_miss_are_followed);
    tcase_add_test(tests, a_homing_bullet_that_misses_its_lock_flies_on);
    tcase_add_loop_test(tests, chains_emitters_and_effects_are_followed, 0, 2);
    tcase_add_test(tests, what_cannot_damage_a_friend_is_not_withheld);
    tcase_add_test(tests, the_shooter_is_spared_too_wherever_he_would_stand);
    tcase_add_test(tests, a_dry_run_that_cannot_finish_vouches_for_nothing);
    tcase_add_test(tests, the_dry_run_is_of_the_very_next_shot);
    tcase_add_test(tests, with_only_a_direction_the_lane_ends_at_the_first_wall_or_stranger);
    tcase_add_test(tests, a_mode_without_a_bullet_has_a_straight_lane);
    tcase_add_test(tests, a_withheld_shot_spends_nothing);
    tcase_add_test(tests, a_spawn_is_checked_from_its_origin);
    tcase_add_loop_test(tests, every_shot_of_every_trigger_is_checked, 0, 5);
    tcase_add_test(tests, a_friend_who_steps_into_a_passed_shot_is_counted_once);
}
