/* Loading definitions: defaults, inheritance, layers and refusals. */
#include <string.h>

#include "service/base/buffer.h"
#include "service/base/mem.h"
#include "service/persist/arsenal_file.h"
#include "tests/sim/weapons/test_weapon.h"

static json_t *defined(game *g, const char *path)
{
    return pick(call(g, "arsenal", "{}"), path);
}

START_TEST(defaults_are_filled_in)
{
    game *g = game_create("{'arsenal':{'weapons':{'w':{'modes':[{'recoil':{}},{'trigger':'burst'},"
                          "{'trigger':'charged'},{'trigger':'beam'}]}}}}");
    EXPECT(
        defined(g, "weapons.w"),
        "{'magazine':0,'reserve':-1,'ammo_pool':null,'reload_time':2,'auto_reload':true,"
        "'equip_time':0.37,'unequip_time':0.3,'switch_waits':true,'muzzle':[0,0,0],'modes':["
        "{'bullet':null,'trigger':'auto','interval':0.1,'ammo_cost':1,'windup':0,'exclusive':true,"
        "'spread':{'base':0,'max':null},'recoil':{'apply':true,'bounded':false,'max':null}},"
        "{'burst':{'count':3,'gap':0.15,'spread_step':0}},"
        "{'charge':{'time':1,'max_hold':null,'damage_scale':1,'speed_scale':1,'rounds':1}},"
        "{'beam':{'period':0.02}}]}");
}
END_TEST

START_TEST(an_heir_merges_objects_and_replaces_arrays)
{
    game *g =
        game_create("{'arsenal':{'weapons':{'a':{'extends':'z','modes':[{'interval':3}]},"
                    "'z':{'extends':'shotgun','magazine':2}},"
                    "'bullets':{'b':{'extends':'pistol_round','attack':{'zones':{'head':5}}}}}}");
    EXPECT(defined(g, "weapons.a"),
           "{'extends':null,'magazine':2,'reserve':24,'modes':[{'interval':3,'bullet':null}]}");
    EXPECT(defined(g, "bullets.b"),
           "{'range':60,'attack':{'damage':20,'zones':{'head':5,'legs':0.75}}}");
}
END_TEST

START_TEST(unset_gives_the_default_and_not_the_parents_value)
{
    game *g = game_create(
        "{'arsenal':{'weapons':{'a':{'extends':'pistol','unset':['reserve','ammo_pool']},"
        "'b':{'extends':'a'}},'bullets':{'c':{'extends':'buckshot','unset':['range'],"
        "'attack':{'unset':['falloff']}}}}}");
    EXPECT(defined(g, "weapons.a"), "{'magazine':12,'reserve':-1,'ammo_pool':null}");
    EXPECT(defined(g, "weapons.b"), "{'magazine':12,'reserve':-1,'ammo_pool':null}");
    EXPECT(defined(g, "bullets.c"), "{'range':1000,'attack':{'damage':11,'falloff':null}}");
}
END_TEST

START_TEST(a_default_that_follows_another_field_follows_it_in_an_heir)
{
    game *g = game_create("{'arsenal':{'bullets':{'b':{'extends':'launcher_rocket','radius':2}}}}");
    EXPECT(defined(g, "bullets.b"), "{'map_radius':2}");
}
END_TEST

START_TEST(meta_is_kept_whole_and_inherited)
{
    game *g = game_create(
        "{'arsenal':{'weapons':{'a':{'meta':{'icon':[1,'x'],'unset':7}},'b':{'extends':'a'},"
        "'c':{'extends':'a','meta':{'tier':2}}},'bullets':{'d':{'meta':'text'}},"
        "'bodies':{'e':{'meta':3}},'materials':{'f':{'meta':[true]}}}}");
    EXPECT(
        call(g, "arsenal", "{}"),
        "{'weapons':{'b':{'meta':{'icon':[1,'x'],'unset':7}},'c':{'meta':{'tier':2,'icon':null}}},"
        "'bullets':{'d':{'meta':'text'}},'bodies':{'e':{'meta':3}},'materials':{'f':{'meta':[true]}"
        "}}");
}
END_TEST

START_TEST(a_world_replaces_a_standard_bullet_for_itself_alone)
{
    const char *actors = "'actors':[{'id':1,'weapons':['ak47']}," TARGET "]";
    game *own = game_create(
        "{%s,'arsenal':{'bullets':{'ak47_round':{'hitscan':true,'attack':{'damage':3}}}}}", actors);
    game *plain = game_create("{%s}", actors);
    act(own, 0, "fire");
    act(plain, 0, "fire");
    EXPECT(all(own, "hit", "damage"), "[3]");
    EXPECT(all(plain, "hit", "damage"), "[25]");
    EXPECT(defined(own, "bullets"),
           "{'ak47_round':{'range':1000},'burst_round':{'range':1000,'attack':{'damage':22}}}");
    EXPECT(defined(plain, "bullets.burst_round"), "{'range':100}");
}
END_TEST

static const char *const frames[] = {"default", "unreal", "unity", "godot", "quake"};

