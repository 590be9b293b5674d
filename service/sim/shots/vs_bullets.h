/* Bullets against bullets: which one comes next. encounter.h has what happens then.
 *
 * Two bullets meet only if one can shoot down or reflect the other. A bullet that is shootable or
 * reflects looks through all the others, in each window and on each new segment. Any other looks
 * through the interactive ones on each new segment. So a world without such bullets pays nothing.
 */
#pragma once
#include "service/sim/shots/bullet_record.h"

/* Whether an attack of `b`'s can damage `target`, directly or by its splash. */
bool vs_bullets_can_damage(const bullet *b, const bullet *target);
bool vs_bullets_can_reflect(const sim_context *ctx, const bullet *b, const bullet *target);

/* When the two first touch on their present segments, from now on. The distance is along `b`'s.
 * False if they do not, or have already met, or can do nothing to each other. */
bool vs_bullets_meet(const sim_context *ctx, const bullet *b, const bullet *other, next_hit *met);

void vs_bullets_search(sim_context *ctx, bullet *b);

/* Keeps the earliest such touch as its next hit, unless that is later than the one that it has, or
 * than the horizon. Of two at one moment, the lower id is first. */
static inline void vs_bullets_find(sim_context *ctx, bullet *b)
{
    if (ctx->store.interactive.count > 0 || bullet_def(b)->attack.reflect)
        vs_bullets_search(ctx, b);
}
