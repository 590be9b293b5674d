/* The way from a muzzle to its goal, and whether the map is in it. */
#pragma once
#include "service/sim/plan.h"
#include "service/sim/tube.h"

typedef struct {
    bool is_walled; /* A wall that the bullet would not cross stands short of the goal. */
    bool arrives;   /* Walls aside, it gets there, after `seconds`. */
    double seconds;
} route;

/* Flies a planned shot's ideal bullet, with no recoil, spread or fan, on a scratch run: to its goal
 * or, with none, to the first wall or non-friend. Its path is a flight check's lane. */
route route_trace(run *scratch, const shot_plan *plan, polyline *path);

/* The path that route_trace would give, but for rounding, if the bullet goes straight to its goal
 * and crosses no wall. Tracing it would then spend at most two units of work a chord. Otherwise
 * false. */
bool route_sketch(const shot_plan *plan, polyline *path);

/* Whether a surface that blocks lanes cuts the straight line short of its goal. */
bool route_line_is_walled(run *r, const sight_line *line);
