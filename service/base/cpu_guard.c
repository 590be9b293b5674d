#include "service/base/cpu_guard.h"

enum { POLLS_PER_CHECK = 64 };

static _Thread_local struct {
    cpu_guard_check *is_overdue; /* NULL while it is disarmed. */
    void *context;
    size_t polls, asked_at;
    bool has_fired;
    size_t firings;
} guard;

void cpu_guard_arm(cpu_guard_check *is_overdue, void *context)
{
    guard.is_overdue = is_overdue;
    guard.context = context;
    guard.polls = guard.asked_at = 0;
    guard.has_fired = false;
}

void cpu_guard_disarm(void)
{
    cpu_guard_arm(NULL, NULL);
}

bool cpu_guard_poll(void)
{
    /* Each of the first polls asks, in case they come far apart. */
    const bool asks =
        ++guard.polls < POLLS_PER_CHECK || guard.polls - guard.asked_at >= POLLS_PER_CHECK;
    guard.asked_at = asks ? guard.polls : guard.asked_at;
    if (asks && guard.is_overdue && !guard.has_fired && guard.is_overdue(guard.context)) {
        guard.has_fired = true;
        guard.firings++;
    }
    return guard.has_fired;
}

void cpu_guard_weigh(size_t polls)
{
    guard.polls += polls;
}

size_t cpu_guard_firings(void)
{
    return guard.firings;
}
