/* Estimates that spare a search for advice most of its tries. They take a friend for his hull and
 * the lane for the line between its ends, and every amount that they give is then tried. */
#pragma once
#include "service/sim/lanes/lane.h"

/* A friend who is in a lane's way. */
typedef struct {
    const lane *lane;
    const actor *blocker;
    double bound;               /* The gap within which he is. */
    dvec3 start_rate, end_rate; /* How far the lane's ends move for each unit of the amount. */
} obstruction;

/* The step along `start_rate` that passes him; 0 if there is no guess. */
double guess_step(const obstruction *o);

/* When he will be out of a lane with that flare, if he stays in it from `wait` until then; 0 if
 * there is no such guess. */
double guess_wait(const obstruction *o, double wait, double flare);

/* How much longer than `wait` he cannot both leave the lane and come back to it. He is then short
 * of leaving it by `depth`. */
double guess_safe_stride(const obstruction *o, double wait, double depth);
