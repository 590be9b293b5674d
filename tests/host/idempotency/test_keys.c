/* The table of idempotency keys. */
#include <stdio.h>
#include <string.h>

#include "service/base/mem.h"
#include "service/base/message.h"
#include "service/host/idempotency/key_cache.h"
#include "tests/support/suite.h"

typedef struct {
    key_claim claim;
    answer reply;
    task wake;
    int woken;
    problem err;
} caller;

static void count_waking(void *context)
{
    ((caller *)context)->woken++;
}

static key_cache *table_of(int64_t keys, int64_t bytes)
{
    return key_cache_create(&(msg_process_limits){.max_keys = keys,
                                                  .max_answer_bytes = bytes,
                                                  .max_queued_calls = 2,
                                                  .max_key_digests = 1000});
}

static key_outcome claim(key_cache *table, caller *c, const char *key, uint64_t fingerprint)
{
    *c = (caller){.claim = {.key = key, .fingerprint = fingerprint, .reply = &c->reply},
                  .wake = {.run = count_waking, .context = c}};
    c->claim.wake = &c->wake;
    return key_cache_claim(table, &c->claim, &c->err);
}

static void settle(key_cache *table, caller *c, const char *body)
{
    c->reply.status = 201;
    buffer_text(&c->reply.body, body);
    key_cache_settle(table, &c->claim);
    buffer_release(&c->reply.body);
}

static void run(key_cache *table, const char *key, const char *body)
{
    caller c;
    ck_assert_int_eq(claim(table, &c, key, 1), KEY_FIRST);
    settle(table, &c, body);
}

static void expect_reply(caller *c, const char *body)
{
    ck_assert_int_eq(c->reply.status, 201);
    ck_assert_uint_eq(c->reply.body.size, strlen(body));
    ck_assert_mem_eq(c->reply.body.bytes, body, strlen(body));
    buffer_release(&c->reply.body);
}

static void expect_answer(key_cache *table, const char *key, const char *body)
{
    caller c;
    ck_assert_int_eq(claim(table, &c, key, 1), KEY_ANSWERED);
    expect_reply(&c, body);
}

static void expect_refusal(key_cache *table, const char *key, uint64_t print, problem_code code)
{
    caller c;
    ck_assert_int_eq(claim(table, &c, key, print), KEY_REFUSED);
    ck_assert_int_eq(c.err.code, code);
}

START_TEST(exactly_the_last_keys_are_remembered)
{
    key_cache *table = table_of(1024, 1 << 20);
    char key[16];
    for (int i = 0; i < 3000; i++) {
        (void)snprintf(key, sizeof key, "%d", i);
        run(table, key, key);
    }
    for (int i = 3000 - 1024; i < 3000; i++) {
        (void)snprintf(key, sizeof key, "%d", i);
        expect_answer(table, key, key);
    }
    for (int i = 3000 - 2024; i < 3000 - 1024; i++) {
        (void)snprintf(key, sizeof key, "%d", i);
        expect_refusal(table, key, 1, PROBLEM_ANSWER_EXPIRED);
        expect_refusal(table, key, 2, PROBLEM_INVALID);
    }
    run(table, "975", "forgotten, so it runs again");
    key_cache_destroy(table);
    ck_assert_uint_eq(mem_in_use(), 0);
}
END_TEST

START_TEST(the_oldest_answers_expire_first_and_a_giant_expires_alone)
{
    key_cache *table = table_of(8, 10);
    run(table, "a", "12345");
    run(table, "b", "12345");
    run(table, "giant", "12345678901");
    expect_answer(table, "a", "12345");
    expect_refusal(table, "giant", 1, PROBLEM_ANSWER_EXPIRED);
    run(table, "c", "1");
    expect_refusal(table, "a", 1, PROBLEM_ANSWER_EXPIRED);
    expect_refusal(table, "a", 2, PROBLEM_INVALID);
    expect_answer(table, "b", "12345");
    key_cache_destroy(table);
}
END_TEST

static void run_bulky(key_cache *table, const char *key, const char *body)
{
    caller c;
    ck_assert_int_eq(claim(table, &c, key, 1), KEY_FIRST);
    c.claim.is_bulky = true;
    settle(table, &c, body);
}

