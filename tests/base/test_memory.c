#include <stdint.h>
#include <string.h>

#include "service/base/arena.h"
#include "service/base/buffer.h"
#include "service/base/mem.h"
#include "tests/support/suite.h"

static bool all_zero(const unsigned char *bytes, size_t size)
{
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

START_TEST(the_count_follows_every_block)
{
    const size_t before = mem_in_use();
    unsigned char *block = mem_alloc(10, 3);
    ck_assert(all_zero(block, 30));
    ck_assert_uint_eq((uintptr_t)block % _Alignof(max_align_t), 0);
    ck_assert_uint_eq(mem_in_use() - before, 30);

    block[4] = 7;
    block = mem_resize(block, 1000, 2);
    ck_assert_uint_eq(mem_in_use() - before, 2000);
    block = mem_resize(block, 5, 1);
    ck_assert_uint_eq(mem_in_use() - before, 5);
    ck_assert_int_eq(block[4], 7);

    mem_free(block);
    mem_free(NULL);
    ck_assert_uint_eq(mem_in_use(), before);
}
END_TEST

START_TEST(a_size_that_overflows_is_a_failure)
{
    arena memory = {0};
    ck_assert_ptr_null(mem_alloc(SIZE_MAX / 2 + 2, 2));
    ck_assert_ptr_null(mem_alloc(SIZE_MAX - 4, 1));
    ck_assert_ptr_null(arena_alloc(&memory, SIZE_MAX / 2 + 2, 2));
    ck_assert_ptr_null(arena_alloc(&memory, SIZE_MAX - 4, 1));
}
END_TEST

START_TEST(an_array_doubles_and_survives_a_failure)
{
    ARRAY_OF(int) array = {0};
    ck_assert(ARRAY_RESERVE(&array, 3));
    ck_assert_uint_eq(array.capacity, 8);
    array.items[2] = 5;
    ck_assert(ARRAY_RESERVE(&array, 17));
    ck_assert_uint_eq(array.capacity, 32);

    ck_assert(!mem_grow(&array.items, &array.capacity, SIZE_MAX, sizeof(int)));
    ck_assert_uint_eq(array.capacity, 32);
    ck_assert_int_eq(array.items[2], 5);
    mem_free(array.items);
}
END_TEST

START_TEST(pieces_are_zeroed_aligned_and_apart)
{
    static const size_t sizes[] = {1, 17, 1000, 5000, 3 << 20, 2, 1 << 20, 9};
    enum { COUNT = sizeof sizes / sizeof *sizes };
    const size_t before = mem_in_use();
    arena memory = {0};
    for (int round = 0; round < 2; round++) {
        unsigned char *pieces[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            pieces[i] = arena_alloc(&memory, sizes[i], 1);
            ck_assert(all_zero(pieces[i], sizes[i]));
            ck_assert_uint_eq((uintptr_t)pieces[i] % _Alignof(max_align_t), 0);
            memset(pieces[i], (int)i + 1, sizes[i]);
        }
        for (size_t i = 0; i < COUNT; i++)
            ck_assert(pieces[i][0] == i + 1 && pieces[i][sizes[i] - 1] == i + 1);
        arena_reset(&memory);
    }
    arena_release(&memory);
    ck_assert_uint_eq(mem_in_use(), before);
}
END_TEST

START_TEST(nothing_at_all_can_be_allocated_and_copied)
{
    arena memory = {0};
    ck_assert_ptr_nonnull(arena_alloc(&memory, 0, 8));
    ck_assert_ptr_nonnull(arena_copy(&memory, NULL, 0, 8));
    ck_assert_str_eq(arena_text(&memory, ""), "");
    arena_release(&memory);
}
END_TEST

START_TEST(a_warm_arena_allocates_nothing)
{
    arena memory = {0};
    size_t at_rest = 0, in_use = 0;
    for (int round = 0; round < 4; round++) {
        arena_reset(&memory);
        at_rest = mem_in_use();
        for (int i = 0; i < 100; i++)
            arena_alloc(&memory, 1000, 1);
        in_use = mem_in_use();
    }
    ck_assert_uint_eq(in_use, at_rest);
    arena_release(&memory);
}
END_TEST

START_TEST(a_reset_gives_back_a_huge_piece)
{
    const size_t before = mem_in_use();
    arena memory = {0};
    ck_assert_ptr_nonnull(arena_alloc(&memory, 8 << 20, 1));
    arena_reset(&memory);
    ck_assert_uint_eq(mem_in_use(), before);
}
END_TEST

START_TEST(a_buffer_grows_to_hold_what_is_appended)
{
    buffer text = {0};
    buffer_append(&text, NULL, 0);
    buffer_text(&text, "id=");
    buffer_format(&text, "%d%1000s", 42, "!");
    ck_assert_uint_eq(text.size, 1005);
    ck_assert_mem_eq(text.bytes, "id=42 ", 6);
    ck_assert_int_eq(text.bytes[1004], '!');
    buffer_release(&text);
    ck_assert_uint_eq(text.size, 0);
}
END_TEST

START_TEST(a_buffer_that_failed_takes_no_more)
{
    buffer text = {0};
    buffer_text(&text, "ab");
    ck_assert_ptr_null(buffer_reserve(&text, SIZE_MAX - 1));
    buffer_text(&text, "c");
    buffer_format(&text, "%d", 1);
    ck_assert(text.failed);
    ck_assert_uint_eq(text.size, 2);
    buffer_release(&text);
}
END_TEST

START_TEST(each_share_of_the_budget_ends_where_it_should)
{
    ck_assert_uint_eq(mem_in_use(), 0);
    mem_set_budget(1600);
    const size_t failures = mem_failures();
    ck_assert_int_eq(mem_use_share(MEM_SHARE_NEW), MEM_SHARE_PLAY);
    char *block = mem_alloc(1200, 1);
    ck_assert_ptr_nonnull(block);
    ck_assert_ptr_null(mem_alloc(1, 1));

    mem_use_share(MEM_SHARE_PLAY);
    ck_assert_ptr_nonnull(block = mem_resize(block, 1400, 1));
    ck_assert(!mem_is_tight());
    ck_assert_ptr_null(mem_resize(block, 1501, 1));
    ck_assert_ptr_nonnull(block = mem_resize(block, 1500, 1));
    ck_assert(mem_is_tight());

    mem_use_share(MEM_SHARE_RESERVE);
    ck_assert_ptr_nonnull(block = mem_resize(block, 1600, 1));
    ck_assert_ptr_null(mem_alloc(1 << 20, 1));
    ck_assert_uint_eq(mem_in_use(), 1600);
    ck_assert_uint_eq(mem_failures() - failures, 3);

    /* Shrinking is allowed past any share. */
    mem_use_share(MEM_SHARE_PLAY);
    ck_assert_ptr_nonnull(block = mem_resize(block, 1599, 1));
    mem_free(block);
    ck_assert(!mem_is_tight());
    mem_set_budget(0);
}
END_TEST

START_TEST(a_slab_lasts_until_its_last_block_is_freed)
{
    enum { BLOCKS = 1000, MOST_BYTES = 600 };
    const size_t before = mem_in_use();
    unsigned char *blocks[BLOCKS];
    mem_slab *slab = NULL;
    for (size_t i = 0; i < BLOCKS; i++) {
        blocks[i] = mem_carve(&slab, i % MOST_BYTES + 1);
        ck_assert_uint_eq((uintptr_t)blocks[i] % _Alignof(max_align_t), 0);
        memset(blocks[i], (unsigned char)i, i % MOST_BYTES + 1);
    }
    mem_slab_leave(slab);
    for (size_t i = BLOCKS; i-- > 0;) {
        ck_assert_uint_gt(mem_in_use(), before);
        ck_assert_uint_eq(mem_size(blocks[i]), i % MOST_BYTES + 1);
        ck_assert(blocks[i][0] == (unsigned char)i && blocks[i][i % MOST_BYTES] == blocks[i][0]);
        mem_free(blocks[i]);
    }
    ck_assert_uint_eq(mem_in_use(), before);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_count_follows_every_block);
    tcase_add_test(tests, a_slab_lasts_until_its_last_block_is_freed);
    tcase_add_test(tests, a_size_that_overflows_is_a_failure);
    tcase_add_test(tests, an_array_doubles_and_survives_a_failure);
    tcase_add_test(tests, pieces_are_zeroed_aligned_and_apart);
    tcase_add_test(tests, nothing_at_all_can_be_allocated_and_copied);
    tcase_add_test(tests, a_warm_arena_allocates_nothing);
    tcase_add_test(tests, a_reset_gives_back_a_huge_piece);
    tcase_add_test(tests, a_buffer_grows_to_hold_what_is_appended);
    tcase_add_test(tests, a_buffer_that_failed_takes_no_more);
    tcase_add_test(tests, each_share_of_the_budget_ends_where_it_should);
}
