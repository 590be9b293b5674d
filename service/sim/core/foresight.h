/* Where a dry run takes actors to be.
 *
 * Most keep their velocity. A driven actor does what the character controller will do to him, such
 * as fall or stop at a wall. The controller is above this folder, so it is reached through the
 * hooks here, which movement/forecast.h fills in. The live context foresees nothing: its bullets
 * never look past the present step. */
#pragma once
#include "service/sim/core/context.h"

typedef struct foresight {
    /* How fast he may go, seen from above; negative if he will just keep his velocity. */
    double (*pace)(const actor *a);
    /* Corrects the place and motion of such an actor's body. */
    void (*correct)(struct foresight *hooks, const actor *a, int64_t time_ns, posed_body *body);
    /* By then nobody is further than this from where his velocity would take him. */
    double (*stray)(struct foresight *hooks, int64_t time_ns);
} foresight;

/* Whether the context takes him to stand where he does and to keep his velocity. */
static inline bool foresight_is_plain(const sim_context *ctx, const actor *a)
{
    return !ctx->overlay || (a != ctx->dodger && (!a->character || ctx->foresight->pace(a) < 0));
}

/* As actor_posed_body, with a driven actor's future foreseen whatever the context. */
posed_body foresight_forecast(const sim_context *ctx, const actor *a, int64_t time_ns);

/* His body as the context's bullets meet it. */
static inline posed_body foresight_body(const sim_context *ctx, const actor *a, int64_t time_ns)
{
    return ctx->overlay ? foresight_forecast(ctx, a, time_ns) : actor_posed_body(a, time_ns);
}

/* What a search of the broad phase up to that time must add to its radius. */
static inline double foresight_margin(const sim_context *ctx, int64_t time_ns)
{
    return ctx->overlay ? vec_length(ctx->dodge) + ctx->foresight->stray(ctx->foresight, time_ns)
                        : 0;
}

/* For an actor who is not plain: the latest time at which a sphere that sets off at `from_ns` could
 * touch him, or a time before `from_ns`. It spares foreseeing more of him than matters. */
int64_t foresight_last_chance(const sim_context *ctx, const actor *a, const moving_sphere *sphere,
                              int64_t from_ns);
