/* Reads a file that the operator named. Any thread may call. */
#pragma once
#include <stdint.h>

#include "service/base/buffer.h"
#include "service/base/problem.h"

/* Appends the file to `text`. A refusal gives the cause, and leaves naming the file to the caller.
 * `limit_name` is what it calls `max_bytes`. */
bool whole_file_read(const char *path, int64_t max_bytes, const char *limit_name, buffer *text,
                     problem *err);

/* The same for a file of settings, tokens or certificates, which may have 1 MiB. A NUL follows the
 * text, and is not counted in its size. */
bool whole_file_read_small(const char *path, buffer *text, problem *err);
