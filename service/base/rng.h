/* Random numbers that depend on a seed alone. */
#pragma once
#include <stdint.h>

/* Any value is a good seed. */
typedef struct {
    uint64_t state;
} rng;

/* A seed for an independent stream, named by a seed and a label. */
uint64_t rng_derive(uint64_t seed, uint64_t label);

uint64_t rng_next(rng *r);

/* In [0, 1). */
double rng_uniform(rng *r);

/* Mean 0, standard deviation 1. */
double rng_gaussian(rng *r);
