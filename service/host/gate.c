#include "service/host/gate.h"

#include "service/host/clock.h"

bool gate_enter(gate *g)
{
    if (atomic_load(&g->closed))
        return false;
    atomic_fetch_add(&g->inside, 1);
    /* Looking again after counting means that gate_close sees us, or we see it. */
    if (!atomic_load(&g->closed))
        return true;
    gate_leave(g);
    return false;
}

void gate_leave(gate *g)
{
    atomic_fetch_sub(&g->inside, 1);
}

bool gate_close(gate *g, double seconds)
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
