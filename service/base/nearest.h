/* Finds the known word that a mistyped one was meant to be. */
#pragma once
#include <stddef.h>

/* Start with `typed` alone, offer every known word, and read `word`. */
typedef struct {
    const char *typed;
    const char *word; /* NULL until one is offered. The first of equals wins. */
    size_t distance;
} nearest;

/* Letter case is ignored, and only the first 64 bytes of a word count. Keeps `known`. */
void nearest_offer(nearest *search, const char *known);
