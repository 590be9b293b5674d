/* A driven actor's hull against the solid parts of the map.
 *
 * A surface stops the hull only if the hull would sink more than frame_skin into it, or further
 * than it is sunk already. So it slides over seams, and can always leave what it overlaps. */
#pragma once
#include "service/sim/run.h"

typedef struct {
    run *run; /* Pays for the work. Once it is spent, nothing moves. */
    double radius;
    double low, high; /* Heights of the ends of its axis. */
    double least_up;  /* The upward part of the normal of the steepest ground. */
} swept_hull;

typedef struct {
    double distance; /* How far the hull went. */
    dvec3 point;     /* On the surface. */
    dvec3 normal;    /* From there to the hull's axis. */
    bool is_edge;    /* The normal is not that of a face. */
} hull_touch;

typedef enum {
    FOOTING_NONE,
    FOOTING_STEEP, /* It rests on nothing that would hold it. */
    FOOTING_LEDGE, /* It hangs on the edge of ground, too far out to stand there unaided. */
    FOOTING_FIRM,
} footing;

swept_hull hull_sweep_prepare(run *r, const hull *of, double max_slope_degrees);

/* The first thing that stops the hull as its feet go `range` along the unit `direction`. */
bool hull_sweep(const swept_hull *h, dvec3 feet, dvec3 direction, double range, hull_touch *touch);

/* Sweeps it straight down. Of the things that it lands on together, gives the best to stand on. */
footing hull_sweep_down(const swept_hull *h, dvec3 feet, double range, hull_touch *touch);

/* The shift that frees it of what it overlaps most deeply. False if it overlaps nothing. */
bool hull_overlap(const swept_hull *h, dvec3 feet, dvec3 *way_out);
