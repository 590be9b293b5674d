/* Actor and obstacle entries. */
#include <string.h>

#include "tests/sim/game.h"

static json_t *change(game *g, const char *members)
{
    call(g, "tick", "{'actors':[{'id':2,%s}]}", members);
    return actor_of(g, 2);
}

START_TEST(a_new_actor_has_the_defaults)
{
    EXPECT(actor_of(game_create("{'actors':[{'id':7}]}"), 7),
           "{'position':[0,0,0],'velocity':null,'aim':[1,0,0],'body':'human','health':100,"
           "'max_health':100,'armor':0,'alive':true,'team':null,'weapons':[],'held':null}");
}
END_TEST

START_TEST(an_entry_changes_only_what_it_names_and_unset_restores_defaults)
{
    game *g = game_create("{'actors':[{'id':2,'team':4,'name':'Ada','armor':5,'aim':[0,3,0],"
                          "'lane':{'radius':1,'lookahead':2}}]}");
    EXPECT(change(g, "'armor':9,'name':null,'lane':{'radius':-1,'overshoot':3}"),
           "{'team':4,'name':'Ada','armor':9,'aim':[0,1,0],'lane':{'radius':null,'lookahead':2,'"
           "overshoot':3,'unset':null}}");
    EXPECT(change(g, "'unset':['team','name','armor','aim','lane']"),
           "{'team':null,'name':null,'armor':0,'aim':[1,0,0],'lane':null}");
}
END_TEST

START_TEST(a_world_that_was_read_back_can_be_sent_again)
{
    game *g = ARMED(.weapon = "'magazine':5,'reserve':7",
                    .shooter = "'velocity':[1,2,0],'muzzle':[0,0,1],'rotation':[0,0,1,0],'mount':2,"
                               "'lane':{'radius':2},"
                               "'shapes':[{'box':{'half_size':[1,1,1]}},{'zone':'arm','capsule':{'"
                               "a':[0,0,0],'b':[1,0,0],'radius':1}}]",
                    .actors = "{'id':2,'alive':false}",
                    .obstacles = FLOOR ",{'id':3,'center':[9,9,9],'half_size':[1,2,3]}");
    call(g, "fire", "{'actor':1}");
    tick(g, 1, "");
    json_t *before = call(g, "get", "{}");
    const char *actors = json_text(pick(before, "actors")),
               *obstacles = json_text(pick(before, "obstacles"));
    EXPECT(call(g, "tick", "{'actors':%s,'obstacles':%s}", actors, obstacles),
           "{'rejected':[],'events':[]}");
    call(g, "update", "%s", json_text(before));
    ck_assert(json_equal(call(g, "get", "{}"), before));

    json_object_set(before, "arsenal", call(g, "arsenal", "{}"));
    ck_assert(json_equal(pick(call(game_create("%s", json_text(before)), "get", "{}"), "actors"),
                         pick(before, "actors")));
}
END_TEST

START_TEST(only_a_respawn_brings_the_dead_back)
{
    game *g = game_create("{'actors':[{'id':2,'health':150}]}");
    EXPECT(change(g, _i ? "'health':0" : "'alive':false"), "{'alive':false,'health':0}");
    EXPECT(change(g, "'alive':true,'health':50"), "{'alive':false,'health':0}");
    EXPECT(events(g, "'type':'death'"), "[{'victim':2,'attacker':null}]");
    EXPECT(change(g, "'respawn':true,'alive':false,'health':0"), "{'alive':true,'health':150}");
    EXPECT(change(g, "'respawn':true,'health':20"), "{'health':20,'max_health':150}");
}
END_TEST

START_TEST(an_actor_first_seen_hurt_has_the_usual_full_health)
{
    game *g = game_create("{'actors':[{'id':2,'health':30}]}");
    EXPECT(actor_of(g, 2), "{'health':30,'max_health':100}");
    EXPECT(change(g, "'respawn':true"), "{'health':100}");
}
END_TEST

