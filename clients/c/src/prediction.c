#include "clients/c/include/downrange/prediction.h"

#include <string.h>

int64_t dr_predictor_begin(dr_predictor *predictor, double now, void *visual)
{
    if (predictor->count == DR_MAX_PREDICTIONS)
        return 0;
    predictor->open[predictor->count++] =
        (dr_prediction){.id = ++predictor->last_id, .visual = visual, .drawn_at = now};
    return predictor->last_id;
}

static dr_prediction take(dr_predictor *predictor, size_t index, dr_prediction_state state)
{
    dr_prediction *place = &predictor->open[index], taken = *place;
    memmove(place, place + 1, (--predictor->count - index) * sizeof *place);
    taken.state = state;
    return taken;
}

bool dr_predictor_settle(dr_predictor *predictor, const dr_event *event, dr_prediction *closed)
{
    const dr_prediction_event *answer = &event->prediction;
    if (event->type != DR_EVENT_TYPE_PREDICTION || answer->actor != predictor->actor)
        return false;
    for (size_t i = 0; i < predictor->count; i++) {
        if (predictor->open[i].id != answer->prediction)
            continue;
        *closed =
            take(predictor, i, answer->confirmed ? DR_PREDICTION_CONFIRMED : DR_PREDICTION_DENIED);
        closed->batch_id = answer->batch_id;
        closed->reason = answer->reason;
        return true;
    }
    return false;
}

bool dr_predictor_expire(dr_predictor *predictor, double now, dr_prediction *closed)
{
    if (predictor->count == 0 || now - predictor->open[0].drawn_at < predictor->timeout)
        return false;
    *closed = take(predictor, 0, DR_PREDICTION_TIMED_OUT);
    return true;
}

static dr_vec3 add_scaled(dr_vec3 a, dr_vec3 b, double scale)
{
    return (dr_vec3){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

dr_flight dr_fast_forward(dr_flight launch, dr_vec3 acceleration, double age)
{
    const double t = age > 0 ? age : 0;
    const dr_vec3 straight = add_scaled(launch.position, launch.velocity, t);
    return (dr_flight){.position = add_scaled(straight, acceleration, t * t / 2),
                       .velocity = add_scaled(launch.velocity, acceleration, t)};
}
