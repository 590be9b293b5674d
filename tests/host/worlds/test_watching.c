/* The record of lanes, as the host keeps it: it lapses, and it never reaches the disk. */
#include "service/host/runtime/clock.h"
#include "service/host/worlds/registry.h"
#include "tests/host/worlds/rig.h"

#define QUERY "{'lanes': [{'shooter': 1, 'target': 2}]}"
#define RECORD "{'record_lanes': true}"

START_TEST(the_record_lapses_unless_it_is_asked_for_again)
{
    rig *r = rig_create(false);
    rig_start(r);
    rig_begin_skirmish(r, "w", SKIRMISH("'name': 'w',"));
    hosted_world *w = registry_find(r->host->worlds, "w");
    const int64_t before_ns = clock_steady_ns();
    CALL(r, 200, "'lane_seq':0", OP_VIEW, "w", RECORD);
    const int64_t lease_ns = w->watched_until_ns - INT64_C(10000000000);
    ck_assert(lease_ns >= before_ns && lease_ns <= clock_steady_ns());

    w->watched_until_ns = INT64_MAX;
    CALL(r, 200, "clear", OP_LANES, "w", QUERY);
    CALL(r, 200, "'recorded_lanes':[{", OP_VIEW, "w", "{}");
    ck_assert_int_eq(w->watched_until_ns, INT64_MAX);

    w->watched_until_ns = before_ns;
    CALL(r, 200, "", OP_TICK, "w", STEP);
    CALL(r, 200, "clear", OP_LANES, "w", QUERY);
    CALL(r, 200, "'recorded_lanes':[],'lane_seq':1", OP_VIEW, "w", "{}");
    hosted_release(w);
    rig_destroy(r);
}
END_TEST

START_TEST(a_recovered_world_is_not_being_watched)
{
    rig *r = rig_create(true);
    rig_start(r);
    rig_begin_skirmish(r, "w", SKIRMISH("'name': 'w',"));
    CALL(r, 200, "", OP_VIEW, "w", RECORD);
    CALL(r, 200, "clear", OP_TICK, "w", QUERY);
    const rig_text hash = rig_hash(r, "w");
    rig_crash(r);
    rig_start(r);
    ck_assert_str_eq(rig_hash(r, "w").text, hash.text);
    CALL(r, 200, "clear", OP_TICK, "w", QUERY);
    CALL(r, 200, "'recorded_lanes':[],'lane_seq':0", OP_VIEW, "w", "{}");
    rig_destroy(r);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_record_lapses_unless_it_is_asked_for_again);
    tcase_add_test(tests, a_recovered_world_is_not_being_watched);
}
