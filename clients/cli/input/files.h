/* Whole files, in and out. The path "-" is standard input or output. A failure has been told to the
 * user. */
#pragma once
#include "clients/cli/output/status.h"
#include "service/base/buffer.h"

enum { FILES_MAX_BYTES = 1 << 30 };

/* Appends the file to `content`, unless it has more than `most` bytes. */
status files_read(const char *path, size_t most, buffer *content);

/* A regular file ends up with either all of `content` or what it held before, whenever the program
 * or the machine stops. A device or a pipe is simply written to. */
status files_write(const char *path, const buffer *content);

/* A spool gathers content that may be too large for memory. It is a file with no name, in the
 * folder where `path` will be, so nothing is left if the program stops. The caller closes it. */
status files_open_spool(const char *path, int *spool);
/* As files_write, with all that the spool holds. */
status files_write_spool(const char *path, int spool);

/* Returns 0 or an errno, and tells the user nothing. */
int files_append(int fd, const char *bytes, size_t size);
status files_refuse_write(const char *path, int error);

bool files_is_terminal_output(const char *path);
