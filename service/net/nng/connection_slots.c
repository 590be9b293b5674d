#include "service/net/nng/connection_slots.h"

#include "service/host/runtime/log.h"

/* Under the lock. NULL if the pipe is no spare. */
static int *find_spare(connection_slots *places, int pipe)
{
    for (size_t i = 0; i < places->spare_count; i++)
        if (places->spares[i] == pipe)
            return &places->spares[i];
    return NULL;
}

static void remove_spare(connection_slots *places, int *spare)
{
    *spare = places->spares[--places->spare_count];
}

bool connection_slots_arrive(connection_slots *places, int pipe)
{
    const bool is_short = !descriptors_allow(DESCRIPTOR_FOR_CLIENT);
    pthread_mutex_lock(&places->lock);
    const bool is_full = is_short || *places->taken >= places->most;
    const bool is_spare = is_full && places->spare_count < NET_SPARE_CONNECTIONS;
    if (is_spare)
        places->spares[places->spare_count++] = pipe;
    else
        ++*places->taken;
    pthread_mutex_unlock(&places->lock);
    if (is_short)
        log_line(LOG_LEVEL_WARNING, "refused an nng client: file descriptors are short");
    else if (is_full)
        log_line(LOG_LEVEL_WARNING, "refused an nng client: max_connections is %zu", places->most);
    return !is_full || is_spare;
}

void connection_slots_leave(connection_slots *places, int pipe)
{
    pthread_mutex_lock(&places->lock);
    int *spare = find_spare(places, pipe);
    if (spare)
        remove_spare(places, spare);
    else
        --*places->taken;
    pthread_mutex_unlock(&places->lock);
}

bool connection_slots_admit(connection_slots *places, int pipe)
{
    if (places->spare_count == 0)
        return true;
    pthread_mutex_lock(&places->lock);
    int *spare = find_spare(places, pipe);
    const bool is_promoted =
        spare && *places->taken < places->most && descriptors_allow(DESCRIPTOR_FOR_CLIENT);
    if (is_promoted) {
        remove_spare(places, spare);
        ++*places->taken;
    }
    pthread_mutex_unlock(&places->lock);
    return !spare || is_promoted;
}
