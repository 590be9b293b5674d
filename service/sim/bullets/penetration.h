/* Bullets through walls: what a wall costs, and which walls a bullet is inside. */
#pragma once
#include "service/sim/shots/bullet_record.h"

/* Takes the bullet into the wall that is its next hit, if its `penetrate` lets it pass, and pays
 * any cost. Raises no event. Flight checks trace their paths with it too. */
bool penetration_enter(sim_context *ctx, bullet *b);

/* The share of its power that it has left. */
double penetration_share_left(const bullet *b);

/* Brings the walls that it is crossing up to date with a new segment. */
void penetration_follow_turn(sim_context *ctx, bullet *b);

/* Times its way out of a mesh again, if that has just changed its motion. */
void penetration_follow_motion(const sim_context *ctx, bullet *b);

/* Allows for the obstacles that it is crossing moving at once, as far as they would in `seconds`.
 */
void penetration_follow_movers(const sim_context *ctx, bullet *b, double seconds);

/* Forgets the obstacles that it is clear of by now, so that it pays again if it meets them again.
 */
void penetration_forget_passed(sim_context *ctx, bullet *b);

/* The same, but only once it has entered as many as it was in, so that a crowd costs no more each.
 */
void penetration_forget_in_time(sim_context *ctx, bullet *b);

static inline bool penetration_is_in_obstacle(const bullet *b)
{
    return bullet_extras_of(b)->crossed.obstacles > 0;
}

/* When it will first be out of a moving mesh, or TIMER_NEVER. */
static inline int64_t penetration_next_exit(const bullet *b)
{
    int64_t first_ns = TIMER_NEVER;
    const bullet_extras *extras = bullet_extras_of(b);
    for (const crossing *c = extras->crossings; c && extras->crossed.has_timed; c = c->next)
        first_ns = clock_earlier(first_ns, c->clears_ns);
    return first_ns;
}

/* For a twin whose extras are so far a plain copy of the bullet's. */
void penetration_copy(sim_context *ctx, const bullet *b, bullet *twin);
void penetration_release(sim_context *ctx, bullet *b);
