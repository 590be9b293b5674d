/* Drawing a shot before the daemon has ruled on it. Nothing here allocates or reads a clock: times
 * are the game's own, in seconds. */
#pragma once
#include "records.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { DR_MAX_PREDICTIONS = 64 };

typedef enum {
    DR_PREDICTION_OPEN,
    DR_PREDICTION_CONFIRMED,
    DR_PREDICTION_DENIED,
    DR_PREDICTION_TIMED_OUT,
} dr_prediction_state;

typedef struct {
    int64_t id;
    void *visual; /* The game's own: what it drew. */
    double drawn_at;
    dr_prediction_state state;
    int64_t batch_id; /* If confirmed: the `bullet_spawn` events with it are what was drawn. */
    dr_reason reason; /* If denied. */
} dr_prediction;

/* One actor's open predictions. Zero it, then set the first two members. */
typedef struct {
    int64_t actor;
    double timeout; /* Allow for the world's `prediction_timeout` and a round trip. */
    int64_t last_id;
    size_t count;
    dr_prediction open[DR_MAX_PREDICTIONS]; /* Oldest first. */
} dr_predictor;

/* Notes that `visual` is drawn now, and returns the id for the command's `prediction`. Returns 0
 * if DR_MAX_PREDICTIONS are open. */
DR_API int64_t dr_predictor_begin(dr_predictor *predictor, double now, void *visual);

/* If `event` confirms or denies an open prediction, moves that to `closed` and returns true. */
DR_API bool dr_predictor_settle(dr_predictor *predictor, const dr_event *event,
                                dr_prediction *closed);

/* If the oldest prediction has timed out, moves it to `closed` and returns true. */
DR_API bool dr_predictor_expire(dr_predictor *predictor, double now, dr_prediction *closed);

typedef struct {
    dr_vec3 position, velocity;
} dr_flight;

/* Where a bullet is `age` seconds after `launch`, under a constant acceleration such as gravity.
 * It knows nothing of drag, homing or walls. A negative age counts as 0. */
DR_API dr_flight dr_fast_forward(dr_flight launch, dr_vec3 acceleration, double age);

#ifdef __cplusplus
}
#endif