static const struct {
    const char *entry, *pointer, *reason;
} impossible[] = {
    {"'aim':[0,0,0]", "/aim", "invalid"},
    {"'velocity':[0,0,1e9]", "/velocity", "invalid"},
    {"'weapons':['ak47','bfg']", "/weapons/1", "unknown_weapon"},
    {"'weapons':['ak47','ak47']", "/weapons/1", "invalid"},
    {"'held':'ak47'", "/held", "unknown_weapon"},
    {"'inventory':{'ak47':{'ammo':1}}", "/inventory/ak47", "unknown_weapon"},
    {"'weapons':['ak47'],'inventory':{'ak47':{'ammo':31}}", "/inventory/ak47/ammo", "invalid"},
    {"'body':'ogre'", "/body", "unknown_body"},
    {"'mount':2", "/mount", "invalid"},
    {"'shapes':[{'zone':'arm'}]", "/shapes/0", "invalid"},
    {"'rotation':[0,0,0,0]", "/rotation", "invalid"},
    {"'muzzle':[0,0,1],'muzzle_local':[1,0,0]", "/muzzle_local", "invalid"},
};

START_TEST(an_impossible_entry_is_skipped_whole_and_listed)
{
    game *g = game_create("{'actors':[{'id':2}]}");
    EXPECT(call(g, "tick",
                "{'time':1,'actors':[{'id':3},{'id':2,'position':[4,0,0],'armor':5,%s}]}",
                impossible[_i].entry),
           text("{'time':1,'rejected':[{'pointer':'/actors/1%s','reason':'%s'}]}",
                impossible[_i].pointer, impossible[_i].reason));
    EXPECT(pick(call(g, "get", "{}"), "actors"),
           "[{'id':2,'position':[0,0,0],'armor':0},{'id':3}]");
    EXPECT(refused(NULL, "create", "{'actors':[{'id':2,%s}]}", impossible[_i].entry),
           text("{'code':'invalid','pointer':'/actors/0%s'}", impossible[_i].pointer));
}
END_TEST

START_TEST(a_full_world_names_its_limit)
{
    setup()->limits.max_actors = 2;
    setup()->limits.max_obstacles = 1;
    game *g = game_create("{'actors':[{'id':1},{'id':2}],'obstacles':[" FLOOR "]}");
    const json_t *reply =
        call(g, "tick", "{'actors':[{'id':3}],'obstacles':[{'id':1,'min':[0,0,0],'max':[1,1,1]}]}");
    EXPECT(reply, "{'rejected':[{'pointer':'/actors/0','reason':'over_limit'},{'pointer':'/"
                  "obstacles/0','reason':'over_limit'}]}");
    ck_assert_ptr_nonnull(strstr(string(reply, "rejected.0.detail"), "max_actors"));
    EXPECT(call(g, "tick", "{'remove_actors':[1],'actors':[{'id':3}]}"), "{'rejected':[]}");
}
END_TEST

START_TEST(an_id_removed_and_given_in_one_tick_is_a_new_actor)
{
    game *g = game_create("{'actors':[{'id':2,'team':1,'armor':9},{'id':5,'team':1}]}");
    call(g, "tick", "{'time':1,'remove_actors':[2,77],'actors':[{'id':2,'position':[3,0,0]}]}");
    EXPECT(actor_of(g, 2), "{'team':null,'armor':0,'position':[3,0,0],'derived_velocity':[0,0,0]}");
    EXPECT(call(g, "dump", "{}"), "{'actors':2,'lanes':{'registered':1}}");
}
END_TEST

START_TEST(a_weapon_keeps_firing_while_others_come_and_go)
{
    game *g = game_create("{'actors':[{'id':5,'weapons':['ak47']},{'id':3}]}");
    tick(g, 0, "{'actor':5,'do':'press'}");
    call(g, "tick", "{'time':0.15,'actors':[{'id':1},{'id':2}]}");
    call(g, "tick", "{'time':0.25,'remove_actors':[1,2,3]}");
    tick(g, 0.45, "");
    EXPECT(each(events(g, "'type':'shot','actor':5"), "time"), "[0,0.1,0.2,0.3,0.4]");
}
END_TEST

static json_t *ahead(game *g)
{
    return pick(call(g, "trace", "{'rays':[{'origin':[0,0,0],'direction':[1,0,0]}]}"), "hits.0");
}

