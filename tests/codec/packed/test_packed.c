/* Reading packed requests, sound and unsound, and writing a reply. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "proto/generated/messages.h"
#include "proto/generated/operations.h"
#include "proto/packed.h"
#include "service/base/mem.h"
#include "service/base/message.h"
#include "service/codec/json/json_read.h"
#include "service/codec/packed/packed_read.h"
#include "service/codec/packed/packed_write.h"
#include "tests/support/golden.h"
#include "tests/support/suite.h"

static const char *const requests[] = {
    "tick_request", "tick_empty_request", "tick_full_request", "tick_newer_request",
    "fire_request", "lanes_request",      "trace_request",     "tick_bones_request",
};
/* The last has defaults and 32-bit numbers that its JSON has not. */
enum { REQUEST_COUNT = sizeof requests / sizeof *requests, EXACT_COUNT = REQUEST_COUNT - 1 };

/* Offsets from proto/docs/packed-records.md. */
enum { TICK_ACTORS = 24, ACTOR_POSITION = 16, ACTOR_UNSET = 88, ACTOR_AI = 108, ACTOR_LANE = 109 };
enum { TICK_COMMANDS = 40, COMMAND_DO = 16, LANE_RADIUS = 16, ACTOR_BONES = 314 };

static unsigned char *first_record(golden_frame *frame, const unsigned char *link)
{
    return frame->bytes + packed_u32(link) + PACKED_SECTION_SIZE;
}

static unsigned char *body_of(golden_frame *frame)
{
    return first_record(frame, frame->bytes + PACKED_AT_BODY);
}

static unsigned char *first_actor(golden_frame *frame)
{
    return first_record(frame, body_of(frame) + TICK_ACTORS);
}

static unsigned char *find_text(golden_frame *frame, const char *text, size_t skip)
{
    for (size_t i = 0; i + strlen(text) < frame->size; i++)
        if (memcmp(frame->bytes + i, text, strlen(text) + 1) == 0 && skip-- == 0)
            return frame->bytes + i;
    ck_abort_msg("no %s", text);
    return NULL;
}

static problem outcome_of(const golden_frame *frame, size_t size)
{
    unsigned char *exact = golden_copy(frame, size);
    arena memory = {0};
    problem err = {0};
    if (packed_read(exact, size, &(packed_request){0}, &memory, &err) != (err.code == PROBLEM_NONE))
        ck_abort_msg("a failure must fill the problem, and only a failure");
    arena_release(&memory);
    free(exact);
    return err;
}

static void expect_refusal(const golden_frame *frame, problem_code code, const char *pointer,
                           const char *words)
{
    const problem err = outcome_of(frame, frame->size);
    ck_assert_msg(err.code == code && strstr(err.detail, words), "wanted %s, got %s: %s", words,
                  problem_name(err.code), err.detail);
    ck_assert_str_eq(err.pointer, pointer);
}

START_TEST(a_golden_request_reads_as_its_json_does)
{
    char path[128];
    (void)snprintf(path, sizeof path, "proto/golden/%s.json", requests[_i]);
    json_t *twin = json_load_file(path, 0, NULL);
    const golden_frame frame = golden_load(requests[_i]);
    arena memory = {0};
    problem err = {0};
    packed_request got = {0};
    ck_assert_msg(packed_read(frame.bytes, frame.size, &got, &memory, &err), "%s", err.detail);

    ck_assert_str_eq(got.op->method, json_string_value(json_object_get(twin, "method")));
    ck_assert_pstr_eq(got.world, json_string_value(json_object_get(twin, "world")));
    ck_assert_pstr_eq(got.key, json_string_value(json_object_get(twin, "key")));
    ck_assert_pstr_eq(got.token, json_string_value(json_object_get(twin, "token")));
    const message_type *type = got.op->request;
    void *wanted = arena_alloc(&memory, 1, type->size);
    ck_assert(json_read_message(json_object_get(twin, "params"), type, wanted, &memory, &err));
    ck_assert(message_equal(type, got.message, wanted));
    json_decref(twin);
    arena_release(&memory);
}
END_TEST

