#include "service/host/runtime/whole_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SMALL_BYTES = 1 << 20 };

bool whole_file_read(const char *path, int64_t max_bytes, const char *limit_name, buffer *text,
                     problem *err)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return problem_fail(err, PROBLEM_INVALID, NULL, "%s", strerror(errno));
    char piece[1 << 14];
    size_t size = sizeof piece;
    while (size == sizeof piece && !text->failed && text->size <= (size_t)max_bytes) {
        size = fread(piece, 1, sizeof piece, file);
        buffer_append(text, piece, size);
    }
    const int cause = ferror(file) ? errno : 0;
    (void)fclose(file);
    if (cause != 0)
        return problem_fail(err, PROBLEM_INVALID, NULL, "%s", strerror(cause));
    if (text->size > (size_t)max_bytes)
        return problem_fail(err, PROBLEM_TOO_LARGE, NULL, "it is larger than %s", limit_name);
    return !text->failed || problem_no_memory(err);
}

bool whole_file_read_small(const char *path, buffer *text, problem *err)
{
    if (!whole_file_read(path, MAX_SMALL_BYTES, "1 MiB", text, err))
        return false;
    char *end = buffer_reserve(text, 1);
    if (!end)
        return problem_no_memory(err);
    *end = '\0';
    return true;
}
