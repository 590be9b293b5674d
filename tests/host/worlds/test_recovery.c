/* What a data folder gives back after a crash, a stop, or damage. */
#include "service/base/nanoseconds.h"
#include "service/host/worlds/registry.h"
#include "service/host/worlds/world_load.h"
#include "tests/host/worlds/faults.h"
#include "tests/host/worlds/rig.h"
#include "tests/sim/firefight.h"

#define W SKIRMISH("'name': 'w',")

static rig *start_skirmish(void)
{
    rig *r = rig_create(true);
    rig_start(r);
    rig_begin_skirmish(r, "w", W);
    return r;
}

static size_t file_size(const char *path)
{
    buffer content = rig_read_file(path);
    const size_t size = content.size;
    buffer_release(&content);
    return size;
}

static const rig_request changes[] = {
    {OP_TICK, "w", .params = "{'dt': 0.1, 'actors': [{'id': 2, 'position': [8, 0.2, 0]}]}"},
    {OP_WORLD_UPDATE, "w", .params = "{'rules': {'gravity': 3}, 'lane': {'radius': -1}}"},
    {OP_BULLET_SPAWN, "w", .params = "{'bullet': 'slow', 'actor': 2, 'target': 1}"},
    {OP_TICK, "w", .params = "{'time': -5}"},
    {OP_FIRE, "w", .params = "{'actor': 1}"},
    {OP_TICK, "w", .params = "{'dt': 0.3, 'after': 2, 'event_types': ['hit']}"},
    {OP_WORLD_UPDATE, "w", .params = "{'unset': ['rules']}"},
};
enum { CHANGES = sizeof changes / sizeof *changes };

START_TEST(a_world_that_is_restarted_agrees_ever_after_with_one_that_is_not)
{
    rig *r = rig_create(true), *twin = rig_create(false);
    r->settings.limits.process.max_journal_bytes = 1;
    rig *both[] = {r, twin};
    for (size_t i = 0; i < 2; i++) {
        rig_start(both[i]);
        rig_begin_skirmish(both[i], "w", W);
    }
    for (size_t i = 0; i < 60; i++) {
        const rig_request change = changes[i % CHANGES];
        ck_assert_int_eq(rig_send(r, change), rig_send(twin, change));
        ck_assert_str_eq(rig_without_epoch(r), rig_without_epoch(twin));
        if (i % 4 == 0)
            rig_restart(r, i % 20 == 0);
        ck_assert_str_eq(rig_hash(r, "w").text, rig_hash(twin, "w").text);
    }
    CALL(r, 200, "", OP_WORLD_DUMP, "w");
    CALL(twin, 200, "", OP_WORLD_DUMP, "w");
    ck_assert_str_eq(strstr(r->body.bytes, "\"actors\""), strstr(twin->body.bytes, "\"actors\""));
    rig_destroy(r);
    rig_destroy(twin);
}
END_TEST

START_TEST(so_does_a_firefight_with_every_feature_and_its_recording_verifies)
{
    rig *r = rig_create(true), *twin = rig_create(false);
    firefight fight;
    char *creation = NULL;
    size_t size = 0;
    const char *fields = strchr(firefight_begin(&fight, 3), '{') + 1;
    FILE *text = open_memstream(&creation, &size);
    fprintf(text, "{'name': 'w', 'level': 'yard', 'record': true, %s", fields);
    fclose(text);
    const byte_span mesh = {firefight_level, strlen(firefight_level)};
    rig *both[] = {r, twin};
    for (size_t i = 0; i < 2; i++) {
        rig_start(both[i]);
        CALL(both[i], 200, "", OP_LEVEL_PUT, .params = "{'name': 'yard'}", .upload = mesh);
        CALL(both[i], 201, "", OP_WORLD_CREATE, .params = creation);
    }
    for (int call = 1; call <= 300; call++) {
        bool is_update = false;
        const char *params = firefight_next(&fight, &is_update);
        for (size_t i = 0; i < 2; i++)
            CALL(both[i], 200, "", is_update ? OP_WORLD_UPDATE : OP_TICK, "w", .params = params);
        if (call % 50 == 0) {
            rig_restart(r, call % 100 == 0);
            ck_assert_str_eq(rig_hash(r, "w").text, rig_hash(twin, "w").text);
        }
    }
    CALL(r, 200, "", OP_RECORDING_GET, "w");
    ck_assert(rig_replay(r, SPAN(r->body), NULL));
    ck_assert_uint_eq(rig_count_files(r, "kept"), 0);
    free(creation);
    firefight_end(&fight);
    rig_destroy(r);
    rig_destroy(twin);
}
END_TEST

