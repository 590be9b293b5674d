/* The generated code that fills defaults agrees with the field tables, in every request. */
#include "proto/generated/operations.h"
#include "service/base/field.h"
#include "service/base/message.h"
#include "tests/support/suite.h"

static void expect_default(const message_field *field, const void *value, double per_metre)
{
    const value_kind kind = field->type->kind;
    if (kind == VALUE_NAME || kind == VALUE_TEXT) {
        ck_assert_str_eq(*(const char *const *)value, *(const char *const *)field->default_value);
    } else if (kind == VALUE_REAL || kind == VALUE_VEC3) {
        double got[FIELD_MAX_COMPONENTS], metric[FIELD_MAX_COMPONENTS];
        field_components(field->type, value, got);
        for (size_t i = field_components(field->type, field->default_value, metric); i-- > 0;)
            ck_assert_msg(
                got[i] == message_scale_length(metric[i], field_unit_scale(field->unit, per_metre)),
                "%s", field->name);
    } else {
        ck_assert_msg(memcmp(value, field->default_value, field->type->size) == 0, "%s",
                      field->name);
    }
}

/* Returns how many defaults it saw, in this type and those inside it. */
static int expect_defaults(const message_type *type, double per_metre, arena *memory)
{
    unsigned char *absent = arena_alloc(memory, 1, type->size);
    unsigned char *given = arena_alloc(memory, 1, type->size);
    memset(field_has_flags(type, given), true, type->field_count);
    message_fill_defaults(type, absent, per_metre);
    message_fill_defaults(type, given, per_metre);
    int seen = 0;
    for (const message_field *f = type->fields; f < type->fields + type->field_count; f++) {
        if (f->default_value && !f->deferred) {
            expect_default(f, field_value(f, absent), per_metre);
            ck_assert_mem_eq(field_value(f, given), arena_alloc(memory, 1, f->type->size),
                             f->type->size);
            seen++;
        }
        const value_type *inner = f->type;
        while (inner->item)
            inner = inner->item;
        seen += inner->message ? expect_defaults(inner->message, per_metre, memory) : 0;
    }
    return seen;
}

START_TEST(absent_fields_get_their_tables_defaults_and_given_ones_are_kept)
{
    const double per_metre[] = {1, 100, 1 / 0.0254};
    arena memory = {0};
    int seen = 0;
    for (size_t i = 0; i < OP_COUNT; i++)
        if (operations[i].request)
            seen += expect_defaults(operations[i].request, per_metre[_i], &memory);
    ck_assert_int_gt(seen, 200);
    arena_release(&memory);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, absent_fields_get_their_tables_defaults_and_given_ones_are_kept, 0,
                        3);
}
