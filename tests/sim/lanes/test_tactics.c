/* Sight, odds, threats and a tick's statuses. */
#include "service/base/vec.h"
#include "tests/sim/game.h"

#define TARGET "{'id':2,'position':[10,0,0]}"
#define BOLT "'speed':10,'attack':{'damage':40}"

static json_t *sight(game *g, const char *rest)
{
    return pick(call(g, "sight", "{'sights':[{'actor':1%s}]}", rest), "sights.0");
}

static json_t *odds(game *g, const char *rest)
{
    return pick(call(g, "odds", "{'odds':[{'shooter':1%s}]}", rest), "odds.0");
}

static json_t *threats(game *g, const char *rest)
{
    return pick(call(g, "threats", "{'threats':[{'actor':2%s}]}", rest), "threats.0");
}

START_TEST(sight_lists_living_non_friends_in_the_cone_nearest_first)
{
    game *g = ARMED(.actors = TARGET ",{'id':3,'position':[5,0,0]},{'id':4,'position':[-8,0,0]},"
                                     "{'id':5,'team':1,'position':[3,0,0]},"
                                     "{'id':6,'position':[4,1,0],'alive':false},"
                                     "{'id':7,'position':[6,7,0.7]}");
    EXPECT(each(pick(sight(g, ""), "seen"), "actor"), "[3,4,7,2]");
    EXPECT(each(pick(sight(g, ",'fov':90"), "seen"), "actor"), "[3,2]");
    EXPECT(each(pick(sight(g, ",'fov':100,'range':9.5"), "seen"), "actor"), "[3,7]");
    EXPECT(sight(g, ",'fov':90,'aim':[-1,0,0],'origin':[-5,0,0.9]"),
           "{'seen':[{'actor':4,'distance':3,'exposure':1}]}");
}
END_TEST

/* Seen level, cover up to 1.2 m leaves a third of a body of 1.8 m. */
START_TEST(exposure_is_the_share_that_shows)
{
    if (_i)
        setup()->obj = "v 9 -5 0\nv 9 5 0\nv 9 5 1.2\nv 9 -5 1.2\nf 1 2 3 4\n";
    game *g = ARMED(.actors = TARGET,
                    .obstacles = _i ? NULL : "{'id':1,'min':[9,-5,0],'max':[9.1,5,1.2]}");
    EXPECT_NEAR(sight(g, ",'origin':[0,0,1.2]"), 0.02, "{'seen':[{'exposure':0.333}]}");
    EXPECT(sight(g, ",'origin':[8.5,0,0.1]"), "{'seen':[]}");
    EXPECT(call(g, "fire", "{'actor':1,'target':2,'zone':'exposed'}"), "{'accepted':true}");
    ck_assert_double_eq(damage_to(g, 2), 10);
}
END_TEST

START_TEST(what_blocks_lanes_hides_and_the_rest_does_not)
{
    game *g = ARMED(.actors = TARGET,
                    .obstacles = "{'id':1,'min':[5,-5,0],'max':[6,5,3],'material':'smoke'}",
                    .materials = "'smoke':{'blocks':['lanes']},'pane':{'blocks':['bullets']}");
    EXPECT(sight(g, ""), "{'seen':[]}");
    call(g, "tick", "{'obstacles':[{'id':1,'min':[5,-5,0],'max':[6,5,3],'material':'pane'}]}");
    EXPECT(sight(g, ""), "{'seen':[{'exposure':1}]}");
}
END_TEST

/* The ball is half as wide as the cone, so it takes a quarter of the shots. */
/* The columns are 0.23 m apart, so a post of 0.1 m before him hides just the middle one. */
START_TEST(a_thin_post_hides_what_is_behind_it)
{
    if (_i)
        setup()->obj = "v 9 -0.05 0\nv 9 0.05 0\nv 9 0.05 3\nv 9 -0.05 3\nf 1 2 3 4\n";
    game *g = ARMED(.actors = TARGET,
                    .obstacles = _i ? NULL : "{'id':1,'min':[9,-0.05,0],'max':[9.1,0.05,3]}");
    EXPECT_NEAR(sight(g, ""), 1e-6, "{'seen':[{'exposure':0.666667}]}");
}
END_TEST

