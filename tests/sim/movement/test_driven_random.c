/* What holds for driven actors whatever they are told. A loop's index is its seed. */
#include "service/base/vec.h"
#include "tests/sim/copies.h"
#include "tests/sim/romp.h"

enum { CALLS = 120 };

static game *begin(firefight *f, int seed)
{
    setup()->obj = firefight_level;
    return game_create("%s", romp_begin(f, (uint64_t)seed));
}

/* Asks the bullets' own sweeps, which share no code with the mover's. */
static bool map_touches(game *g, dvec3 from, dvec3 way, double radius)
{
    int64_t everyone[ROMP_ACTORS];
    for (int i = 0; i < ROMP_ACTORS; i++)
        everyone[i] = i + 1;
    msg_ray ray = {from,
                   vec_unit_or(way, (dvec3){1, 0, 0}),
                   vec_length(way),
                   radius,
                   .ignore = {everyone, ROMP_ACTORS},
                   .has = {.range = true, .radius = true, .ignore = true}};
    msg_trace_reply reply;
    arena memory = {0};
    problem err;
    ck_assert(world_trace(g->world, &(msg_trace){.rays = {&ray, 1}}, &memory, &reply, &err));
    const bool touches =
        reply.hits.items[0].kind == TRACE_KIND_MAP || reply.hits.items[0].has.reason;
    arena_release(&memory);
    return touches;
}

/* Plays a tick as one tick for each command and one for the rest, each after an empty one. */
static json_t *play_sliced(game *g, const char *request, rng *random,
                           void (*check)(game *, json_t *))
{
    char *json = (char *)text("%s", request);
    for (char *c = json; *c; c++)
        *c = (char)(*c == '\'' ? '"' : *c);
    json_t *whole = json_loads(json, 0, NULL), *reply = NULL;
    const json_t *commands = pick(whole, "commands");
    for (size_t i = 0; i <= json_array_size(commands); i++) {
        const json_t *command = json_array_get(commands, i);
        const double now = world_time(g->world);
        const double end = command ? number(command, "at") : number(whole, "time");
        check(g, tick(g, now + (end - now) * 0.99 * rng_uniform(random), ""));
        reply = command ? tick(g, end, json_text(command))
                        : call(g, "tick", "{'time':%.17g,'actors':%s}", end,
                               json_text(pick(whole, "actors")));
        check(g, reply);
    }
    json_decref(whole);
    return reply;
}

static void expect_clear_of_the_map(game *g, json_t *reply)
{
    for (int i = 0; i < ROMP_ACTORS; i++) {
        const dvec3 feet = vector(reply, text("poses.%d.position", i));
        const bool is_in_the_yard =
            fabs(feet.x) < 22 && fabs(feet.y) < 22 && fabs(feet.z - 4) < 4.1;
        if (!is_in_the_yard ||
            map_touches(g, vec_add(feet, (dvec3){0, 0, 0.34}), (dvec3){0, 0, 1.12}, 0.3398))
            ck_abort_msg("actor %d is at %.9g, %.9g, %.9g at %.9g s", i + 1, feet.x, feet.y, feet.z,
                         world_time(g->world));
    }
}

START_TEST(nobody_enters_the_map_and_slicing_changes_nothing)
{
    firefight f;
    game *whole = begin(&f, _i), *sliced = forked(whole, NULL);
    rng random = {(uint64_t)_i};
    for (int i = 0; i < CALLS; i++) {
        const char *request = romp_next(&f);
        const json_t *wanted = pick(call(whole, "tick", "%s", request), "poses");
        const json_t *got = play_sliced(sliced, request, &random, expect_clear_of_the_map);
        EXPECT_NEAR(pick(got, "poses"), 1e-3, json_text(wanted));
    }
    firefight_end(&f);
    ck_assert_uint_gt(json_array_size(events(whole, "'type':'hit'")), 10);
    EXPECT_NEAR(sliced->log, 1e-4, json_text(whole->log));
}
END_TEST

START_TEST(copies_go_on_as_the_original_does)
{
    firefight f;
    game *steady = begin(&f, _i), *copy = restored(steady);
    for (int i = 0; i < CALLS; i++) {
        const char *request = romp_next(&f);
        ck_assert(
            json_equal(call(steady, "tick", "%s", request), call(copy, "tick", "%s", request)));
        if (i % 3 == 0) {
            game *next = i % 2 ? forked(copy, NULL) : restored(copy);
            game_end(copy);
            copy = next;
        }
    }
    firefight_end(&f);
    ck_assert_str_eq(hash_of(copy), hash_of(steady));
}
END_TEST

static const char *either(rng *random, const char *least, const char *most)
{
    return rng_next(random) % 2 ? least : most;
}

/* Restoring checks every number, so a copy shows that none has left its bounds. */
START_TEST(settings_at_their_bounds_leave_a_sound_world)
{
    static const char *const bounds[][3] = {
        {"run_speed", "0", "1e5"},   {"acceleration", "1e-300", "1e5"},
        {"braking", "0", "1e5"},     {"jump_speed", "0", "1e5"},
        {"step_height", "0", "100"}, {"max_slope", "0", "80"},
        {"air_control", "0", "1"},   {"impulse_scale", "0", "1e6"},
        {"kill_height", "-1e5", "1"}};
    firefight f;
    rng random = {(uint64_t)_i};
    setup()->limits.max_tick_work = 200000;
    game *g = begin(&f, _i);
    const char *radius = either(&random, "1e-9", _i % 2 ? "1000" : "0.3");
    const char *height = either(&random, "1e-9", _i % 3 ? "2" : "1000");
    call(g, "update",
         "{'rules':{'gravity':%s},'arsenal':{'bodies':{'human':{'radius':%s,'height':%s}}}}",
         (const char *[]){"0", "1e5", "-1e5", "9.81"}[_i % 4], radius, height);
    for (int id = 1; id <= ROMP_ACTORS; id++)
        for (size_t i = 0; i < sizeof bounds / sizeof bounds[0]; i++)
            EXPECT(call(g, "tick", "{'actors':[{'id':%d,'movement':{'%s':%s}}]}", id, bounds[i][0],
                        either(&random, bounds[i][1], bounds[i][2])),
                   "{'rejected':[]}");
    for (int i = 0; i < 20; i++)
        call(g, "tick", "%s", romp_next(&f));
    firefight_end(&f);
    ck_assert_str_eq(hash_of(restored(g)), hash_of(g));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, settings_at_their_bounds_leave_a_sound_world, 0, 8);
    tcase_add_loop_test(tests, nobody_enters_the_map_and_slicing_changes_nothing, 0, 3);
    tcase_add_loop_test(tests, copies_go_on_as_the_original_does, 0, 1);
}
