/* Making a hosted world. Any thread may call. */
#pragma once
#include "service/host/state/hosted.h"

typedef struct {
    world *sim; /* NULL for one that is set aside. */
    level_pin *stage;
    const char *level_name;
    msg_hosting hosting; /* With its defaults. */
} hosted_parts;

/* Returns a world with one reference and no id yet, or NULL. Takes over `sim` and `stage` either
 * way. The caller holds the meshes of `sim` meanwhile, and the world pins them for itself. */
hosted_world *hosted_create(struct host *h, const hosted_parts *parts, problem *err);
