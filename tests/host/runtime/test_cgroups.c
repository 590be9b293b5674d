/* The limit of a control group, read from a tree laid out as the kernel's. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "service/host/runtime/memory.h"
#include "tests/support/suite.h"

static void put(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

START_TEST(the_least_limit_on_the_way_to_the_root_counts)
{
    char root[] = "/tmp/downrange-test-XXXXXX";
    ck_assert(mkdtemp(root) && chdir(root) == 0);
    ck_assert(mkdir("a", 0700) == 0 && mkdir("a/b", 0700) == 0 && mkdir("memory", 0700) == 0);
    ck_assert_uint_eq(memory_cgroup_limit("self", root), SIZE_MAX);

    put("self", "0::/a/b\n");
    put("a/b/memory.max", "max\n");
    ck_assert_uint_eq(memory_cgroup_limit("self", root), SIZE_MAX);
    put("a/memory.max", "5000\n");
    ck_assert_uint_eq(memory_cgroup_limit("self", root), 5000);
    put("a/b/memory.max", "4000\n");
    ck_assert_uint_eq(memory_cgroup_limit("self", root), 4000);

    /* Under version 1 a container sees its own group as the root, but is told the host's path. */
    put("self", "5:cpu:/a/b\n4:memory:/docker/1f\n");
    put("memory/memory.limit_in_bytes", "7000\n");
    ck_assert_uint_eq(memory_cgroup_limit("self", root), 7000);

    const char *const made[] = {"self",         "a/b/memory.max",
                                "a/memory.max", "memory/memory.limit_in_bytes",
                                "a/b",          "a",
                                "memory",       root};
    for (size_t i = 0; i < sizeof made / sizeof *made; i++)
        ck_assert_int_eq(remove(made[i]), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_least_limit_on_the_way_to_the_root_counts);
}