START_TEST(a_barrier_hides_nothing_from_its_own_team)
{
    game *g =
        ARMED(.actors = TARGET, .obstacles = "{'id':1,'min':[5,-5,0],'max':[6,5,3],'team':1}");
    EXPECT(sight(g, ""), "{'seen':[{'exposure':1}]}");
    EXPECT(call(g, "sight", "{'sights':[{'actor':2}]}"), "{'sights':[{'seen':[]}]}");
}
END_TEST

/* Seen level, a cloud whose top is at 1.2 m leaves his top three rows of nine. */
START_TEST(smoke_hides_only_the_part_behind_it)
{
    game *g = ARMED(.actors = TARGET,
                    .bullets = "'cloud':{'speed':0,'radius':5,'blocks_sight':true,'affects':[]}");
    call(g, "tick", "{'commands':[{'do':'spawn','bullet':'cloud','origin':[9.9,0,-3.8]}]}");
    EXPECT_NEAR(sight(g, ",'origin':[0,0,1.2]"), 1e-6, "{'seen':[{'exposure':0.333333}]}");
    EXPECT(call(g, "lanes",
                "{'lanes':[{'shooter':1,'target':2},"
                "{'shooter':1,'target':2,'zone':'exposed'}]}"),
           "{'lanes':[{'verdict':'blocked_by_geometry'},{'verdict':'clear'}]}");
}
END_TEST

START_TEST(the_odds_follow_from_the_cone)
{
    game *g = ARMED(.mode = "'spread':{'base':2.8648}",
                    .actors = "{'id':2,'position':[20,0,0.7],'health':15,"
                              "'shapes':[{'sphere':{'center':[0,0,0.9],'radius':0.5}}]}");
    EXPECT_NEAR(odds(g, ",'target':2,'samples':4000"), 0.025,
                "{'hit_chance':0.25,'kill_chance':0,'friend_chance':0}");
    EXPECT_NEAR(odds(g, ",'target':2,'samples':4000,'shots':2"), 0.025,
                "{'hit_chance':0.4375,'kill_chance':0.0625}");
    EXPECT_NEAR(odds(g, ",'point':[20,0,1.6],'samples':4000"), 0.25, "{'damage':2.5}");
    EXPECT(actor_of(g, 2), "{'health':15}");
}
END_TEST

START_TEST(the_odds_count_a_bursts_recoil_and_who_else_is_harmed)
{
    game *g = ARMED(.mode = "'trigger':'burst','burst':{'count':3},'recoil':{'mean':[0,4]}",
                    .actors = TARGET);
    EXPECT(odds(g, ",'target':2"), "{'hit_chance':1,'damage':20}");
    g = ARMED(.bullet = "'speed':20,'attack':{'splash':{'damage':50,'radius':3}}",
              .actors = TARGET ",{'id':3,'team':1,'position':[10,2,0]}");
    EXPECT(odds(g, ",'target':2"), "{'friend_chance':1,'self_chance':0}");
    EXPECT(odds(g, ",'target':2,'origin':[8,0,1.6]"), "{'self_chance':1}");
}
END_TEST

/* Each threat that is foretold comes true, and none does after the dodge. */
START_TEST(threats_are_what_then_happens)
{
    static const char *const bullets[] = {
        BOLT,
        BOLT ",'count':3,'launch':{'interval':0.3}",
        BOLT ",'count':3,'shared_hit_list':true",
        "'speed':12,'gravity_scale':1,'attack':{'splash':{'damage':40,'radius':2}}",
        "'speed':10,'lifetime':0.8,'chain':{'bullet':'spark'}",
    };
    for (int dodges = 0; dodges < 2; dodges++) {
        game *g = ARMED(.bullet = bullets[_i], .obstacles = FLOOR,
                        .actors = "{'id':2,'position':[10,0,0],'health':999}",
                        .bullets = "'spark':{'speed':5,'attack':{'damage':7}}");
        tick(g, 0.2, "{'actor':1,'do':'fire','point':[10,0,1.2],'at':0}");
        const json_t *told = threats(g, ",'horizon':3"), *incoming = pick(told, "incoming");
        const dvec3 place = vec_along((dvec3){10, 0, 0}, vector(told, "dodge"), dodges);
        call(g, "tick", "{'actors':[{'id':2,'position':[%f,%f,0]}]}", place.x, place.y);
        tick(g, 3.2, "");
        const json_t *hits = events(g, "'type':'hit','victim':2");
        ck_assert_uint_gt(json_array_size(incoming), 0);
        ck_assert_uint_eq(json_array_size(hits), dodges ? 0 : json_array_size(incoming));
        for (size_t i = 0; i < json_array_size(hits); i++) {
            const json_t *hit = json_array_get(hits, i);
            EXPECT(json_array_get(incoming, i),
                   text("{'seconds':%.9f,'damage':%.9f,'attacker':1}", number(hit, "time") - 0.2,
                        number(hit, "damage")));
        }
    }
}
END_TEST

