/* The search for the least amount, of a wait or of a step to one side, that takes a lane's tube
 * past every friend. */
#pragma once
#include "service/sim/lanes/filter_input.h"

typedef struct {
    lane *lane;
    dvec3 side;       /* Zero for a wait. */
    tube_shift rates; /* How far the lane's ends move for each unit of the amount. */
    double bound;     /* The gap within which a friend is in the way. */
    double limit, precision;
    bool changes_shape; /* The tube cannot just be moved, so every amount must be tried. */
    int64_t work_floor;
    const actor *other; /* The friend who is being passed, or was last. */

    /* The sieve settles most tries, with the answer that the exact test would give. */
    bool is_filtered;
    filter_terms terms;
    filter_track track; /* Of `other`. */
    double open_at;     /* An amount at which it found everyone clear, or negative. */
} search;

typedef bool search_condition(search *s, double amount);

static inline double search_wait(const search *s, double amount)
{
    return vec_is_zero(s->side) ? amount : 0;
}

/* Readies a search whose members down to `changes_shape` are set. */
void search_begin(search *s);

/* Where `holds` stops, given that it does at `low` and not at `high`. It does not at the result. */
double search_bisect(search *s, search_condition *holds, double low, double high);

/* Raises `amount` past each friend who denies it, until none does. Negative if one cannot be
 * passed. */
double search_pass_friends(search *s, double amount);

/* When a friend who is inside the bound of the unmoved tube will be out of it, lookahead aside.
 * Negative if not by the limit. */
double search_exit(search *s, const actor *other, double guess);

typedef enum { FORECAST_UNSURE, FORECAST_SHUT, FORECAST_OPEN } search_forecast;

/* What the sieve makes of the moved tube against all friends. It spends nothing. */
search_forecast search_foresee(search *s, double amount);
