/* The search for the least amount, of a wait or of a step to one side, that opens a lane.
 *
 * It finds who objects at the amount so far, raises the amount to where that objection ends, and
 * asks again, until nobody objects. */
#pragma once
#include "service/sim/lanes/friends.h"

typedef struct {
    const lane *lane;
    const nearest_friends *nearest; /* To that lane. */
    dvec3 side;                     /* Of unit length; zero for a wait. */
    double bound;                   /* The gap within which a friend is in the way. */
    double limit, precision;
    double margin; /* Added to each amount that is found, if the limit allows. */
    bool minds_walls;
    /* How far it has got, from 0: nothing less will do. Negative if nothing will. */
    double amount;
    bool is_over;
    int64_t work; /* What it has taken. The lane's context is not charged. */
} advice_search;

/* Goes on until it is over, or its amount is above `enough`. Returns that amount. */
double advice_search_advance(advice_search *search, double enough);
