/* Messages to tagged bytes and back. */
#include <math.h>

#include "proto/generated/messages.h"
#include "service/base/field.h"
#include "service/base/mem.h"
#include "service/base/rng.h"
#include "service/codec/tagged/tagged.h"
#include "tests/support/suite.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static void expect_bytes(const message_type *type, const void *message, const char *bytes,
                         size_t size)
{
    buffer out = {0};
    tagged_write(&out, type, message);
    ck_assert_uint_eq(out.size, size);
    ck_assert(size == 0 || memcmp(out.bytes, bytes, size) == 0);
    buffer_release(&out);
}

static void expect_refusal(const message_type *type, const char *bytes, size_t size,
                           const char *text)
{
    arena memory = {0};
    problem err;
    void *message = arena_alloc(&memory, 1, type->size);
    ck_assert_msg(!tagged_read(bytes, size, 0, type, message, &memory, &err), "wanted %s", text);
    ck_assert_int_eq(err.code, PROBLEM_MALFORMED);
    ck_assert_msg(strstr(err.detail, text), "wanted %s, got %s", text, err.detail);
    arena_release(&memory);
}

START_TEST(the_bytes_are_those_that_the_manual_describes)
{
    expect_bytes(&msg_stock_type, &(msg_stock){0}, BYTES(""));
    expect_bytes(&msg_stock_type, &(msg_stock){.ammo = 300, .reserve = -1, .has.reserve = true},
                 BYTES("\x00\x02\x58\x02"
                       "\x09\x01\x01"));
    expect_bytes(&msg_stock_type, &(msg_stock){.has.ammo = true}, BYTES("\x01\x00"));
    expect_bytes(&msg_rules_type, &(msg_rules){.gravity = -0.0, .unset.friendly_fire = true},
                 BYTES("\x00\x08\0\0\0\0\0\0\0\x80"
                       "\x0a\x00"));
    expect_bytes(&msg_health_type, &(msg_health){.status = "ok"}, BYTES("\x00\x03ok\0"));
    expect_bytes(&msg_lanes_type, &(msg_lanes){.lanes = {&(msg_lane_query){0}, 0}}, BYTES(""));
}
END_TEST

START_TEST(a_field_from_a_later_release_is_skipped)
{
    msg_stock stock = {0};
    ck_assert(tagged_read(BYTES("\x01\x01\x06"
                                "\xa1\x06\x03xyz"),
                          0, &msg_stock_type, &stock, NULL, &(problem){0}));
    ck_assert(stock.has.ammo && stock.ammo == 3 && !stock.has.reserve);
}
END_TEST

static void fill_message(rng *r, const message_type *type, void *message, arena *memory);

static void fill_value(rng *r, const value_type *type, void *value, arena *memory)
{
    static const char *const texts[] = {"", "0", "1", "\"é\""};
    static const double reals[] = {0, -0.0, INFINITY, -INFINITY, NAN, 0.1, 5e-324};
    const uint64_t dice = rng_next(r);
    if (type->kind == VALUE_MESSAGE) {
        fill_message(r, type->message, value, memory);
    } else if (type->item) {
        const value_list list = {arena_alloc(memory, dice % 3, type->stride), dice % 3};
        field_set_list(value, list);
        for (size_t i = 0; i < list.count; i++) {
            if (type->kind == VALUE_MAP)
                *field_key(type, list, i) = texts[i + 1];
            fill_value(r, type->item, field_item(type, list, i), memory);
        }
    } else if (type->choices) {
        const uint32_t count = type->choices->count;
        const uint64_t range = type->kind == VALUE_ENUM ? count : UINT64_C(1) << count;
        memcpy(value, &(uint32_t){(uint32_t)(dice % range)}, sizeof(uint32_t));
    } else if (type->kind == VALUE_BOOL) {
        *(bool *)value = dice & 1;
    } else if (type->kind == VALUE_INT) {
        *(int64_t *)value = (int64_t)rng_next(r) >> dice % 64;
    } else if (type->kind >= VALUE_NAME && type->kind <= VALUE_JSON) {
        *(const char **)value = texts[type->kind == VALUE_JSON ? 1 + dice % 3 : dice % 4];
    } else {
        for (size_t i = 0; i < type->size / sizeof(double); i++)
            ((double *)value)[i] = reals[rng_next(r) % (sizeof reals / sizeof *reals)];
    }
}

