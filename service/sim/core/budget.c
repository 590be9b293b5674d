#include "service/sim/core/budget.h"

const char budget_memory_limit[] = "max_memory_bytes";

bool budget_is_spent(budget *b)
{
    if (!b->exceeded && cpu_guard_poll())
        b->exceeded = "max_cpu_seconds";
    return b->exceeded != NULL;
}
