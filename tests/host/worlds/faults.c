#define _DEFAULT_SOURCE /* For syscall. */
#include "tests/host/worlds/faults.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static atomic_long to_spare, to_fail, failed, to_hold;
static atomic_bool renamed_early;

/* The inodes of files with writes that are not synced. Any beyond these go unnoticed. */
enum { MOST_UNSYNCED = 16 };
static _Atomic ino_t unsynced[MOST_UNSYNCED];

static void mark(int fd, bool is_unsynced)
{
    struct stat facts;
    if (fstat(fd, &facts) != 0)
        return;
    for (size_t i = 0; i < MOST_UNSYNCED; i++)
        atomic_compare_exchange_strong(&unsynced[i], &(ino_t){facts.st_ino}, 0);
    for (size_t i = 0; is_unsynced && i < MOST_UNSYNCED; i++)
        is_unsynced = !atomic_compare_exchange_strong(&unsynced[i], &(ino_t){0}, facts.st_ino);
}

void faults_arm(long spared, long count)
{
    failed = 0;
    to_spare = spared;
    to_fail = count;
}

long faults_disarm(void)
{
    to_fail = 0;
    return failed;
}

bool faults_has_unsynced_write(void)
{
    for (size_t i = 0; i < MOST_UNSYNCED; i++)
        if (unsynced[i] != 0)
            return true;
    return false;
}

bool faults_renamed_before_a_sync(void)
{
    return renamed_early;
}

void faults_hold_syncs(long count)
{
    to_hold = count;
}

static bool fails(int cause)
{
    if (to_spare-- > 0 || to_fail-- <= 0)
        return false;
    failed++;
    errno = cause;
    return true;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved. */
ssize_t pwrite(int fd, const void *bytes, size_t size, off_t at)
{
    mark(fd, true);
    if (!fails(ENOSPC))
        return syscall(SYS_pwrite64, fd, bytes, size, at);
    syscall(SYS_pwrite64, fd, bytes, size / 2, at);
    errno = ENOSPC;
    return -1;
}

/* No test outlives the system's cache, so the syncs need not wait for a real disk. */
int fdatasync(int fd)
{
    for (to_hold--; to_hold > 0;)
        usleep(1000);
    if (fails(EIO))
        return -1;
    mark(fd, false);
    return 0;
}

int fsync(int fd)
{
    (void)fd;
    return fails(EIO) ? -1 : 0;
}

int ftruncate(int fd, off_t size)
{
    return fails(EIO) ? -1 : (int)syscall(SYS_ftruncate, fd, size);
}

int renameat(int from_folder, const char *from, int to_folder, const char *to)
{
    renamed_early |= faults_has_unsynced_write();
    return fails(EIO) ? -1 : (int)syscall(SYS_renameat2, from_folder, from, to_folder, to, 0);
}

int unlinkat(int folder, const char *name, int flags)
{
    return fails(EIO) ? -1 : (int)syscall(SYS_unlinkat, folder, name, flags);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
