/* What a packed call's transport cannot show from outside. */
#include "proto/packed.h"
#include "service/api/packed_call.h"
#include "tests/support/suite.h"

START_TEST(an_answer_that_memory_could_not_hold_is_still_a_frame)
{
    const call c = {.op = &operations[OP_FIRE], .answer.body.failed = true};
    packed_spare spare;
    size_t size = 0;
    const char *frame = packed_call_body(&c, &spare, &size);
    ck_assert(packed_has_magic(frame, size) && size <= sizeof spare / 2);
    ck_assert_uint_eq(packed_u32(frame + PACKED_AT_SIZE), size);
    ck_assert_uint_eq(packed_u16(frame + PACKED_AT_STATUS), 503);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_answer_that_memory_could_not_hold_is_still_a_frame);
}
