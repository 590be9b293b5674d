/* What the geometry tests share: random inputs, and answers found the slow and simple way. */
#pragma once
#include "service/base/rng.h"
#include "service/base/vec.h"
#include "service/geom/level.h"
#include "tests/support/suite.h"

/* For a loop test whose index is its seed. Unlike ck_assert it costs nothing when it holds. */
#define REQUIRE(condition, trial)                                                                  \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg("seed %d, trial %d: %s", _i, trial, #condition);                          \
    } while (0)

#define ASSERT_NEAR(vector, ...)                                                                   \
    ck_assert_double_le(vec_distance(vector, (dvec3){__VA_ARGS__}), 1e-12)

double random_between(rng *r, double low, double high);
dvec3 random_point(rng *r, double half_size);
dvec3 random_direction(rng *r);

/* From `from` to `to`, and as far again. */
sweep ray_through(dvec3 from, dvec3 to);

typedef struct {
    double least; /* The function's least value. */
    double first; /* Where it first reaches zero, if it does. */
} descent;

/* Searches a convex function between 0 and `end` by bisection alone. */
descent follow_gap(double (*gap)(const void *context, double at), const void *context, double end);

/* A level of separate triangles, three corners each, whose materials alternate 0, 1. */
level *level_of(const dvec3 *corners, size_t triangle_count);
