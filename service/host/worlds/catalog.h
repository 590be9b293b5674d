/* Which worlds and level names there are, and the process's keys: changed one at a time, on the
 * disk first. Any thread that may wait for the disk may call.
 *
 * A world lives in a file of its own. The catalog's journal makes its coming or going one step with
 * the key that asked for it: the entry is written, and then the file is renamed or removed, again
 * after a crash if need be. */
#pragma once
#include "service/host/state/host.h"

/* Borrowed, and not seen by any other call until it is committed. With both worlds it is a
 * replacement; zeroed, it is nothing. */
typedef struct {
    hosted_world *arriving; /* From catalog_prepare_world. */
    hosted_world *leaving;  /* The caller has its turn. */
    const char *cause;      /* For the log: "created", "deleted". */
    const char *level_name;
    level_pin *level; /* NULL deletes the name. */
} catalog_change;

/* Returns NULL when memory runs out. */
catalog *catalog_create(host *h);
void catalog_destroy(catalog *c);

/* Reads the catalog's file or makes one, and finishes what a crash interrupted. Once, at the start.
 */
bool catalog_recover(host *h, problem *err);

/* Leaves only a base in that file, so that no later start moves a world's file. Once, at the stop.
 */
void catalog_finish(host *h);

/* Gives `change->arriving` the id `name`, a fresh one for NULL, or that of `change->leaving`;
 * begins its recording; and writes its file. After success the change must be committed. */
bool catalog_prepare_world(host *h, const catalog_change *change, const char *name, problem *err);

/* Makes the change, or on failure drops it. `claim` is NULL, or a key of the process's whose reply
 * has been written; it is stored with the change, and settled unless that fails. */
bool catalog_commit(host *h, const catalog_change *change, key_claim *claim, problem *err);

/* Removes the files of levels that nothing holds, unless a world that is set aside might. */
void catalog_sweep_levels(host *h);
void catalog_sweep_soon(host *h); /* The same in about a second, on a worker. */
