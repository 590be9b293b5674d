/* Recordings, their files, and replays. */
#include <glob.h>
#include <unistd.h>

#include "service/base/rng.h"
#include "service/sim/world_save.h"
#include "tests/host/worlds/faults.h"
#include "tests/host/worlds/rig.h"

#define RECORDED SKIRMISH("'name': 'w', 'record': true,")

static rig *start_with(bool on_disk, const char *creation)
{
    rig *r = rig_create(on_disk);
    rig_start(r);
    rig_begin_skirmish(r, "w", creation);
    return r;
}

static buffer download(rig *r)
{
    CALL(r, 200, "", OP_RECORDING_GET, "w");
    return rig_take_body(r);
}

/* Requires this verdict, and returns the lines that were printed. */
static size_t replay_lines(rig *r, buffer file, bool verified, const char *logged)
{
    buffer out = {0};
    ck_assert_int_eq(rig_replay(r, SPAN(file), &out), verified);
    ck_assert_msg(rig_logged(logged), "wanted %s in the log", logged);
    size_t lines = 0;
    for (size_t i = 0; i < out.size; i++)
        lines += out.bytes[i] == '\n';
    buffer_release(&out);
    buffer_release(&file);
    return lines;
}

START_TEST(a_recording_holds_every_event_through_crashes_and_stops)
{
    rig *r = start_with(true, RECORDED);
    for (int i = 0; i < 70; i++) {
        CALL(r, 200, "", OP_TICK, "w", "{'dt': 0.05, 'after': 0, 'event_types': ['death']}");
        CALL(r, 409, "", OP_TICK, "w", "{'time': 0}");
        if (i % 20 == 0) {
            CALL(r, 200, "", OP_WORLD_UPDATE, "w", "{'rules': {'gravity': 2}}");
            (i == 40 ? rig_stop : rig_crash)(r);
            rig_start(r);
        }
    }
    const rig_text hash = rig_hash(r, "w");
    char seq[32];
    snprintf(seq, sizeof seq, "'seq':%zu,'epoch'", replay_lines(r, download(r), true, hash.text));
    CALL(r, 200, seq, OP_TICK, "w");

    CALL(r, 201, "", OP_WORLD_FORK, "w", "{'name': 'v'}");
    CALL(r, 404, "not recorded", OP_RECORDING_GET, "v");
    rig_destroy(r);
}
END_TEST

/* The recording, with another request in its `step`th tick. */
static buffer tampered(byte_span file, int step, msg_tick request)
{
    buffer out = {0};
    chunk_reader reader;
    chunk found = {0};
    ck_assert(chunk_begin(&reader, FORMAT_RECORDING, file, &(problem){0}));
    size_t start = 0;
    while (step > 0) {
        start = reader.at;
        ck_assert_int_eq(chunk_next(&reader, &found), CHUNK_FOUND);
        step -= found.kind == CHUNK_TICK;
    }
    buffer_append(&out, file.bytes, start);
    chunk_open(&out, CHUNK_TICK);
    chunk_add_message(&out, &msg_tick_type, &request);
    chunk_add_bytes(&out, found.parts[1].bytes, found.parts[1].size);
    chunk_add_bytes(&out, found.parts[2].bytes, found.parts[2].size);
    chunk_close(&out, start);
    buffer_append(&out, file.bytes + reader.at, file.size - reader.at);
    return out;
}

START_TEST(a_replay_names_the_first_tick_that_differs_and_shows_what_happened)
{
    rig *r = start_with(false, RECORDED);
    for (int i = 0; i < 4; i++)
        CALL(r, 200, "", OP_TICK, "w", STEP);
    buffer packed = download(r), file = rig_unpack_recording(SPAN(packed));
    buffer real = {0}, shown = {0};
    buffer other = tampered(SPAN(file), 2, (msg_tick){.dt = 0.01, .has.dt = true});
    ck_assert(rig_replay(r, SPAN(packed), &real) && !rig_replay(r, SPAN(other), &shown));
    ck_assert(rig_logged("played all 5 steps; the events are the recorded ones"));
    ck_assert_ptr_nonnull(strstr(real.bytes, "\"hit\""));
    ck_assert_str_eq(shown.bytes, real.bytes);
    buffer_release(&packed);
    buffer_release(&real);
    buffer_release(&shown);
    buffer_release(&other);

    replay_lines(r, tampered(SPAN(file), 3, (msg_tick){.dt = 0.5, .has.dt = true}), false,
                 "differs at tick 3 (step 3, time 1): its events");
    replay_lines(r, tampered(SPAN(file), 2, (msg_tick){.has.time = true}), false,
                 "differs at tick 2 (step 2, time 0.25): the clock is at");
    msg_actor bystander = {.id = 9, .position = {-9, 0, 0}, .has = {.id = true, .position = true}};
    const msg_tick quiet = {
        .dt = 0.25, .actors = {&bystander, 1}, .has = {.dt = true, .actors = true}};
    replay_lines(r, tampered(SPAN(file), 2, quiet), false, "the hash is not");
    replay_lines(r, rig_with_sim_version(SPAN(file), FORMAT_RECORDING, SIM_VERSION - 1), true,
                 "warning this was recorded under sim_version");
    file.size--;
    replay_lines(r, file, false, "cut short");
    rig_destroy(r);
}
END_TEST

