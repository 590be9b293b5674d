/* The level store. */
#include <string.h>

#include "service/base/mem.h"
#include "service/store/levels.h"
#include "tests/support/suite.h"

#define LOW "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
#define HIGH "v 0 0 9\nv 1 0 9\nv 0 1 9\nf 1 2 3\n"

static const msg_process_limits limits = {.max_levels = 8, .max_triangles = 8};

static level_pin *put_and_pin(level_store *store, const char *name, const char *file)
{
    arena memory = {0};
    msg_level reply;
    level_pin *pin = levels_load(store, file, strlen(file), (mesh_options){0}, &(problem){0});
    ck_assert(levels_name(store, name, pin));
    ck_assert(levels_get(store, name, &memory, &reply, &(problem){0}));
    ck_assert_str_eq(reply.digest, levels_digest(pin));
    ck_assert_uint_eq(reply.materials.count, 0);
    arena_release(&memory);
    return pin;
}

START_TEST(the_same_file_is_one_level_under_any_name)
{
    level_store *store = levels_create(&limits);
    level_pin *pins[] = {put_and_pin(store, "a", LOW), put_and_pin(store, "b", LOW),
                         put_and_pin(store, "c", HIGH)};
    ck_assert_ptr_eq(levels_pinned(pins[0]), levels_pinned(pins[1]));
    ck_assert_str_ne(levels_digest(pins[0]), levels_digest(pins[2]));
    ck_assert_uint_eq(levels_count(store), 3);
    for (size_t i = 0; i < 3; i++)
        levels_unpin(pins[i]);
    levels_destroy(store);
    ck_assert_uint_eq(mem_in_use(), 0);
}
END_TEST

START_TEST(a_level_that_lost_its_name_lasts_as_long_as_its_pins)
{
    level_store *store = levels_create(&limits);
    level_pin *old = put_and_pin(store, "a", LOW);
    levels_unpin(put_and_pin(store, "a", HIGH));
    ck_assert_double_eq(level_describe(levels_pinned(old))->max.z, 0);

    level_pin *again = put_and_pin(store, "a", LOW);
    ck_assert_ptr_eq(levels_pinned(again), levels_pinned(old));
    levels_unpin(again);
    levels_unpin(put_and_pin(store, "a", HIGH));
    const size_t while_pinned = mem_in_use();
    levels_unpin(old);
    ck_assert_uint_lt(mem_in_use(), while_pinned);
    levels_destroy(store);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_same_file_is_one_level_under_any_name);
    tcase_add_test(tests, a_level_that_lost_its_name_lasts_as_long_as_its_pins);
}
