/* How a hull walks, jumps, falls, slides and rides for one step. */
#pragma once
#include "service/sim/movement/capsule_cast.h"

typedef struct {
    dvec3 feet;
    dvec3 velocity, ground_velocity; /* Its own, and that of the mover that it stood on. */
    bool is_grounded; /* It was on the ground just now, and keeps to it over steps and crests. */
    dvec3 heading;    /* Level and of unit length, or zero to stand. */
    bool runs, jumps;
    double seconds;     /* To the end of the step. Positive. */
    bool is_forecast;   /* The step may be of any length, and passes through other actors. */
    double speed_scale; /* For its effects. */
} move_input;

/* The hull is put at `from` at once, and goes straight on from there. All of that way is clear. */
typedef struct {
    dvec3 from, shift;
    dvec3 velocity, end_velocity; /* Its momentum; `shift` is what came of it. */
    bool is_grounded, ends_grounded;
    bool has_jumped;
    dvec3 ground_velocity; /* Of the mover that it stands on. The other two do not include it. */
} move_step;

move_step move_and_slide(sim_context *ctx, const actor *who, const move_input *start);

/* Only what the movers do in `seconds` to one who stands still. */
dvec3 move_with_movers(sim_context *ctx, const actor *who, double seconds);