static void fill_message(rng *r, const message_type *type, void *message, arena *memory)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const uint64_t dice = rng_next(r);
        field_has_flags(type, message)[i] = (dice & 3) == 3;
        if (type->merges)
            field_unset_flags(type, message)[i] = (dice & 12) == 0;
        if (dice & 1)
            fill_value(r, type->fields[i].type, field_value(&type->fields[i], message), memory);
    }
    const message_variant *variant = field_variant(type, message);
    if (variant)
        fill_message(r, variant->type, field_variant_value(variant, message), memory);
}

static bool same_message(const message_type *type, const void *a, const void *b);

static bool same_value(const value_type *type, const void *a, const void *b)
{
    if (type->kind == VALUE_MESSAGE)
        return same_message(type->message, a, b);
    if (type->kind >= VALUE_NAME && type->kind <= VALUE_JSON) {
        const char *first = *(const char *const *)a, *second = *(const char *const *)b;
        return first && second ? strcmp(first, second) == 0 : first == second;
    }
    if (!type->item)
        return memcmp(a, b, type->size) == 0;
    const value_list first = field_list(a), second = field_list(b);
    bool same = first.count == second.count;
    for (size_t i = 0; same && i < first.count; i++)
        same = same_value(type->item, field_item(type, first, i), field_item(type, second, i)) &&
               (type->kind == VALUE_LIST ||
                strcmp(*field_key(type, first, i), *field_key(type, second, i)) == 0);
    return same;
}

static bool same_message(const message_type *type, const void *a, const void *b)
{
    const size_t count = type->field_count;
    bool same = memcmp(field_has_flags(type, a), field_has_flags(type, b), count) == 0 &&
                (!type->merges ||
                 memcmp(field_unset_flags(type, a), field_unset_flags(type, b), count) == 0);
    for (const message_field *f = type->fields; same && f < type->fields + count; f++)
        same = same_value(f->type, field_value(f, a), field_value(f, b));
    const message_variant *v = field_variant(type, a);
    return same &&
           (!v || same_message(v->type, field_variant_value(v, a), field_variant_value(v, b)));
}

static const message_type *const large_types[] = {&msg_saved_world_type, &msg_tick_type,
                                                  &msg_tick_reply_type, &msg_world_update_type};

START_TEST(every_bit_comes_back_and_no_corruption_upsets_the_reader)
{
    size_t refused = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        const message_type *type = large_types[seed % 4];
        rng r = {seed};
        arena memory = {0};
        buffer bytes = {0};
        problem err = {0};
        void *message = arena_alloc(&memory, 1, type->size);
        void *copy = arena_alloc(&memory, 1, type->size);
        fill_message(&r, type, message, &memory);
        tagged_write(&bytes, type, message);
        ck_assert_msg(tagged_read(bytes.bytes, bytes.size, 1 << 20, type, copy, &memory, &err) &&
                          same_message(type, message, copy),
                      "seed %d: %s", (int)seed, err.detail);
        for (int i = 0; bytes.size > 0 && i < 20; i++) {
            const size_t at = rng_next(&r) % bytes.size;
            const char was = bytes.bytes[at];
            bytes.bytes[at] = (char)rng_next(&r);
            memset(copy, 0, type->size);
            refused += !tagged_read(bytes.bytes, bytes.size, 1 << 20, type, copy, &memory, &err);
            bytes.bytes[at] = was;
        }
        buffer_release(&bytes);
        arena_release(&memory);
    }
    ck_assert_uint_gt(refused, 1000);
    ck_assert_uint_eq(mem_in_use(), 0);
}
END_TEST

