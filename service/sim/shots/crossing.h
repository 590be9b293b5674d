/* The walls that a bullet has paid for and is passing through. A wide wave may be in thousands. */
#pragma once
#include "service/sim/core/context.h"

/* As a crossing's `clears`: no path length does, and it ends in some other way. */
#define ANY_PATH_LENGTH 1e18

typedef struct crossing {
    pool_link link;
    struct crossing *next;        /* The newest is first. */
    struct crossing *branches[2]; /* In the index. */
    surface surface;
    CROSSING_STATE;
} crossing;

/* Finds a list's crossings by their surfaces. It follows from the list, and is not saved. */
typedef struct {
    crossing *root;     /* Of a tree that branches on the bits of a hash. */
    uint32_t obstacles; /* How many are of obstacles, */
    uint32_t indexed;   /* how many were when it was last made afresh, */
    bool has_timed;     /* and whether any may have a `clears_ns`. */
} crossing_index;

crossing *crossing_find(const crossing_index *index, surface what);

/* Adds a copy of `entered` to the front of a list, or puts it in place of one with its surface. */
void crossing_add(sim_context *ctx, crossing **list, crossing_index *index,
                  const crossing *entered);

/* Must follow any other change to the list. */
void crossing_reindex(crossing *list, crossing_index *index);
