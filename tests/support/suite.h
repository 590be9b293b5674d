/* Each test file is a program of its own: it defines this, and main.c runs it. */
#pragma once
#include <check.h>

void add_tests(TCase *tests);
