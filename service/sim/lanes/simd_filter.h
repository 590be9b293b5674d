/* Estimates of whether hulls are in the way of a straight lane, eight at a time, in floats.
 *
 * An estimate speaks only where it is sure: by a margin wider than all of its rounding. The rest is
 * left to tube.h, so no answer depends on it, or on which instructions a CPU uses for it.
 *
 * Vectors here are upright: their last component is up. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#include "service/geom/frame.h"

enum {
    FILTER_WIDTH = 8,
    FILTER_MOST_PACKS = 4,
    FILTER_MOST_HULLS = FILTER_MOST_PACKS * FILTER_WIDTH
};

/* Stands for the gap of a hull that is sure not to count. */
#define FILTER_NEVER 1e30f

/* A speed times this, as a size, allows for a wait that is rounded to a nanosecond. */
#define FILTER_SPEED_SECONDS 1000

/* Every frame has y or z up, and nothing here cares about handedness. */
static inline dvec3 filter_upright(const frame *f, dvec3 v)
{
    return f->axes.up.z == 1 ? v : (dvec3){v.x, v.z, v.y};
}

static inline double filter_size(dvec3 v)
{
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

/* More than doubles of this size lose to rounding, and than the exact tests allow for that. */
static inline double filter_slack(double size)
{
    return 1e-12 * size + 4e-6;
}

#define FILTER_FLOATS(v)                                                                           \
    {                                                                                              \
        (float)(v).x, (float)(v).y, (float)(v).z                                                   \
    }

/* A hull is in the way if its gap is within `bound` or it crowds the muzzle, and is not behind. */
typedef struct {
    float bound, lookahead, overshoot;
    float clearance; /* Of the muzzle; 0 is off. */
    float behind;    /* Within this, "behind" is judged from above. Negative if nobody is behind. */
} filter_terms;

/* A bit for each case. One that is in neither set was too close to call. */
typedef struct {
    uint32_t in_the_way, clear;
} filter_verdicts;

/* One hull and one lane, both of which move in proportion to an amount: a wait or a step. */
typedef struct {
    float foot[3], foot_rate[3]; /* From the muzzle to the foot of the axis. */
    float line[3], line_rate[3]; /* From the muzzle to the goal. */
    float drift[3];              /* Over the lookahead. */
    float rise, radius;
    float reach, reach_rate; /* Bounds on the size of all that is said of the hull, */
    float error, error_rate; /* and on how far off the line may be. */
} filter_track;

typedef struct {
    float foot[3][FILTER_WIDTH], velocity[3][FILTER_WIDTH];
    float rise[FILTER_WIDTH], radius[FILTER_WIDTH];
    int32_t index[FILTER_WIDTH]; /* Whose each is; negative for an empty place. */
} hull_pack;

/* One lane, against packs of hulls that have moved on for `wait` seconds. */
typedef struct {
    float muzzle[3];
    float heading[2]; /* Seen from above, and of unit length. */
    float cos, sin;   /* Of its climb. */
    float length, wait;
    float margin;
    int32_t shooter; /* The index of a hull to leave out. */
} filter_lane;

typedef struct {
    /* Case k is the amount `first + k × stride`, or `last` if that is less. None is negative. */
    filter_verdicts (*follow)(const filter_track *track, const filter_terms *terms, float first,
                              float stride, float last);
    /* Case k is the k-th hull. Places that are empty or past `count` packs are clear. */
    filter_verdicts (*sift)(const hull_pack *packs, size_t count, const filter_lane *lane,
                            const filter_terms *terms);
    /* For each place of the packs, a number that its gap is not below, or 0 if that is more. It is
     * also 0 if the hull may crowd the muzzle. */
    void (*measure)(const hull_pack *packs, size_t count, const filter_lane *lane,
                    const filter_terms *terms, float *least_gaps);
} simd_filter;

extern const simd_filter simd_filter_portable;

/* The quickest that this CPU can run. */
const simd_filter *simd_filter_best(void);
