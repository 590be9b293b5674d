#define _GNU_SOURCE /* NOLINT: the name is glibc's. */
#include "service/store/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SHARE_OF_BUDGET = 4 };

static bool fail(const spool *s, const char *doing, problem *err)
{
    if (s->dir)
        return data_dir_fail(s->dir, doing, s->name, err);
    return problem_fail(err, PROBLEM_UNAVAILABLE, NULL, "cannot %s a recording in memory: %s",
                        doing, strerror(errno));
}

static bool open_file(spool *s, int flags, problem *err)
{
    s->fd = s->dir ? openat(s->dir->shelves[SHELF_RECORDINGS], s->name,
                            O_RDWR | O_CREAT | O_CLOEXEC | flags, 0600)
                   : memfd_create("recording", MFD_CLOEXEC);
    s->is_open = s->fd >= 0;
    return s->is_open || fail(s, "open", err);
}

bool spool_create(spool *s, problem *err)
{
    s->size = 0;
    s->is_new = true;
    return open_file(s, O_TRUNC, err);
}

bool spool_resume(spool *s, problem *err)
{
    struct stat facts;
    if (!open_file(s, 0, err))
        return false;
    const bool ok = (fstat(s->fd, &facts) == 0 &&
                     ((size_t)facts.st_size <= s->size || ftruncate(s->fd, (off_t)s->size) == 0)) ||
                    fail(s, "cut", err);
    if (ok && (size_t)facts.st_size < s->size)
        s->size = (size_t)facts.st_size;
    atomic_fetch_add(s->total, (int64_t)s->size);
    return ok;
}

void spool_close(spool *s)
{
    if (!s->is_open)
        return;
    close(s->fd);
    s->is_open = false;
    atomic_fetch_sub(s->total, (int64_t)s->size);
    if (!s->dir)
        mem_uncount(s->size);
}

static bool write_in_memory(spool *s, const buffer *bytes, problem *err)
{
    const size_t total = (size_t)atomic_load(s->total) + bytes->size;
    if (s->size > 0 && mem_budget() > 0 && total > mem_budget() / SHARE_OF_BUDGET)
        return problem_fail(err, PROBLEM_UNAVAILABLE, NULL,
                            "recordings take a quarter of max_memory_bytes; with --data-dir they "
                            "would take none");
    if (!mem_count(bytes->size))
        return problem_no_memory(err);
    if (pwrite(s->fd, bytes->bytes, bytes->size, (off_t)s->size) == (ssize_t)bytes->size)
        return true;
    mem_uncount(bytes->size);
    return fail(s, "write", err);
}

bool spool_append(spool *s, const buffer *bytes, problem *err)
{
    if (!(s->dir
              ? data_dir_write_at(s->dir, s->fd, s->name, s->size, bytes->bytes, bytes->size, err)
              : write_in_memory(s, bytes, err)))
        return false;
    s->size += bytes->size;
    s->is_unsynced = true;
    atomic_fetch_add(s->total, (int64_t)bytes->size);
    return true;
}

bool spool_sync(spool *s, problem *err)
{
    if ((s->is_unsynced && !data_dir_sync_file(s->dir, s->fd, s->name, err)) ||
        (s->is_new && !data_dir_sync_shelf(s->dir, SHELF_RECORDINGS, err)))
        return false;
    s->is_unsynced = s->is_new = false;
    return true;
}

void spool_remove(spool *s)
{
    if (s->is_open && s->dir)
        data_dir_remove(s->dir, SHELF_RECORDINGS, s->name, &(problem){0});
}

size_t spool_read(const spool *s, size_t offset, char *room, size_t size)
{
    const ssize_t got = pread(s->fd, room, size, (off_t)offset);
    return got > 0 ? (size_t)got : 0;
}
