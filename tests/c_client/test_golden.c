/* The C client's packing and unpacking, against proto/golden. */
#include <stdlib.h>

#include "clients/c/src/pack.h"
#include "clients/c/src/tables.h"
#include "clients/c/src/unpack.h"
#include "proto/packed.h"
#include "tests/support/golden.h"
#include "tests/support/suite.h"

#define LIST(type, ...)                                                                            \
    {                                                                                              \
        (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}) / sizeof(type)            \
    }

static const allocator heap = {downrange_reallocate, NULL};
static const request_labels arena = {.world = "arena"};

static void expect_frame(const char *name, const operation *op, request_labels labels,
                         const void *request)
{
    const golden_frame wanted = golden_load(name);
    bytes out = {.from = &heap};
    downrange_pack(&out, op, labels, request);
    ck_assert_uint_eq(out.size, wanted.size);
    ck_assert_msg(memcmp(out.data, wanted.bytes, out.size) == 0, "%s differs", name);
    downrange_bytes_release(&out);
}

START_TEST(the_usual_requests_are_packed_to_the_byte)
{
    expect_frame("tick_empty_request", &downrange_tick, arena, &(dr_tick){0});

    const dr_tick tick = {
        .time = 0.25,
        .has.time = true,
        .actors =
            LIST(dr_actor,
                 {1, .position = {0.1, -2, 0}, .aim = {1, 0, 0}, .has.position = 1, .has.aim = 1},
                 {2, .position = {20, 0.5, 0}, .aim = {-1, 0, 0}, .has.position = 1, .has.aim = 1}),
        .commands = LIST(dr_command, {1, DR_ACTION_FIRE, .prediction = 7,
                                      .has = {.actor = 1, .action = 1, .prediction = 1}}),
        .lanes = LIST(dr_lane_query, {1, 2, .has.target = 1}, {2, 1, .has.target = 1}),
    };
    expect_frame("tick_request", &downrange_tick, (request_labels){"arena", "k-1", "secret"},
                 &tick);

    dr_command shot = {.zone = "head"};
    DR_SET(shot, actor, 1);
    DR_SET(shot, mode, 1);
    DR_SET(shot, target, 2);
    DR_SET(shot, rewind, 0.08);
    DR_SET(shot, only_if_clear, true);
    expect_frame("fire_request", &downrange_fire, (request_labels){"arena", "k-2", NULL}, &shot);

    const dr_lanes lanes = {.lanes =
                                LIST(dr_lane_query, {1, 2, .has.target = 1},
                                     {1, .point = {8, 0, 1}, .has = {.point = 1, .advice = 1}})};
    expect_frame("lanes_request", &downrange_lanes, arena, &lanes);

    const dr_trace trace = {.rays = LIST(dr_ray, {.origin = {0, 0, 1}, .direction = {1, 0, 0}},
                                         {{0, 0, 1},
                                          {0, 1, 0},
                                          50,
                                          0.25,
                                          .ignore = LIST(int64_t, 1),
                                          .has = {.range = 1, .radius = 1}})};
    expect_frame("trace_request", &downrange_trace, arena, &trace);
}
END_TEST

