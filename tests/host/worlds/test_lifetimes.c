/* Realtime clocks and idle worlds. */
#include "service/host/worlds/maintenance.h"
#include "service/host/worlds/realtime.h"
#include "service/host/worlds/registry.h"
#include "tests/host/worlds/rig.h"

#define SECOND INT64_C(1000000000)

/* A world whose upkeep will not run again, so that the test can be its clock. */
static hosted_world *take_over(rig *r, const char *creation)
{
    CALL(r, 201, "", OP_WORLD_CREATE, .params = creation);
    ck_assert(in_flight_close(&r->host->calls, 60));
    hosted_world *w = registry_find(r->host->worlds, "w");
    w->pace = (hosted_pace){0};
    return w;
}

START_TEST(a_realtime_clock_does_not_drift_however_late_it_is_woken)
{
    rig *r = rig_create(false);
    rig_start(r);
    hosted_world *w = take_over(r, "{'name': 'w', 'clock': 'realtime', 'tick_rate': 7}");
    const double start = world_time(w->sim);
    int64_t due_ns = realtime_advance(w, 0);
    ck_assert_int_eq(due_ns, 142857143);
    ck_assert_int_eq(realtime_advance(w, due_ns - 1), due_ns);
    for (int64_t i = 0; due_ns < 3599 * SECOND; i++)
        due_ns = realtime_advance(w, due_ns + i * 7919 % 400 * 1000000);
    ck_assert_int_eq(realtime_advance(w, 3600 * SECOND), 3600 * SECOND + 142857143);
    ck_assert_double_eq_tol(world_time(w->sim) - start, 3600, 1e-9);
    hosted_release(w);
    rig_destroy(r);
}
END_TEST

START_TEST(a_short_stall_is_made_up_and_a_long_one_is_let_go)
{
    rig *r = rig_create(false);
    rig_start(r);
    hosted_world *w = take_over(r, "{'name': 'w', 'clock': 'realtime', 'tick_rate': 10}");
    const double start = world_time(w->sim);
    const int64_t ticks = world_stats(w->sim).ticks;
    realtime_advance(w, 0);
    realtime_advance(w, 4 * SECOND);
    ck_assert_int_eq(world_stats(w->sim).ticks, ticks + 1);
    realtime_advance(w, realtime_advance(w, 100 * SECOND));
    ck_assert(rig_logged("stood still for 95.9 s"));
    ck_assert_double_eq_tol(world_time(w->sim) - start, 4.1, 1e-9);
    hosted_release(w);
    rig_destroy(r);
}
END_TEST

static bool has_event(rig *r, const char *text)
{
    CALL(r, 200, "", OP_EVENTS, "w");
    return strstr(r->body.bytes, text) != NULL;
}

START_TEST(a_caller_need_only_fire_and_the_ticks_are_kept_like_any)
{
    rig *r = rig_create(true);
    rig_start(r);
    CALL(r, 200, "", OP_LEVEL_PUT, .params = "{'name': 'yard'}", .upload = TEXT_SPAN(YARD));
    CALL(r, 201, "", OP_WORLD_CREATE,
         .params = SKIRMISH("'name': 'w', 'clock': 'realtime', 'record': true,"));
    CALL(r, 422, "'pointer':'/dt'", OP_TICK, "w", STEP);
    CALL(r, 422, "'pointer':'/time'", OP_TICK, "w", "{'time': 50}");
    CALL(r, 422, "/tick_rate", OP_WORLD_FORK, "w", "{'tick_rate': 0}");
    CALL(r, 200, "", OP_TICK, "w", "{'actors': [{'id': 2, 'position': [29, 9, 0]}]}");
    CALL(r, 200, "", OP_FIRE, "w", "{'actor': 1}");
    rig_crash(r);
    rig_start(r);
    AWAIT(has_event(r, "\"impact\""));

    CALL(r, 201, "", OP_WORLD_FORK, "w", "{'name': 'v', 'clock': 'manual'}");
    CALL(r, 200, "", OP_TICK, "v", STEP);
    CALL(r, 200, "", OP_RECORDING_GET, "w");
    ck_assert(rig_replay(r, SPAN(r->body), NULL));
    rig_destroy(r);
}
END_TEST

static void expect_visit_to_end(hosted_world *w)
{
    w->last_call_ns -= 600 * SECOND;
    maintenance_visit(w);
    AWAIT(w->references == 1);
    hosted_release(w);
}

START_TEST(a_world_that_nobody_calls_is_deleted_for_good)
{
    rig *r = rig_create(true);
    rig_start(r);
    CALL(r, 201, "", OP_WORLD_CREATE, .params = "{'name': 'kept'}");
    CALL(r, 201, "", OP_WORLD_CREATE, .params = "{'name': 'w', 'idle_timeout': 500}");
    CALL(r, 201, "", OP_WORLD_CREATE, .params = "{'idle_timeout': 0.05, 'clock': 'realtime'}");
    AWAIT(registry_count(r->host->worlds) == 2);
    ck_assert(rig_logged("deleted idle world"));
    rig_crash(r);
    rig_start(r);

    hosted_world *w = registry_find(r->host->worlds, "w");
    w->last_call_ns -= 400 * SECOND;
    const int64_t long_ago_ns = w->last_call_ns;
    CALL(r, 200, "", OP_WORLD_DUMP, "w");
    ck_assert_int_ge(w->last_call_ns, long_ago_ns + 400 * SECOND);
    expect_visit_to_end(w);
    CALL(r, 404, "", OP_WORLD_GET, "w");
    CALL(r, 200, "'idle_timeout':0,", OP_WORLD_GET, "kept");
    ck_assert_uint_eq(rig_count_files(r, "worlds"), 1);
    rig_destroy(r);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_realtime_clock_does_not_drift_however_late_it_is_woken);
    tcase_add_test(tests, a_short_stall_is_made_up_and_a_long_one_is_let_go);
    tcase_add_test(tests, a_caller_need_only_fire_and_the_ticks_are_kept_like_any);
    tcase_add_test(tests, a_world_that_nobody_calls_is_deleted_for_good);
}