START_TEST(what_is_read_back_loads_again_unchanged)
{
    game *first = game_create(
        "{'frame':'%s','arsenal':{'weapons':{'w':{'extends':'smg','unset':['reserve']}}}}",
        frames[_i]);
    const json_t *exported = call(first, "arsenal", "{}");
    game *second = game_create("{'frame':'%s','arsenal':%s}", frames[_i], json_text(exported));
    ck_assert(json_equal(call(second, "arsenal", "{}"), exported));
    call(first, "update", "{'arsenal':%s}", json_text(exported));
    ck_assert(json_equal(call(first, "arsenal", "{}"), exported));
}
END_TEST

START_TEST(an_operators_file_lies_between_the_standard_and_the_world)
{
    setup()->arsenal = "{'weapons':{'pistol':{'magazine':7,'reserve':1},'house':{'extends':'ak47'},"
                       "'spare':{'magazine':1}}}";
    game *g =
        game_create("{'arsenal':{'weapons':{'mine':{'extends':'house'},'spare':{'reserve':2}}}}");
    EXPECT(defined(g, "weapons"),
           "{'pistol':{'magazine':7,'modes':[]},'smg':{'magazine':25,'reserve':1},"
           "'mine':{'magazine':30},'spare':{'magazine':0,'reserve':2}}");
}
END_TEST

START_TEST(an_arsenal_is_converted_only_if_it_names_its_frame)
{
    setup()->arsenal = text("{%s'bullets':{'b':{'speed':300,'emitter':{'bullet':'ak47_round',"
                            "'interval':1,'direction':[0,1,0]}}}}",
                            _i ? "'frame':'unreal'," : "");
    EXPECT(defined(game_create("{'frame':'unity'}"), "bullets.b"),
           _i ? "{'speed':3,'range':1000,'emitter':{'direction':[1,0,0]}}"
              : "{'speed':300,'range':1000,'emitter':{'direction':[0,1,0]}}");
}
END_TEST

/* Bullets b0, b1, ..., each of which names the next: `link` is the text before the name. */
static const char *line_of(int count, const char *link, const char *close, const char *last)
{
    buffer json = {0};
    for (int i = 0; i + 1 < count; i++)
        buffer_format(&json, "'b%d':{%s'b%d'%s},", i, link, i + 1, close);
    const char *all_of_them =
        text("{'bullets':{%.*s'b%d':{%s}}}", (int)json.size, json.bytes, count - 1, last);
    buffer_release(&json);
    return all_of_them;
}

static size_t bytes_of_a_world(void)
{
    game_end(game_create("{}")); /* Loads the library. */
    game *g = game_create("{}");
    const size_t with = mem_in_use();
    game_end(g);
    return with - mem_in_use();
}

START_TEST(an_operators_file_is_held_once)
{
    const size_t plain = bytes_of_a_world();
    setup()->arsenal = line_of(500, "'extends':", "", "'speed':7");
    ck_assert_uint_eq(bytes_of_a_world(), plain);
    ck_assert_uint_lt(plain, 32768);
    EXPECT(defined(game_create("{}"), "bullets.b0"), "{'speed':7}");
}
END_TEST

START_TEST(a_bad_operators_file_is_refused_naming_its_field)
{
    const char *json = "{\"weapons\":{\"w\":{\"modes\":[{\"bullet\":\"none\"}]}}}";
    problem err;
    ck_assert_ptr_null(arsenal_file_load(json, strlen(json), &setup()->limits, &err));
    ck_assert_str_eq(err.pointer, "/weapons/w/modes/0/bullet");
}
END_TEST

START_TEST(a_long_loop_is_refused_without_recursion)
{
    const char *arsenal = _i ? line_of(3000, "'chain':{'bullet':", "}", "'chain':{'bullet':'b0'}")
                             : line_of(3000, "'extends':", "", "'extends':'b0'");
    const char *detail = string(refused(NULL, "create", "{'arsenal':%s}", arsenal), "detail");
    ck_assert_msg(strstr(detail, "loop: b0 -> b1 -> ") && strstr(detail, "..."), "%s", detail);
}
END_TEST