START_TEST(a_tick_with_every_kind_of_value_is_packed_to_the_byte)
{
    dr_actor actors[] = {
        {.id = 9007199254740991,
         .name = "Zoë",
         .shapes = LIST(dr_shape,
                        {"head", .sphere = {{0, 0, 1.7}, 0.125, .has.center = 1}, .has.sphere = 1},
                        {.capsule = {{0, 0, 0.3}, {0, 0, 1.3}, .radius = 0.3}, .has.capsule = 1}),
         .weapons = {(const char *const[]){"pistol", "rifle"}, 2},
         .held = "rifle",
         .inventory = LIST(dr_stock_entry, {"pistol", {3, .has.ammo = 1}},
                           {"rifle", {12, -1, .has = {.ammo = 1, .reserve = 1}}})},
        {.id = 2, .has.weapons = true, .unset = {.team = true, .mount = true}},
    };
    DR_SET(actors[0], team, -3);
    DR_SET(actors[0], ai, true);
    DR_SET(actors[0], lane, (dr_lane_overrides){.unset.lookahead = true});
    DR_SET(actors[0].lane, radius, 0.75);
    DR_SET(actors[0].lane, allow_grazing, false);
    DR_SET(actors[0], position, (dr_vec3){99999.001, 0, 1.5});
    DR_SET(actors[0], velocity, (dr_vec3){0, 4, 0});
    DR_SET(actors[0], rotation, (dr_quat){0, 0, 0, 1});
    DR_SET(actors[0], health, 80);
    DR_SET(actors[0], is_protected, true);
    const dr_tick tick = {
        .dt = 0.015625,
        .actors = {actors, 2},
        .remove_actors = LIST(int64_t, 5, 6),
        .obstacles =
            LIST(dr_obstacle,
                 {1, {4, -1, 0}, {5, 1, 2}, .material = "wood", .has = {.min = 1, .max = 1}}),
        .commands = LIST(dr_command,
                         {2, DR_ACTION_GIVE, .weapon = "rifle", .ammo = 30,
                          .has = {.actor = 1, .action = 1, .ammo = 1}},
                         {0, DR_ACTION_SPAWN, 0.01, .bullet = "rocket", .origin = {0, 0, 2},
                          .point = {9, 0, 0}, .arc = DR_ARC_HIGH,
                          .has = {.action = 1, .at = 1, .origin = 1, .point = 1, .arc = 1}}),
        .lanes = LIST(dr_lane_query,
                      {2, .point = {1, 2, 3}, .flight = true,
                       .lane = {.overshoot = 2, .has.overshoot = 1}, .ignore = LIST(int64_t, 3, 4),
                       .has = {.point = 1, .flight = 1, .lane = 1}}),
        .after = 41,
        .event_types =
            1U << DR_EVENT_TYPE_SHOT | 1U << DR_EVENT_TYPE_HIT | 1U << DR_EVENT_TYPE_DEATH,
        .has = {.dt = 1, .remove_obstacles = 1, .after = 1, .resync = 1, .event_types = 1},
    };
    expect_frame("tick_full_request", &downrange_tick, arena, &tick);
}
END_TEST

START_TEST(bones_are_packed_as_a_run_of_floats)
{
    const dr_actor actors[] = {
        {.id = 1,
         .bones = LIST(dr_bone, {{0.1, -2, 1.5}, {0.5, -0.5, 0.25, 0.75}, .has = {true, true}},
                       {.position = {0, 0, 1}, .has.position = true},
                       {.rotation = {0, 1, 0, 0}, .has.rotation = true})},
        {.id = 2, .has.bones = true},
    };
    expect_frame("tick_bones_request", &downrange_tick, arena,
                 &(dr_tick){.dt = 0.25, .has.dt = true, .actors = {actors, 2}});
}
END_TEST

typedef struct {
    golden_frame frame;
    bytes memory;
} reading;

static const void *read_golden(reading *r, const char *name, const operation *op, dr_status wanted)
{
    const void *message = NULL;
    r->frame = golden_load(name);
    r->memory.from = &heap;
    ck_assert_int_eq(downrange_unpack(r->frame.bytes, r->frame.size, op, &r->memory, &message),
                     wanted);
    return message;
}

START_TEST(a_tick_reply_is_read)
{
    reading r = {0};
    const dr_tick_reply *tick = read_golden(&r, "tick_reply", &downrange_tick, DR_OK);
    ck_assert(tick->time == 0.25 && tick->seq == 4 && !tick->has.missed && tick->events.count == 4);
    const dr_event *e = tick->events.items;
    ck_assert(e[0].type == DR_EVENT_TYPE_SHOT && e[0].shot.origin.x == 0.1);
    ck_assert(e[0].shot.recoil.pitch == 1.25 && e[0].shot.ammo == 29);
    ck_assert(e[1].prediction.confirmed && e[1].prediction.prediction == 7);
    ck_assert(e[2].hit.factors.zone == 2 && !e[2].hit.factors.has.friendly && !e[2].hit.effect);
    ck_assert_str_eq(e[2].hit.bullet, "rifle_round");
    ck_assert(e[3].seq == 4 && e[3].death.victim == 2 && e[3].death.attacker == 1);
    ck_assert(tick->commands.items[0].accepted && !tick->commands.items[0].has.reason);
    ck_assert_str_eq(dr_reason_name(tick->commands.items[1].reason), "cooldown");
    ck_assert(tick->lanes.items[0].sidestep.y == 1.5 && !tick->lanes.items[1].has.verdict);
    ck_assert_str_eq(tick->rejected.items[0].pointer, "/actors/1/aim");
    downrange_bytes_release(&r.memory);
}
END_TEST

