/* Putting a host's parts together, and taking them apart. */
#pragma once
#include "service/host/worlds/registry.h"

/* Returns NULL if memory or threads run out. `shared` must outlive the host. */
host *host_create(const settings *chosen, const base_arsenal *shared);

/* No call may be in progress: close `calls` first, if there has been any. */
void host_destroy(host *h);