START_TEST(every_truncation_is_refused_even_if_the_header_owns_to_it)
{
    golden_frame frame = golden_load(requests[_i]);
    /* The newer frame ends with a section that nothing known links to. */
    const size_t spare = strstr(requests[_i], "newer") ? 3 * 32 : 0;
    for (size_t size = 0; size < frame.size; size++)
        if (outcome_of(&frame, size).code != PROBLEM_MALFORMED)
            ck_abort_msg("%zu bytes were read", size);
    for (size_t size = 0; size < frame.size - spare; size++) {
        packed_set_u32(frame.bytes + PACKED_AT_SIZE, (uint32_t)size);
        if (outcome_of(&frame, size).code != PROBLEM_MALFORMED)
            ck_abort_msg("%zu bytes were read, once the header agreed", size);
    }
}
END_TEST

START_TEST(a_corrupt_count_size_or_link_is_read_within_bounds)
{
    const golden_frame sound = golden_load(requests[_i]);
    const uint32_t end = (uint32_t)sound.size;
    const uint32_t values[] = {0, 7, 32, end - 8, end - 4, end, 1U << 29, 1U << 31, UINT32_MAX};
    size_t refused = 0;
    for (size_t at = 0; at + 4 <= sound.size; at++) {
        for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
            golden_frame frame = sound;
            packed_set_u32(frame.bytes + at, values[i]);
            const problem err = outcome_of(&frame, frame.size);
            refused += err.code != PROBLEM_NONE;
            if (err.code == PROBLEM_UNAVAILABLE || (err.code != PROBLEM_NONE && !err.detail[0]))
                ck_abort_msg("%u at byte %zu: %s", values[i], at, problem_name(err.code));
        }
    }
    ck_assert_uint_gt(refused, sound.size / 4);
}
END_TEST

