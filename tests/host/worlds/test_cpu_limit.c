/* The limit on CPU time. tests/daemon/test_runaways.py tries it on real requests. */
#include "service/base/cpu_guard.h"
#include "service/host/runtime/clock.h"
#include "service/host/state/cpu_limit.h"
#include "tests/host/worlds/rig.h"

static rig *start_with_limit(double seconds)
{
    rig *r = rig_create(false);
    r->settings.limits.process.max_cpu_seconds = seconds;
    rig_start(r);
    return r;
}

static bool fires_in_many_polls(void)
{
    for (int i = 0; i < 256; i++)
        cpu_guard_poll();
    return cpu_guard_poll();
}

START_TEST(work_is_stopped_once_it_has_had_its_time_and_is_counted)
{
    rig *r = start_with_limit(0.005);
    CALL(r, 200, "\ndownrange_cpu_overruns_total 0\n", OP_METRICS);
    const int64_t started_ns = clock_thread_cpu_ns();
    cpu_limit limit;
    cpu_limit_begin(&limit, r->host);
    while (!cpu_guard_poll())
        continue;
    ck_assert_int_ge(clock_thread_cpu_ns() - started_ns, 5000000);
    cpu_limit_end(&limit);
    ck_assert(!fires_in_many_polls());
    CALL(r, 200, "\ndownrange_cpu_overruns_total 1\n", OP_METRICS);
    rig_destroy(r);
}
END_TEST

START_TEST(work_that_polls_seldom_is_stopped_within_a_few_polls)
{
    rig *r = start_with_limit(0.001);
    cpu_limit limit;
    cpu_limit_begin(&limit, r->host);
    int polls = 1;
    for (; !cpu_guard_poll(); polls++)
        for (const int64_t from_ns = clock_thread_cpu_ns();
             clock_thread_cpu_ns() < from_ns + limit.allowed_ns;)
            continue;
    cpu_limit_end(&limit);
    ck_assert_int_eq(polls, 3);
    rig_destroy(r);
}
END_TEST

START_TEST(time_without_a_core_is_not_counted)
{
    rig *r = start_with_limit(0.05);
    cpu_limit limit;
    cpu_limit_begin(&limit, r->host);
    for (int i = 0; i < 5; i++) {
        ck_assert(!fires_in_many_polls());
        clock_sleep_ms(30);
    }
    cpu_limit_end(&limit);
    rig_destroy(r);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, work_is_stopped_once_it_has_had_its_time_and_is_counted);
    tcase_add_test(tests, work_that_polls_seldom_is_stopped_within_a_few_polls);
    tcase_add_test(tests, time_without_a_core_is_not_counted);
}