START_TEST(a_retry_gets_its_first_answer_after_a_crash_a_compaction_or_a_stop)
{
    static const rig_request keyed[] = {
        {OP_TICK, "w", STEP, .key = "any bytes \xff"},
        {OP_TICK, "w", "{'time': 0}", .key = "refused"},
        {OP_FIRE, "w", "{'actor': 1}", .key = "binary", .wants_binary = true},
        {OP_WORLD_CREATE, .key = "fresh"},
        {OP_WORLD_CREATE, NULL, "{'name': 'w'}", .key = "taken"},
        {OP_WORLD_FORK, "w", "{'name': 'W'}", .key = "fork"},
        {OP_WORLD_DELETE, "W", .key = "delete"},
        {OP_LEVEL_DELETE, NULL, "{'name': 'yard'}", .key = "level"},
    };
    enum { KEYED = sizeof keyed / sizeof *keyed };
    rig *r = start_skirmish();
    buffer first[KEYED];
    int statuses[KEYED];
    for (size_t i = 0; i < KEYED; i++) {
        statuses[i] = rig_send(r, keyed[i]);
        first[i] = rig_take_body(r);
    }
    for (int round = 0; round < 3; round++) {
        rig_restart(r, round == 1);
        for (size_t i = 0; i < KEYED; i++) {
            ck_assert_int_eq(rig_send(r, keyed[i]), statuses[i]);
            ck_assert(r->replayed);
            ck_assert_uint_eq(r->body.size, first[i].size);
            ck_assert_mem_eq(r->body.bytes, first[i].bytes, first[i].size);
        }
        CALL(r, 422, "different request", OP_TICK, "w", "{}", "refused");
        CALL(r, 200, "'worlds':2,'levels':0", OP_PROCESS_DUMP);
        CALL(r, 200, "'time':0.5,", OP_WORLD_GET, "w");
    }
    for (size_t i = 0; i < KEYED; i++)
        buffer_release(&first[i]);
    rig_destroy(r);
}
END_TEST

START_TEST(keys_age_through_a_restart_as_they_would_without)
{
    rig *r = rig_create(true);
    r->settings.limits.process.max_keys = 2;
    r->settings.limits.process.max_key_digests = 2;
    r->settings.limits.process.max_answer_bytes = 10;
    rig_start(r);
    for (const char *const *key = (const char *[]){"w", "x", "y", NULL}; *key; key++)
        CALL(r, 201, "", OP_WORLD_CREATE, NULL, **key == 'w' ? "{'name': 'w'}" : "{}", *key);
    for (const char *const *key = (const char *[]){"a", "b", "c", "d", "e", "a", NULL}; *key; key++)
        CALL(r, 200, "", OP_TICK, "w", "{'dt': 1}", *key);
    for (int round = 0; round < 3; round++) {
        CALL(r, 200, "'time':6,", OP_TICK, "w", "{'dt': 1}", "a");
        CALL(r, 409, "max_answer_bytes is 10", OP_TICK, "w", "{'dt': 1}", "e");
        CALL(r, 409, "max_keys is 2", OP_TICK, "w", "{'dt': 1}", "c");
        CALL(r, 422, "different request", OP_TICK, "w", "{'dt': 2}", "c");
        CALL(r, 409, "max_keys is 2", OP_WORLD_CREATE, NULL, "{'name': 'w'}", "w");
        rig_restart(r, round == 1);
    }
    rig_destroy(r);
}
END_TEST

