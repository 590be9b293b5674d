/* A solid as a grid of points that faces an eye. How many of them show is how much of it does. */
#pragma once
#include "service/geom/convex.h"
#include "service/geom/floats.h"
#include "service/geom/frame.h"

enum { SILHOUETTE_COLUMNS = 3, SILHOUETTE_MOST_ROWS = 9 };

typedef struct {
    dvec3 center, along, across; /* The last two reach from the centre to its edges. */
    double rounding;             /* The share of `along` that a capsule's end takes; 0 for a box. */
    unsigned rows;
} silhouette;

silhouette silhouette_of(const convex *solid, const frame *f, dvec3 eye);

#define SILHOUETTE_WIDEST (2.0f / SILHOUETTE_COLUMNS)

/* For four rows from `first` on: how far each is along, and its outer points across, as shares. */
static inline void silhouette_rows(const silhouette *s, unsigned first, float4 *along,
                                   float4 *across)
{
    const float rows = (float)s->rows, rounding = (float)s->rounding + 1e-30f;
    *along = ((float4){1, 3, 5, 7} + (2 * (float)first - rows)) / rows;
    const float4 into_end = (float4_abs(*along) - 1 + rounding) / rounding;
    const float4 share = float4_min(float4_max(into_end, float4_all(0)), float4_all(1));
    *across = floats_sqrt(1 - share * share) * SILHOUETTE_WIDEST;
}

/* They are numbered a column at a time. */
static inline unsigned silhouette_cells(const silhouette *s)
{
    return s->rows * SILHOUETTE_COLUMNS;
}

static inline dvec3 silhouette_point(const silhouette *s, unsigned cell)
{
    float4 along, across;
    silhouette_rows(s, cell % s->rows, &along, &across);
    return vec_along(vec_along(s->center, s->along, along[0]), s->across,
                     (double)across[0] * ((int)(cell / s->rows) - 1));
}

/* In proportion to the true one, and never 0. */
static inline double silhouette_area(const silhouette *s)
{
    return sqrt(vec_dot(s->along, s->along) * vec_dot(s->across, s->across)) + 1e-12;
}
