/* The way from a muzzle to its goal, and whether the map is in it. */
#pragma once
#include "service/sim/aim/polyline.h"
#include "service/sim/aim/shot_plan.h"

typedef struct {
    bool is_walled; /* It ends short of the goal, at a wall that the bullet would not cross. */
    bool arrives;   /* It gets to the goal or that wall, after `seconds`. */
    double seconds;
} flight_path;

/* Flies a planned shot's ideal bullet, with no recoil, spread or fan, in a scratch context: to its
 * goal or, with none, to the first wall or non-friend. Its path is a flight check's lane, whose
 * flare is left to the caller. */
flight_path flight_path_trace(sim_context *scratch, const shot_plan *plan, bool minds_walls,
                              polyline *path);

/* How far along a straight line a surface that blocks lanes now cuts it; INFINITY if none does
 * short of its goal. */
double flight_path_line_wall(sim_context *ctx, const allegiance *side, const sight_line *line);

/* Whether there is such a wall, which is cheaper to find out. */
bool flight_path_line_is_walled(sim_context *ctx, const allegiance *side, const sight_line *line);
