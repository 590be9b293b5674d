/* Finds the known word that a mistyped one was meant to be. */
#pragma once
#include <stddef.h>

/* Start with `typed` alone, offer every known word, and read `word`. */
typedef struct {
    const char *typed;
    const char *word; /* NULL until one is offered. The first of equals wins. */
    size_t distance;
} did_you_mean;

/* How unlike the two are; 0 if they differ only in letter case or after their first 64 bytes. */
size_t did_you_mean_distance(const char *typed, const char *known);

/* Keeps `known` if it is the nearest so far. */
void did_you_mean_offer(did_you_mean *search, const char *known);
