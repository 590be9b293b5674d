/* Forks and snapshots. */
#include "service/base/rng.h"
#include "service/host/worlds/registry.h"
#include "service/sim/world_save.h"
#include "tests/host/worlds/rig.h"

enum { FORGERIES = 600 };

static rig *start_with(bool on_disk, const char *creation)
{
    rig *r = rig_create(on_disk);
    rig_start(r);
    if (creation)
        rig_begin_skirmish(r, "w", creation);
    return r;
}

static buffer download(rig *r, operation_id op)
{
    CALL(r, 200, "", op, "w");
    return rig_take_body(r);
}

START_TEST(a_fork_is_the_same_until_it_is_given_a_seed)
{
    rig *r = start_with(false, SKIRMISH("'name': 'w', 'record': true, 'idle_timeout': 500,"));
    CALL(r, 201, "'id':'same'", OP_WORLD_FORK, "w", "{'name': 'same'}");
    CALL(r, 201, "'level':'yard'", OP_WORLD_FORK, "w", "{'name': 'other', 'seed': 8}");
    CALL(r, 409, "exists", OP_WORLD_FORK, "w", "{'name': 'same'}");
    CALL(r, 422, "/name", OP_WORLD_FORK, "w", "{'name': '../x'}");
    CALL(r, 200, "'record':false,'idle_timeout':500", OP_WORLD_GET, "same");
    CALL(r, 200, "", OP_TICK, "w", STEP);
    rig_without_epoch(r);
    buffer original = rig_take_body(r);
    CALL(r, 200, original.bytes, OP_TICK, "same", STEP);
    CALL(r, 200, "", OP_TICK, "other", STEP);
    ck_assert_str_ne(rig_without_epoch(r), original.bytes);
    ck_assert_str_eq(rig_hash(r, "same").text, rig_hash(r, "w").text);
    buffer_release(&original);
    rig_destroy(r);
}
END_TEST

START_TEST(a_snapshot_goes_on_alike_on_another_daemon_that_has_its_level)
{
    rig *r = start_with(false, SKIRMISH("'name': 'w',")), *far = start_with(false, NULL);
    buffer saved = download(r, OP_SNAPSHOT_GET);
    CALL(r, 200, "", OP_LEVEL_GET, .params = "{'name': 'yard'}");
    rig_text digest;
    snprintf(digest.text, sizeof digest.text, "%.32s", strstr(r->body.bytes, "\"digest\"") + 10);
    CALL(far, 422, digest.text, OP_WORLD_RESTORE, .upload = SPAN(saved));
    CALL(far, 200, "", OP_LEVEL_PUT, .params = "{'name': 'any'}", .upload = TEXT_SPAN(YARD));
    for (int attempt = 0; attempt < 2; attempt++)
        CALL(far, 201, "", OP_WORLD_RESTORE, NULL, "{'name': 'w'}", "k", .upload = SPAN(saved));
    CALL(far, 200, "'actors':2,'ticks':0,", OP_PROCESS_DUMP);
    for (int i = 0; i < 20; i++) {
        CALL(r, 200, "", OP_TICK, "w", "{'dt': 0.1, 'after': 1}");
        CALL(far, 200, rig_without_epoch(r), OP_TICK, "w", "{'dt': 0.1, 'after': 1}");
    }
    ck_assert_str_eq(rig_hash(far, "w").text, rig_hash(r, "w").text);
    CALL(far, 201, "", OP_WORLD_RESTORE, NULL, "{'name': 'v', 'seed': 9}", .upload = SPAN(saved));
    CALL(far, 200, "'seed':9,", OP_WORLD_GET, "v");
    buffer_release(&saved);
    rig_destroy(r);
    rig_destroy(far);
}
END_TEST

START_TEST(only_a_whole_snapshot_within_the_daemons_limits_is_restored)
{
    rig *r = start_with(false, SKIRMISH("'name': 'w',"));
    buffer saved = download(r, OP_SNAPSHOT_GET);
    buffer older = rig_with_sim_version(SPAN(saved), FORMAT_SNAPSHOT, SIM_VERSION - 1);
    buffer newer = rig_with_sim_version(SPAN(saved), FORMAT_SNAPSHOT, SIM_VERSION + 1);
    CALL(r, 201, "'time':0.25,", OP_WORLD_RESTORE, .upload = SPAN(older));
    CALL(r, 422, "later release", OP_WORLD_RESTORE, .upload = SPAN(newer));
    CALL(r, 400, "not a Downrange snapshot", OP_WORLD_RESTORE);
    CALL(r, 400, "cut short", OP_SNAPSHOT_PUT, "w", .upload = {saved.bytes, saved.size - 1});
    CALL(r, 400, "past its end", OP_WORLD_RESTORE, .upload = {saved.bytes, saved.size + 1});
    saved.bytes[saved.size / 2] ^= 1;
    CALL(r, 400, "damaged", OP_WORLD_RESTORE, .upload = SPAN(saved));
    saved.bytes[8] = 2;
    CALL(r, 400, "format version 2", OP_WORLD_RESTORE, .upload = SPAN(saved));
    CALL(r, 200, "'worlds':2,", OP_PROCESS_DUMP);

    rig_crash(r);
    r->settings.limits.world.max_bullets = 10;
    rig_start(r);
    CALL(r, 422, "max_bullets", OP_WORLD_RESTORE, .upload = SPAN(older));
    buffer_release(&saved);
    buffer_release(&older);
    buffer_release(&newer);
    rig_destroy(r);
}
END_TEST

