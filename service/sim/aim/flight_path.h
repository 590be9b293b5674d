/* The way from a muzzle to its goal, and whether the map is in it. */
#pragma once
#include "service/sim/aim/polyline.h"
#include "service/sim/aim/shot_plan.h"

typedef struct {
    bool is_walled; /* A wall that the bullet would not cross stands short of the goal. */
    bool arrives;   /* Walls aside, it gets there, after `seconds`. */
    double seconds;
} flight_path;

/* Flies a planned shot's ideal bullet, with no recoil, spread or fan, in a scratch context: to its
 * goal or, with none, to the first wall or non-friend. Its path is a flight check's lane. */
flight_path flight_path_trace(sim_context *scratch, const shot_plan *plan, polyline *path);

/* Whether a surface that blocks lanes now cuts the straight line short of its goal. */
bool flight_path_line_is_walled(sim_context *ctx, const sight_line *line);
