#include "service/sim/shots/doubt.h"

bool doubt_takes_hit(sim_context *ctx, const bullet *b, int64_t target)
{
    const doubt now = {target, batch_depth(b->batch), ctx->now_ns};
    for (size_t i = 0; i < ctx->store.doubts.count; i++) {
        doubt *known = &ctx->store.doubts.items[i];
        if (known->target != target)
            continue;
        if (known->time_ns == now.time_ns || (b->extras->follows_break && known->depth < now.depth))
            return false;
        known->time_ns = now.time_ns;
        return true;
    }
    if (budget_note_memory(&ctx->budget,
                           ARRAY_RESERVE(&ctx->store.doubts, ctx->store.doubts.count + 1)))
        ctx->store.doubts.items[ctx->store.doubts.count++] = now;
    return !budget_is_spent(&ctx->budget);
}