START_TEST(a_forged_snapshot_is_refused_or_makes_a_world_that_runs)
{
    rig *r = start_with(false, SKIRMISH("'name': 'w',"));
    buffer saved = download(r, OP_SNAPSHOT_GET);
    chunk_reader reader;
    chunk found;
    ck_assert(chunk_begin(&reader, FORMAT_SNAPSHOT, SPAN(saved), &(problem){0}));
    const size_t start = reader.at;
    ck_assert_int_eq(chunk_next(&reader, &found), CHUNK_FOUND);
    const size_t content = (size_t)(found.parts[0].bytes - saved.bytes);
    int restored = 0;
    for (uint64_t seed = 0; seed < FORGERIES; seed++) {
        rng dice = {seed};
        char *byte = &saved.bytes[content + rng_next(&dice) % (saved.size - content)];
        const char was = *byte;
        *byte = (char)rng_next(&dice);
        chunk_close(&saved, start); /* The checksums are good again. */
        const int status = rig_send(
            r, (rig_request){OP_WORLD_RESTORE, NULL, "{'name': 'v'}", .upload = SPAN(saved)});
        *byte = was;
        ck_assert_msg(status == 201 || status == 400 || status == 422, "seed %d: %s", (int)seed,
                      r->body.bytes);
        if (status == 201) {
            restored++;
            ck_assert_int_lt(rig_send(r, (rig_request){OP_TICK, "v", .params = STEP}), 500);
            CALL(r, 200, "", OP_EVENTS, "v");
            CALL(r, 200, "", OP_WORLD_DELETE, "v");
        }
    }
    ck_assert(restored > 0 && restored < FORGERIES);
    buffer_release(&saved);
    rig_destroy(r);
}
END_TEST

typedef struct {
    rig rig;
    rig_request request;
    int status;
    pthread_t thread;
} caller;

static void *send_aside(void *context)
{
    caller *c = context;
    c->status = rig_send(&c->rig, c->request);
    buffer_release(&c->rig.body);
    return NULL;
}

static size_t count_waiting(hosted_world *w)
{
    pthread_mutex_lock(&w->strand.lock);
    const size_t count = w->strand.waiting.count;
    pthread_mutex_unlock(&w->strand.lock);
    return count;
}

START_TEST(calls_behind_a_restore_in_place_reach_the_restored_world)
{
    rig *r = start_with(false, SKIRMISH("'name': 'w',"));
    buffer saved = download(r, OP_SNAPSHOT_GET);
    CALL(r, 200, "'time':9,", OP_TICK, "w", "{'time': 9}");
    CALL(r, 422, "/name", OP_SNAPSHOT_PUT, "w", "{'name': 'v'}", .upload = SPAN(saved));
    hosted_world *old = registry_find(r->host->worlds, "w");
    AWAIT(old->references == 2); /* Its first upkeep is over. */
    ck_assert_int_eq(strand_take(&old->strand, NULL, 0), TURN_NOW);
    caller callers[] = {{.request = {OP_SNAPSHOT_PUT, "w", .upload = SPAN(saved)}},
                        {.request = {OP_TICK, "w", STEP, .key = "k"}},
                        {.request = {OP_TICK, "w", .params = STEP}}};
    for (size_t i = 0; i < 3; i++) {
        callers[i].rig.host = r->host;
        pthread_create(&callers[i].thread, NULL, send_aside, &callers[i]);
        AWAIT(count_waiting(old) > i);
    }
    strand_pass(&old->strand);
    for (size_t i = 0; i < 3; i++)
        ck_assert(pthread_join(callers[i].thread, NULL) == 0 && callers[i].status == 200);
    CALL(r, 200, "", OP_TICK, "w", STEP, "k");
    CALL(r, 200, "'time':0.75,", OP_WORLD_GET, "w");
    hosted_world *restored = registry_find(r->host->worlds, "w");
    ck_assert_int_gt(restored->epoch, old->epoch);
    hosted_release(restored);
    hosted_release(old);
    buffer_release(&saved);
    rig_destroy(r);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_fork_is_the_same_until_it_is_given_a_seed);
    tcase_add_test(tests, a_snapshot_goes_on_alike_on_another_daemon_that_has_its_level);
    tcase_add_test(tests, only_a_whole_snapshot_within_the_daemons_limits_is_restored);
    tcase_add_test(tests, a_forged_snapshot_is_refused_or_makes_a_world_that_runs);
    tcase_add_test(tests, calls_behind_a_restore_in_place_reach_the_restored_world);
}
