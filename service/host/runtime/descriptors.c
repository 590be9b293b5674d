#include "service/host/runtime/descriptors.h"

#include <stdint.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

/* The reserve is a sixteenth of the limit, up to this. */
enum { LARGEST_RESERVE = 64 };

void descriptors_raise_limit(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        (void)setrlimit(RLIMIT_NOFILE, &files);
    }
}

static rlim_t soft_limit(void)
{
    struct rlimit files = {0};
    (void)getrlimit(RLIMIT_NOFILE, &files);
    return files.rlim_cur;
}

bool descriptors_allow(descriptor_use use)
{
    static const rlim_t reserves[] = {
        [DESCRIPTOR_FOR_WORLD] = 4, [DESCRIPTOR_FOR_CLIENT] = 2, [DESCRIPTOR_FOR_REFUSAL] = 1};
    const rlim_t limit = soft_limit();
    const rlim_t reserve = limit / 16 < LARGEST_RESERVE ? limit / 16 : LARGEST_RESERVE;
    /* A new descriptor is the lowest that is free, so all those below it are in use. */
    const int lowest = eventfd(0, EFD_CLOEXEC);
    if (lowest >= 0)
        close(lowest);
    return lowest >= 0 && (rlim_t)lowest + reserves[use] * reserve < limit;
}

bool descriptors_refuse(problem *err)
{
    return problem_fail(err, PROBLEM_UNAVAILABLE, NULL,
                        "the daemon is short of file descriptors, of which it may have %ju; "
                        "raise that with `ulimit -n` or LimitNOFILE, or keep fewer worlds "
                        "and connections",
                        (uintmax_t)soft_limit());
}
