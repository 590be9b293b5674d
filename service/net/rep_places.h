/* Which nng connections have one of the `max_connections` places. The protocol cannot say why it
 * closes one, so a few more are kept as spares, whose requests are refused by name until a place is
 * free. Any thread may call. */
#pragma once
#include <pthread.h>
#include <stdatomic.h>

#include "service/net/bounds.h"

typedef struct {
    atomic_size_t *taken;
    size_t most;
    pthread_mutex_t lock;
    atomic_size_t spare_count;
    int spares[NET_SPARE_CONNECTIONS]; /* Pipes' ids. */
} rep_places;

/* False if there is not even room for a spare. Either way the pipe must leave once it is closed. */
bool rep_places_arrive(rep_places *places, int pipe);
void rep_places_leave(rep_places *places, int pipe);

/* Whether the pipe has a place, or has just been given one. */
bool rep_places_admit(rep_places *places, int pipe);