START_TEST(a_journal_cut_at_any_byte_gives_the_changes_before_the_cut)
{
    rig *r = rig_create(true);
    rig_start(r);
    CALL(r, 201, "", OP_WORLD_CREATE, .params = "{'name': 'w', 'actors': [{'id': 1}, {'id': 2}]}");
    const rig_text path = rig_world_path(r, "w");
    rig_text hashes[CHANGES + 1];
    size_t sizes[CHANGES + 1];
    for (size_t i = 0; i <= CHANGES; i++) {
        hashes[i] = rig_hash(r, "w");
        sizes[i] = file_size(path.text);
        rig_request change = changes[i % CHANGES];
        change.key = i == 0 ? "k" : NULL;
        if (i < CHANGES)
            rig_send(r, change);
    }
    buffer whole = rig_read_file(path.text);
    for (size_t cut = 0; cut < sizes[0]; cut++)
        if (world_load(r->host, (byte_span){whole.bytes, cut}, &(world_load_facts){0},
                       &(problem){0}))
            ck_abort_msg("a base of %zu bytes was loaded", cut);
    for (size_t cut = sizes[0], kept = 0; cut <= whole.size; cut++) {
        while (kept < CHANGES && sizes[kept + 1] <= cut)
            kept++;
        rig_crash(r);
        rig_write_file(path.text, (byte_span){whole.bytes, cut});
        rig_start(r);
        ck_assert_str_eq(rig_hash(r, "w").text, hashes[kept].text);
        ck_assert_int_eq(rig_logged("cut a torn tail"), cut > sizes[kept]);
        ck_assert_uint_eq(file_size(path.text), sizes[kept]);
        CALL(r, 200, "", OP_TICK, "w", changes[0].params, "k");
        ck_assert_int_eq(r->replayed, kept > 0);
    }
    buffer_release(&whole);
    rig_destroy(r);
}
END_TEST

START_TEST(any_flipped_bit_in_the_last_entry_is_noticed)
{
    rig *r = start_skirmish();
    const rig_text path = rig_world_path(r, "w");
    const size_t before_last = file_size(path.text);
    CALL(r, 200, "", OP_TICK, "w", STEP);
    buffer file = rig_read_file(path.text);
    for (size_t bit = 8 * before_last; bit < 8 * file.size; bit++) {
        world_load_facts facts;
        file.bytes[bit / 8] ^= (char)(1 << bit % 8);
        hosted_world *w = world_load(r->host, SPAN(file), &facts, &(problem){0});
        ck_assert(w && facts.divergence.code != PROBLEM_NONE && facts.good_size == before_last);
        hosted_release(w);
        file.bytes[bit / 8] ^= (char)(1 << bit % 8);
    }
    buffer_release(&file);
    rig_destroy(r);
}
END_TEST

/* A run of zeros may be an answered entry as well as one that was never written. */
START_TEST(a_damaged_last_entry_is_left_out_under_a_new_epoch)
{
    rig *r = rig_create(true);
    rig_start(r);
    rig_begin_skirmish(r, "w", SKIRMISH("'name': 'w', 'record': true,"));
    CALL(r, 200, "", OP_TICK, "w", STEP, "kept");
    const rig_text path = rig_world_path(r, "w"), hash = rig_hash(r, "w");
    const int64_t epoch = rig_epoch(r, "w");
    const size_t before_last = file_size(path.text);
    CALL(r, 200, "", OP_TICK, "w", STEP);
    rig_crash(r);
    buffer file = rig_read_file(path.text);
    if (_i == 0)
        file.bytes[file.size - 10] ^= 1;
    else
        memset(file.bytes + before_last, 0, file.size - before_last);
    rig_write_file(path.text, SPAN(file));
    rig_start(r);
    ck_assert(rig_logged("error world w goes on under the new epoch"));
    CALL(r, 200, "downrange_worlds_diverged_total 1\n", OP_METRICS);
    const int64_t renewed = rig_epoch(r, "w");
    ck_assert_int_gt(renewed, epoch);

    rig_restart(r, false);
    ck_assert_int_eq(rig_epoch(r, "w"), renewed);
    ck_assert_str_eq(rig_hash(r, "w").text, hash.text);
    CALL(r, 200, "", OP_TICK, "w", STEP, "kept");
    ck_assert(r->replayed);
    CALL(r, 200, "", OP_RECORDING_GET, "w");
    ck_assert(rig_replay(r, SPAN(r->body), NULL) && rig_logged("verified 2 steps"));
    rig_text kept_path;
    snprintf(kept_path.text, sizeof kept_path.text, "%s/kept%s", r->folder,
             strrchr(path.text, '/'));
    buffer kept = rig_read_file(kept_path.text);
    ck_assert(kept.size == file.size && memcmp(kept.bytes, file.bytes, file.size) == 0);
    buffer_release(&kept);
    buffer_release(&file);
    rig_destroy(r);
}
END_TEST