START_TEST(what_no_writer_would_make_is_refused)
{
    expect_refusal(&msg_stock_type, BYTES("\x01\x05\x01"), "past its end");
    expect_refusal(&msg_stock_type, BYTES("\x81"), "past its end");
    expect_refusal(&msg_stock_type, BYTES("\x01\x09\1\1\1\1\1\1\1\1\1"), "too long");
    expect_refusal(&msg_stock_type, BYTES("\x01\x00\x01\x00"), "out of order");
    expect_refusal(&msg_stock_type, BYTES("\x02\x00"), "does not merge");
    expect_refusal(&msg_stock_type, BYTES("\x04\x00"), "variant");
    expect_refusal(&msg_rules_type, BYTES("\x01\x01\x01"), "wrong size");
    expect_refusal(&msg_hosting_type, BYTES("\x01\x01\x02"), "neither true nor false");
    expect_refusal(&msg_hosting_type, BYTES("\x11\x01\x7f"), "unknown to this release");
    expect_refusal(&msg_health_type, BYTES("\x01\x00"), "NUL");
    expect_refusal(&msg_health_type, BYTES("\x01\x03\0k\0"), "NUL");
    expect_refusal(&msg_health_type, BYTES("\x01\x02\xff\0"), "UTF-8");
    expect_refusal(&msg_arsenal_type, BYTES("\x01\x03\x02k\0"), "without a value");
}
END_TEST

START_TEST(a_map_must_be_sorted_and_meta_must_be_json)
{
    msg_weapon_entry weapons[] = {{.key = "b"}, {.key = "a"}};
    buffer bytes = {0};
    arena memory = {0};
    problem err;
    tagged_write(&bytes, &msg_arsenal_type, &(msg_arsenal){.weapons = {weapons, 2}});
    ck_assert(!tagged_read(bytes.bytes, bytes.size, 1 << 20, &msg_arsenal_type, &(msg_arsenal){0},
                           &memory, &err));
    ck_assert_ptr_nonnull(strstr(err.detail, "map is out of order"));
    bytes.size = 0;
    tagged_write(&bytes, &msg_weapon_type, &(msg_weapon){.meta = "{\"open\":"});
    expect_refusal(&msg_weapon_type, bytes.bytes, bytes.size, "not JSON");
    buffer_release(&bytes);
    arena_release(&memory);
}
END_TEST

START_TEST(a_small_input_cannot_claim_much_memory)
{
    char many_empty_queries[3 + 1000] = "\x01\xe8\x07";
    expect_refusal(&msg_lanes_type, many_empty_queries, sizeof many_empty_queries, "more memory");
}
END_TEST

START_TEST(nesting_is_bounded)
{
    typedef struct {
        value_list inner;
        bool has;
    } nest;
    message_type type = {.name = "nest", .size = sizeof(nest), .field_count = 1};
    const value_type item = {.kind = VALUE_MESSAGE, .size = sizeof(nest), .message = &type};
    const value_type list = {
        .kind = VALUE_LIST, .size = sizeof(value_list), .item = &item, .stride = sizeof(nest)};
    type.fields = &(message_field){.name = "inner", .type = &list};
    type.has_offset = offsetof(nest, has);
    nest chain[TAGGED_MAX_DEPTH + 1] = {0};
    for (size_t i = 0; i < TAGGED_MAX_DEPTH; i++)
        chain[i].inner = (value_list){&chain[i + 1], 1};
    buffer bytes = {0};
    tagged_write(&bytes, &type, chain);
    expect_refusal(&type, bytes.bytes, bytes.size, "too deeply");
    buffer_release(&bytes);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_bytes_are_those_that_the_manual_describes);
    tcase_add_test(tests, a_field_from_a_later_release_is_skipped);
    tcase_add_test(tests, every_bit_comes_back_and_no_corruption_upsets_the_reader);
    tcase_add_test(tests, what_no_writer_would_make_is_refused);
    tcase_add_test(tests, a_map_must_be_sorted_and_meta_must_be_json);
    tcase_add_test(tests, a_small_input_cannot_claim_much_memory);
    tcase_add_test(tests, nesting_is_bounded);
}
