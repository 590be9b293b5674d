/* What the victim brings to a hit: hitboxes, resistance, effects, shield and armour. And curves. */
#include "tests/sim/game.h"

#define VICTIM(more) "{'id':2,'position':[10,0,0]," more "}"
#define HEX(effect) "'hex':{'hitscan':true,'attack':{'effects':[{'name':'hex'," effect "}]}}"
#define CAST(at) "{'actor':1,'do':'spawn','bullet':'hex','at':" #at "}"

START_TEST(every_factor_is_listed_and_the_shield_comes_before_armour)
{
    game *g = ARMED(.bullet = "'hitscan':true,'attack':{'damage':40,'type':'fire',"
                              "'armor_absorb':0.25}",
                    .bullets = HEX("'duration':9,'damage_taken':2"),
                    .actors = VICTIM("'armor':50,'resist':{'fire':0.5},'shield':{'max':20},"
                                     "'shapes':[{'damage_scale':1.5,'sphere':"
                                     "{'center':[0,0,1.6],'radius':0.3}}]"));
    tick(g, 1, CAST(0) ",{'actor':1,'do':'fire'}");
    EXPECT(events(g, "'type':'hit','bullet':'round'"),
           "[{'damage':60,'shielded':20,'absorbed':10,'health':70,"
           "'factors':{'hitbox':1.5,'resist':0.5,'damage_taken':2,'stacks':null}}]");
}
END_TEST

START_TEST(armour_covers_only_its_zones_but_all_of_a_splash)
{
    game *g = ARMED(.bullets = "'boom':{'speed':0,'lifetime':0,'attack':{'splash':"
                               "{'damage':10,'inner_radius':2,'radius':2}}}",
                    .actors = VICTIM("'armor':50,'armor_zones':['torso'],'body':'human_hitboxes'"),
                    .world = "'rules':{'armor_absorb':0.5}");
    tick(g, 1,
         "{'actor':1,'do':'fire','target':2,'zone':'head','at':0},"
         "{'actor':1,'do':'fire','target':2,'zone':'torso'},"
         "{'do':'spawn','bullet':'boom','origin':[9,0,1]}");
    EXPECT(each(events(g, "'type':'hit'"), "absorbed"), "[0,5,5]");
}
END_TEST

START_TEST(a_shield_comes_back_after_each_pause_and_whole_at_a_respawn)
{
    game *g = ARMED(.actors = VICTIM("'shield':{'max':50,'delay':1,'rate':4,'value':15}"));
    tick(g, 2.5, "{'actor':1,'do':'fire','at':0},{'actor':1,'do':'fire','at':0.5}");
    EXPECT(actor_of(g, 2), "{'health':95,'shield':{'max':50,'value':4}}");
    call(g, "tick", "{'actors':[{'id':2,'shield':{'rate':10},'resist':{'a':0}}]}");
    call(g, "tick", "{'time':3,'actors':[{'id':2,'resist':{'b':2}}]}");
    EXPECT(actor_of(g, 2), "{'shield':{'delay':1,'value':9},'resist':{'a':0,'b':2}}");
    call(g, "tick", "{'actors':[{'id':2,'respawn':true}]}");
    EXPECT(actor_of(g, 2), "{'shield':{'value':50}}");
    call(g, "tick", "{'actors':[{'id':2,'unset':['shield','resist']}]}");
    EXPECT(actor_of(g, 2), "{'shield':null,'resist':null}");
}
END_TEST

START_TEST(an_effect_stacks_up_to_its_limit_is_listed_and_says_when_it_ends)
{
    game *g = ARMED(.bullets = HEX("'damage':2,'duration':1.5,'max_stacks':2,'speed_scale':0.5"),
                    .actors = VICTIM("'health':100"));
    tick(g, 1.25, CAST(0) "," CAST(0.1) "," CAST(0.25));
    EXPECT(actor_of(g, 2), "{'health':96,'speed_scale':0.25,"
                           "'effects':[{'name':'hex','remaining':0.5,'stacks':2,'attacker':1}]}");
    tick(g, 3, "");
    EXPECT(events(g, "'kind':'effect'"), "[{'base_damage':2,'factors':{'stacks':2}}]");
    EXPECT(events(g, "'type':'effect_end'"), "[{'time':1.75,'victim':2,'name':'hex'}]");
    EXPECT(actor_of(g, 2), "{'effects':null,'speed_scale':null}");
}
END_TEST

START_TEST(a_healing_effect_raises_no_hit)
{
    game *g = ARMED(.bullets = HEX("'heal':4,'duration':3"), .actors = VICTIM("'health':90"));
    tick(g, 4, CAST(0));
    EXPECT(each(events(g, "'type':'heal'"), "amount"), "[4,4,2]");
    EXPECT(events(g, "'kind':'effect'"), "[]");
}
END_TEST

START_TEST(a_slowed_actor_walks_slower)
{
    game *g = ARMED(.bullets = HEX("'duration':2,'speed_scale':0.5"), .obstacles = FLOOR,
                    .actors = VICTIM("'driven':true,'movement':{'walk_speed':4}"));
    tick(g, 1.5, CAST(0) ",{'actor':2,'do':'move','direction':[0,1,0],'at':0}");
    EXPECT(actor_of(g, 2), "{'velocity':[0,2,0]}");
    tick(g, 3.5, "");
    EXPECT(actor_of(g, 2), "{'velocity':[0,4,0]}");
}
END_TEST

START_TEST(a_preview_allows_for_a_hex_that_is_already_on)
{
    game *g = ARMED(.bullets = HEX("'duration':2,'damage_taken':3"), .actors = VICTIM("'armor':0"));
    tick(g, 1, CAST(0));
    ck_assert(strstr(json_text(call(g, "preview", "{'actor':1}")), "\"damage\":30"));
}
END_TEST

/* The arsenal is in metres, and the world in centimetres. */
START_TEST(a_curve_scales_with_the_frame_and_can_apply_to_splash)
{
    game *g = game_create(
        "{'frame':'unreal','actors':[{'id':2,'position':[2000,0,0]}],'arsenal':{'frame':'default',"
        "'bullets':{'b':{'hitscan':true,'attack':{'damage':%d,'splash':{'damage':40,'radius':1,"
        "'inner_radius':1},'falloff':{'points':[[5,1.5],[10,1],[30,0.5]],'splash':true}}}}}}",
        _i ? 0 : 40);
    const int starts[] = {1866, 1216, -34, -3034}; /* His hull is at 1966. */
    for (size_t i = 0; i < 4; i++)
        call(g, "tick",
             "{'actors':[{'id':2,'health':100}],'commands':[{'do':'spawn','bullet':'b',"
             "'origin':[%d,0,100]}]}",
             starts[i]);
    EXPECT_NEAR(each(events(g, "'type':'hit'"), "damage"), 1e-3, "[60,50,30,20]");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_factor_is_listed_and_the_shield_comes_before_armour);
    tcase_add_test(tests, armour_covers_only_its_zones_but_all_of_a_splash);
    tcase_add_test(tests, a_shield_comes_back_after_each_pause_and_whole_at_a_respawn);
    tcase_add_test(tests, an_effect_stacks_up_to_its_limit_is_listed_and_says_when_it_ends);
    tcase_add_test(tests, a_healing_effect_raises_no_hit);
    tcase_add_test(tests, a_slowed_actor_walks_slower);
    tcase_add_test(tests, a_preview_allows_for_a_hex_that_is_already_on);
    tcase_add_loop_test(tests, a_curve_scales_with_the_frame_and_can_apply_to_splash, 0, 2);
}
