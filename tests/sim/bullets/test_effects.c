/* Harm over time. */
#include "tests/sim/game.h"

#define BURN "{'name':'burn','damage':4,'period':0.5,'duration':1.6}"
#define TARGET "{'id':2,'position':[5,0,0]}"

static const char *round_with(const char *effects)
{
    return text("'hitscan':true,'attack':{'type':'fire','zones':{'head':5},'effects':[%s]}",
                effects);
}

static json_t *ticks(game *g)
{
    return events(g, "'type':'hit','kind':'effect'");
}

START_TEST(an_effect_ticks_every_period_for_its_duration)
{
    game *g = ARMED(.bullet = round_with(BURN), .actors = "{'id':2,'position':[5,0,0],'armor':2}");
    tick(g, 9, "{'actor':1,'do':'fire','at':1}");
    EXPECT(events(g, "'type':'effect'"),
           "[{'time':1,'attacker':1,'victim':2,'name':'burn','duration':1.6,'renewed':false}]");
    EXPECT(ticks(g), "[{'time':1.5,'attacker':1,'shot_id':1,'bullet':'round','effect':'burn',"
                     "'damage':4,'damage_type':'fire','absorbed':2,'health':98,'zone':null},"
                     "{'time':2,'health':94},{'time':2.5,'health':90}]");
}
END_TEST

START_TEST(applying_an_effect_again_renews_it_and_keeps_its_beat)
{
    game *g =
        ARMED(.bullet = round_with(BURN),
              .actors = TARGET ",{'id':3,'position':[9,0,0],'aim':[-1,0,0],'weapons':['gun']}");
    tick(g, 9, "{'actor':1,'do':'fire','at':0},{'actor':3,'do':'fire','at':0.7}");
    EXPECT(each(events(g, "'type':'effect'"), "renewed"), "[false,true]");
    EXPECT(each(ticks(g), "time"), "[0.5,1,1.5,2]");
    EXPECT(each(ticks(g), "attacker"), "[1,3,3,3]");
}
END_TEST

START_TEST(effects_of_different_names_run_side_by_side_up_to_the_limit)
{
    setup()->limits.max_effects = 2;
    game *g = ARMED(.bullet = round_with(BURN ",{'name':'bleed','damage':1,'period':0.8,"
                                              "'duration':1.6},{'name':'rot','duration':5}"),
                    .actors = TARGET);
    tick(g, 9, "{'actor':1,'do':'fire','at':0}");
    EXPECT(each(ticks(g), "effect"), "['burn','bleed','burn','burn','bleed']");
    EXPECT(events(g, "'type':'overload'"), "[{'limit':'max_effects','dropped':1}]");
}
END_TEST

START_TEST(an_effect_can_kill_after_its_attacker_has_left)
{
    game *g = ARMED(.bullet = round_with(BURN), .actors = "{'id':2,'position':[5,0,0],'health':8}");
    call(g, "fire", "{'actor':1}");
    call(g, "tick", "{'remove_actors':[1]}");
    tick(g, 9, "");
    EXPECT(each(ticks(g), "health"), "[4,0]");
    EXPECT(events(g, "'type':'death'"), "[{'time':1,'victim':2,'attacker':null}]");
}
END_TEST

START_TEST(an_effect_ends_with_its_victims_life_or_a_resync)
{
    const char *const changes[] = {"'actors':[{'id':2,'respawn':true}]",
                                   "'actors':[{'id':2,'alive':false}]",
                                   "'remove_actors':[2],'actors':[" TARGET "]", "'resync':true"};
    for (size_t i = 0; i < 4; i++) {
        game *g = ARMED(.bullet = round_with(BURN), .actors = TARGET);
        tick(g, 0.6, "{'actor':1,'do':'fire','at':0}");
        call(g, "tick", "{'time':0.7,%s}", changes[i]);
        tick(g, 9, "");
        EXPECT(each(ticks(g), "time"), "[0.5]");
    }
}
END_TEST

START_TEST(splash_applies_effects_and_the_friendly_scale_holds_for_them)
{
    game *g = ARMED(.bullet = "'hitscan':true,'range':9,"
                              "'attack':{'splash':{'radius':3},'effects':[" BURN "]}",
                    .actors = "{'id':2,'team':1,'position':[9,2,0]}",
                    .world = "'rules':{'friendly_fire':0.5}");
    tick(g, 9, "{'actor':1,'do':'fire','at':0}");
    EXPECT(each(ticks(g), "damage"), "[2,2,2]");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_effect_ticks_every_period_for_its_duration);
    tcase_add_test(tests, applying_an_effect_again_renews_it_and_keeps_its_beat);
    tcase_add_test(tests, effects_of_different_names_run_side_by_side_up_to_the_limit);
    tcase_add_test(tests, an_effect_can_kill_after_its_attacker_has_left);
    tcase_add_test(tests, an_effect_ends_with_its_victims_life_or_a_resync);
    tcase_add_test(tests, splash_applies_effects_and_the_friendly_scale_holds_for_them);
}