START_TEST(a_damaged_last_entry_of_the_catalog_is_reported_and_kept)
{
    rig *r = start_skirmish();
    rig_crash(r);
    rig_text path;
    snprintf(path.text, sizeof path.text, "%s/catalog", r->folder);
    buffer file = rig_read_file(path.text);
    file.bytes[file.size - 10] ^= 1;
    rig_write_file(path.text, SPAN(file));
    rig_start(r);
    ck_assert(rig_logged("error the last entry of catalog is damaged"));
    ck_assert_uint_eq(rig_count_files(r, "kept"), 1);
    CALL(r, 200, "'time':0.25,", OP_WORLD_GET, "w");
    buffer_release(&file);
    rig_destroy(r);
}
END_TEST

static void expect_set_aside(rig *r, const char *path, byte_span content, const char *logged)
{
    rig_crash(r);
    rig_write_file(path, content);
    rig_start(r);
    ck_assert_msg(rig_logged(logged), "wanted %s in the log", logged);
    CALL(r, 503, "set aside", OP_TICK, "w", STEP);
    rig_restart(r, true);
    buffer after = rig_read_file(path);
    ck_assert(after.size == content.size && memcmp(after.bytes, content.bytes, after.size) == 0);
    buffer_release(&after);
}

START_TEST(damage_sets_one_world_aside_and_leaves_its_files)
{
    rig *r = start_skirmish();
    CALL(r, 201, "", OP_WORLD_CREATE, .params = "{'name': 'other'}");
    CALL(r, 200, "", OP_SNAPSHOT_GET, "w");
    buffer saved = rig_take_body(r);
    const rig_text path = rig_world_path(r, "w"), hash = rig_hash(r, "w");
    const size_t before_last = file_size(path.text);
    CALL(r, 200, "", OP_TICK, "w", STEP);
    CALL(r, 200, "", OP_LEVEL_DELETE, .params = "{'name': 'yard'}");
    buffer file = rig_read_file(path.text);
    for (size_t at = 0; at < before_last; at += at < 40 || at + 120 > before_last ? 1 : 97) {
        file.bytes[at] ^= 0x10;
        ck_assert_msg(!world_load(r->host, SPAN(file), &(world_load_facts){0}, &(problem){0}),
                      "damage at byte %zu went unseen", at);
        file.bytes[at] ^= 0x10;
    }

    file.bytes[before_last - 1] ^= 1;
    expect_set_aside(r, path.text, SPAN(file), "set world w aside");
    ck_assert_uint_eq(rig_count_files(r, "levels"), 1);
    CALL(r, 200, "", OP_TICK, "other", STEP);
    CALL(r, 409, "exists", OP_WORLD_CREATE, .params = "{'name': 'w'}");
    CALL(r, 200, "'unavailable':true", OP_WORLD_LIST);
    CALL(r, 200, "downrange_worlds_set_aside 1\n", OP_METRICS);

    CALL(r, 200, "", OP_LEVEL_PUT, .params = "{'name': 'yard'}", .upload = TEXT_SPAN(YARD));
    CALL(r, 200, "", OP_SNAPSHOT_PUT, "w", .upload = SPAN(saved));
    rig_restart(r, false);
    ck_assert_str_eq(rig_hash(r, "w").text, hash.text);
    ck_assert_uint_eq(rig_count_files(r, "worlds"), 2);
    buffer_release(&saved);
    buffer_release(&file);
    rig_destroy(r);
}
END_TEST

