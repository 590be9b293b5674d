/* Tables written by hand that must keep up with the schema. */
#include "service/api/handlers.h"
#include "tests/support/suite.h"

/* Returns how many numbers the message holds. */
static size_t expect_metrics_for(const message_type *type, size_t base)
{
    size_t numbers = 0;
    for (size_t i = 0; i < type->field_count; i++) {
        const message_field *field = &type->fields[i];
        if (field->type->kind == VALUE_MESSAGE) {
            numbers += expect_metrics_for(field->type->message, base + field->offset);
            continue;
        }
        size_t rows = 0;
        for (size_t row = 0; row < statistic_count; row++)
            rows += statistics[row].offset == base + field->offset;
        ck_assert_msg(rows == 1, "%s.%s needs one row in totals.c", type->name, field->name);
        ck_assert_int_eq(field->type->kind, VALUE_INT);
        numbers++;
    }
    return numbers;
}

START_TEST(every_statistic_has_a_metric)
{
    ck_assert_uint_eq(expect_metrics_for(&msg_stats_type, 0), statistic_count);
}
END_TEST

START_TEST(every_operation_has_a_handler)
{
    for (size_t i = 0; i < OP_COUNT; i++)
        ck_assert_msg(handlers_find(&operations[i])->run, "%s has none", operations[i].name);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_statistic_has_a_metric);
    tcase_add_test(tests, every_operation_has_a_handler);
}