START_TEST(bulky_answers_push_out_no_others_and_the_latest_is_kept_however_large)
{
    key_cache *table = table_of(3, 10);
    run(table, "creation", "12345");
    for (const char *const *key = (const char *[]){"a", "b", "c", "d", NULL}; *key; key++)
        run_bulky(table, *key, "12345678");
    run_bulky(table, "giant", "12345678901");
    expect_answer(table, "creation", "12345");
    run(table, "shot", "1234567890");
    expect_answer(table, "giant", "12345678901");
    run_bulky(table, "e", "1");
    expect_refusal(table, "giant", 1, PROBLEM_ANSWER_EXPIRED);
    expect_answer(table, "d", "12345678");
    key_cache_destroy(table);
    ck_assert_uint_eq(mem_in_use(), 0);
}
END_TEST

START_TEST(by_default_a_key_is_known_for_ten_minutes_of_ticks)
{
    msg_process_limits limits = {0};
    message_fill_defaults(&msg_process_limits_type, &limits, 1);
    key_cache *table = key_cache_create(&limits);
    for (int i = 0; i <= 10 * 60 * 60; i++) {
        char key[16];
        (void)snprintf(key, sizeof key, "%d", i);
        run_bulky(table, key, "{}");
    }
    expect_refusal(table, "0", 1, PROBLEM_ANSWER_EXPIRED);
    key_cache_destroy(table);
}
END_TEST

START_TEST(those_who_wait_get_even_an_answer_too_large_to_keep)
{
    key_cache *table = table_of(1, 4);
    caller first, repeats[2];
    ck_assert_int_eq(claim(table, &first, "k", 1), KEY_FIRST);
    for (int i = 0; i < 2; i++)
        ck_assert_int_eq(claim(table, &repeats[i], "k", 1), KEY_WAITING);
    expect_refusal(table, "k", 1, PROBLEM_BUSY);
    expect_refusal(table, "k", 2, PROBLEM_INVALID);
    run(table, "other", "1");
    run(table, "keys", "2"); /* They do not push out one that is running. */

    ck_assert_int_eq(repeats[0].woken, 0);
    settle(table, &first, "12345");
    for (int i = 0; i < 2; i++) {
        ck_assert_int_eq(repeats[i].woken, 1);
        ck_assert_int_eq(key_cache_claim(table, &repeats[i].claim, &repeats[i].err), KEY_ANSWERED);
        expect_reply(&repeats[i], "12345");
    }
    key_cache_destroy(table);
}
END_TEST

START_TEST(a_repeat_takes_over_an_abandoned_key)
{
    key_cache *table = table_of(8, 100);
    caller first, repeat;
    ck_assert_int_eq(claim(table, &first, "k", 1), KEY_FIRST);
    ck_assert_int_eq(claim(table, &repeat, "k", 1), KEY_WAITING);
    key_cache_abandon(table, &first.claim);
    ck_assert_int_eq(repeat.woken, 1);
    ck_assert_int_eq(key_cache_claim(table, &repeat.claim, &repeat.err), KEY_FIRST);
    settle(table, &repeat, "mine");
    expect_answer(table, "k", "mine");
    key_cache_destroy(table);
}
END_TEST

START_TEST(a_request_whose_answer_was_lost_does_not_run_again)
{
    key_cache *table = table_of(8, 100);
    caller first;
    ck_assert_int_eq(claim(table, &first, "k", 1), KEY_FIRST);
    first.reply.body.failed = true;
    key_cache_settle(table, &first.claim);
    expect_refusal(table, "k", 1, PROBLEM_ANSWER_EXPIRED);
    key_cache_destroy(table);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, exactly_the_last_keys_are_remembered);
    tcase_add_test(tests, the_oldest_answers_expire_first_and_a_giant_expires_alone);
    tcase_add_test(tests, bulky_answers_push_out_no_others_and_the_latest_is_kept_however_large);
    tcase_add_test(tests, by_default_a_key_is_known_for_ten_minutes_of_ticks);
    tcase_add_test(tests, those_who_wait_get_even_an_answer_too_large_to_keep);
    tcase_add_test(tests, a_repeat_takes_over_an_abandoned_key);
    tcase_add_test(tests, a_request_whose_answer_was_lost_does_not_run_again);
}
