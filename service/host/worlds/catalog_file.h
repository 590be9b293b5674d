/* The catalog's journal: a base of level names and the process's keys, then entries. One thread at
 * a time. */
#pragma once
#include "service/host/state/host.h"

typedef struct {
    journal journal;
    bool is_stale; /* Something failed: it must be rewritten before it takes another entry. */
    /* The files of the last entry, until they have been moved. */
    char arriving[DATA_DIR_NAME_SIZE], leaving[DATA_DIR_NAME_SIZE];
} catalog_file;

/* Loads the names and keys into `h`, or starts an empty file. Afterwards no world is arriving. */
bool catalog_file_open(catalog_file *f, host *h, problem *err);

/* Writes and syncs an entry, which makes it so, and then moves the files that it names. */
bool catalog_file_append(catalog_file *f, host *h, const msg_catalog_entry *entry,
                         const key_claim *claim, problem *err);

/* Rewrites the file from `h` if it is long or stale. A failure leaves it stale. */
void catalog_file_tidy(catalog_file *f, host *h);

/* Removes a world's file, whether it has arrived or not. */
bool catalog_file_remove_world(data_dir *disk, const char *name, problem *err);

/* Removes one that will not arrive. If that fails, the next start does. */
void catalog_file_discard(data_dir *disk, const char *name);
