#include "service/store/data_dir.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT_SUFFIX ".tmp"
#define FOLDER_FLAGS (O_RDONLY | O_DIRECTORY | O_CLOEXEC)

static const char *const shelf_names[SHELF_COUNT] = {".", "worlds", "levels", "recordings", "kept"};

bool data_dir_fail(data_dir *d, const char *doing, const char *name, problem *err)
{
    char cause[128] = "";
    (void)strerror_r(errno, cause, sizeof cause);
    atomic_fetch_add(&d->failures, 1);
    return problem_fail(err, PROBLEM_UNAVAILABLE, NULL, "cannot %s %s: %s", doing, name, cause);
}

static bool open_shelf(data_dir *d, int parent, const char *name, shelf where, problem *err)
{
    const bool is_new = mkdirat(parent, name, 0700) == 0;
    if (!is_new && errno != EEXIST)
        return data_dir_fail(d, "make the folder", name, err);
    d->shelves[where] = openat(parent, name, FOLDER_FLAGS);
    if (d->shelves[where] < 0)
        return data_dir_fail(d, "open the folder", name, err);
    if (!is_new || d->fsync == FSYNC_NEVER)
        return true;
    const int above = openat(d->shelves[where], "..", FOLDER_FLAGS);
    const bool ok = (above >= 0 && fsync(above) == 0) || data_dir_fail(d, "sync", name, err);
    if (above >= 0)
        close(above);
    return ok;
}

/* The system lets go of the lock when the process ends, however it does. */
static bool take_lock(data_dir *d, const char *path, problem *err)
{
    d->lock = openat(d->shelves[SHELF_TOP], "lock", O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (d->lock < 0)
        return data_dir_fail(d, "write in", path, err);
    if (flock(d->lock, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno != EWOULDBLOCK)
        return data_dir_fail(d, "lock", path, err);
    return problem_fail(err, PROBLEM_UNAVAILABLE, NULL,
                        "another daemon is using %s; stop it, or choose another --data-dir", path);
}

static bool remove_drafts(data_dir *d, shelf where, problem *err)
{
    directory names = {0};
    bool ok = data_dir_list(d, where, &names, err);
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *name = names.items[i].name, *suffix = strrchr(name, '.');
        if (suffix && strcmp(suffix, DRAFT_SUFFIX) == 0)
            ok = data_dir_remove(d, where, name, err);
    }
    directory_release(&names);
    return ok;
}

bool data_dir_check(const char *path, problem *err)
{
    char copy[PATH_MAX];
    (void)snprintf(copy, sizeof copy, "%s", path);
    struct stat there;
    const bool exists = stat(path, &there) == 0;
    if (exists && !S_ISDIR(there.st_mode))
        return problem_fail(err, PROBLEM_INVALID, NULL, "cannot use %s: it is not a folder", path);
    if ((exists || errno == ENOENT) && access(exists ? path : dirname(copy), W_OK | X_OK) == 0)
        return true;
    return problem_fail(err, PROBLEM_INVALID, NULL, "cannot %s %s: %s",
                        exists ? "write in" : "make the folder", path, strerror(errno));
}

data_dir *data_dir_open(const char *path, msg_fsync fsync, problem *err)
{
    data_dir *d = mem_alloc(1, sizeof *d);
    if (!d) {
        problem_no_memory(err);
        return NULL;
    }
    *d = (data_dir){.fsync = fsync, .lock = -1};
    for (size_t i = 0; i < SHELF_COUNT; i++)
        d->shelves[i] = -1;
    /* The top may be a folder with other things in it, so only our own shelves are tidied. */
    bool ok = open_shelf(d, AT_FDCWD, path, SHELF_TOP, err) && take_lock(d, path, err);
    for (shelf where = SHELF_WORLDS; ok && where < SHELF_COUNT; where++)
        ok = open_shelf(d, d->shelves[SHELF_TOP], shelf_names[where], where, err) &&
             remove_drafts(d, where, err);
    if (ok)
        return d;
    data_dir_close(d);
    return NULL;
}

void data_dir_close(data_dir *d)
{
    if (!d)
        return;
    for (size_t i = 0; i < SHELF_COUNT; i++)
        if (d->shelves[i] >= 0)
            close(d->shelves[i]);
    if (d->lock >= 0)
        close(d->lock);
    mem_free(d);
}

bool data_dir_list(data_dir *d, shelf where, directory *names, problem *err)
{
    const int fd = openat(d->shelves[where], ".", FOLDER_FLAGS);
    DIR *folder = fd >= 0 ? fdopendir(fd) : NULL;
    bool ok = folder || data_dir_fail(d, "list", shelf_names[where], err);
    while (folder && ok) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry) {
            ok = errno == 0 || data_dir_fail(d, "list", shelf_names[where], err);
            break;
        }
        if (entry->d_name[0] != '.' && !directory_find(names, entry->d_name))
            ok = directory_add(names, entry->d_name, NULL) || problem_no_memory(err);
    }
    if (folder)
        closedir(folder);
    else if (fd >= 0)
        close(fd);
    return ok;
}

