/* The events that wait for the publisher. */
#include "service/host/events/outbox.h"
#include "tests/support/suite.h"

START_TEST(the_largest_parcel_is_free_and_the_rest_are_limited)
{
    static const msg_event events[100];
    hosted_world w = {.references = 1};
    outbox box;
    mailbag bag = {0};
    ck_assert(outbox_init(&box, 10 * sizeof *events));
    for (int round = 0; round < 2; round++) {
        ck_assert(outbox_post(&box, (parcel){&w, .count = 4}, events));
        ck_assert(outbox_post(&box, (parcel){&w, .count = 100}, events));
        ck_assert(outbox_post(&box, (parcel){&w, .count = 6}, events));
        ck_assert(!outbox_post(&box, (parcel){&w, .count = 1}, events));
        ck_assert(outbox_post(&box, (parcel){&w, .count = 0}, NULL));
        ck_assert(outbox_collect(&box, &bag, 0));
        ck_assert_uint_eq(bag.events.count, 110);
        mailbag_empty(&bag);
    }
    mailbag_release(&bag);
    outbox_release(&box);
    ck_assert_uint_eq(mem_in_use(), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_largest_parcel_is_free_and_the_rest_are_limited);
}
