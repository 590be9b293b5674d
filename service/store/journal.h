/* A file that starts with a base, which is written whole, and then grows at its end. One thread at
 * a time. */
#pragma once
#include "service/store/data_dir.h"

/* A zeroed journal has no file. To give it one, set the first three fields, then rewrite or resume.
 */
typedef struct {
    data_dir *dir;
    shelf where;
    char name[DATA_DIR_NAME_SIZE];

    bool is_open;
    int fd;
    size_t size, base_size; /* `size` counts only what was written successfully. */
    bool is_unsynced;
} journal;

/* Replaces the file with a new base, under the name `as`. A crash leaves one file or the other. */
bool journal_rewrite(journal *j, const char *as, const buffer *base, problem *err);

/* Goes on with the file as it is, less whatever lies past `size`. */
bool journal_resume(journal *j, size_t base_size, size_t size, problem *err);
void journal_close(journal *j);

/* After a failure the entry has been cut off again if that was possible, and nothing more may be
 * appended before a rewrite: the system may have dropped earlier pages too. */
bool journal_append(journal *j, const buffer *entry, bool sync, problem *err);

/* Appends what was written successfully. */
bool journal_read(journal *j, buffer *out, problem *err);

/* Whether the entries have outgrown both `max_bytes` and the base. The second keeps the cost of
 * rewriting in proportion. */
bool journal_is_long(const journal *j, size_t max_bytes);

/* A sync that needs no hold on the journal while it waits. */
typedef struct {
    data_dir *dir; /* NULL if there is nothing to do. */
    int fd;
    char name[DATA_DIR_NAME_SIZE];
} journal_sync;

/* Every sync that was begun must be finished. */
bool journal_sync_begin(journal *j, journal_sync *sync, problem *err);
bool journal_sync_finish(journal_sync *sync, problem *err);
