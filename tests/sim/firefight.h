/* A long firefight that uses every feature of the simulation, as requests in which ' stands for ".
 */
#pragma once
#include "service/base/buffer.h"
#include "service/base/rng.h"

enum { FIREFIGHT_CALLS = 1200 }; /* About a minute of play. */

extern const char firefight_level[]; /* An OBJ file. */

typedef struct {
    rng random;
    int calls;
    int milliseconds;
    buffer text;
} firefight;

/* Returns the request that creates its world. Each text lasts until the next. */
const char *firefight_begin(firefight *f, uint64_t seed);

/* Returns the next request, and whether it is an update; otherwise it is a tick. */
const char *firefight_next(firefight *f, bool *is_update);

void firefight_end(firefight *f);