START_TEST(a_bad_header_is_refused_by_name)
{
    static const struct {
        size_t at;
        uint16_t value;
        problem_code code;
        const char *pointer, *words;
    } cases[] = {
        {PACKED_AT_VERSION, 2, PROBLEM_MALFORMED, "", "packed version 2"},
        {PACKED_AT_OPERATION, 0, PROBLEM_NOT_FOUND, "", "operation number 0"},
        {PACKED_AT_OPERATION, 999, PROBLEM_NOT_FOUND, "", "operation number 999"},
        {PACKED_AT_SIZE, 40, PROBLEM_MALFORMED, "", "size as 40 bytes"},
        {PACKED_AT_STATUS, 200, PROBLEM_MALFORMED, "", "it is a reply"},
        {PACKED_AT_HEADER_SIZE, 31, PROBLEM_MALFORMED, "", "header's size"},
        {PACKED_AT_BODY, 0, PROBLEM_MALFORMED, "", "link at byte 16"},
        {PACKED_AT_KEY, 9999, PROBLEM_MALFORMED, "/key", "leads to byte 9999"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        golden_frame frame = golden_load("tick_request");
        packed_set_u16(frame.bytes + cases[i].at, cases[i].value);
        expect_refusal(&frame, cases[i].code, cases[i].pointer, cases[i].words);
    }
}
END_TEST

START_TEST(a_bad_record_is_refused_with_a_pointer)
{
    const golden_frame sound = golden_load("tick_request");
    golden_frame f = sound;
    packed_copy(body_of(&f) + PACKED_MASK_SIZE, &(double){-INFINITY}, 8);
    expect_refusal(&f, PROBLEM_INVALID, "/time", "must be finite");
    f = sound;
    first_actor(&f)[0] &= 0xFE;
    expect_refusal(&f, PROBLEM_INVALID, "/actors/0/id", "needs `id`");
    f = sound;
    first_actor(&f)[7] |= 0x80;
    expect_refusal(&f, PROBLEM_INVALID, "/actors/0", "unknown field number 63");
    f = sound;
    first_actor(&f)[0] |= 4;
    expect_refusal(&f, PROBLEM_MALFORMED, "/actors/0/team", "past the record's 64 bytes");
    f = sound;
    packed_set_u32(first_record(&f, body_of(&f) + TICK_COMMANDS) + COMMAND_DO, 1000);
    expect_refusal(&f, PROBLEM_INVALID, "/commands/0/do", "unknown action");
    f = sound;
    packed_set_u32(first_actor(&f) - PACKED_SECTION_SIZE, 1U << 26); /* Times 64 wraps to 0. */
    expect_refusal(&f, PROBLEM_MALFORMED, "/actors", "run past the frame's end");
    f = sound;
    packed_set_u32(first_actor(&f) - 4, 0);
    expect_refusal(&f, PROBLEM_MALFORMED, "/actors", "records of 0 bytes");
    f = sound;
    packed_set_u32(body_of(&f) - PACKED_SECTION_SIZE, 0);
    expect_refusal(&f, PROBLEM_MALFORMED, "", "one record, not 0");
}
END_TEST

START_TEST(bad_text_bools_keys_and_unsets_are_refused)
{
    const golden_frame sound = golden_load("tick_full_request");
    golden_frame f = sound;
    find_text(&f, "Zoë", 0)[3] = 'e';
    expect_refusal(&f, PROBLEM_MALFORMED, "/actors/0/name", "UTF-8");
    f = sound;
    find_text(&f, "wood", 0)[1] = 0;
    expect_refusal(&f, PROBLEM_MALFORMED, "/obstacles/0/material", "one NUL");
    f = sound;
    first_actor(&f)[ACTOR_AI] = 2;
    expect_refusal(&f, PROBLEM_MALFORMED, "/actors/0/ai", "0 or 1");
    f = sound;
    first_actor(&f)[ACTOR_UNSET] = 1;
    expect_refusal(&f, PROBLEM_INVALID, "/actors/0/unset", "cannot be unset");
    f = sound;
    memcpy(find_text(&f, "pistol", 1) - 4, "\5\0\0\0rifle", 10);
    expect_refusal(&f, PROBLEM_MALFORMED, "/actors/0/inventory/rifle", "given twice");
}
END_TEST

START_TEST(minus_one_unsets_a_lane_setting)
{
    golden_frame f = golden_load("tick_full_request");
    packed_copy(first_record(&f, first_actor(&f) + ACTOR_LANE) + LANE_RADIUS, &(double){-1}, 8);
    arena memory = {0};
    packed_request got = {0};
    ck_assert(packed_read(f.bytes, f.size, &got, &memory, &(problem){0}));
    const msg_lane_overrides *lane = &((const msg_tick *)got.message)->actors.items[0].lane;
    ck_assert(lane->unset.radius && !lane->has.radius && lane->unset.lookahead);
    arena_release(&memory);
}
END_TEST

START_TEST(bones_are_read_from_a_run_of_floats)
{
    golden_frame f = golden_load("tick_bones_request");
    unsigned char *floats = first_record(&f, first_actor(&f) + ACTOR_BONES);
    ck_assert_mem_eq(floats - 8, "\3\0\0\0\x1C\0\0\0\xCD\xCC\xCC\x3D\0\0\0\xC0", 16);
    arena memory = {0};
    packed_request got = {0};
    ck_assert(packed_read(f.bytes, f.size, &got, &memory, &(problem){0}));
    const msg_actor *actors = ((const msg_tick *)got.message)->actors.items;
    const msg_bone wanted[] = {{{0.1F, -2, 1.5}, {0.5, -0.5, 0.25, 0.75}, {true, true}},
                               {{0, 0, 1}, {0, 0, 0, 1}, {true, true}},
                               {{0, 0, 0}, {0, 1, 0, 0}, {true, true}}};
    ck_assert_uint_eq(actors[0].bones.count, 3);
    for (size_t i = 0; i < 3; i++)
        ck_assert(message_equal(&msg_bone_type, &actors[0].bones.items[i], &wanted[i]));
    ck_assert(actors[1].has.bones && actors[1].bones.count == 0);
    arena_release(&memory);

    packed_set_u32(floats - 4, 27);
    expect_refusal(&f, PROBLEM_MALFORMED, "/actors/0/bones", "needs at least 28");
}
END_TEST

/* Each of many lane queries links to the same long `ignore` list: 2 GB, were it all unpacked. */
START_TEST(shared_sections_cannot_make_a_small_frame_take_much_memory)
{
    enum { QUERIES = 4000, IDS = 64000, IGNORE_BIT = 10, IGNORE_AT = 94, RECORD = IGNORE_AT + 4 };
    enum { LIST = 52, SHARED = LIST + 8 + QUERIES * RECORD, SIZE = SHARED + 8 + IDS * 8 };
    unsigned char *frame = calloc(SIZE, 1);
    packed_set_header(frame, operations[OP_LANES].packed, 0, SIZE);
    const uint32_t words[][2] = {
        {PACKED_AT_BODY, 32}, {32, 1},       {36, 12},       {40, 1}, {48, LIST}, {LIST, QUERIES},
        {LIST + 4, RECORD},   {SHARED, IDS}, {SHARED + 4, 8}};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        packed_set_u32(frame + words[i][0], words[i][1]);
    for (unsigned char *query = frame + LIST + 8; query < frame + SHARED; query += RECORD) {
        packed_set_u64(query, 1 | 1 << IGNORE_BIT);
        packed_set_u32(query + IGNORE_AT, SHARED);
    }
    arena memory = {0};
    problem err = {0};
    const size_t before = mem_in_use();
    ck_assert(!packed_read(frame, SIZE, &(packed_request){0}, &memory, &err));
    ck_assert_msg(err.code == PROBLEM_TOO_LARGE, "%s", err.detail);
    ck_assert_uint_lt(mem_in_use() - before, 40 * (size_t)SIZE);
    arena_release(&memory);
    free(frame);
}
END_TEST

START_TEST(a_problem_is_written_as_its_golden_frame)
{
    const msg_problem body = {.status = 422,
                              .code = "invalid",
                              .title = "The request is not valid",
                              .detail = "`position` must be finite",
                              .pointer = "/actors/0/position",
                              .has.pointer = true};
    const golden_frame wanted = golden_load("problem_reply");
    buffer out = {0};
    packed_write(&out, &operations[OP_TICK], &msg_problem_type, &body);
    ck_assert_uint_eq(out.size, wanted.size);
    ck_assert_mem_eq(out.bytes, wanted.bytes, out.size);
    buffer_release(&out);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_golden_request_reads_as_its_json_does, 0, EXACT_COUNT);
    tcase_add_loop_test(tests, every_truncation_is_refused_even_if_the_header_owns_to_it, 0,
                        REQUEST_COUNT);
    tcase_add_loop_test(tests, a_corrupt_count_size_or_link_is_read_within_bounds, 0,
                        REQUEST_COUNT);
    tcase_add_test(tests, a_bad_header_is_refused_by_name);
    tcase_add_test(tests, a_bad_record_is_refused_with_a_pointer);
    tcase_add_test(tests, bad_text_bools_keys_and_unsets_are_refused);
    tcase_add_test(tests, bones_are_read_from_a_run_of_floats);
    tcase_add_test(tests, minus_one_unsets_a_lane_setting);
    tcase_add_test(tests, shared_sections_cannot_make_a_small_frame_take_much_memory);
    tcase_add_test(tests, a_problem_is_written_as_its_golden_frame);
}