START_TEST(a_full_recording_stops_and_still_verifies)
{
    rig *r = rig_create(true);
    r->settings.limits.process.max_recording_bytes = 1;
    rig_start(r);
    rig_begin_skirmish(r, "w", RECORDED);
    ck_assert(rig_logged("reached max_recording_bytes"));
    CALL(r, 200, "downrange_recordings_stopped_total 1\n", OP_METRICS);
    rig_restart(r, false);
    CALL(r, 200, "'stopped':true", OP_WORLD_GET, "w");
    CALL(r, 200, "", OP_TICK, "w", STEP);
    replay_lines(r, download(r), true, "verified 1 steps, to time 0.25");
    rig_stop(r);
    rig_start(r);
    replay_lines(r, download(r), true, "went on unrecorded");
    rig_destroy(r);
}
END_TEST

/* Ticks whose poses are noise, about 2 KiB each, which no compression helps. */
static void mill_about(rig *r, int ticks)
{
    static rng dice = {1};
    for (int i = 0; i < ticks; i++) {
        buffer tick = {0};
        buffer_text(&tick, "{'dt': 0.01, 'actors': [{'id': 2}");
        for (int id = 3; id < 67; id++)
            buffer_format(&tick, ", {'id': %d, 'position': [-9.%llu, 0.%llu, 0.%llu]}", id,
                          (unsigned long long)rng_next(&dice), (unsigned long long)rng_next(&dice),
                          (unsigned long long)rng_next(&dice));
        buffer_append(&tick, "]}", 3);
        CALL(r, 200, "", OP_TICK, "w", tick.bytes);
        buffer_release(&tick);
    }
}

static rig_text only_recording_file(const rig *r)
{
    rig_text path;
    glob_t found;
    snprintf(path.text, sizeof path.text, "%s/recordings/*", r->folder);
    ck_assert(glob(path.text, 0, NULL, &found) == 0 && found.gl_pathc == 1);
    snprintf(path.text, sizeof path.text, "%s", found.gl_pathv[0]);
    globfree(&found);
    return path;
}

START_TEST(a_long_recording_is_no_part_of_the_journal_and_goes_with_its_world)
{
    rig *r = start_with(true, RECORDED);
    int64_t journal_bytes[2];
    for (int round = 0; round < 2; round++) {
        mill_about(r, 150);
        rig_restart(r, false);
        mill_about(r, 100);
        rig_restart(r, true);
        journal_bytes[round] = r->host->disk->journal_bytes;
    }
    ck_assert_int_gt(r->host->recording_bytes, 600000);
    ck_assert_int_lt(journal_bytes[1], journal_bytes[0] + 50000);
    replay_lines(r, download(r), true, "verified 501 steps");

    const rig_text path = only_recording_file(r);
    CALL(r, 200, "", OP_WORLD_DELETE, "w");
    ck_assert_uint_eq(rig_count_files(r, "recordings"), 0);
    rig_write_file(path.text, TEXT_SPAN("as if the daemon had died before it removed this"));
    rig_restart(r, false);
    ck_assert_uint_eq(rig_count_files(r, "recordings"), 0);
    rig_destroy(r);
}
END_TEST

START_TEST(no_base_counts_on_blocks_that_a_power_cut_could_take)
{
    rig *r = start_with(true, RECORDED);
    mill_about(r, 100);
    ck_assert(faults_has_unsynced_write());
    rig_stop(r);
    ck_assert(!faults_has_unsynced_write() && !faults_renamed_before_a_sync());
    rig_destroy(r);
}
END_TEST

START_TEST(a_world_whose_recording_is_lost_plays_on_and_says_so)
{
    rig *r = start_with(true, RECORDED);
    rig_stop(r);
    ck_assert_int_eq(unlink(only_recording_file(r).text), 0);
    for (int round = 0; round < 2; round++) {
        rig_start(r);
        ck_assert(rig_logged("cut short or missing"));
        CALL(r, 200, "", OP_TICK, "w", STEP);
        CALL(r, 200, "'recording':{'bytes':0,'stopped':true}", OP_WORLD_GET, "w");
        CALL(r, 404, "was lost", OP_RECORDING_GET, "w");
        rig_crash(r);
    }
    rig_destroy(r);
}
END_TEST

START_TEST(in_memory_recordings_stop_before_they_crowd_out_the_matches)
{
    rig *r = start_with(false, RECORDED);
    mem_set_budget(64 << 20);
    r->host->recording_bytes += (16 << 20) - 200000; /* As if other worlds held the rest. */
    mill_about(r, 200);
    ck_assert(rig_logged("a quarter of max_memory_bytes"));
    CALL(r, 200, "'stopped':true", OP_WORLD_GET, "w");
    replay_lines(r, download(r), true, "went on unrecorded");
    rig_destroy(r);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_recording_holds_every_event_through_crashes_and_stops);
    tcase_add_test(tests, a_replay_names_the_first_tick_that_differs_and_shows_what_happened);
    tcase_add_test(tests, a_full_recording_stops_and_still_verifies);
    tcase_add_test(tests, a_long_recording_is_no_part_of_the_journal_and_goes_with_its_world);
    tcase_add_test(tests, no_base_counts_on_blocks_that_a_power_cut_could_take);
    tcase_add_test(tests, a_world_whose_recording_is_lost_plays_on_and_says_so);
    tcase_add_test(tests, in_memory_recordings_stop_before_they_crowd_out_the_matches);
}
