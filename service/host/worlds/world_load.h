/* A world from the bytes of its journal: the base is restored, and the changes since are run again
 * under this release's rules. Any thread may call. */
#pragma once
#include "service/host/state/host.h"

typedef struct {
    size_t base_size, good_size; /* Any bytes past `good_size` were left out. */
    bool is_dated;               /* An earlier release wrote it: compact before appending. */
    /* Why the world may not be the one that its callers were told of; otherwise PROBLEM_NONE. */
    problem divergence;
} world_load_facts;

/* Returns the world that `file` holds, with no id yet and nothing open, or NULL. */
hosted_world *world_load(host *h, byte_span file, world_load_facts *facts, problem *err);