START_TEST(work_brings_a_compaction_as_bytes_do)
{
    rig *r = start_skirmish();
    hosted_world *w = registry_find(r->host->worlds, "w");
    ck_assert(w->replay_ns > 0 && w->journal.size > w->journal.base_size);
    w->replay_ns = clock_ns(r->settings.limits.process.max_replay_seconds);
    CALL(r, 200, "", OP_TICK, "w", STEP);
    ck_assert(w->replay_ns == 0 && w->journal.size == w->journal.base_size);
    hosted_release(w);
    rig_destroy(r);
}
END_TEST

START_TEST(journals_stay_bounded_and_refusals_and_queries_add_nothing)
{
    rig *r = rig_create(true);
    r->settings.limits.process.max_journal_bytes = 1000;
    r->settings.limits.process.max_keys = r->settings.limits.process.max_key_digests = 4;
    rig_start(r);
    CALL(r, 201, "", OP_WORLD_CREATE, .params = "{'name': 'w'}");
    const rig_text path = rig_world_path(r, "w");
    const size_t base = file_size(path.text);
    CALL(r, 409, "", OP_TICK, "w", "{'time': -1}");
    CALL(r, 200, "", OP_LANES, "w");
    ck_assert_uint_eq(file_size(path.text), base);
    for (int i = 0; i < 500; i++) {
        char key[16];
        snprintf(key, sizeof key, "%d", i);
        CALL(r, 200, "", OP_TICK, "w", STEP, key);
        CALL(r, 200, "", OP_LEVEL_PUT, NULL, "{'name': 'yard'}", key, .upload = TEXT_SPAN(YARD));
        ck_assert_int_lt(r->host->disk->journal_bytes, (int64_t)(2 * base + 5000));
    }
    ck_assert_int_gt(r->host->disk->written_bytes, (int64_t)(4 * base + 10000));
    rig_restart(r, false);
    CALL(r, 200, "'time':125,", OP_TICK, "w", STEP, "499");
    CALL(r, 200, "", OP_LEVEL_PUT, NULL, "{'name': 'yard'}", "499", .upload = TEXT_SPAN(YARD));
    ck_assert(r->replayed);
    rig_destroy(r);
}
END_TEST

START_TEST(a_level_stays_on_the_disk_while_a_world_pins_it)
{
    rig *r = start_skirmish();
    CALL(r, 200, "", OP_LEVEL_PUT, .params = "{'name': 'yard'}", .upload = TEXT_SPAN(YARD "\n"));
    rig_restart(r, true);
    ck_assert_uint_eq(rig_count_files(r, "levels"), 2);
    CALL(r, 200, "brick", OP_TRACE, "w", "{'rays': [{'origin': [20,0,1], 'direction': [1,0,0]}]}");
    CALL(r, 200, "", OP_WORLD_DELETE, "w");
    AWAIT(rig_count_files(r, "levels") == 1);
    rig_restart(r, false);
    CALL(r, 404, "", OP_WORLD_GET, "w");
    CALL(r, 200, "'triangles':2", OP_LEVEL_GET, .params = "{'name': 'yard'}");
    rig_destroy(r);
}
END_TEST

