/* A disk that fails, at every call that the store makes of it. */
#include <limits.h>

#include "tests/host/worlds/faults.h"
#include "tests/host/worlds/rig.h"

#define LONG_TICK "{'dt': 2, 'commands': [{'actor': 1, 'do': 'press', 'at': 0}]}"

/* Every kind of change. The long tick's answer outgrows the base, and so brings a compaction. */
static const rig_request script[] = {
    {OP_LEVEL_PUT, NULL, "{'name': 'yard'}", "a", .upload = {YARD, sizeof YARD - 1}},
    {OP_WORLD_CREATE, NULL, SKIRMISH("'name': 'w', 'record': true,"), .key = "b"},
    {OP_TICK, "w", LONG_TICK, .key = "c"},
    {OP_WORLD_FORK, "w", "{'name': 'v'}", .key = "d"},
    {OP_TICK, "w", STEP, .key = "e"},
    {OP_SNAPSHOT_PUT, "v", .key = "f"},
    {OP_TICK, "v", STEP, .key = "g"},
    {OP_WORLD_CREATE, NULL, "{'name': 'gone', 'record': true}", .key = "h"},
    {OP_WORLD_DELETE, "gone", .key = "i"},
    {OP_LEVEL_DELETE, NULL, "{'name': 'yard'}", .key = "j"},
};
enum { STEPS = sizeof script / sizeof *script };

typedef struct {
    rig *control;
    buffer snapshot;
    rig_text w, v;
} expected;

static int send_step(rig *r, size_t i, const expected *e)
{
    rig_request request = script[i];
    if (request.op == OP_SNAPSHOT_PUT)
        request.upload = SPAN(e->snapshot);
    return rig_send(r, request);
}

static expected run_control(void)
{
    expected e = {.control = rig_create(false)};
    rig_start(e.control);
    for (size_t i = 0; i < STEPS; i++) {
        ck_assert_int_lt(send_step(e.control, i, &e), 300);
        if (i == 1) {
            CALL(e.control, 200, "", OP_SNAPSHOT_GET, "w");
            e.snapshot = rig_take_body(e.control);
        }
    }
    e.w = rig_hash(e.control, "w");
    e.v = rig_hash(e.control, "v");
    return e;
}

/* Runs the script until the disk's failure shows, recovers, and sends all of it again, twice. False
 * if the script ended before the failure began. */
static bool survives(const expected *e, long spared, long failures, bool by_restart)
{
    rig *r = rig_create(true);
    r->settings.limits.process.max_journal_bytes = 1;
    rig_start(r);
    faults_arm(spared, failures);
    size_t answered = 0;
    int status = 0;
    while (answered < STEPS && (status = send_step(r, answered, e)) < 300)
        answered++;
    ck_assert_msg(answered == STEPS || status == 503, "call %ld: %s", spared, r->body.bytes);
    if (by_restart)
        rig_crash(r);
    const bool has_failed = faults_disarm() > 0;
    for (int round = 0; round < 2; round++, answered = STEPS) {
        if (!r->host)
            rig_start(r);
        rig_mend(r, "w");
        rig_mend(r, "v");
        for (size_t i = 0; i < STEPS; i++)
            ck_assert_msg(send_step(r, i, e) < 300 && (i >= answered || r->replayed),
                          "call %ld, round %d, step %zu: %.500s", spared, round, i, r->body.bytes);
        ck_assert_str_eq(rig_hash(r, "w").text, e->w.text);
        ck_assert_str_eq(rig_hash(r, "v").text, e->v.text);
        CALL(r, 200, "'worlds':2,'levels':0", OP_PROCESS_DUMP);
        CALL(r, 200, "", OP_RECORDING_GET, "w");
        ck_assert(rig_replay(r, SPAN(r->body), NULL) && rig_logged("verified 2 steps"));
        rig_crash(r);
    }
    ck_assert(rig_count_files(r, "recordings") == 1 && rig_count_files(r, "kept") == 0);
    ck_assert_uint_eq(rig_count_files(r, "worlds"), 2);
    rig_destroy(r);
    return has_failed;
}

static void try_every_call(long failures, bool by_restart)
{
    expected e = run_control();
    long spared = 0;
    while (survives(&e, spared, failures, by_restart))
        spared++;
    ck_assert_int_gt(spared, 40);
    buffer_release(&e.snapshot);
    rig_destroy(e.control);
}

