#include "service/sim/prediction.h"

#include <string.h>

void prediction_answer(run *r, int64_t actor_id, int64_t id, int64_t batch_id,
                       const msg_reason *why)
{
    run_event(r, EVENT_TYPE_PREDICTION)->prediction = (msg_prediction_event){
        actor_id,
        id,
        !why,
        batch_id,
        why ? *why : REASON_INVALID,
        .has = {.actor = actor_id != 0, .batch_id = batch_id != 0, .reason = why != NULL}};
}

static void settle(run *r, const actor *who, arms *of, int64_t serial, int64_t batch_id,
                   const msg_reason *why)
{
    for (size_t i = 0; i < of->prediction_count; i++) {
        prediction *p = &of->predictions[i];
        if (p->serial == serial) {
            prediction_answer(r, who->side.id, p->id, batch_id, why);
            memmove(p, p + 1, (--of->prediction_count - i) * sizeof *p);
            return;
        }
    }
}

void prediction_confirm(run *r, const actor *who, arms *of, int64_t serial, int64_t batch_id)
{
    settle(r, who, of, serial, batch_id, NULL);
}

static void prediction_deny(run *r, const actor *who, arms *of, int64_t serial, msg_reason why)
{
    settle(r, who, of, serial, 0, &why);
}

int64_t prediction_open(run *r, const actor *who, arms *of, int64_t id)
{
    if (of->prediction_count == MAX_PREDICTIONS)
        prediction_deny(r, who, of, of->predictions[0].serial, REASON_OVER_LIMIT);
    of->predictions[of->prediction_count++] = (prediction){
        ++r->serials.prediction, id, r->now_ns + clock_ns(r->scene->rules.prediction_timeout)};
    return r->serials.prediction;
}

int64_t predictions_deny(run *r, const actor *who, arms *of, int64_t until_ns, msg_reason why)
{
    int64_t next_ns = TIMER_NEVER;
    for (size_t i = 0; i < of->prediction_count;) {
        if (of->predictions[i].deadline_ns <= until_ns)
            prediction_deny(r, who, of, of->predictions[i].serial, why);
        else
            next_ns = clock_earlier(next_ns, of->predictions[i++].deadline_ns);
    }
    return next_ns;
}