START_TEST(an_obstacle_is_updated_in_either_form)
{
    game *g =
        game_create("{'obstacles':[{'id':4,'min':[9,-1,-1],'max':[11,1,1],'material':'oak'}]}");
    EXPECT(ahead(g), "{'kind':'map','distance':9,'position':[9,0,0],'normal':[-1,0,0],'obstacle':4,"
                     "'material':'oak'}");
    call(g, "tick", "{'obstacles':[{'id':4,'center':[20,0,0]}]}");
    EXPECT(ahead(g), "{'distance':19,'material':'oak'}");
    call(g, "tick",
         "{'obstacles':[{'id':4,'rotation':[0,0,0.38268343237,0.92387953251],'unset':['material']}]"
         "}");
    EXPECT(ahead(g), "{'distance':18.5857864,'material':null}");
    EXPECT(call(g, "get", "{}"),
           "{'obstacles':[{'center':[20,0,0],'min':null,'unset':null}]}"); /* Turned 45 degrees: 20
                                                                              - sqrt 2. */
    call(g, "tick", "{'remove_obstacles':[4,5]}");
    EXPECT(ahead(g), "{'kind':'none','distance':null}");
}
END_TEST

START_TEST(an_obstacle_that_is_no_box_is_rejected)
{
    game *g = game_create("{}");
    EXPECT(
        each(pick(call(g, "tick",
                       "{'obstacles':[{'id':1,'min':[0,0,0]},{'id':2,'min':[0,0,0],'max':[1,-1,1]},"
                       "{'id':3,'min':[0,0,0],'max':[1,1,1],'center':[0,0,0]},{'id':0,'min':[0,0,0]"
                       ",'max':[1,1,1]}]}"),
                  "rejected"),
             "pointer"),
        "['/obstacles/0','/obstacles/1/max','/obstacles/2','/obstacles/3/id']");
    EXPECT(call(g, "get", "{}"), "{'obstacles':[]}");
}
END_TEST

START_TEST(a_trace_answers_each_ray_alone_and_harms_nobody)
{
    game *g = ARMED(.actors = "{'id':2,'position':[10,0,0]}", .obstacles = FLOOR);
    const char *ray = "'origin':[1,0,1],'direction':[2,0,0]";
    EXPECT(call(g, "trace",
                "{'rays':[{%s},{%s,'radius':0.16},{%s,'range':8},{%s,'ignore':[2]},"
                "{'origin':[1,0,1],'direction':[0,0,0]},{'origin':[1,0,1],'direction':[0,0,-1]}]}",
                ray, ray, ray, ray),
           "{'hits':[{'kind':'actor','actor':2,'zone':'torso','distance':8.66,'normal':[-1,0,0]},"
           "{'distance':8.5,'position':[9.66,0,1]},{'kind':'none'},{'kind':'none'},{'reason':'"
           "invalid'},"
           "{'kind':'map','distance':1}]}");
    EXPECT(actor_of(g, 2), "{'health':100}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_new_actor_has_the_defaults);
    tcase_add_test(tests, an_entry_changes_only_what_it_names_and_unset_restores_defaults);
    tcase_add_test(tests, a_world_that_was_read_back_can_be_sent_again);
    tcase_add_loop_test(tests, only_a_respawn_brings_the_dead_back, 0, 2);
    tcase_add_loop_test(tests, an_impossible_entry_is_skipped_whole_and_listed, 0,
                        sizeof impossible / sizeof impossible[0]);
    tcase_add_test(tests, an_actor_first_seen_hurt_has_the_usual_full_health);
    tcase_add_test(tests, a_full_world_names_its_limit);
    tcase_add_test(tests, an_id_removed_and_given_in_one_tick_is_a_new_actor);
    tcase_add_test(tests, a_weapon_keeps_firing_while_others_come_and_go);
    tcase_add_test(tests, an_obstacle_is_updated_in_either_form);
    tcase_add_test(tests, an_obstacle_that_is_no_box_is_rejected);
    tcase_add_test(tests, a_trace_answers_each_ray_alone_and_harms_nobody);
}
