/* Time: the clock, motion within a span, the order of an instant, and the event log. */
#include <string.h>

#include "tests/sim/game.h"

static const char *fire_at(double at)
{
    return text("{'actor':1,'do':'fire','at':%g}", at);
}

START_TEST(the_clock_moves_by_time_or_dt_and_never_back)
{
    game *g = game_create("{'time':1700000000.25}");
    EXPECT(call(g, "tick", "{}"), "{'time':1700000000.25}");
    EXPECT(call(g, "tick", "{'dt':0.5}"), "{'time':1700000000.75}");
    EXPECT(refused(g, "tick", "{'time':1700000000}"), "{'code':'time_reversed','pointer':'/time'}");
    EXPECT(refused(g, "tick", "{'dt':-1}"), "{'code':'time_reversed','pointer':'/dt'}");
    EXPECT(refused(g, "tick", "{'dt':1,'time':1700000009}"), "{'code':'invalid'}");
    ck_assert_ptr_nonnull(
        strstr(string(refused(g, "tick", "{'dt':61}"), "detail"), "max_tick_seconds"));
    EXPECT(refused(g, "tick", "{'dt':1,'commands':[{'actor':1}]}"), "{'pointer':'/commands/0/do'}");
    EXPECT(call(g, "tick", "{'dt':60}"), "{'time':1700000060.75}");
}
END_TEST

START_TEST(the_time_that_a_tick_gave_or_should_have_is_not_a_reversal)
{
    game *late = game_create("{'time':1790000000}"), *early = game_create("{}");
    for (int i = 1; i <= 20; i++) {
        const double now = number(call(late, "tick", "{'dt':%.17g}", 1.0 / 60), "time");
        ck_assert_double_eq(number(tick(late, now, ""), "time"), now);
        call(early, "tick", "{'dt':%.17g}", 1.0 / 60);
    }
    EXPECT(tick(early, 20.0 / 60, ""), "{'time':0.33333334}");
    EXPECT(refused(early, "tick", "{'time':0.33333}"), "{'code':'time_reversed'}");
}
END_TEST

START_TEST(a_position_repeated_with_the_clock_standing_keeps_its_derived_velocity)
{
    game *g = game_create("{'actors':[{'id':2}]}");
    for (int i = 0; i < 2; i++)
        call(g, "tick", "{'time':0.5,'actors':[{'id':2,'position':[2,0,0]}]}");
    EXPECT(actor_of(g, 2), "{'derived_velocity':[4,0,0]}");
    call(g, "tick", "{'actors':[{'id':2,'position':[3,0,0]}]}");
    EXPECT(actor_of(g, 2), "{'derived_velocity':[0,0,0]}");
}
END_TEST

START_TEST(a_held_target_is_not_found_again_in_a_newcomer_with_his_id)
{
    game *g = ARMED(.actors = "{'id':2,'position':[10,0,0]}");
    tick(g, 0, "{'actor':1,'do':'press','target':2}");
    call(g, "tick",
         "{'time':0.15,'remove_actors':[2],'actors':[{'id':2,'team':1,'position':[0,5,0]}]}");
    tick(g, 0.35, "");
    EXPECT(each(events(g, "'type':'shot'"), "time"), "[0,0.1]");
    EXPECT(each(events(g, "'type':'shot_held'"), "lane_result.reason"),
           "['unknown_target','unknown_target']");
}
END_TEST

START_TEST(a_clock_below_zero_runs_like_any_other)
{
    game *g = ARMED(.world = "'time':-5");
    tick(g, -5, "{'actor':1,'do':'press'}");
    tick(g, -4.75, "");
    EXPECT(each(events(g, "'type':'shot'"), "time"), "[-5,-4.9,-4.8]");
}
END_TEST

START_TEST(an_actor_moves_straight_and_turns_evenly_over_the_span)
{
    game *g = ARMED(.shooter = "'muzzle':[0,0,1]");
    call(g, "tick",
         "{'time':3,'actors':[{'id':1,'position':[6,0,0],'aim':[0,1,0],'muzzle':[0,0,1.6]}],'"
         "commands':[%s]}",
         fire_at(1));
    EXPECT(events(g, "'type':'shot'"),
           "[{'time':1,'origin':[2,0,1.2],'direction':[0.8660254,0.5,0]}]");
    EXPECT(actor_of(g, 1),
           "{'position':[6,0,0],'aim':[0,1,0],'velocity':null,'derived_velocity':[2,0,0]}");
}
END_TEST

START_TEST(a_turn_over_a_right_angle_snaps_at_the_end)
{
    game *g = ARMED(.mode = "'interval':0.01");
    call(g, "tick", "{'time':1,'actors':[{'id':1,'aim':[-0.6,0.8,0]}],'commands':[%s,%s]}",
         fire_at(0.9), fire_at(1));
    EXPECT(each(events(g, "'type':'shot'"), "direction"), "[[1,0,0],[-0.6,0.8,0]]");
}
END_TEST

