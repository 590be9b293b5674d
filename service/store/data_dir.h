/* The folder that a daemon keeps its files in, locked against other daemons. Any thread may call,
 * one at a time for any one file. These wait for the disk, and whatever fails is
 * PROBLEM_UNAVAILABLE. */
#pragma once
#include <stdatomic.h>

#include "proto/generated/messages.h"
#include "service/base/buffer.h"
#include "service/base/problem.h"
#include "service/store/directory.h"

typedef enum {
    SHELF_TOP,
    SHELF_WORLDS,
    SHELF_LEVELS,
    SHELF_RECORDINGS,
    SHELF_KEPT, /* Files that were not taken up as they stood. Only the operator removes them. */
    SHELF_COUNT
} shelf;

enum { DATA_DIR_NAME_SIZE = 128 };

typedef struct {
    msg_fsync fsync;
    int shelves[SHELF_COUNT];
    int lock;
    _Atomic int64_t failures, written_bytes; /* Since the start. */
    _Atomic int64_t journal_bytes;           /* In the journals that are open. */
} data_dir;

/* Makes the folder if its parent exists, and removes the files that a crash left half written. */
data_dir *data_dir_open(const char *path, msg_fsync fsync, problem *err);
void data_dir_close(data_dir *d);

/* Whether it could be written in, or made. Changes nothing, and minds no other daemon. */
bool data_dir_check(const char *path, problem *err);

/* Adds the shelf's file names, with NULL values. */
bool data_dir_list(data_dir *d, shelf where, directory *names, problem *err);
bool data_dir_has(const data_dir *d, shelf where, const char *name);

/* Appends the whole file. */
bool data_dir_read(data_dir *d, shelf where, const char *name, buffer *out, problem *err);

/* Gives the name this content, whole or not at all, and returns the file open, or -1. That lasts
 * through a power loss once the shelf has been synced. */
int data_dir_write(data_dir *d, shelf where, const char *name, const void *bytes, size_t size,
                   problem *err);

/* Copies a file to SHELF_KEPT, as `as`, and syncs that. */
bool data_dir_keep(data_dir *d, shelf where, const char *name, const char *as, problem *err);
bool data_dir_rename(data_dir *d, shelf where, const char *from, const char *to, problem *err);

/* A file that is not there counts as removed. */
bool data_dir_remove(data_dir *d, shelf where, const char *name, problem *err);

/* The syncs do nothing under FSYNC_NEVER. */
bool data_dir_sync_shelf(data_dir *d, shelf where, problem *err);

/* For open files. `name` is for the problem. Reading appends up to `size` bytes from the start. */
bool data_dir_sync_file(data_dir *d, int fd, const char *name, problem *err);
bool data_dir_read_open(data_dir *d, int fd, const char *name, size_t size, buffer *out,
                        problem *err);
bool data_dir_write_at(data_dir *d, int fd, const char *name, size_t offset, const void *bytes,
                       size_t size, problem *err);

/* Counts the failure that errno describes, and returns false. */
bool data_dir_fail(data_dir *d, const char *doing, const char *name, problem *err);
