#define _DEFAULT_SOURCE /* For syscall. */
#include "tests/host/worlds/faults.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

static atomic_long to_spare, to_fail, failed, to_hold;
static _Atomic uint64_t unsynced; /* A bit for each descriptor. */
static atomic_bool renamed_early;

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
    return unsynced != 0;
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
    unsynced |= UINT64_C(1) << fd % 64;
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
    unsynced &= ~(UINT64_C(1) << fd % 64);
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
    renamed_early |= unsynced != 0;
    return fails(EIO) ? -1 : (int)syscall(SYS_renameat2, from_folder, from, to_folder, to, 0);
}

int unlinkat(int folder, const char *name, int flags)
{
    return fails(EIO) ? -1 : (int)syscall(SYS_unlinkat, folder, name, flags);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
