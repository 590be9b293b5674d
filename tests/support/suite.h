/* Each test file is a program of its own: it defines this, and main.c runs it. */
#pragma once
#include <check.h>

void add_tests(TCase *tests);

/* A sanitized build runs several times slower, so it takes only the first cases of a long loop, and
 * the plain build takes them all. Build with CPPFLAGS=-DALL_CASES for every case in both. */
#if defined(__SANITIZE_ADDRESS__) && !defined(ALL_CASES)
#define SOME_CASES(all, sanitized) ((all) < (sanitized) ? (all) : (sanitized))
#undef tcase_add_loop_test
#define tcase_add_loop_test(tests, test, first, end)                                               \
    _tcase_add_test(tests, test, 0, 0, first, SOME_CASES((int)(end), (first) + 6))
#else
#define SOME_CASES(all, sanitized) (all)
#endif
