/* Lower bounds on the gaps between a lane and bodies, several at a time, in floats.
 *
 * A bound allows for all of its rounding, and only ever rules a body out. So no answer depends on
 * it, or on which instructions a CPU uses for it. Vectors here have their last component up. */
#pragma once
#include <stddef.h>
#include <stdint.h>

enum { FILTER_WIDTH = 8, FILTER_MOST_BODIES = 4 * FILTER_WIDTH };

/* Stands for the gap of a body that is sure not to count. */
#define FILTER_NEVER 1e30f

/* Upright capsules, each of which holds one actor's body. */
typedef struct {
    float foot[3][FILTER_WIDTH], velocity[3][FILTER_WIDTH];
    float rise[FILTER_WIDTH], radius[FILTER_WIDTH];
    int32_t index[FILTER_WIDTH]; /* The actor's; negative for an empty place. */
} body_pack;

/* The straight line between a lane's ends. */
typedef struct {
    float muzzle[3];
    float heading[2]; /* Seen from above, and of unit length. */
    float cos, sin;   /* Of its climb. */
    float length;
    float bulge;     /* How far the lane strays or widens from the line. */
    float past_ends; /* A body that stays further than this beyond an end does not count. */
    float clearance; /* A body this near the muzzle is never ruled out. */
    float wait;      /* From the packs' time to the lane's. */
    float lookahead;
    float margin;    /* For rounding. */
    int32_t shooter; /* The index of an actor to leave out. */
} filter_lane;

/* Gives each place of the packs a number that its gap is not below, or 0 if that is more. */
typedef void simd_filter(const body_pack *packs, size_t count, const filter_lane *lane,
                         float *least_gaps);

simd_filter simd_filter_portable;

/* The quickest that this CPU can run. */
simd_filter *simd_filter_best(void);
