/* What a view tells of rewound hits, of posed obstacles, and of a weapon that is not ready. */
#include "service/base/mem.h"
#include "service/sim/world_view.h"
#include "tests/sim/game.h"

#define RECORD "{'record_rewinds':true}"
#define VICTIM "{'id':2,'team':2,'position':[10,0,0],'health':1e6}"
#define DOOR(id, x) "{'id':" #id ",'center':[" #x ",-4,1],'half_size':[0.1,1,1]}"
#define FIRE "{'actor':1,'do':'fire','aim':[1,0,0],'rewind':0.3}"

/* In the 0.4 s up to the shot the victim goes 0.8 m and the door 4 m. So 0.3 s before it, he was at
 * y = 0.2 and the door at y = -3. */
START_TEST(a_rewound_hit_keeps_the_victim_and_the_door_at_both_times)
{
    game *g = ARMED(.actors = VICTIM, .obstacles = DOOR(7, 5) "," DOOR(8, 6) "," DOOR(9, 50));
    tick(g, 1, "");
    call(g, "view", RECORD);
    call(g, "tick",
         "{'dt':0.4,'actors':[{'id':2,'position':[10,0.8,0]}],'commands':[" FIRE "],"
         "'obstacles':[{'id':7,'center':[5,0,1]},{'id':9,'center':[50,0,1]}]}");
    call(g, "tick", "{'dt':30,'remove_actors':[2],'remove_obstacles':[7]}");
    EXPECT(events(g, "'type':'hit'"), "[{'time':1.4,'rewind':0.3}]");
    EXPECT(call(g, "view", "{}"),
           "{'rewind_seq':1,'rewinds':[{'time':1.4,'rewind':0.3,'attacker':1,'victim':2,"
           "'seen':{'position':[10,0.2,0],"
           "'solids':[{'capsule':{'a':[10,0.2,0.34],'b':[10,0.2,1.46],'radius':0.34}}],"
           "'movers':[{'id':7,'center':[5,-3,1],'solids':[{'box':{'center':[5,-3,1]}}]}]},"
           "'actual':{'position':[10,0.8,0],'solids':[{'capsule':{'a':[10,0.8,0.34]}}],"
           "'movers':[{'id':7,'solids':[{'box':{'center':[5,0,1],'half_size':[0.1,1,1]}}]}]}}]}");
    EXPECT(call(g, "view", "{'rewinds_after':1}"), "{'rewinds':[]}");
}
END_TEST

START_TEST(an_obstacle_that_came_or_went_is_in_only_one_of_the_two)
{
    game *g = ARMED(.actors = VICTIM, .obstacles = DOOR(7, 5));
    call(g, "view", RECORD);
    tick(g, 1, "");
    call(g, "tick", "{'dt':0,'remove_obstacles':[7],'obstacles':[" DOOR(8, 6) "]}");
    tick(g, 1.1, FIRE);
    EXPECT(call(g, "view", "{}"),
           "{'rewinds':[{'seen':{'movers':[{'id':7}]},'actual':{'movers':[{'id':8}]}}]}");
}
END_TEST

START_TEST(only_the_eight_nearest_movers_are_kept)
{
    game *g = ARMED(.actors = VICTIM);
    call(g, "view", RECORD);
    tick(g, 1, "");
    for (int id = 1; id <= 11; id++)
        call(g, "tick", "{'dt':0,'obstacles':[{'id':%d,'center':[5,%g,1],'half_size':[1,0.1,1]}]}",
             id, 2 + (id * 7 % 11) * 0.5);
    tick(g, 1.1, FIRE);
    EXPECT(each(pick(call(g, "view", "{}"), "rewinds.0.actual.movers"), "id"),
           "[11,8,5,2,10,7,4,1]");
}
END_TEST

START_TEST(pellets_share_a_note_and_only_live_rewound_hits_get_one)
{
    game *g = ARMED(.actors = VICTIM, .bullet = "'hitscan':true,'count':8,'attack':{'damage':1}");
    tick(g, 1, FIRE);
    call(g, "view", RECORD);
    tick(g, 2, "{'actor':1,'do':'fire'}");
    tick(g, 3, "");
    call(g, "preview", FIRE);
    EXPECT(call(g, "view", "{}"), "{'rewind_seq':0}");
    for (int time = 4; time < 74; time++)
        tick(g, time, FIRE);
    ck_assert_double_eq(damage_to(g, 2), 72 * 8);
    const json_t *view = call(g, "view", "{}");
    ck_assert_uint_eq(json_array_size(pick(view, "rewinds")), 64);
    ck_assert(number(view, "rewind_seq") == 70 && number(view, "rewinds.0.time") == 10);

    const size_t open = mem_in_use();
    world_stop_recording(g->world);
    ck_assert_uint_lt(mem_in_use(), open);
    tick(g, 80, FIRE);
    EXPECT(call(g, "view", "{}"), "{'rewinds':[],'rewind_seq':70}");
}
END_TEST

/* A quarter turn to the left takes forward, +x, to +y. */
START_TEST(an_obstacles_shapes_are_posed)
{
    game *g = ARMED(.obstacles = DOOR(7, 5) ",{'id':8,'center':[1,2,3],'rotation':[0,0,1,1],"
                                            "'shapes':[{'sphere':{'center':[2,0,0],'radius':1}}]}");
    EXPECT(call(g, "view", "{}"),
           "{'obstacles':[{'id':8,'solids':[{'sphere':{'center':[1,4,3],'radius':1}}]}]}");
}
END_TEST

static void expect_readiness(game *g, const char *wanted)
{
    EXPECT(pick(call(g, "view", "{'lanes':[{'shooter':1,'point':[9,9,1]}]}"), "lanes.0"), wanted);
}

START_TEST(a_views_own_lane_says_why_fire_would_be_refused)
{
    game *g = ARMED(.mode = "'interval':1", .weapon = "'magazine':1,'reserve':1,'reload_time':2");
    expect_readiness(g, "{'not_ready':null,'ready_in':null}");
    tick(g, 0, "{'actor':1,'do':'fire'}");
    expect_readiness(g, "{'not_ready':'cooldown','ready_in':3}");
    tick(g, 1.5, "");
    expect_readiness(g, "{'not_ready':'reloading','ready_in':1.5}");
    tick(g, 3, "{'actor':1,'do':'fire'}");
    expect_readiness(g, "{'not_ready':'no_ammo','ready_in':null}");
    call(g, "tick", "{'dt':1,'actors':[{'id':1,'weapons':[]}]}");
    expect_readiness(g, "{'not_ready':'no_weapon','result':{'verdict':'clear'}}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_rewound_hit_keeps_the_victim_and_the_door_at_both_times);
    tcase_add_test(tests, an_obstacle_that_came_or_went_is_in_only_one_of_the_two);
    tcase_add_test(tests, only_the_eight_nearest_movers_are_kept);
    tcase_add_test(tests, pellets_share_a_note_and_only_live_rewound_hits_get_one);
    tcase_add_test(tests, an_obstacles_shapes_are_posed);
    tcase_add_test(tests, a_views_own_lane_says_why_fire_would_be_refused);
}
