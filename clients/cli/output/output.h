/* The one way that text reaches the user. Whatever could steer a terminal, line breaks included, is
 * written as \uXXXX, which keeps JSON valid too; a byte that is not UTF-8 is written as \xXX. */
#pragma once
#include "clients/cli/output/status.h"
#include "service/base/buffer.h"

/* Writes one line to standard output. */
void output_print(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The same for a line that was built up, which is left empty for the next. */
void output_line(buffer *line);

/* Writes one line to standard error, after the program's name. */
void output_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* As output_error, and yields `why`. */
#define output_failure(why, ...) (output_error(__VA_ARGS__), (why))
#define output_no_memory() output_failure((status)STATUS_LOCAL, "out of memory")
