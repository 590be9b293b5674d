#define _DEFAULT_SOURCE /* NOLINT: the name is glibc's. */
#include "service/host/runtime/time_slice.h"

#include <linux/sched.h>
#include <linux/sched/types.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The policy and the nice value stay as the operator set them. */
void time_slice_shorten(void)
{
    struct sched_attr wanted = {0};
    if (syscall(SYS_sched_getattr, 0, &wanted, sizeof wanted, 0) != 0 ||
        wanted.sched_policy != SCHED_NORMAL)
        return;
    wanted.sched_runtime = TIME_SLICE_NS;
    (void)syscall(SYS_sched_setattr, 0, &wanted, 0);
}