START_TEST(one_failed_call_loses_and_doubles_nothing)
{
    try_every_call(1, false);
}
END_TEST

START_TEST(nor_does_a_disk_that_fails_for_a_while)
{
    try_every_call(LONG_MAX, false);
}
END_TEST

START_TEST(nor_does_a_crash_between_any_two_calls)
{
    try_every_call(LONG_MAX, true);
}
END_TEST

START_TEST(a_restore_that_was_refused_never_costs_the_old_world)
{
    rig *r = rig_create(true);
    rig_start(r);
    CALL(r, 201, "", OP_WORLD_CREATE, .params = "{'name': 'w'}");
    CALL(r, 200, "", OP_SNAPSHOT_GET, "w");
    buffer saved = rig_take_body(r);
    /* Spared: the new file's four calls, and the entry's write. Failed: its sync, its cutting off,
     * and the catalog's rewrite. The new file is then removed. */
    faults_arm(5, 3);
    CALL(r, 503, "cannot sync catalog", OP_SNAPSHOT_PUT, "w", .upload = SPAN(saved));
    ck_assert(rig_logged("cannot rewrite the catalog") && rig_count_files(r, "worlds") == 1);
    rig_crash(r);
    rig_start(r);
    CALL(r, 200, "", OP_WORLD_GET, "w");
    buffer_release(&saved);
    rig_destroy(r);
}
END_TEST

START_TEST(an_unwritable_world_shows_nothing_unwritten_and_mends_itself)
{
    rig *r = rig_create(true);
    rig_start(r);
    rig_begin_skirmish(r, "w", SKIRMISH("'name': 'w',"));
    CALL(r, 201, "", OP_WORLD_CREATE, .params = "{'name': 'other'}");
    const rig_text before = rig_hash(r, "w");
    faults_arm(0, LONG_MAX);
    CALL(r, 503, "cannot be written", OP_TICK, "w", STEP);
    ck_assert(rig_logged("No space left on device"));
    for (const operation_id *op = (operation_id[]){OP_WORLD_GET, OP_EVENTS, OP_SNAPSHOT_GET,
                                                   OP_WORLD_FORK, OP_WORLD_DUMP, OP_COUNT};
         *op != OP_COUNT; op++)
        CALL(r, 503, "cannot be written", *op, "w");
    CALL(r, 200, "'time':0.25,", OP_WORLD_LIST);
    CALL(r, 200, "'ticks':1,", OP_PROCESS_DUMP);
    CALL(r, 200, "downrange_worlds_unwritable 1\n", OP_METRICS);
    ck_assert_ptr_null(strstr(r->body.bytes, "downrange_journal_failures_total 0\n"));
    CALL(r, 200, "", OP_WORLD_GET, "other");

    faults_disarm();
    AWAIT(rig_send(r, (rig_request){OP_WORLD_GET, .world = "w"}) == 200);
    ck_assert_str_eq(rig_hash(r, "w").text, before.text);
    CALL(r, 200, "'actors':2,'ticks':1,", OP_PROCESS_DUMP);
    rig_destroy(r);
}
END_TEST

START_TEST(a_failed_background_sync_is_not_ignored)
{
    rig *r = rig_create(true);
    r->settings.fsync = FSYNC_INTERVAL;
    rig_start(r);
    CALL(r, 201, "", OP_WORLD_CREATE, .params = "{'name': 'w'}");
    faults_arm(1, LONG_MAX);
    CALL(r, 200, "", OP_TICK, "w", STEP);
    AWAIT(rig_send(r, (rig_request){OP_WORLD_GET, .world = "w"}) == 503);
    faults_disarm();
    rig_stop(r);
    rig_start(r);
    CALL(r, 200, "'time':0.25,", OP_WORLD_GET, "w");
    rig_destroy(r);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, one_failed_call_loses_and_doubles_nothing);
    tcase_add_test(tests, nor_does_a_disk_that_fails_for_a_while);
    tcase_add_test(tests, nor_does_a_crash_between_any_two_calls);
    tcase_add_test(tests, a_restore_that_was_refused_never_costs_the_old_world);
    tcase_add_test(tests, an_unwritable_world_shows_nothing_unwritten_and_mends_itself);
    tcase_add_test(tests, a_failed_background_sync_is_not_ignored);
}
