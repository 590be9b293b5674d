/* A fight among everything that moves and lasts: lifts, doors and meshes, skeletons, driven actors
 * barrels, barriers, shields and bullets that act on each other. Requests are as in firefight.h,
 * and any `mesh` is `carnival_mesh`. */
#pragma once
#include "tests/sim/firefight.h"

enum { CARNIVAL_ACTORS = 8, CARNIVAL_BULLETS = 13, CARNIVAL_CALLS = 400 };

extern const char *const carnival_arsenal, *const carnival_bullets[CARNIVAL_BULLETS];

extern const char carnival_mesh[]; /* An OBJ file: a thick plywood wall. */

/* The world is for `firefight_level`. */
const char *carnival_begin(firefight *f, uint64_t seed);

/* Returns the next tick. */
const char *carnival_next(firefight *f);
