/* Which nng connections have one of the `max_connections` places. The protocol cannot say why it
 * closes one, so a few more are kept as spares, whose requests are refused by name until a place is
 * free. Any thread may call. */
#pragma once
#include <pthread.h>
#include <stdatomic.h>

#include "service/net/common/bounds.h"

typedef struct {
    atomic_size_t *taken;
    size_t most;
    pthread_mutex_t lock;
    atomic_size_t spare_count;
    int spares[NET_SPARE_CONNECTIONS]; /* Pipes' ids. */
} connection_slots;

/* False if there is not even room for a spare. Either way the pipe must leave once it is closed. */
bool connection_slots_arrive(connection_slots *places, int pipe);
void connection_slots_leave(connection_slots *places, int pipe);

/* Whether the pipe has a place, or has just been given one. */
bool connection_slots_admit(connection_slots *places, int pipe);