START_TEST(the_other_replies_and_a_problem_are_read)
{
    reading r = {0};
    const dr_command_reply *fire = read_golden(&r, "fire_reply", &downrange_fire, DR_OK);
    ck_assert(fire->result.reason == DR_REASON_LANE_BLOCKED &&
              fire->result.lane_result.blocker == 3);
    ck_assert(fire->events.items[0].weapon_state.state == DR_WEAPON_STATE_ACTIVE);
    const dr_lanes_reply *lanes = read_golden(&r, "lanes_reply", &downrange_lanes, DR_OK);
    ck_assert(lanes->lanes.items[0].cached &&
              lanes->lanes.items[1].reason == DR_REASON_UNKNOWN_TARGET);
    const dr_trace_reply *trace = read_golden(&r, "trace_reply", &downrange_trace, DR_OK);
    ck_assert(trace->hits.items[0].normal.x == -1 &&
              trace->hits.items[1].kind == DR_TRACE_KIND_NONE);
    const dr_problem *problem = read_golden(&r, "problem_reply", &downrange_tick, DR_REFUSED);
    ck_assert_int_eq(problem->status, 422);
    ck_assert_str_eq(problem->pointer, "/actors/0/position");
    read_golden(&r, "lanes_reply", &downrange_trace, DR_BAD_REPLY);
    read_golden(&r, "tick_request", &downrange_tick, DR_BAD_REPLY);
    downrange_bytes_release(&r.memory);
}
END_TEST

START_TEST(what_a_newer_daemon_adds_is_skipped)
{
    reading r = {0};
    const dr_tick_reply *tick = read_golden(&r, "tick_newer_reply", &downrange_tick, DR_OK);
    const dr_event *e = tick->events.items;
    ck_assert(tick->time == 2 && tick->seq == 9 && tick->events.count == 2);
    ck_assert(e[0].seq == 8 && e[0].time == 1.5 && e[0].type == 1000);
    ck_assert(e[1].type == DR_EVENT_TYPE_DEATH && e[1].death.victim == 2);
    ck_assert_str_eq(dr_reason_name(tick->commands.items[0].reason), "unknown");
    downrange_bytes_release(&r.memory);
}
END_TEST

static dr_status outcome_of(const golden_frame *frame, size_t size, bytes *memory)
{
    unsigned char *exact = golden_copy(frame, size);
    const dr_status status =
        downrange_unpack(exact, size, &downrange_tick, memory, &(const void *){NULL});
    free(exact);
    return status;
}

START_TEST(a_cut_or_corrupt_reply_is_read_within_bounds)
{
    const golden_frame sound = golden_load("tick_reply");
    bytes memory = {.from = &heap};
    const uint32_t values[] = {0, 32, (uint32_t)sound.size - 4, 1U << 29, UINT32_MAX};
    for (size_t at = 0; at < sound.size; at++) {
        golden_frame frame = sound;
        packed_set_u32(frame.bytes + PACKED_AT_SIZE, (uint32_t)at);
        ck_assert_int_eq(outcome_of(&frame, at, &memory), DR_BAD_REPLY);
        for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
            frame = sound;
            packed_set_u32(frame.bytes + at, values[i]);
            outcome_of(&frame, frame.size, &memory);
        }
    }
    ck_assert_uint_le(memory.capacity, 64 * sound.size);
    downrange_bytes_release(&memory);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_usual_requests_are_packed_to_the_byte);
    tcase_add_test(tests, a_tick_with_every_kind_of_value_is_packed_to_the_byte);
    tcase_add_test(tests, bones_are_packed_as_a_run_of_floats);
    tcase_add_test(tests, a_tick_reply_is_read);
    tcase_add_test(tests, the_other_replies_and_a_problem_are_read);
    tcase_add_test(tests, what_a_newer_daemon_adds_is_skipped);
    tcase_add_test(tests, a_cut_or_corrupt_reply_is_read_within_bounds);
}
