/* The one way that a hosted world changes, whether a call or its own clock asks: run the change,
 * then commit it before the turn ends. For the world's owner. */
#pragma once
#include "service/host/state/host.h"

/* As change_apply. `memory` must last until the commit. */
bool changes_run(hosted_world *w, chunk_kind kind, void *request, arena *memory, void *reply,
                 problem *err);

/* Journals, records and publishes the change that has run, if any. `claim` is NULL, or a key of the
 * world's whose reply has been written; it is journalled with the change, and settled.
 *
 * On failure the claim stays open, and the world is unwritable until its maintenance has taken it
 * back to what the disk holds. */
bool changes_commit(hosted_world *w, key_claim *claim, problem *err);
