/* What the character controller will do to driven actors, if their orders stand and nobody gets in
 * their way. It is worked out by the controller itself, only as far as it is asked for, and kept
 * until anyone's motion changes. It is a function of the state alone, and takes no counted work. */
#pragma once
#include "service/sim/core/foresight.h"

typedef struct course course;

typedef struct {
    foresight hooks;     /* First, so that the rest can be found from it. */
    sim_context scratch; /* Gives the controller a clock and a budget. */
    int64_t windows;     /* The scene's count when the courses were last forgotten. */
    const sim_context *live;
    int64_t hits;     /* Its count when `top_pace` was found, since a hit can shove. */
    double top_pace;  /* Of any driven actor; negative if all are at rest. */
    course **courses; /* By actor index, in `memory`. May be NULL, as may each. */
    arena memory;
} forecast;

void forecast_init(forecast *f, const sim_context *live);
void forecast_release(forecast *f);
