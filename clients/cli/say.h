/* The one way that text reaches the user. Whatever could steer a terminal, line breaks included, is
 * written as \uXXXX, which keeps JSON valid too; a byte that is not UTF-8 is written as \xXX. */
#pragma once
#include "clients/cli/status.h"
#include "service/base/buffer.h"

/* Writes one line to standard output. */
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The same for a line that was built up, which is left empty for the next. */
void say_line(buffer *line);

/* Writes one line to standard error, after the program's name. */
void say_aside(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* As say_aside, and yields `why`. */
#define say_failure(why, ...) (say_aside(__VA_ARGS__), (why))
#define say_no_memory() say_failure((status)STATUS_LOCAL, "out of memory")