START_TEST(a_damaged_level_loses_its_name_and_a_damaged_catalog_stops_the_start)
{
    rig *r = start_skirmish();
    rig_text path;
    CALL(r, 200, "", OP_LEVEL_GET, .params = "{'name': 'yard'}");
    snprintf(path.text, sizeof path.text, "%s/levels/%.32s", r->folder,
             strstr(r->body.bytes, "\"digest\"") + 10);
    rig_write_file(path.text, TEXT_SPAN(YARD "#"));
    rig_restart(r, false);
    ck_assert(rig_logged("level yard is lost"));
    CALL(r, 503, "set aside", OP_WORLD_GET, "w");
    CALL(r, 200, "", OP_LEVEL_PUT, .params = "{'name': 'yard'}", .upload = TEXT_SPAN(YARD));
    rig_crash(r);

    snprintf(path.text, sizeof path.text, "%s/catalog", r->folder);
    buffer file = rig_read_file(path.text);
    file.bytes[40] ^= 1;
    rig_write_file(path.text, SPAN(file));
    ck_assert_ptr_nonnull(strstr(rig_try_start(r).detail, "move it away"));
    remove(path.text);
    rig_restart(r, false);
    CALL(r, 200, "'time':0.25,", OP_WORLD_GET, "w");
    buffer_release(&file);
    rig_destroy(r);
}
END_TEST

START_TEST(always_syncs_before_the_answer_and_interval_after_it)
{
    rig *r = start_skirmish();
    ck_assert(!faults_has_unsynced_write());
    r->settings.fsync = FSYNC_INTERVAL;
    rig_restart(r, false);
    CALL(r, 200, "", OP_TICK, "w", STEP);
    AWAIT(!faults_has_unsynced_write());
    r->settings.fsync = FSYNC_NEVER;
    rig_restart(r, false);
    CALL(r, 200, "", OP_TICK, "w", STEP);
    rig_stop(r);
    ck_assert(faults_has_unsynced_write());
    rig_destroy(r);
}
END_TEST

/* With one worker. If they did not overlap, the first sync would never end. */
START_TEST(the_syncs_of_many_worlds_overlap)
{
    enum { WORLDS = 16 };
    rig *r = rig_create(true);
    rig_start(r);
    buffer batch = {0};
    for (int i = 0; i < WORLDS; i++) {
        rig_text creation;
        snprintf(creation.text, sizeof creation.text, "{'name': 'w%d'}", i);
        CALL(r, 201, "", OP_WORLD_CREATE, .params = creation.text);
        buffer_format(&batch, "%s{'world': 'w%d', 'dt': 1}", i ? "," : "{'ticks': [", i);
    }
    buffer_append(&batch, "]}", 3);
    faults_hold_syncs(WORLDS);
    CALL(r, 200, "'world':'w15','result'", OP_TICKS, .params = batch.bytes);
    buffer_release(&batch);
    rig_destroy(r);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_syncs_of_many_worlds_overlap);
    tcase_add_test(tests, a_world_that_is_restarted_agrees_ever_after_with_one_that_is_not);
    tcase_add_test(tests, so_does_a_firefight_with_every_feature_and_its_recording_verifies);
    tcase_add_test(tests, a_retry_gets_its_first_answer_after_a_crash_a_compaction_or_a_stop);
    tcase_add_test(tests, keys_age_through_a_restart_as_they_would_without);
    tcase_add_test(tests, a_journal_cut_at_any_byte_gives_the_changes_before_the_cut);
    tcase_add_test(tests, any_flipped_bit_in_the_last_entry_is_noticed);
    tcase_add_loop_test(tests, a_damaged_last_entry_is_left_out_under_a_new_epoch, 0, 2);
    tcase_add_test(tests, a_damaged_last_entry_of_the_catalog_is_reported_and_kept);
    tcase_add_test(tests, work_brings_a_compaction_as_bytes_do);
    tcase_add_test(tests, damage_sets_one_world_aside_and_leaves_its_files);
    tcase_add_test(tests, journals_stay_bounded_and_refusals_and_queries_add_nothing);
    tcase_add_test(tests, a_level_stays_on_the_disk_while_a_world_pins_it);
    tcase_add_test(tests, a_damaged_level_loses_its_name_and_a_damaged_catalog_stops_the_start);
    tcase_add_test(tests, always_syncs_before_the_answer_and_interval_after_it);
}
