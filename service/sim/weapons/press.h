/* Pressing and releasing a trigger: whether the press is taken, and what it sets off at once. */
#pragma once
#include "service/sim/core/context.h"

typedef struct {
    int64_t mode;
    shot_options options;
    bool is_click; /* Press and release in one. */
    const int64_t
        *prediction; /* The client's id, or NULL. If it is refused, the caller denies it. */
} press;

/* Each returns whether it was accepted, having filled in the rest of `result`. */
bool press_trigger(sim_context *ctx, actor *who, const press *request, msg_command_result *result);
bool press_release(sim_context *ctx, actor *who, int64_t mode, msg_command_result *result);

/* These fill in a refusal and return false. */
bool press_refuse(msg_command_result *result, msg_reason why);
bool press_refuse_withheld(msg_command_result *result, const msg_lane_result *withheld);
