/* Journals that were written under other rules, as every later release will find today's. */
#include <limits.h>

#include "service/sim/world_save.h"
#include "tests/host/worlds/faults.h"
#include "tests/host/worlds/rig.h"

typedef struct {
    rig *rig;
    rig_text path;
    int64_t epoch;
    buffer answer, events; /* Of the last tick, and of the whole recording. */
} killed;

/* With other rules the first tick takes another course, as one of another length does. */
static buffer with_first_tick(byte_span file, msg_tick request)
{
    buffer out = {0};
    chunk_reader reader;
    chunk found = {0};
    ck_assert(chunk_begin(&reader, FORMAT_JOURNAL, file, &(problem){0}));
    size_t start = 0;
    while (found.kind != CHUNK_TICK) {
        start = reader.at;
        ck_assert_int_eq(chunk_next(&reader, &found), CHUNK_FOUND);
    }
    buffer_append(&out, file.bytes, start);
    chunk_open(&out, CHUNK_TICK);
    chunk_add_message(&out, &msg_tick_type, &request);
    for (size_t i = 1; i < CHUNK_MAX_PARTS; i++)
        chunk_add_bytes(&out, found.parts[i].bytes, found.parts[i].size);
    chunk_close(&out, start);
    buffer_append(&out, file.bytes + reader.at, file.size - reader.at);
    return out;
}

/* Leaves the folder as a daemon of `version` would have. `first_tick` may be NULL. */
static killed kill_under(int64_t version, const msg_tick *first_tick)
{
    killed k = {.rig = rig_create(true)};
    rig *r = k.rig;
    rig_start(r);
    rig_begin_skirmish(r, "w", SKIRMISH("'name': 'w', 'record': true,"));
    CALL(r, 200, "'hit'", OP_TICK, "w", STEP, "last");
    k.answer = rig_take_body(r);
    k.path = rig_world_path(r, "w");
    k.epoch = rig_epoch(r, "w");
    CALL(r, 200, "", OP_RECORDING_GET, "w");
    ck_assert(rig_replay(r, SPAN(r->body), &k.events));
    rig_crash(r);
    buffer file = rig_read_file(k.path.text);
    buffer dated = rig_with_sim_version(SPAN(file), FORMAT_JOURNAL, version);
    buffer other = first_tick ? with_first_tick(SPAN(dated), *first_tick) : (buffer){0};
    rig_write_file(k.path.text, first_tick ? SPAN(other) : SPAN(dated));
    buffer_release(&file);
    buffer_release(&dated);
    buffer_release(&other);
    return k;
}

static void finish(killed *k)
{
    buffer_release(&k->answer);
    buffer_release(&k->events);
    rig_destroy(k->rig);
}

/* The key has its answer, and the recording what really happened, and both go on. */
static void expect_nothing_lost(killed *k)
{
    rig *r = k->rig;
    CALL(r, 200, k->answer.bytes, OP_TICK, "w", STEP, "last");
    CALL(r, 200, "", OP_TICK, "w", STEP);
    rig_restart(r, false);
    CALL(r, 200, "'stopped':false", OP_WORLD_GET, "w");
    CALL(r, 200, "", OP_RECORDING_GET, "w");
    buffer shown = {0};
    rig_replay(r, SPAN(r->body), &shown);
    ck_assert(rig_logged(" 3 steps"));
    ck_assert_uint_ge(shown.size, k->events.size);
    ck_assert_mem_eq(shown.bytes, k->events.bytes, k->events.size);
    buffer_release(&shown);
}

START_TEST(a_world_that_comes_out_the_same_keeps_its_epoch)
{
    killed k = kill_under(SIM_VERSION - 1, NULL);
    rig_start(k.rig);
    ck_assert_int_eq(rig_epoch(k.rig, "w"), k.epoch);
    ck_assert_uint_eq(rig_count_files(k.rig, "kept"), 0);
    expect_nothing_lost(&k);
    finish(&k);
}
END_TEST

static const msg_tick other_courses[] = {
    {.dt = 0.3, .has = {.dt = true}}, {.time = -1, .has = {.time = true}}, /* Refused. */
};

START_TEST(one_that_differs_is_served_under_a_new_epoch)
{
    killed k = kill_under(SIM_VERSION - 1, &other_courses[_i]);
    rig_start(k.rig);
    ck_assert(rig_logged("change 1 of its journal was made under sim_version"));
    ck_assert_int_gt(rig_epoch(k.rig, "w"), k.epoch);
    ck_assert_uint_eq(rig_count_files(k.rig, "kept"), 1);
    expect_nothing_lost(&k);
    finish(&k);
}
END_TEST

START_TEST(an_upgrade_that_is_cut_off_at_any_call_is_finished_by_the_next_start)
{
    rig *keeper = rig_create(false); /* Of the standard arsenal, which is slow to load. */
    long spared = 0;
    for (bool has_failed = true; has_failed; spared++) {
        killed k = kill_under(SIM_VERSION - 1, &other_courses[0]);
        faults_arm(spared, LONG_MAX);
        rig_try_start(k.rig);
        rig_crash(k.rig);
        has_failed = faults_disarm() > 0;
        rig_start(k.rig);
        ck_assert_int_gt(rig_epoch(k.rig, "w"), k.epoch);
        ck_assert(rig_count_files(k.rig, "worlds") == 1 && rig_count_files(k.rig, "kept") > 0);
        expect_nothing_lost(&k);
        finish(&k);
    }
    ck_assert_int_gt(spared, 10);
    rig_destroy(keeper);
}
END_TEST

START_TEST(a_later_releases_world_is_set_aside_with_its_recording)
{
    killed k = kill_under(SIM_VERSION + 1, NULL);
    rig_start(k.rig);
    ck_assert(rig_logged("use a later release"));
    CALL(k.rig, 503, "set aside", OP_TICK, "w", STEP);
    ck_assert_uint_eq(rig_count_files(k.rig, "recordings"), 1);
    finish(&k);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_world_that_comes_out_the_same_keeps_its_epoch);
    tcase_add_loop_test(tests, one_that_differs_is_served_under_a_new_epoch, 0, 2);
    tcase_add_test(tests, an_upgrade_that_is_cut_off_at_any_call_is_finished_by_the_next_start);
    tcase_add_test(tests, a_later_releases_world_is_set_aside_with_its_recording);
}