bool data_dir_has(const data_dir *d, shelf where, const char *name)
{
    /* In doubt it is there, so that the caller goes on to meet the error. */
    return faccessat(d->shelves[where], name, F_OK, 0) == 0 || errno != ENOENT;
}

bool data_dir_read_open(data_dir *d, int fd, const char *name, size_t size, buffer *out,
                        problem *err)
{
    char *room = buffer_reserve(out, size);
    if (!room)
        return problem_no_memory(err);
    for (size_t done = 0; done < size;) {
        const ssize_t got = pread(fd, room + done, size - done, (off_t)done);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return data_dir_fail(d, "read", name, err);
        if (got > 0) {
            done += (size_t)got;
            out->size += (size_t)got;
        }
    }
    return true;
}

bool data_dir_read(data_dir *d, shelf where, const char *name, buffer *out, problem *err)
{
    struct stat facts;
    const int fd = openat(d->shelves[where], name, O_RDONLY | O_CLOEXEC);
    const bool ok = fd >= 0 && fstat(fd, &facts) == 0
                        ? data_dir_read_open(d, fd, name, (size_t)facts.st_size, out, err)
                        : data_dir_fail(d, "read", name, err);
    if (fd >= 0)
        close(fd);
    return ok;
}

bool data_dir_write_at(data_dir *d, int fd, const char *name, size_t offset, const void *bytes,
                       size_t size, problem *err)
{
    for (size_t done = 0; done < size;) {
        const ssize_t put =
            pwrite(fd, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (put < 0 && errno != EINTR)
            return data_dir_fail(d, "write", name, err);
        done += put > 0 ? (size_t)put : 0;
    }
    atomic_fetch_add(&d->written_bytes, (int64_t)size);
    return true;
}

bool data_dir_sync_file(data_dir *d, int fd, const char *name, problem *err)
{
    return d->fsync == FSYNC_NEVER || fdatasync(fd) == 0 || data_dir_fail(d, "sync", name, err);
}

bool data_dir_sync_shelf(data_dir *d, shelf where, problem *err)
{
    return d->fsync == FSYNC_NEVER || fsync(d->shelves[where]) == 0 ||
           data_dir_fail(d, "sync the folder", shelf_names[where], err);
}

int data_dir_write(data_dir *d, shelf where, const char *name, const void *bytes, size_t size,
                   problem *err)
{
    char draft[DATA_DIR_NAME_SIZE + sizeof DRAFT_SUFFIX];
    (void)snprintf(draft, sizeof draft, "%s" DRAFT_SUFFIX, name);
    const int fd = openat(d->shelves[where], draft, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (fd < 0) {
        data_dir_fail(d, "create", name, err);
        return -1;
    }
    if (data_dir_write_at(d, fd, name, 0, bytes, size, err) &&
        data_dir_sync_file(d, fd, name, err) && data_dir_rename(d, where, draft, name, err))
        return fd;
    close(fd);
    (void)unlinkat(d->shelves[where], draft, 0);
    return -1;
}

bool data_dir_keep(data_dir *d, shelf where, const char *name, const char *as, problem *err)
{
    buffer content = {0};
    const int fd = data_dir_read(d, where, name, &content, err)
                       ? data_dir_write(d, SHELF_KEPT, as, content.bytes, content.size, err)
                       : -1;
    buffer_release(&content);
    if (fd < 0)
        return false;
    close(fd);
    return data_dir_sync_shelf(d, SHELF_KEPT, err);
}

bool data_dir_rename(data_dir *d, shelf where, const char *from, const char *to, problem *err)
{
    return renameat(d->shelves[where], from, d->shelves[where], to) == 0 ||
           data_dir_fail(d, "rename", from, err);
}

bool data_dir_remove(data_dir *d, shelf where, const char *name, problem *err)
{
    return unlinkat(d->shelves[where], name, 0) == 0 || errno == ENOENT ||
           data_dir_fail(d, "remove", name, err);
}
