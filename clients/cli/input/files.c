#define _XOPEN_SOURCE 700 /* For realpath. */
#include "clients/cli/input/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "clients/cli/output/output.h"

enum { READ_BYTES = 1 << 16 };

static bool is_standard(const char *path)
{
    return strcmp(path, "-") == 0;
}

static status read_all(int fd, const char *path, size_t most, buffer *content)
{
    for (;;) {
        char *room = buffer_reserve(content, READ_BYTES);
        if (!room)
            return output_no_memory();
        const ssize_t got = read(fd, room, READ_BYTES);
        if (got < 0)
            return output_failure(STATUS_LOCAL, "cannot read %s: %s", path, strerror(errno));
        if (got == 0)
            return STATUS_OK;
        content->size += (size_t)got;
        if (content->size > most)
            return output_failure(STATUS_LOCAL, "cannot read %s: it has over %zu bytes", path,
                                  most);
    }
}

status files_read(const char *path, size_t most, buffer *content)
{
    if (is_standard(path))
        return read_all(STDIN_FILENO, "standard input", most, content);
    const int fd = open(path, O_RDONLY);
    if (fd < 0)
        return output_failure(STATUS_LOCAL, "cannot read %s: %s", path, strerror(errno));
    const status result = read_all(fd, path, most, content);
    (void)close(fd);
    return result;
}

int files_append(int fd, const char *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t wrote = write(fd, bytes + done, size - done);
        if (wrote < 0)
            return errno;
        done += (size_t)wrote;
    }
    return 0;
}

status files_refuse_write(const char *path, int error)
{
    return output_failure(STATUS_LOCAL, "cannot write %s: %s", path, strerror(error));
}

/* What is to be written. */
typedef struct {
    const buffer *held; /* Or NULL, for the spool's. */
    int spool;
} source;

/* This and the next four return 0 or an errno. */
static int write_all(int fd, const source *content)
{
    if (content->held)
        return files_append(fd, content->held->bytes, content->held->size);
    char piece[READ_BYTES];
    for (off_t done = 0;;) {
        const ssize_t got = pread(content->spool, piece, sizeof piece, done);
        const int error = got < 0 ? errno : files_append(fd, piece, (size_t)got);
        if (error || got == 0)
            return error;
        done += got;
    }
}

static int write_through(const char *path, const source *content)
{
    const int fd = open(path, O_WRONLY);
    if (fd < 0)
        return errno;
    const int error = write_all(fd, content);
    (void)close(fd);
    return error;
}

/* Makes a file in the same folder as `path`. */
static int open_draft(const char *path, char draft[PATH_MAX], int *fd)
{
    const char *slash = strrchr(path, '/');
    const int folder_size = slash ? (int)(slash - path) + 1 : 0;
    if (snprintf(draft, PATH_MAX, "%.*s.downrange-XXXXXX", folder_size, path) >= PATH_MAX)
        return ENAMETOOLONG;
    *fd = mkstemp(draft);
    return *fd < 0 ? errno : 0;
}

static int write_and_rename(const char *path, mode_t mode, const source *content)
{
    char draft[PATH_MAX];
    int fd = -1, error = open_draft(path, draft, &fd);
    if (error)
        return error;
    (void)fchmod(fd, mode); /* Some file systems have no modes. */
    error = write_all(fd, content);
    if (!error && (fsync(fd) != 0 || rename(draft, path) != 0))
        error = errno;
    (void)close(fd);
    if (error)
        (void)unlink(draft);
    return error;
}

/* Signals wait meanwhile, so that Ctrl-C leaves no draft behind. */
static int replace(const char *path, mode_t mode, const source *content)
{
    char target[PATH_MAX];
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const int error = write_and_rename(realpath(path, target) ? target : path, mode, content);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return error;
}

static mode_t usual_mode(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static status write_file(const char *path, const source *content)
{
    struct stat old;
    int error;
    if (is_standard(path))
        error = write_all(STDOUT_FILENO, content);
    else if (stat(path, &old) != 0)
        error = replace(path, usual_mode(), content);
    else if (S_ISREG(old.st_mode))
        error = replace(path, old.st_mode & 0777, content);
    else
        error = write_through(path, content);
    return error ? files_refuse_write(path, error) : STATUS_OK;
}

status files_write(const char *path, const buffer *content)
{
    return write_file(path, &(source){.held = content});
}

status files_write_spool(const char *path, int spool)
{
    return write_file(path, &(source){.spool = spool});
}

/* A device or a pipe has no folder to spare, so its spool goes among the temporary files. */
status files_open_spool(const char *path, int *spool)
{
    char target[PATH_MAX], draft[PATH_MAX];
    struct stat old;
    const char *beside = path, *temporary = getenv("TMPDIR");
    if (is_standard(path) || (stat(path, &old) == 0 && !S_ISREG(old.st_mode))) {
        (void)snprintf(target, sizeof target, "%s/", temporary && *temporary ? temporary : "/tmp");
        path = beside = target;
    } else if (realpath(path, target)) {
        beside = target;
    }
    const int error = open_draft(beside, draft, spool);
    if (error)
        return files_refuse_write(path, error);
    (void)unlink(draft);
    return STATUS_OK;
}

bool files_is_terminal_output(const char *path)
{
    return is_standard(path) && isatty(STDOUT_FILENO);
}
