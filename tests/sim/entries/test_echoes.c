/* Sending back what was read changes nothing. */
#include "tests/sim/copies.h"
#include "tests/sim/staging.h"

#define FIRE_AT(time) "{'actor':1,'do':'fire','at':" #time "}"
#define TARGET "{'id':2,'position':[10,0,0],'armor':50}"

static const char *read_back(game *g, const char *path)
{
    return json_text(pick(call(g, "get", "{}"), path));
}

/* A world with something of everything that can be read. */
static game *furnished(int frame_index)
{
    setup()->mesh = box_obj((dvec3){0}, (dvec3){1, 1, 1});
    return game_create(
        "%s",
        in_frame(
            frame_index,
            "{'frame':F,'rules':{'friendly_fire':0.5,'allies':[[1,2]]},'lane':{'lookahead':0.2},"
            "'arsenal':{'bullets':{'base':{'hitscan':true,'attack':{'damage':10,'zones':{'head':2}}"
            "},"
            "'round':{'extends':'base','radius':L[0.01]},'pistol_round':{'attack':{'damage':75}}},"
            "'weapons':{'gun':{'extends':'pistol','modes':[{'bullet':'round'}]}},"
            "'bodies':{'tall':{'height':L[2.1]}},'materials':{'wood':{'resistance':3}}},"
            "'actors':[{'id':1,'team':1,'weapons':['gun','pistol'],'aim':P[1,0.01,0],"
            "'muzzle_local':O[0.1,0,0],'lane':{'lookahead':0.1}},"
            "{'id':2,'body':'tall','position':P[10,0,0],'rotation':R[0,0,33],'health':900,"
            "'shapes':[{'bone':0,'box':{'center':O[0,0,0],'half_size':O[1,1,1],'rotation':R[7,0,9]}"
            "}],"
            "'bones':[{'position':P[0,0,1],'rotation':R[0,10,20]}]},"
            "{'id':3,'driven':true,'position':P[0,9,0],'movement':{'walk_speed':L[2]}}],"
            "'obstacles':[{'id':1,'center':P[0,0,-1],'half_size':S[50,50,1]},"
            "{'id':2,'mesh':'crate','mesh_digest':'0','center':P[30,0,0],'rotation':R[0,0,13]},"
            "{'id':3,'center':P[40,0,0],'shapes':[{'sphere':{'center':O[0,0,1],'radius':L[1]}}]}]"
            "}"));
}

START_TEST(actors_that_are_sent_back_do_not_undo_the_ticks_hits)
{
    game *g = ARMED(.weapon = "'magazine':6,'reserve':0", .actors = TARGET,
                    .shooter = "'protected':true");
    tick(g, 0, "{'actor':1,'do':'press','at':0}");
    for (int step = 0; step < 20; step++) {
        const char *first = read_back(g, "actors.0"), *second = read_back(g, "actors.1");
        const char *const lists[] = {text("%s,%s", first, second),
                                     text("{'id':1},{'id':2,'team':2},%s,%s", first, second),
                                     text("%s,%s,%s,%s", first, second, first, second)};
        call(g, "tick", "{'dt':0.13,'actors':[%s]}", lists[_i]);
    }
    ck_assert_uint_eq(json_array_size(events(g, "'type':'shot'")), 6);
    EXPECT(actor_of(g, 2), "{'health':79.6,'armor':10.4}");
    EXPECT(actor_of(g, 1), "{'protected':false}");
}
END_TEST

START_TEST(an_echo_revives_nobody_and_a_new_value_or_a_respawn_holds)
{
    static const struct {
        const char *entries, *after;
    } cases[] = {{"{'id':2,'health':10,'alive':true}", "{'alive':false,'health':0}"},
                 {"{'id':2,'health':10,'armor':0,'respawn':true}", "{'alive':true,'health':10}"},
                 {"{'id':2,'respawn':true},{'id':2,'health':10}", "{'alive':true,'health':10}"},
                 {"{'id':2,'armor':5},{'id':2,'armor':0}", "{'armor':0}"},
                 {"{'id':2,'position':[10,0,0]}", "{'position':[10,0,0]}"}};
    game *g = ARMED(.actors = "{'id':2,'position':[10,0,0],'velocity':[1,0,0],'health':10}");
    call(g, "tick", "{'time':1,'actors':[%s],'commands':[" FIRE_AT(0.5) "]}", cases[_i].entries);
    EXPECT(actor_of(g, 2), cases[_i].after);
}
END_TEST

