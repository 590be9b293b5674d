/* The file that a recording's blocks are appended to: in the data folder or, without one, in
 * memory. One thread at a time, except that any may read what has been appended. */
#pragma once
#include "service/store/data_dir.h"

/* A zeroed spool has no file. To give it one, set the first four fields, then create or resume. */
typedef struct {
    data_dir *dir;          /* NULL for memory. */
    _Atomic int64_t *total; /* The size of all the spools that are open. */
    char name[DATA_DIR_NAME_SIZE];
    size_t size;

    bool is_open, is_unsynced, is_new;
    int fd;
} spool;

bool spool_create(spool *s, problem *err);

/* Goes on from `size`, and drops whatever lies past that. If the file is shorter, or missing,
 * `size` is lowered. */
bool spool_resume(spool *s, problem *err);
void spool_close(spool *s);

/* On failure the spool is as it was. Those in memory may take a quarter of the budget together. */
bool spool_append(spool *s, const buffer *bytes, problem *err);

/* Makes all of it last through a power loss. */
bool spool_sync(spool *s, problem *err);

/* Removes its name. It can still be read until it is closed. If that fails, the next start does. */
void spool_remove(spool *s);

/* Returns how many bytes it read, or 0 for a failure. */
size_t spool_read(const spool *s, size_t offset, char *room, size_t size);