START_TEST(a_teleport_jumps_at_the_end_and_derives_no_velocity)
{
    const char *const jumps[] = {"'position':[9,0,0],'teleport':true", "'position':[101,0,0]",
                                 "'position':[9,0,0],'respawn':true"};
    game *g = ARMED(.shooter = "'velocity':[0,2,0]");
    call(g, "tick", "{'time':1,'actors':[{'id':1,%s}],'commands':[%s]}", jumps[_i], fire_at(0.5));
    EXPECT(events(g, "'type':'shot'"), "[{'origin':[0,1,1.6]}]");
    EXPECT(actor_of(g, 1), "{'velocity':null,'derived_velocity':[0,0,0]}");
}
END_TEST

START_TEST(a_given_velocity_carries_and_a_derived_one_lapses)
{
    game *g = game_create("{'actors':[{'id':1},{'id':2}]}");
    call(g, "tick",
         "{'time':1,'actors':[{'id':1,'position':[1,0,0]},{'id':2,'position':[1,0,0],'velocity':[0,"
         "3,0]}]}");
    call(g, "tick", "{}");
    EXPECT(actor_of(g, 1), "{'derived_velocity':[1,0,0]}");
    tick(g, 3, "");
    EXPECT(pick(call(g, "get", "{}"), "actors"), "[{'position':[1,0,0],'derived_velocity':[0,0,0]},"
                                                 "{'position':[1,6,0],'velocity':[0,3,0]}]");
}
END_TEST

START_TEST(commands_run_at_their_times_and_answer_in_request_order)
{
    game *g = ARMED(.world = "'time':1", .mode = "'interval':0.5");
    EXPECT(tick(g, 3, text("%s,%s,%s,%s", fire_at(99), fire_at(2.1), fire_at(2), fire_at(-4))),
           "{'commands':[{'accepted':true},{'reason':'cooldown','ready_in':0.4},{'accepted':true},{"
           "'accepted':true}]}");
    EXPECT(each(events(g, "'type':'shot'"), "time"), "[1,2,3]");
}
END_TEST

#define DUEL                                                                                       \
    .bullet = "'hitscan':true,'attack':{'damage':100}",                                            \
    .actors = "{'id':2,'position':[10,0,0],'aim':[-1,0,0],'weapons':['gun']}"

START_TEST(in_one_instant_commands_go_in_request_order)
{
    game *g = ARMED(DUEL);
    EXPECT(tick(g, 1, "{'actor':2,'do':'fire'},{'actor':1,'do':'fire'}"),
           "{'commands':[{'shot_id':1},{'shot_id':2}]}");
    EXPECT(each(events(g, "'type':'death'"), "victim"), "[1,2]");
}
END_TEST

START_TEST(in_one_instant_weapon_timers_go_by_actor_id)
{
    game *g = ARMED(DUEL, .mode = "'windup':1");
    tick(g, 0, "{'actor':2,'do':'fire'},{'actor':1,'do':'fire'}");
    tick(g, 1, "");
    EXPECT(each(events(g, "'type':'death'"), "victim"), "[2,1]");
}
END_TEST

START_TEST(in_one_instant_bullets_come_before_changes_and_lanes_last)
{
    game *g =
        ARMED(.bullet = "'speed':10,'attack':{'damage':100}",
              .actors = "{'id':2,'position':[10.34,0,0.6]},{'id':3,'team':1,'position':[0,5,0]}");
    call(g, "fire", "{'actor':1}");
    EXPECT(call(g, "tick",
                "{'time':1,'remove_actors':[2],'commands':[{'actor':3,'do':'damage','amount':100}],"
                "'lanes':[{'shooter':1,'point':[0,10,1]}]}"),
           "{'lanes':[{'verdict':'clear'}]}");
    EXPECT(events(g, "'type':'death'"), "[{'victim':2,'time':1},{'victim':3}]");
}
END_TEST

START_TEST(a_death_changes_what_a_later_bullet_meets_in_the_same_tick)
{
    game *g = ARMED(.bullet = "'speed':10,'attack':{'damage':100}",
                    .actors = "{'id':2,'position':[5,0,0]},{'id':3,'position':[9,0,0]}");
    tick(g, 2, text("%s,%s", fire_at(0), fire_at(0.1)));
    EXPECT(events(g, "'type':'hit'"), text("[{'victim':2,'time':%.9f},{'victim':3,'time':%.9f}]",
                                           (5 - AT_EYE) / 10, 0.1 + (9 - AT_EYE) / 10));
}
END_TEST

START_TEST(a_resync_jumps_the_clock_and_plays_nothing_out)
{
    game *g =
        ARMED(.bullet = "'speed':1", .actors = "{'id':2,'position':[0,9,0],'velocity':[1,0,0]}");
    tick(g, 0, "{'actor':1,'do':'press'}");
    call(g, "tick", "{'time':1e6,'resync':true}");
    EXPECT(events(g, "'type':'bullet_end'"), "[{'reason':'resync'}]");
    tick(g, 1e6 + 2, "");
    EXPECT(call(g, "dump", "{}"), "{'shots':1,'bullets':{'live':0}}");
    EXPECT(actor_of(g, 2), "{'position':[2,9,0]}");
    EXPECT(call(g, "fire", "{'actor':1}"), "{'accepted':true}");
}
END_TEST

