#include "service/store/journal.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void set_size(journal *j, size_t size)
{
    atomic_fetch_add(&j->dir->journal_bytes, (int64_t)size - (int64_t)j->size);
    j->size = size;
}

void journal_close(journal *j)
{
    if (!j->is_open)
        return;
    close(j->fd);
    set_size(j, 0);
    j->is_open = j->is_unsynced = false;
    j->base_size = 0;
}

static void adopt(journal *j, int fd, size_t base_size, size_t size)
{
    journal_close(j);
    j->is_open = true;
    j->fd = fd;
    j->base_size = base_size;
    set_size(j, size);
}

bool journal_rewrite(journal *j, const char *as, const buffer *base, problem *err)
{
    if (base->failed)
        return problem_no_memory(err);
    const int fd = data_dir_write(j->dir, j->where, as, base->bytes, base->size, err);
    if (fd < 0)
        return false;
    adopt(j, fd, base->size, base->size);
    return data_dir_sync_shelf(j->dir, j->where, err);
}

bool journal_resume(journal *j, size_t base_size, size_t size, problem *err)
{
    const int fd = openat(j->dir->shelves[j->where], j->name, O_RDWR | O_CLOEXEC);
    if (fd < 0)
        return data_dir_fail(j->dir, "open", j->name, err);
    adopt(j, fd, base_size, size);
    struct stat facts;
    if (fstat(fd, &facts) != 0 || ((size_t)facts.st_size > size && ftruncate(fd, (off_t)size) != 0))
        return data_dir_fail(j->dir, "cut", j->name, err);
    /* A killed daemon may have left entries that only the system's cache holds. */
    return (size_t)facts.st_size == base_size || data_dir_sync_file(j->dir, fd, j->name, err);
}

bool journal_append(journal *j, const buffer *entry, bool sync, problem *err)
{
    if (entry->failed)
        return problem_no_memory(err);
    if (data_dir_write_at(j->dir, j->fd, j->name, j->size, entry->bytes, entry->size, err) &&
        (!sync || data_dir_sync_file(j->dir, j->fd, j->name, err))) {
        set_size(j, j->size + entry->size);
        j->is_unsynced = !sync && j->dir->fsync != FSYNC_NEVER;
        return true;
    }
    if (ftruncate(j->fd, (off_t)j->size) != 0)
        atomic_fetch_add(&j->dir->failures, 1);
    return false;
}

bool journal_read(journal *j, buffer *out, problem *err)
{
    return data_dir_read_open(j->dir, j->fd, j->name, j->size, out, err);
}

bool journal_is_long(const journal *j, size_t max_bytes)
{
    const size_t entries = j->size - j->base_size;
    return entries > max_bytes && entries > j->base_size;
}

bool journal_sync_begin(journal *j, journal_sync *sync, problem *err)
{
    sync->dir = NULL;
    if (!j->is_unsynced)
        return true;
    j->is_unsynced = false;
    sync->fd = fcntl(j->fd, F_DUPFD_CLOEXEC, 0);
    if (sync->fd < 0) /* Out of descriptors, it is done here instead. */
        return data_dir_sync_file(j->dir, j->fd, j->name, err);
    sync->dir = j->dir;
    memcpy(sync->name, j->name, sizeof sync->name);
    return true;
}

bool journal_sync_finish(journal_sync *sync, problem *err)
{
    if (!sync->dir)
        return true;
    const bool ok = data_dir_sync_file(sync->dir, sync->fd, sync->name, err);
    close(sync->fd);
    return ok;
}
