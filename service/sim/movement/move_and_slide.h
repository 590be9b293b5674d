/* How a hull walks, jumps, falls and slides for a moment. It knows the map, and no actors. */
#pragma once
#include "service/sim/movement/capsule_cast.h"

typedef struct {
    dvec3 feet, velocity;
    bool is_grounded; /* It was on the ground just now, and keeps to it over steps and crests. */
    dvec3 heading;    /* Level and of unit length, or zero to stand. */
    bool runs, jumps;
    double seconds; /* Positive. */
} move_input;

/* The hull is put at `from` at once, and goes straight on from there. All of that way is clear. */
typedef struct {
    dvec3 from, shift;
    dvec3 velocity, end_velocity; /* Its momentum; `shift` is what came of it. */
    bool is_grounded, ends_grounded;
    bool has_jumped;
} move_step;

move_step move_and_slide(sim_context *ctx, const hull *of, const msg_movement *rules,
                         const move_input *start);
