/* The C client's table of epochs, and what it adds to JSON. tests/client_recovery has the rest. */
#include <stdio.h>

#include "clients/c/src/epochs.h"
#include "tests/support/suite.h"

static const allocator heap = {downrange_reallocate, NULL};

static const char *id_of(int number, char id[16])
{
    (void)snprintf(id, 16, "w%d", number);
    return id;
}

START_TEST(the_world_called_longest_ago_is_forgotten)
{
    epochs all = {.worlds.from = &heap};
    char id[16];
    for (int i = 1; i <= MAX_EPOCHS + 1; i++) {
        downrange_epochs_note(&all, NEWS_CHANGED, id_of(i, id), i);
        ck_assert_int_eq(downrange_epochs_find(&all, "w1"), 1);
    }
    for (int i = 1; i <= MAX_EPOCHS + 1; i++)
        ck_assert_int_eq(downrange_epochs_find(&all, id_of(i, id)), i == 2 ? 0 : i);
    downrange_bytes_release(&all.worlds);
}
END_TEST

START_TEST(json_gets_an_if_epoch_only_where_it_lacks_one)
{
    static const char *const cases[][3] = {
        {"tick", NULL, "{\"if_epoch\":7}"},
        {"tick", " { } ", " {\"if_epoch\":7 } "},
        {"fire", "{\"a\": {\"if_epoch\": 1}}", "{\"if_epoch\":7,\"a\": {\"if_epoch\": 1}}"},
        {"fire", "{\"a\": 1, \"if_epoch\": 1}", "{\"a\": 1, \"if_epoch\": 1}"},
        {"tick", "[1]", "[1]"},
        {"tick", " ", " "},
        {"lanes", NULL, ""},
        {"ticks", "{\"ticks\": [3, {\"world\": \"v\"}, {\"world\": \"w\"}]}",
         "{\"ticks\": [3, {\"world\": \"v\"}, {\"if_epoch\":7,\"world\": \"w\"}]}"},
        {"ticks", "{\"ticks\": [{\"world\": \"w", "{\"ticks\": [{\"world\": \"w"},
    };
    epochs all = {.worlds.from = &heap};
    downrange_epochs_note(&all, NEWS_CHANGED, "w", 7);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        bytes out = {.from = &heap};
        downrange_epochs_guard(&all, &out, cases[i][0], "w", cases[i][1]);
        ck_assert_str_eq((const char *)out.data, cases[i][2]);
        downrange_bytes_release(&out);
    }
    downrange_bytes_release(&all.worlds);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_world_called_longest_ago_is_forgotten);
    tcase_add_test(tests, json_gets_an_if_epoch_only_where_it_lacks_one);
}
