#define _GNU_SOURCE /* For pthread_setattr_default_np. */
#include "service/host/runtime/memory.h"

#include <limits.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "service/base/mem.h"
#include "service/host/runtime/workers.h"

/* Each arena but the first reserves 64 MiB of addresses, however little it holds. */
enum { ADDRESSES_AN_ARENA = 512 << 20, MOST_ARENAS = 64 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* SIZE_MAX if the file is missing, or says "max". */
static size_t read_limit(const char *root, const char *group, const char *file_name)
{
    char text[2 * PATH_MAX];
    (void)snprintf(text, sizeof text, "%s%s/%s", root, group, file_name);
    FILE *file = fopen(text, "re");
    if (!file)
        return SIZE_MAX;
    const size_t limit = fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
    (void)fclose(file);
    return limit > 0 ? limit : SIZE_MAX;
}

static size_t least_up_to_root(const char *root, char *group, const char *file_name)
{
    size_t limit = read_limit(root, group, file_name);
    for (char *slash = strrchr(group, '/'); slash; slash = strrchr(group, '/')) {
        *slash = '\0';
        limit = least(limit, read_limit(root, group, file_name));
    }
    return limit;
}

/* A line is "0::/group" under version 2, and "N:memory:/group" under version 1. */
size_t memory_cgroup_limit(const char *membership, const char *root)
{
    FILE *file = fopen(membership, "re");
    if (!file)
        return SIZE_MAX;
    size_t limit = SIZE_MAX;
    char line[PATH_MAX], old_root[PATH_MAX];
    (void)snprintf(old_root, sizeof old_root, "%s/memory", root);
    while (fgets(line, sizeof line, file)) {
        line[strcspn(line, "\n")] = '\0';
        char *old = strstr(line, ":memory:");
        if (old)
            limit = least(limit, least_up_to_root(old_root, old + strlen(":memory:"),
                                                  "memory.limit_in_bytes"));
        else if (strncmp(line, "0::", 3) == 0)
            limit = least(limit, least_up_to_root(root, line + 3, "memory.max"));
    }
    (void)fclose(file);
    return limit;
}

/* RLIM_INFINITY is SIZE_MAX. */
static size_t address_limit(void)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 ? limit.rlim_cur : SIZE_MAX;
}

static size_t data_limit(void)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_DATA, &limit) == 0 ? limit.rlim_cur : SIZE_MAX;
}

static size_t allowed_bytes(void)
{
    const size_t machine = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    return least(least(machine, memory_cgroup_limit("/proc/self/cgroup", "/sys/fs/cgroup")),
                 least(address_limit(), data_limit()));
}

bool memory_settle(msg_process_limits *limits, problem *err)
{
    /* The other half is for what the count leaves out: stacks, libraries and malloc's overhead. */
    if (limits->max_memory_bytes == 0)
        limits->max_memory_bytes = (int64_t)(allowed_bytes() / 2);
    /* An HTTP connection has a stack, and those may take a quarter of the addresses. The workers'
     * may take a sixteenth. */
    limits->max_connections =
        (int64_t)least((size_t)limits->max_connections, address_limit() / 4 / THREAD_STACK_BYTES);
    limits->max_threads =
        (int64_t)least((size_t)limits->max_threads, address_limit() / 16 / THREAD_STACK_BYTES);
    return limits->max_memory_bytes >= MEMORY_LEAST_BUDGET ||
           problem_fail(err, PROBLEM_INVALID, NULL,
                        "max_memory_bytes is %lld, but the daemon needs at least %d (16 MiB)",
                        (long long)limits->max_memory_bytes, MEMORY_LEAST_BUDGET);
}

void memory_start(const msg_process_limits *limits)
{
    mem_set_budget((size_t)limits->max_memory_bytes);
    const size_t arenas = address_limit() / ADDRESSES_AN_ARENA;
    if (arenas < MOST_ARENAS)
        mallopt(M_ARENA_MAX, arenas > 0 ? (int)arenas : 1);

    /* nng's threads would take the size of the main stack, usually 8 MiB each. */
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return;
    if (pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES) == 0)
        pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
}
