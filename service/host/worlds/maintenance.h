/* What the daemon does to a world unasked: it runs a realtime clock, deletes an idle world, syncs a
 * journal, and mends one that failed. This happens on the workers, in the world's turn like a call.
 */
#pragma once
#include "service/host/state/host.h"

/* Sets up the world's tasks, once. */
void maintenance_init(hosted_world *w);

/* Has the world looked at now: when it is first listed, and when it is deleted, so that an
 * timed task far off does not keep it in memory. Any thread may call. */
void maintenance_visit(hosted_world *w);

/* Its journal has a first entry that is not synced. Owner only. */
void maintenance_sync_soon(hosted_world *w);

/* Makes the world unwritable until it has been mended. Any thread may call. */
void maintenance_report_failure(hosted_world *w, const problem *fault);

/* Replaces an unwritable world with what its file holds, in a file written afresh. Owner only. */
bool maintenance_mend(hosted_world *w, problem *err);
