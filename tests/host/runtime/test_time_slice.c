/* Check gives each case a process of its own, so what it asks of the scheduler goes no further. */
#define _DEFAULT_SOURCE /* NOLINT: the name is glibc's. */
#include <stdint.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "service/host/runtime/time_slice.h"
#include "tests/support/suite.h"

/* The kernel's sched_attr, whose header cannot be included beside Check's. */
typedef struct {
    uint32_t size, policy;
    uint64_t flags;
    int32_t nice;
    uint32_t priority;
    uint64_t slice_ns, deadline_ns, period_ns;
} schedule;

static schedule own_schedule(void)
{
    schedule found = {0};
    ck_assert_int_eq(syscall(SYS_sched_getattr, 0, &found, sizeof found, 0), 0);
    return found;
}

START_TEST(a_short_slice_leaves_the_operators_priority_alone)
{
    ck_assert_int_eq(setpriority(PRIO_PROCESS, 0, 19), 0);
    const schedule before = own_schedule();
    time_slice_shorten();
    const schedule after = own_schedule();
    ck_assert(after.nice == 19 && after.policy == before.policy);
    /* A kernel that takes no such request reports no slice. */
    ck_assert_uint_eq(after.slice_ns, before.slice_ns && !before.policy ? 200000 : before.slice_ns);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_short_slice_leaves_the_operators_priority_alone);
}
