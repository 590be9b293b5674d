/* A fight among everything that moves and lasts: lifts, doors and meshes, skeletons, driven actors
 * and lingering bullets. Requests are as in firefight.h, and any `mesh` is `carnival_mesh`. */
#pragma once
#include "tests/sim/firefight.h"

enum { CARNIVAL_ACTORS = 8 };

extern const char carnival_mesh[]; /* An OBJ file: a thick plywood wall. */

/* The world is for `firefight_level`. */
const char *carnival_begin(firefight *f, uint64_t seed);

/* Returns the next tick. */
const char *carnival_next(firefight *f);