START_TEST(an_echo_does_not_undo_a_switch_or_a_reload)
{
    game *g = ARMED(.shooter = "'weapons':['gun','pistol'],'inventory':{'gun':{'ammo':1}}",
                    .weapon = "'magazine':6,'reserve':10,'reload_time':0.2");
    call(g, "tick",
         "{'time':3,'actors':%s,'commands':[{'actor':1,'do':'reload','at':0},"
         "{'actor':1,'do':'switch','weapon':'pistol','at':1}]}",
         read_back(g, "actors"));
    EXPECT(actor_of(g, 1), "{'held':'pistol','inventory':{'gun':{'ammo':6,'reserve':5}}}");
}
END_TEST

START_TEST(a_world_that_is_sent_back_keeps_its_hash)
{
    game *g = furnished(_i);
    tick(g, 0.33, FIRE_AT(0.3) ",{'actor':3,'do':'move','direction':[1,0,1],'at':0}");
    const char *before = hash_of(g);
    call(g, "update", "{'rules':%s,'lane':%s,'arsenal':%s}", read_back(g, "rules"),
         read_back(g, "lane"), read_back(g, "arsenal"));
    ck_assert_str_eq(hash_of(g), before);
    call(g, "update", "{'arsenal':%s}", json_text(call(g, "arsenal", "{}")));
    ck_assert_str_eq(hash_of(g), before);

    game *twin = forked(g, NULL);

    call(g, "tick", "{'actors':%s,'obstacles':%s}", read_back(g, "actors"),
         read_back(g, "obstacles"));
    ck_assert_str_eq(json_text(tick(g, 1, FIRE_AT(0.9))), json_text(tick(twin, 1, FIRE_AT(0.9))));
}
END_TEST

START_TEST(an_arsenal_that_was_sent_back_still_extends)
{
    game *g = furnished(_i);
    call(g, "update", "{'arsenal':%s}", json_text(call(g, "arsenal", "{}")));
    call(g, "update", "{'arsenal':{'bullets':{'base':{'attack':{'damage':33}}}}}");
    EXPECT(call(g, "arsenal", "{}"), "{'bullets':{'round':{'attack':{'damage':33}}}}");
}
END_TEST

START_TEST(a_world_made_from_one_that_was_read_is_the_same)
{
    game *g = furnished(_i);
    game *copy = game_create("%s", read_back(g, ""));
    EXPECT(pick(call(g, "get", "{}"), "arsenal.bullets.round"),
           "{'extends':'base','hitscan':null}");
    ck_assert_str_eq(json_text(call(copy, "arsenal", "{}")), json_text(call(g, "arsenal", "{}")));
    ck_assert_str_eq(json_text(tick(copy, 1, FIRE_AT(0.5))), json_text(tick(g, 1, FIRE_AT(0.5))));
    ck_assert_double_eq(damage_to(copy, 2), 10);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, actors_that_are_sent_back_do_not_undo_the_ticks_hits, 0, 3);
    tcase_add_loop_test(tests, an_echo_revives_nobody_and_a_new_value_or_a_respawn_holds, 0, 5);
    tcase_add_test(tests, an_echo_does_not_undo_a_switch_or_a_reload);
    tcase_add_loop_test(tests, a_world_that_is_sent_back_keeps_its_hash, 0, FRAME_COUNT);
    tcase_add_loop_test(tests, an_arsenal_that_was_sent_back_still_extends, 0, FRAME_COUNT);
    tcase_add_loop_test(tests, a_world_made_from_one_that_was_read_is_the_same, 0, FRAME_COUNT);
}
