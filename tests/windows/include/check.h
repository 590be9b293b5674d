/* As much of Check as tests/c_client uses, since Debian has none for Windows. A test runs as it is
 * added, and the first failure ends the program. */
#pragma once
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int passed;
} TCase;

#define START_TEST(name) static void name(int _i __attribute__((unused)))
#define END_TEST

#define tcase_add_loop_test(tests, name, first, end)                                               \
    for (int i = (first); i < (end); i++, (tests)->passed++)                                       \
    name(i)
#define tcase_add_test(tests, name) tcase_add_loop_test(tests, name, 0, 1)

#define ck_assert_msg(holds, ...)                                                                  \
    ((holds) ? (void)0                                                                             \
             : (fprintf(stderr, "%s:%d: ", __FILE__, __LINE__), fprintf(stderr, __VA_ARGS__),      \
                exit(EXIT_FAILURE)))
#define ck_assert(...) ck_assert_msg((__VA_ARGS__), "%s", #__VA_ARGS__)
#define ck_assert_int_eq(a, b) ck_assert((long long)(a) == (long long)(b))
#define ck_assert_int_ge(a, b) ck_assert((long long)(a) >= (long long)(b))
#define ck_assert_int_gt(a, b) ck_assert((long long)(a) > (long long)(b))
#define ck_assert_uint_eq(a, b) ck_assert((unsigned long long)(a) == (unsigned long long)(b))
#define ck_assert_uint_le(a, b) ck_assert((unsigned long long)(a) <= (unsigned long long)(b))
#define ck_assert_double_eq_tol(a, b, tolerance) ck_assert(fabs((a) - (b)) < (tolerance))
#define ck_assert_str_eq(a, b) ck_assert(strcmp(a, b) == 0)