START_TEST(a_threat_is_within_the_horizon_and_not_stopped_on_its_way)
{
    game *g = ARMED(.bullet = BOLT, .actors = TARGET);
    tick(g, 0.2, "{'actor':1,'do':'fire','at':0}");
    EXPECT(threats(g, ",'horizon':0.7"), "{'incoming':[],'dodge':null}");
    EXPECT(threats(g, ",'advice':false"), "{'incoming':[{'bullet_id':1}],'dodge':null}");
    call(g, "tick", "{'actors':[{'id':3,'position':[6,0,0]}]}");
    EXPECT(threats(g, ""), "{'incoming':[]}");
    EXPECT(call(g, "bullets", "{}"), "{'bullets':[{'position':[2,0,1.6]}]}");
}
END_TEST

START_TEST(a_bad_item_gets_a_reason_and_spares_the_rest)
{
    game *g = ARMED(.actors = TARGET ",{'id':3,'alive':false}");
    const json_t *reply =
        call(g, "tick",
             "{'sights':[{'actor':9},{'actor':3},{'actor':1,'fov':400},{'actor':1}],"
             "'odds':[{'shooter':1},{'shooter':2,'target':1},{'shooter':1,'target':9},"
             "{'shooter':1,'target':2}],'threats':[{'actor':1,'horizon':-1},{'actor':1}]}");
    EXPECT(reply, "{'sights':[{'reason':'unknown_actor'},{'reason':'dead'},{'reason':'invalid'},"
                  "{'seen':[{'actor':2}]}],'odds':[{'reason':'invalid'},{'reason':'no_weapon'},"
                  "{'reason':'unknown_target'},{'hit_chance':1}],"
                  "'threats':[{'reason':'invalid'},{'incoming':[]}]}");
    EXPECT(call(g, "tick", "{}"), "{'sights':null,'odds':null,'threats':null,'statuses':null}");
}
END_TEST

START_TEST(odds_that_cannot_be_finished_are_over_budget)
{
    setup()->limits.max_query_work = 500;
    EXPECT(odds(ARMED(.actors = TARGET), ",'target':2,'samples':1000"),
           "{'reason':'over_budget','hit_chance':null}");
}
END_TEST

START_TEST(a_tick_tells_how_the_actors_that_it_names_stand)
{
    game *g =
        ARMED(.weapon = "'magazine':5,'reserve':7", .mode = "'interval':0.5", .actors = TARGET);
    EXPECT(call(g, "tick",
                "{'time':0.2,'commands':[{'actor':1,'do':'fire','at':0}],'statuses':[2,1,9]}"),
           "{'statuses':[{'id':2,'alive':true,'health':90,'held':null},"
           "{'id':1,'held':'gun','ammo':4,'reserve':7,'ready_in':0.3},"
           "{'id':9,'reason':'unknown_actor','health':null}]}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, sight_lists_living_non_friends_in_the_cone_nearest_first);
    tcase_add_loop_test(tests, a_thin_post_hides_what_is_behind_it, 0, 2);
    tcase_add_test(tests, a_barrier_hides_nothing_from_its_own_team);
    tcase_add_test(tests, smoke_hides_only_the_part_behind_it);
    tcase_add_loop_test(tests, exposure_is_the_share_that_shows, 0, 2);
    tcase_add_test(tests, what_blocks_lanes_hides_and_the_rest_does_not);
    tcase_add_test(tests, the_odds_follow_from_the_cone);
    tcase_add_test(tests, the_odds_count_a_bursts_recoil_and_who_else_is_harmed);
    tcase_add_loop_test(tests, threats_are_what_then_happens, 0, 5);
    tcase_add_test(tests, a_threat_is_within_the_horizon_and_not_stopped_on_its_way);
    tcase_add_test(tests, a_bad_item_gets_a_reason_and_spares_the_rest);
    tcase_add_test(tests, odds_that_cannot_be_finished_are_over_budget);
    tcase_add_test(tests, a_tick_tells_how_the_actors_that_it_names_stand);
}
