/* Stops a request that runs away. Whoever runs a request arms the guard for its thread, and long
 * loops poll it. Where it fires depends on the machine, so its firing is an outcome that cannot be
 * replayed, like a failed allocation. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

/* Says whether the request has had its time. After the first few polls, the guard asks only once
 * in many. */
typedef bool cpu_guard_check(void *context);

void cpu_guard_arm(cpu_guard_check *is_overdue, void *context);
void cpu_guard_disarm(void);

/* Whether the work should stop. Once true, it stays so until the guard is disarmed. */
bool cpu_guard_poll(void);

/* Says that as much was done as `polls` polls would have come between, so that the next may ask. */
void cpu_guard_weigh(size_t polls);

/* How often the guard has fired on this thread. */
size_t cpu_guard_firings(void);
