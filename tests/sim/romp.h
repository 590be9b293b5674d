/* Driven actors who run, jump, shoot and are thrown about in `firefight_level`, under a roof and
 * among boxes, as requests in which ' stands for ". */
#pragma once
#include "tests/sim/firefight.h"

enum { ROMP_ACTORS = 8, ROMP_CALLS = 400 };

/* Returns the request that creates its world. Each text lasts until the next; firefight_end frees
 * the last. */
const char *romp_begin(firefight *f, uint64_t seed);

/* Returns the next tick. Its commands are in order of `at`, and none is at the tick's start or end.
 */
const char *romp_next(firefight *f);
