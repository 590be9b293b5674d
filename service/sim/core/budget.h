/* What one call may spend.
 *
 * Work that can change an outcome is counted, never timed, and only for what the rules define: an
 * event, a segment of flight, a driven actor's step, a check. How many candidates the broad phase
 * offers never counts, so a faster one cannot change a match. The guard on CPU time is what stops a
 * request that is slow for any other reason. */
#pragma once
#include <stdint.h>

#include "service/base/cpu_guard.h"

/* What an `overload` event names when an allocation has failed. */
extern const char budget_memory_limit[];

typedef struct {
    int64_t work_left;
    const char *work_limit; /* The name of the limit that gave the work. */
    const char *exceeded;   /* The name of the first limit that it ran into, or NULL. */
} budget;

static inline budget budget_of(int64_t work, const char *limit)
{
    return (budget){work, limit, NULL};
}

/* A lack of memory overrules any other limit, since the caller must hear of that. */
static inline void budget_exceed(budget *b, const char *limit)
{
    if (!b->exceeded || limit == budget_memory_limit)
        b->exceeded = limit;
}

static inline void budget_spend(budget *b, int64_t work)
{
    b->work_left -= work;
    if (b->work_left < 0)
        budget_exceed(b, b->work_limit);
}

/* Returns `has_memory`, having spent the budget if that is false. */
static inline bool budget_note_memory(budget *b, bool has_memory)
{
    if (!has_memory)
        budget_exceed(b, budget_memory_limit);
    return has_memory;
}

/* Also polls the guard on CPU time. */
bool budget_is_spent(budget *b);
