/* Finds where a condition ends: by bracketing that place, and then by the secant method. */
#pragma once
#include <stdbool.h>

/* Above 0 where the condition has ended. It may be infinite where it knows only its sign. */
typedef double bracket_room(void *context, double amount);

typedef struct {
    bracket_room *room;
    void *context;
    double limit, precision;
    /* For a condition that may end and come back: how far it is safe to stride on from an amount.
     * May be NULL. */
    double (*longest_stride)(void *context, double amount, double room);
    bool is_convex; /* Where it ends. A secant then bounds that place, which saves a try. */
} bracket_search;

/* The least amount with room, to within the precision, given that `from` has only `room_at_from`,
 * which is none. Negative if there is none by the limit. A right `guess` may settle it in one try,
 * and one that is not above `from` is ignored. */
double bracket_find_end(const bracket_search *search, double from, double room_at_from,
                        double guess);
