/* A hosted world and its journal file: a base that holds all of it, then the changes since. For the
 * world's owner, on a thread that may wait for the disk. */
#pragma once
#include "service/host/state/host.h"

#define WORLD_FILE_SUFFIX ".world"
/* Added to the name of a new world's file, until the catalog has taken the world in. */
#define WORLD_FILE_ARRIVING ".new"

/* Points the world's journal at the file for its name and epoch. No file holds the node's name. */
void world_file_name(hosted_world *w);

/* The reverse. False if `name` is not a world's file. */
bool world_file_parse_name(const char *name, char id[HOSTED_NAME_SIZE], int64_t *epoch);

/* Writes a new world's file, as arriving. */
bool world_file_create(hosted_world *w, problem *err);

/* Replaces the file with a base alone. */
bool world_file_compact(hosted_world *w, problem *err);

/* The same, adding a key whose reply has been written but not settled. `claim` may be NULL. */
bool world_file_compact_with(hosted_world *w, const key_claim *claim, problem *err);

/* For a world that is not listed yet: keeps a copy of its file, and gives it that epoch and a file
 * written afresh. After a failure or a crash the old content is there under one epoch or the other.
 */
bool world_file_change_epoch(hosted_world *w, int64_t epoch, problem *err);
