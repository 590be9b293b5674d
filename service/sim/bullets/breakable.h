/* Obstacles with `health`: barrels, crates and barriers that wear out.
 *
 * An unsure check cannot know what other fire will have done to one. So it takes every hit to break
 * it, while later bullets both meet it still and, as twins, pass where it was. */
#pragma once
#include "service/sim/bullets/damage.h"

/* A hit that has yet to be dealt. */
typedef struct {
    int64_t obstacle; /* 0 if there is nothing to damage. */
    damage_info damage;
} breakable_hit;

/* Whether the obstacle that is its next hit has broken since it was found. */
bool breakable_has_gone(const sim_context *ctx, const bullet *b);

/* What it does to the wall that is its next hit. */
breakable_hit breakable_meet(sim_context *ctx, const bullet *b);

/* Whether its splash, at `center`, would do the obstacle more than that. It takes only the greater.
 */
bool breakable_prefers_splash(const bullet *b, const breakable_hit *hit, dvec3 center);

void breakable_deal(sim_context *ctx, bullet *b, const breakable_hit *hit);

/* Takes its splash to the obstacles near `center`, but for `spared`, which may be 0. */
void breakable_splash(sim_context *ctx, bullet *b, dvec3 center, int64_t spared);
