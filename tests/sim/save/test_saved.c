/* Hashes, forks and saved worlds. */
#include "service/codec/tagged/tagged.h"
#include "service/sim/world_save.h"
#include "tests/sim/carnival.h"
#include "tests/sim/copies.h"
#include "tests/sim/firefight.h"
#include "tests/sim/game.h"
#include "tests/sim/romp.h"

static game *begin(firefight *f, uint64_t seed)
{
    setup()->obj = firefight_level;
    return game_create("%s", firefight_begin(f, seed));
}

static void play(firefight *f, game *g, int calls)
{
    for (int i = 0; i < calls; i++) {
        bool is_update;
        const char *request = firefight_next(f, &is_update);
        call(g, is_update ? "update" : "tick", "%s", request);
    }
}

START_TEST(the_long_fights_raise_every_kind_of_event)
{
    firefight f;
    game *g = begin(&f, 1);
    play(&f, g, FIREFIGHT_CALLS);
    firefight_end(&f);
    setup()->mesh = carnival_mesh;
    game *other = game_create("%s", carnival_begin(&f, 1));
    for (int i = 0; i < CARNIVAL_CALLS; i++)
        call(other, "tick", "%s", carnival_next(&f));
    firefight_end(&f);
    json_array_extend(g->log, other->log);
    for (msg_ending reason = 0; reason < ENDING_COUNT; reason++)
        ck_assert_msg(reason == ENDING_OVERLOAD ||
                          json_array_size(events(g, "'reason':'%s'", msg_ending_names[reason])),
                      "no %s", msg_ending_names[reason]);
    for (msg_event_type type = 0; type < EVENT_TYPE_COUNT; type++)
        ck_assert_msg(type == EVENT_TYPE_OVERLOAD ||
                          json_array_size(events(g, "'type':'%s'", msg_event_type_names[type])),
                      "no %s", msg_event_type_names[type]);
    for (msg_outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        ck_assert(json_array_size(events(g, "'outcome':'%s'", msg_outcome_names[outcome])));
    for (msg_hit_kind kind = 0; kind < HIT_KIND_COUNT; kind++)
        ck_assert(json_array_size(events(g, "'kind':'%s'", msg_hit_kind_names[kind])));
    for (msg_weapon_state state = 0; state < WEAPON_STATE_COUNT; state++)
        ck_assert(json_array_size(events(g, "'state':'%s'", msg_weapon_state_names[state])));
}
END_TEST

/* One world is never interrupted. The other is replaced by a copy of itself again and again. */
START_TEST(restored_and_forked_worlds_go_on_as_the_uninterrupted_one_does)
{
    firefight f;
    game *steady = begin(&f, 10 + (uint64_t)_i), *copy = restored(steady);
    for (int i = 1; i <= 400; i++) {
        bool is_update;
        const char *request = firefight_next(&f, &is_update),
                   *method = is_update ? "update" : "tick";
        const json_t *wanted = call(steady, method, "%s", request),
                     *got = call(copy, method, "%s", request);
        ck_assert_msg(is_update || (json_equal(pick(wanted, "events"), pick(got, "events")) &&
                                    json_equal(pick(wanted, "commands"), pick(got, "commands"))),
                      "seed %d, call %d", 10 + _i, i);
        if (i % 7 == 0 || is_update) {
            game *next = i % 3 ? forked(copy, NULL) : restored(copy);
            game_end(copy);
            copy = next;
            ck_assert_str_eq(hash_of(copy), hash_of(steady));
        }
    }
    firefight_end(&f);
}
END_TEST

START_TEST(so_do_those_with_movers_meshes_and_bones)
{
    firefight f;
    setup()->obj = firefight_level;
    setup()->mesh = carnival_mesh;
    game *steady = game_create("%s", carnival_begin(&f, (uint64_t)_i)), *copy = restored(steady);
    for (int i = 1; i <= 200; i++) {
        const char *request = carnival_next(&f);
        const json_t *wanted = call(steady, "tick", "%s", request);
        EXPECT(wanted, "{'rejected':[]}");
        ck_assert_msg(json_equal(wanted, call(copy, "tick", "%s", request)), "seed %d, call %d", _i,
                      i);
        game *next = i % 3 ? forked(copy, NULL) : restored(copy);
        game_end(copy);
        copy = next;
        ck_assert_msg(strcmp(hash_of(copy), hash_of(steady)) == 0, "seed %d, call %d", _i, i);
    }
    firefight_end(&f);
}
END_TEST

START_TEST(a_fork_keeps_its_meshes_and_a_restore_names_the_one_that_it_lacks)
{
    setup()->mesh = carnival_mesh;
    game *g = ARMED(.obstacles = "{'id':7,'mesh':'door','mesh_digest':'d1','center':[5,0,0]}");
    call(g, "tick", "{'time':0.2,'remove_obstacles':[7]}");
    setup()->mesh = NULL;
    EXPECT(call(forked(g, NULL), "trace",
                "{'rays':[{'origin':[1,0,1],'direction':[1,0,0],'rewind':0.1}]}"),
           "{'hits':[{'obstacle':7,'distance':3.7}]}");
    buffer bytes = saved_bytes(g);
    problem err;
    ck_assert_ptr_null(world_from_bytes(&bytes, &err));
    ck_assert_str_eq(err.detail,
                     "the saved world needs the level `door`, with digest d1, as obstacle 7");
    buffer_release(&bytes);
}
END_TEST

/* `round` and `gun` are two names. The body's zones come from the base, and are not counted. */
START_TEST(a_copy_has_as_many_names_left_as_its_original)
{
    setup()->limits.max_names = 4;
    game *g = ARMED(.actors = "{'id':2,'position':[9,0,0],'body':'human_hitboxes'}",
                    .obstacles = "{'id':1,'min':[0,5,0],'max':[1,6,1],'material':'oak'}");
    call(g, "tick", "{'remove_obstacles':[1]}");
    game *copy = _i ? restored(g) : forked(g, NULL);
    EXPECT(call(copy, "fire", "{'actor':1,'target':2,'zone':'head'}"), "{'accepted':true}");
    EXPECT(call(copy, "fire", "{'actor':1,'target':2,'zone':'torso'}"), "{'reason':'over_limit'}");
}
END_TEST

START_TEST(a_restored_world_reads_back_the_same)
{
    firefight f;
    game *g = begin(&f, 2);
    play(&f, g, 120);
    firefight_end(&f);
    game *copy = restored(g);
    const char *const reads[] = {"get", "arsenal", "bullets", "dump", "events"};
    for (size_t i = 0; i < sizeof reads / sizeof reads[0]; i++)
        ck_assert_msg(json_equal(call(g, reads[i], "{}"), call(copy, reads[i], "{}")), "%s",
                      reads[i]);
    ck_assert(json_array_size(pick(call(copy, "bullets", "{}"), "bullets")) > 0);
}
END_TEST

START_TEST(queries_leave_the_hash_alone_and_changes_do_not)
{
    game *g = ARMED(.actors = "{'id':2,'position':[10,0,0]}");
    const char *before = hash_of(g);
    lane(g, "'target':2");
    lane(g, "'target':2,'flight':true,'zone':'head'");
    call(g, "preview", "{'actor':1,'target':2,'zone':'head','prediction':4}");
    call(g, "trace", "{'rays':[{'origin':[1,0,1],'direction':[1,0,0]}]}");
    call(g, "tick", "{'lanes':[{'shooter':1,'target':2}]}");
    ck_assert_str_eq(hash_of(g), before);
    call(g, "tick", "{'actors':[{'id':2,'armor':1}]}");
    ck_assert_str_ne(hash_of(g), before);
}
END_TEST

START_TEST(a_fork_is_independent_and_a_new_seed_changes_its_shots)
{
    game *g = ARMED(.mode = "'spread':{'base':5}", .actors = "{'id':2,'position':[1,0,0]}");
    game *same = forked(g, NULL), *other = forked(g, &(int64_t){99});
    const json_t *shot = pick(call(g, "fire", "{'actor':1}"), "events.0");
    EXPECT(actor_of(same, 2), "{'health':100}");
    ck_assert(json_equal(shot, pick(call(same, "fire", "{'actor':1}"), "events.0")));
    ck_assert(!json_equal(shot, pick(call(other, "fire", "{'actor':1}"), "events.0")));
    EXPECT(call(other, "get", "{}"), "{'seed':99}");
}
END_TEST

START_TEST(a_world_keeps_its_definitions_on_a_daemon_that_lacks_them)
{
    setup()->arsenal = "{'weapons':{'pike':{'modes':[{'bullet':'jab'}]}},"
                       "'bullets':{'jab':{'hitscan':true,'attack':{'damage':7}}}}";
    game *g = game_create("{'actors':[{'id':1,'weapons':['pike']},{'id':2,'position':[3,0,0]}]}");
    setup()->arsenal = NULL;
    game *moved = restored(g), *copy = forked(moved, NULL);
    game_end(moved);
    ck_assert_str_eq(hash_of(copy), hash_of(g));
    call(copy, "fire", "{'actor':1}");
    ck_assert_double_eq(damage_to(copy, 2), 7);
}
END_TEST

START_TEST(a_weapon_whose_modes_were_tuned_is_restored_with_the_same_hash)
{
    game *g = ARMED(.mode = "'interval':1");
    call(g, "update", "{'arsenal':{'weapons':{'gun':{'modes':[{'windup':1}]}}}}");
    ck_assert_str_eq(hash_of(restored(g)), hash_of(g));
}
END_TEST

/* Each bullet is tuned just before it is sent, and all land after the copy is made. */
START_TEST(old_arsenals_are_saved_as_what_changed_between_them)
{
    game *g = ARMED(.bullet = "'speed':10,'attack':{'damage':1}",
                    .actors = "{'id':2,'position':[10,0,0]}");
    const char *const tunings[] = {"'round':{'attack':{'damage':2}}", "'new':{'extends':'round'}",
                                   "'round':{'attack':{'damage':16}}", "'new':{'speed':20}"};
    const char *const sent[] = {"round", "round", "new", "new"};
    for (int i = 0; i < 4; i++) {
        call(g, "tick", "{'dt':0.1,'commands':[{'do':'spawn','actor':1,'bullet':'%s'}]}", sent[i]);
        call(g, "update", "{'arsenal':{'bullets':{%s}}}", tunings[i]);
    }
    arena memory = {0};
    msg_saved_world saved = {0};
    ck_assert(world_save(g->world, SAVE_SIMULATION, &memory, &saved, &(problem){0}));
    const msg_arsenal_list *all = &saved.simulation.arsenals;
    ck_assert_uint_eq(all->count, 5);
    for (size_t i = 2; i < all->count; i++)
        ck_assert(all->items[i].bullets.count == 1 && all->items[i].weapons.count == 0);
    arena_release(&memory);

    game *copy = restored(g);
    ck_assert_str_eq(hash_of(copy), hash_of(g));
    tick(copy, 2, "");
    ck_assert_double_eq(damage_to(copy, 2), 1 + 2 + 2 + 16);
}
END_TEST

START_TEST(rewind_history_is_saved)
{
    game *g = ARMED(.actors = "{'id':2,'position':[10,0,0]}");
    call(g, "tick", "{'time':0.2,'actors':[{'id':2,'position':[10,4,0]}]}");
    game *copy = restored(g);
    call(copy, "fire", "{'actor':1,'rewind':0.2}");
    ck_assert_double_eq(damage_to(copy, 2), 10);
}
END_TEST

/* Under the sanitizers this is what finds a check that restoring lacks. */
START_TEST(a_damaged_world_is_refused_or_runs_safely)
{
    firefight f;
    setup()->obj = firefight_level;
    setup()->mesh = carnival_mesh;
    game *g = _i ? game_create("%s", (_i == 1 ? romp_begin : carnival_begin)(&f, 3)) : begin(&f, 3);
    for (int i = 0; _i && i < (_i == 1 ? 4 : 60); i++)
        call(g, "tick", "%s", (_i == 1 ? romp_next : carnival_next)(&f));
    play(&f, g, _i ? 0 : 60);
    firefight_end(&f);
    game *small = forked(g, NULL);
    buffer bytes = saved_bytes(small);
    rng random = {(uint64_t)_i};
    int refusals = 0, runs = 0;
    for (int i = 0; i < 300; i++) {
        char *byte = &bytes.bytes[rng_next(&random) % bytes.size];
        const char was = *byte;
        *byte = (char)(was ^ 1 << rng_next(&random) % 8);
        problem err;
        world *w = world_from_bytes(&bytes, &err);
        *byte = was;
        arena memory = {0};
        msg_tick request = {.dt = 0.3, .has.dt = true};
        runs += w && world_tick(w, &request, &memory, &(msg_tick_reply){0}, &err);
        refusals += !w;
        ck_assert_pstr_eq(w ? world_validate(w) : NULL, NULL);
        arena_release(&memory);
        world_destroy(w);
    }
    buffer_release(&bytes);
    ck_assert(refusals > 30 && runs > 30);
}
END_TEST

START_TEST(a_weapon_that_would_sleep_past_its_reload_or_burst_is_refused)
{
    game *g =
        game_create("{'arsenal':{'weapons':{'w':{'magazine':9,'modes':[{'trigger':'burst'}]}}},"
                    "'actors':[{'id':1,'weapons':['w'],'inventory':{'w':{'ammo':5}}}]}");
    call(g, "tick", "{'commands':[{'actor':1,'do':'%s'}]}", _i ? "fire" : "reload");
    buffer bytes = saved_bytes(g);
    arena memory = {0};
    msg_saved_world saved = {0};
    problem err;
    ck_assert(tagged_read(bytes.bytes, bytes.size, SIZE_MAX, &msg_saved_world_type, &saved, &memory,
                          &err));
    msg_saved_loadout *held = &saved.simulation.actors.items[0].loadout;
    ck_assert_int_eq(held->due_ns++, _i ? 150000000 : 2000000000);
    ck_assert_ptr_null(world_restore(&saved, NULL, NULL, game_library(), &err));
    ck_assert_str_eq(err.detail, "the saved world is damaged in a weapon's timer");
    arena_release(&memory);
    buffer_release(&bytes);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_long_fights_raise_every_kind_of_event);
    tcase_add_loop_test(tests, restored_and_forked_worlds_go_on_as_the_uninterrupted_one_does, 0,
                        SOME_CASES(2, 1));
    tcase_add_test(tests, a_restored_world_reads_back_the_same);
    tcase_add_test(tests, queries_leave_the_hash_alone_and_changes_do_not);
    tcase_add_test(tests, a_fork_is_independent_and_a_new_seed_changes_its_shots);
    tcase_add_test(tests, a_world_keeps_its_definitions_on_a_daemon_that_lacks_them);
    tcase_add_test(tests, a_weapon_whose_modes_were_tuned_is_restored_with_the_same_hash);
    tcase_add_test(tests, old_arsenals_are_saved_as_what_changed_between_them);
    tcase_add_test(tests, rewind_history_is_saved);
    tcase_add_loop_test(tests, a_weapon_that_would_sleep_past_its_reload_or_burst_is_refused, 0, 2);
    tcase_add_loop_test(tests, a_damaged_world_is_refused_or_runs_safely, 0, SOME_CASES(3, 1));
    tcase_add_loop_test(tests, so_do_those_with_movers_meshes_and_bones, 0, SOME_CASES(3, 1));
    tcase_add_test(tests, a_fork_keeps_its_meshes_and_a_restore_names_the_one_that_it_lacks);
    tcase_add_loop_test(tests, a_copy_has_as_many_names_left_as_its_original, 0, 2);
}