START_TEST(after_returns_retained_events_too_and_event_types_picks_among_them)
{
    game *g = ARMED(.actors = "{'id':2,'position':[5,0,0]}");
    EXPECT(each(pick(call(g, "fire", "{'actor':1}"), "events"), "type"),
           "['shot','bullet_spawn','hit','bullet_end','weapon_state']");
    EXPECT(call(g, "tick", "{'time':1,'after':3}"),
           "{'seq':6,'missed':0,'events':[{'seq':4},{'seq':5},{'seq':6}]}");
    EXPECT(call(g, "tick", "{'after':0,'event_types':['hit'],'commands':[%s]}", fire_at(1)),
           "{'seq':11,'events':[{'seq':3},{'seq':9}]}");
    EXPECT(call(g, "events", "{'after':9}"), "{'missed':0,'events':[{'seq':10},{'seq':11}]}");
    EXPECT(call(g, "events", "{'after':99}"), "{'missed':0,'events':[]}");
}
END_TEST

START_TEST(the_log_keeps_the_latest_and_says_how_many_are_gone)
{
    setup()->limits.max_event_bytes = 20 * (int64_t)sizeof(msg_event);
    game *g = ARMED(.mode = "'interval':0.1");
    tick(g, 0, "{'actor':1,'do':'press'}");
    run_until(g, 1, 13);
    run_until(g, _i ? 3 : 1.1, 13);
    const double last = number(call(g, "tick", "{}"), "seq");
    const json_t *reply = call(g, "events", "{'after':2}");
    ck_assert_double_eq(number(reply, "missed"), last - 22);
    for (int i = 0; i < 20; i++)
        ck_assert_double_eq(number(reply, text("events.%d.seq", i)), last - 19 + i);
}
END_TEST

START_TEST(an_update_merges_and_a_bad_one_changes_nothing)
{
    game *g = game_create(
        "{'frame':'unreal','rules':{'friendly_fire':0.5,'allies':[[1,2]]},'lane':{'radius':10}}");
    call(g, "update",
         "{'rules':{'gravity':500,'unset':['friendly_fire']},'lane':{'radius':-1,'overshoot':7}}");
    const char *wanted = "{'rules':{'gravity':500,'friendly_fire':1,'allies':[[1,2]],'unset':null},"
                         "'lane':{'radius':55,'overshoot':7}}";
    EXPECT(call(g, "get", "{}"), wanted);
    EXPECT(refused(g, "update", "{'rules':{'gravity':1},'lane':{'radius':-2}}"),
           "{'pointer':'/lane/radius'}");
    EXPECT(refused(g, "update", "{'rules':{'gravity':1},'arsenal':{'bullets':{'x':{'speed':-1}}}}"),
           "{'pointer':'/arsenal/bullets/x/speed'}");
    EXPECT(call(g, "get", "{}"), wanted);
    call(g, "update", "{'unset':['rules']}");
    EXPECT(call(g, "get", "{}"), "{'rules':{'gravity':981,'allies':[]},'lane':{'overshoot':7}}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_clock_moves_by_time_or_dt_and_never_back);
    tcase_add_test(tests, the_time_that_a_tick_gave_or_should_have_is_not_a_reversal);
    tcase_add_test(tests, a_position_repeated_with_the_clock_standing_keeps_its_derived_velocity);
    tcase_add_test(tests, a_held_target_is_not_found_again_in_a_newcomer_with_his_id);
    tcase_add_test(tests, a_clock_below_zero_runs_like_any_other);
    tcase_add_test(tests, an_actor_moves_straight_and_turns_evenly_over_the_span);
    tcase_add_test(tests, a_turn_over_a_right_angle_snaps_at_the_end);
    tcase_add_loop_test(tests, a_teleport_jumps_at_the_end_and_derives_no_velocity, 0, 3);
    tcase_add_test(tests, a_given_velocity_carries_and_a_derived_one_lapses);
    tcase_add_test(tests, commands_run_at_their_times_and_answer_in_request_order);
    tcase_add_test(tests, in_one_instant_commands_go_in_request_order);
    tcase_add_test(tests, in_one_instant_weapon_timers_go_by_actor_id);
    tcase_add_test(tests, in_one_instant_bullets_come_before_changes_and_lanes_last);
    tcase_add_test(tests, a_death_changes_what_a_later_bullet_meets_in_the_same_tick);
    tcase_add_test(tests, a_resync_jumps_the_clock_and_plays_nothing_out);
    tcase_add_test(tests, after_returns_retained_events_too_and_event_types_picks_among_them);
    tcase_add_loop_test(tests, the_log_keeps_the_latest_and_says_how_many_are_gone, 0, 2);
    tcase_add_test(tests, an_update_merges_and_a_bad_one_changes_nothing);
}
