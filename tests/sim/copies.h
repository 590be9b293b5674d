/* A game's hash, its saved bytes, and games made from it. */
#pragma once
#include "service/base/buffer.h"
#include "tests/sim/game.h"

const char *hash_of(const game *g);

/* The caller releases the bytes. */
buffer saved_bytes(const game *g);

/* On the present setup's level and library. NULL if they are refused. */
world *world_from_bytes(const buffer *bytes, problem *err);

game *restored(const game *g);
game *forked(const game *g, const int64_t *seed);
