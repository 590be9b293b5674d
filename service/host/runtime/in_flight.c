#include "service/host/runtime/in_flight.h"

#include "service/host/runtime/clock.h"

bool in_flight_enter(in_flight *g)
{
    if (atomic_load(&g->closed))
        return false;
    atomic_fetch_add(&g->inside, 1);
    /* Looking again after counting means that in_flight_close sees us, or we see it. */
    if (!atomic_load(&g->closed))
        return true;
    in_flight_leave(g);
    return false;
}

void in_flight_leave(in_flight *g)
{
    atomic_fetch_sub(&g->inside, 1);
}

bool in_flight_close(in_flight *g, double seconds)
{
    atomic_store(&g->closed, true);
    /* Polling once in a process's life spares every call a lock. */
    const int64_t start_ns = clock_steady_ns();
    while (atomic_load(&g->inside) > 0) {
        if ((double)(clock_steady_ns() - start_ns) > seconds * 1e9)
            return false;
        clock_sleep_ms(1);
    }
    return true;
}
