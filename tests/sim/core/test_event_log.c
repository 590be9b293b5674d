/* The ring of retained events. */
#include "service/base/mem.h"
#include "service/base/rng.h"
#include "service/sim/event_log.h"
#include "tests/support/suite.h"

enum { MOST = 10, LARGEST = 100 };

typedef struct {
    event_log log;
    int64_t seq;
} feeder;

static void add(feeder *f, size_t count)
{
    msg_event events[LARGEST];
    for (size_t i = 0; i < count; i++)
        events[i] = (msg_event){.seq = ++f->seq};
    event_log_add(&f->log, events, count);
}

START_TEST(a_burst_stays_whole_until_half_a_ring_has_followed)
{
    feeder f = {.log = {.most = MOST}};
    for (int i = 0; i < 5; i++)
        add(&f, 4);
    ck_assert_uint_eq(f.log.count, MOST);
    add(&f, 100);
    ck_assert_uint_eq(f.log.count, 105);
    add(&f, 0);
    add(&f, 5);
    ck_assert_uint_eq(f.log.count, 110);
    add(&f, 1);
    ck_assert_uint_eq(f.log.count, MOST);
    ck_assert_uint_eq(f.log.capacity, MOST);
    event_log_release(&f.log);
}
END_TEST

START_TEST(the_latest_two_changes_are_always_whole_and_the_ring_stays_bounded)
{
    feeder f = {.log = {.most = MOST}};
    rng dice = {1};
    for (size_t i = 0, previous = 0; i < 5000; i++) {
        const size_t count = rng_next(&dice) % (rng_next(&dice) % 4 == 0 ? LARGEST : 6);
        add(&f, count);
        ck_assert_uint_ge(f.log.count, previous + count);
        ck_assert_uint_le(f.log.capacity, 2 * LARGEST + 2 * MOST);
        msg_event kept[3 * LARGEST];
        event_log_copy(&f.log, f.log.count, kept);
        for (size_t k = 0; k < f.log.count; k++)
            if (kept[k].seq != f.seq - (int64_t)(f.log.count - 1 - k))
                ck_abort_msg("change %zu left a gap", i);
        previous = count;
    }
    event_log_release(&f.log);
    ck_assert_uint_eq(mem_in_use(), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_burst_stays_whole_until_half_a_ring_has_followed);
    tcase_add_test(tests, the_latest_two_changes_are_always_whole_and_the_ring_stays_bounded);
}
