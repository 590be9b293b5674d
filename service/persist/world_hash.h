/* One short text for all that a world's requests have decided. The world's owner may call. */
#pragma once
#include "service/sim/world.h"

enum { WORLD_HASH_SIZE = 33 };

/* Writes the XXH3-128, in hexadecimal, of the world's saved simulation in tagged bytes followed by
 * `level_digest`, which is NULL without a level. It costs about as much as a snapshot. */
bool world_hash(const world *w, const char *level_digest, char out[WORLD_HASH_SIZE], problem *err);

/* The same of only what an update can change: its rules, lane settings and own definitions. */
bool world_hash_tuning(const world *w, char out[WORLD_HASH_SIZE], problem *err);
