/* Blasts, and what shelters from them. */
#include "tests/sim/game.h"

#define BOMB "'speed':0,'lifetime':0,'attack':{'impulse':10,'splash':{'damage':80,'radius':5}}"

/* Sets off an ownerless bomb; returns whom it reached. */
static json_t *victims(game *g, const char *origin)
{
    json_array_clear(g->log);
    call(g, "spawn", "{'bullet':'round','origin':%s}", origin);
    return each(events(g, "'type':'hit'"), "victim");
}

START_TEST(splash_falls_linearly_to_the_hulls_surface)
{
    game *g = ARMED(.bullet = "'speed':0,'lifetime':0,'attack':{'impulse':10,'type':'blast',"
                              "'zones':{'torso':9},'splash':{'damage':80,'radius':5,"
                              "'inner_radius':1,'min_damage':20}}",
                    .actors = "{'id':2,'position':[20.84,0,0]},{'id':3,'position':[20,3.34,0]},"
                              "{'id':4,'position':[20,0,-5.79]},{'id':5,'position':[14.65,0,0]}");
    victims(g, "[20,0,1]");
    EXPECT(events(g, "'type':'explosion'"), "[{'bullet_id':1,'position':[20,0,1],'radius':5}]");
    EXPECT(
        events(g, "'type':'hit'"),
        "[{'victim':2,'damage':80},{'victim':3,'kind':'splash','damage':50,'distance':3,"
        "'position':[20,3,1],'damage_type':'blast',"
        /* Through his centre, which is 3.34 m on and 0.1 m down. */
        "'direction':[0,0.9995520957,-0.0299267095],'impulse':[0,6.2472005983,-0.1870419341],"
        "'zone':null,'base_damage':80,'factors':{'falloff':0.625}},{'victim':4,'damage':20.15}]");
}
END_TEST

START_TEST(splash_goes_off_wherever_the_bullet_ends_and_hits_nobody_twice_there)
{
    const char *rocket = "'speed':10,'lifetime':1,'penetrate':{'actors':1},"
                         "'attack':{'damage':5,'splash':{'damage':10,'radius':4}}";
    const char *const ends[][3] = {
        {"{'id':2,'position':[8,0,0]}", "", "[{'kind':'direct'},{'kind':'splash','time':1}]"},
        {"{'id':2,'position':[8,2,0]}", "{'id':1,'min':[9,-9,0],'max':[10,9,9]}",
         "[{'kind':'splash','time':0.9}]"},
        {"{'id':2,'position':[8,0,0]},{'id':3,'position':[9,0,0]}", "",
         "[{'victim':2},{'victim':2,'kind':'splash'},{'victim':3,'kind':'splash'}]"},
    };
    for (size_t i = 0; i < 3; i++) {
        game *g = ARMED(.bullet = rocket, .actors = ends[i][0], .obstacles = ends[i][1]);
        tick(g, 2, "{'actor':1,'do':'fire','at':0}");
        EXPECT(events(g, "'type':'hit'"), ends[i][2]);
    }
}
END_TEST

START_TEST(splash_does_not_leak_through_a_wall_or_its_corner)
{
    /* Two sheets meet at x = 10, y = 10, and the rocket flies into the very corner. */
    for (int is_mesh = 0; is_mesh < 2; is_mesh++) {
        setup()->obj = is_mesh ? "v 10 10 -9\nv 10 10 9\nv 10 0 -9\nv 10 0 9\nv 0 10 -9\nv 0 10 9\n"
                                 "f 1 2 4 3\nf 1 2 6 5\n"
                               : NULL;
        game *g = ARMED(.bullet = "'hitscan':true,'attack':{'splash':{'damage':80,'radius':5}}",
                        .shooter = "'aim':[1,1,0]",
                        .obstacles = is_mesh ? ""
                                             : "{'id':1,'min':[10,0,-9],'max':[10.01,10,9]},"
                                               "{'id':2,'min':[0,10,-9],'max':[10,10.01,9]}",
                        .actors = "{'id':2,'position':[11,11,0]},{'id':3,'position':[10.4,9,0]},"
                                  "{'id':4,'position':[9,10.4,0]},{'id':5,'position':[9.5,8,0]}");
        call(g, "fire", "{'actor':1}");
        EXPECT(each(events(g, "'type':'hit'"), "victim"), "[5]");
    }
}
END_TEST

