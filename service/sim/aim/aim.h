/* Where to point a bullet so that it meets a moving target, in empty air. */
#pragma once
#include "service/sim/core/context.h"

typedef struct {
    const msg_bullet *def; /* NULL is a ray of endless range. Homing is left out of account. */
    dvec3 origin, carrier_velocity;
    double speed_scale;
    dvec3 target, target_velocity;
    double target_radius; /* The bullet's range need only get this near. */
    msg_arc arc;
} aim_problem;

typedef struct {
    dvec3 direction;
    dvec3 point; /* Where they meet. */
    double seconds, path_length;
    double shortfall; /* If there is no solution: about how near the best try came. */
} aim_solution;

/* Flies the bullet with the code that will fly it. If it cannot get there within its range and
 * lifetime, returns false, and finds only the direction that came nearest. */
bool aim_solve(sim_context *ctx, const aim_problem *task, aim_solution *found);
