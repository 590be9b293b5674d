#include "service/sim/weapons/prediction.h"

#include <string.h>

void prediction_answer(sim_context *ctx, int64_t actor_id, int64_t id, int64_t batch_id,
                       const msg_reason *why)
{
    context_event(ctx, EVENT_TYPE_PREDICTION)->prediction = (msg_prediction_event){
        actor_id,
        id,
        !why,
        batch_id,
        why ? *why : REASON_INVALID,
        .has = {.actor = actor_id != 0, .batch_id = batch_id != 0, .reason = why != NULL}};
}

static void settle(sim_context *ctx, const actor *who, loadout *of, int64_t serial,
                   int64_t batch_id, const msg_reason *why)
{
    for (size_t i = 0; i < of->prediction_count; i++) {
        prediction *p = &of->predictions[i];
        if (p->serial == serial) {
            prediction_answer(ctx, who->side.id, p->id, batch_id, why);
            memmove(p, p + 1, (--of->prediction_count - i) * sizeof *p);
            return;
        }
    }
}

void prediction_confirm(sim_context *ctx, const actor *who, loadout *of, int64_t serial,
                        int64_t batch_id)
{
    settle(ctx, who, of, serial, batch_id, NULL);
}

static void prediction_deny(sim_context *ctx, const actor *who, loadout *of, int64_t serial,
                            msg_reason why)
{
    settle(ctx, who, of, serial, 0, &why);
}

int64_t prediction_open(sim_context *ctx, const actor *who, loadout *of, int64_t id)
{
    if (of->prediction_count == MAX_PREDICTIONS)
        prediction_deny(ctx, who, of, of->predictions[0].serial, REASON_OVER_LIMIT);
    of->predictions[of->prediction_count++] =
        (prediction){++ctx->last_ids.prediction, id,
                     ctx->now_ns + clock_ns(ctx->scene->rules.prediction_timeout)};
    return ctx->last_ids.prediction;
}

/* Its shot is on its way, for however long the player holds it back. */
static bool is_charging(const loadout *of, int64_t serial)
{
    for (size_t mode = 0; mode < MAX_MODES; mode++) {
        const cycle *c = &of->cycles[mode];
        if ((c->phase == CYCLE_CHARGE || c->phase == CYCLE_WINDUP) &&
            c->options.prediction == serial)
            return true;
    }
    return false;
}

int64_t predictions_deny(sim_context *ctx, const actor *who, loadout *of, int64_t until_ns,
                         msg_reason why)
{
    int64_t next_ns = TIMER_NEVER;
    for (size_t i = 0; i < of->prediction_count;) {
        if (is_charging(of, of->predictions[i].serial))
            i++;
        else if (of->predictions[i].deadline_ns <= until_ns)
            prediction_deny(ctx, who, of, of->predictions[i].serial, why);
        else
            next_ns = clock_earlier(next_ns, of->predictions[i++].deadline_ns);
    }
    return next_ns;
}
