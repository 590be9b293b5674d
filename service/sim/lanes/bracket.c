#include "service/sim/lanes/bracket.h"

#include "service/base/vec.h"

#define FIRST_STRIDE (1.0 / 32) /* Of the limit. Each later one is twice the last. */

/* A try goes this share of the precision past an estimate, so that a right one has room. */
#define OVERSHOOT 0.25

typedef struct {
    double amount, room;
} sample;

/* Where the line through two samples rises through 0; NAN if it does not. */
static double secant(sample a, sample b)
{
    const double slope = (b.room - a.room) / (b.amount - a.amount);
    return slope > 0 && slope < INFINITY ? b.amount - b.room / slope : NAN;
}

/* The line through the latest two samples makes the best guess, since both may be near the end. */
static double narrow(const bracket_search *search, sample low, sample high)
{
    sample latest = high, before = low;
    for (int tries = 1; high.amount - low.amount > search->precision; tries++) {
        const double earliest = secant(low, high);
        if (search->is_convex && high.amount - earliest <= search->precision)
            break;
        double next = secant(before, latest);
        next = next > low.amount && next < high.amount ? next : earliest;
        next = min_of(next + OVERSHOOT * search->precision, high.amount - 0.99 * search->precision);
        /* Every fourth try is a bisection, which bounds the tries whatever the function's shape. */
        if (tries % 4 == 0 || isnan(earliest))
            next = (low.amount + high.amount) / 2;
        before = latest;
        latest = (sample){next, search->room(search->context, next)};
        *(latest.room > 0 ? &high : &low) = latest;
    }
    return high.amount;
}

double bracket_find_end(const bracket_search *search, double from, double room_at_from,
                        double guess)
{
    sample low = {from, room_at_from};
    double stride = max_of(FIRST_STRIDE * search->limit, search->precision);
    for (int tries = 0; low.amount < search->limit; tries++) {
        const bool is_first_guess = tries == 0 && guess > from;
        if (search->longest_stride && !is_first_guess)
            stride = min_of(stride, search->longest_stride(search->context, low.amount, low.room));
        const bool follows_guess =
            is_first_guess || (guess > low.amount && guess < low.amount + stride);
        const double next =
            min_of(follows_guess ? guess + OVERSHOOT * search->precision : low.amount + stride,
                   search->limit);
        const sample tried = {next, search->room(search->context, next)};
        if (tried.room > 0)
            return narrow(search, low, tried);
        guess = follows_guess && tries > 2 ? NAN : secant(low, tried);
        low = tried;
        stride *= tries > 0 ? 2 : 1;
    }
    return -1;
}