START_TEST(splash_reaches_one_whose_centre_head_or_feet_show)
{
    static const struct {
        const char *spans[2], *victims;
    } covers[] = {
        {{"0],'max':[22.6,9,0.2", "0],'max':[22.6,9,0.2"}, "[2]"}, /* A kerb. */
        {{"0],'max':[22.6,9,1.2", "0],'max':[22.6,9,1.2"}, "[2]"}, /* A parapet. */
        {{"0.3],'max':[22.6,9,3", "0.3],'max':[22.6,9,3"}, "[2]"}, /* A shutter, ajar. */
        {{"0],'max':[22.6,9,0.5", "1.1],'max':[22.6,9,3"}, "[2]"}, /* A hatch. */
        {{"0],'max':[22.6,9,1.7", "0],'max':[22.6,9,1.7"}, "[]"},  /* A wall. */
    };
    for (size_t i = 0; i < 5; i++) {
        game *g = ARMED(.bullet = BOMB, .actors = "{'id':2,'position':[23,0,0]}",
                        .obstacles = text(FLOOR ",{'id':1,'min':[22.5,-9,%s]},"
                                                "{'id':2,'min':[22.5,-9,%s]}",
                                          covers[i].spans[0], covers[i].spans[1]));
        EXPECT(victims(g, "[20,0,0]"), covers[i].victims);
    }
}
END_TEST

START_TEST(neither_bodies_nor_what_lets_bullets_through_give_shelter)
{
    game *g = ARMED(.bullet = BOMB,
                    .actors = "{'id':2,'position':[21,0,0]},{'id':3,'position':[23,0,0]},"
                              "{'id':4,'position':[19,0,0],'alive':false}",
                    .obstacles = "{'id':1,'min':[22,-9,-9],'max':[22.1,9,9],"
                                 "'material':'chain_link'}");
    EXPECT(victims(g, "[20,0,1]"), "[2,3]");
}
END_TEST

START_TEST(splash_scales_for_friends_and_self_and_obeys_affects)
{
    const char *const affects[] = {"['enemy','friend','self']", "['enemy','friend']", "['self']"};
    const char *const hits[] = {
        "[{'victim':1,'damage':40,'friendly':false,'factors':{'self':0.5,'friendly':null}},"
        "{'victim':2,'damage':16,'friendly':true},{'victim':3,'damage':64}]",
        "[{'victim':2},{'victim':3}]", "[{'victim':1}]"};
    for (size_t i = 0; i < 3; i++) {
        game *g = ARMED(.bullet = text(BOMB ",'affects':%s", affects[i]),
                        .shooter = "'muzzle':[0,0,1],'mount':4",
                        .actors = "{'id':2,'team':1,'position':[1.34,0,0]},"
                                  "{'id':3,'position':[0,1.34,0]},{'id':4,'position':[0,0,-1]}",
                        .world = "'rules':{'self_damage':0.5,'friendly_fire':0.25}");
        call(g, "fire", "{'actor':1}");
        EXPECT(events(g, "'type':'hit'"), hits[i]);
    }
}
END_TEST

START_TEST(splash_finds_actors_where_they_are_at_that_moment)
{
    game *g = ARMED(.bullet = BOMB, .actors = "{'id':2,'position':[22.84,-30,0]}");
    call(g, "tick",
         "{'time':1,'actors':[{'id':2,'position':[22.84,30,0]}],"
         "'commands':[{'do':'spawn','bullet':'round','origin':[20,0,1],'at':0.5}]}");
    EXPECT(events(g, "'type':'hit'"), "[{'time':0.5,'damage':40}]");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, splash_falls_linearly_to_the_hulls_surface);
    tcase_add_test(tests, splash_goes_off_wherever_the_bullet_ends_and_hits_nobody_twice_there);
    tcase_add_test(tests, splash_does_not_leak_through_a_wall_or_its_corner);
    tcase_add_test(tests, splash_reaches_one_whose_centre_head_or_feet_show);
    tcase_add_test(tests, neither_bodies_nor_what_lets_bullets_through_give_shelter);
    tcase_add_test(tests, splash_scales_for_friends_and_self_and_obeys_affects);
    tcase_add_test(tests, splash_finds_actors_where_they_are_at_that_moment);
}