static const struct {
    const char *arsenal, *pointer, *says;
} faults[] = {
    {"'weapons':{'w':{'magasine':1}}", "weapons/w/magasine", "magazine"},
    {"'weapons':{'w':{'magazine':-1}}", "weapons/w/magazine", "0"},
    {"'weapons':{'w':{'magazine':1.5}}", "weapons/w/magazine", "whole"},
    {"'weapons':{'w':{'reserve':-2}}", "weapons/w/reserve", "-1"},
    {"'weapons':{'w':{'unset':['magasine']}}", "weapons/w/unset/0", "magazine"},
    {"'weapons':{'a b':{}}", "weapons/a b", "A-Z"},
    {"'weapons':{'w':{'extends':'ak47_round'}}", "weapons/w/extends", "ak47_round"},
    {"'weapons':{'ak47':{'extends':'ak47'}}", "weapons/ak47/extends", "ak47 -> ak47"},
    {"'weapons':{'pistol':{'extends':'smg'}}", "weapons/pistol/extends", "pistol -> smg -> pistol"},
    {"'weapons':{'w':{'modes':[{},{'bullet':'none'}]}}", "weapons/w/modes/1/bullet", "none"},
    {"'weapons':{'w':{'modes':[{'interval':0.0009}]}}", "weapons/w/modes/0/interval", "0.001"},
    {"'weapons':{'w':{'modes':[{'trigger':'laser'}]}}", "weapons/w/modes/0/trigger", "beam"},
    {"'weapons':{'w':{'modes':[{'burst':{'count':0}}]}}", "weapons/w/modes/0/burst/count", "1"},
    {"'weapons':{'w':{'modes':[{'beam':{'period':0}}]}}", "weapons/w/modes/0/beam/period", "0.001"},
    {"'weapons':{'w':{'modes':[{'spinup':{'gaps':[1,0]}}]}}", "weapons/w/modes/0/spinup/gaps/1",
     "0.001"},
    {"'weapons':{'w':{'modes':[{},{},{},{},{},{},{},{},{}]}}", "weapons/w/modes", "8"},
    {"'weapons':{'w':{'extends':'shotgun','magazine':1}}", "weapons/w/modes/1/ammo_cost",
     "magazine"},
    {"'bullets':{'b':{'lifetime':61}}", "bullets/b/lifetime", "max_bullet_seconds"},
    {"'bullets':{'b':{'min_speed':2,'max_speed':1}}", "bullets/b/min_speed", "max_speed"},
    {"'bullets':{'b':{'hit_cooldown':0.0001}}", "bullets/b/hit_cooldown", "0.001"},
    {"'bullets':{'b':{'attack':{'falloff':{'start':2,'end':1}}}}", "bullets/b/attack/falloff/start",
     "end"},
    {"'bullets':{'b':{'attack':{'splash':{'radius':1,'inner_radius':2}}}}",
     "bullets/b/attack/splash/inner_radius", "radius"},
    {"'bullets':{'b':{'chain':{'bullet':'none'}}}", "bullets/b/chain/bullet", "none"},
    {"'bullets':{'a':{'chain':{'bullet':'b'}},'b':{'emitter':{'bullet':'a','interval':1}}}",
     "bullets/b/emitter/bullet", "a -> b -> a"},
    {"'bullets':{'poison_cloud':{'chain':{'bullet':'poison_flask'}}}",
     "bullets/poison_flask/chain/bullet", "poison_cloud -> poison_flask -> poison_cloud"},
    {"'bullets':{'a':{'count':100,'chain':{'bullet':'b'}},'b':{'count':100}}", "bullets/a",
     "10100"},
    {"'bullets':{'falling_arrow':{'count':1000}}", "bullets/arrow_rain", "max_chain_bullets"},
    {"'bodies':{'b':{'shapes':[{'zone':'head'}]}}", "bodies/b/shapes/0", "capsule"},
};

START_TEST(a_bad_definition_is_refused_naming_its_field)
{
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++) {
        const json_t *why = refused(NULL, "create", "{'arsenal':{%s}}", faults[i].arsenal);
        EXPECT(why, text("{'code':'invalid','pointer':'/arsenal/%s'}", faults[i].pointer));
        ck_assert_msg(strstr(string(why, "detail"), faults[i].says), "%s", json_text(why));
    }
}
END_TEST

START_TEST(the_worst_case_count_is_reported)
{
    game *g = game_create(
        "{'arsenal':{'bullets':{'a':{'count':100,'chain':{'bullet':'b'}},'b':{'count':99}}}}");
    /* Arrows fall at 0.3, 0.4, ... 2 s. */
    EXPECT(defined(g, "bullets"),
           "{'a':{'worst_case_count':10000},'flak_shell':{'worst_case_count':6},"
           "'arrow_rain':{'worst_case_count':19}}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, defaults_are_filled_in);
    tcase_add_test(tests, an_heir_merges_objects_and_replaces_arrays);
    tcase_add_test(tests, unset_gives_the_default_and_not_the_parents_value);
    tcase_add_test(tests, a_default_that_follows_another_field_follows_it_in_an_heir);
    tcase_add_test(tests, meta_is_kept_whole_and_inherited);
    tcase_add_test(tests, a_world_replaces_a_standard_bullet_for_itself_alone);
    tcase_add_loop_test(tests, what_is_read_back_loads_again_unchanged, 0, 5);
    tcase_add_test(tests, an_operators_file_lies_between_the_standard_and_the_world);
    tcase_add_loop_test(tests, an_arsenal_is_converted_only_if_it_names_its_frame, 0, 2);
    tcase_add_test(tests, an_operators_file_is_held_once);
    tcase_add_test(tests, a_bad_operators_file_is_refused_naming_its_field);
    tcase_add_loop_test(tests, a_long_loop_is_refused_without_recursion, 0, 2);
    tcase_add_test(tests, a_bad_definition_is_refused_naming_its_field);
    tcase_add_test(tests, the_worst_case_count_is_reported);
}
