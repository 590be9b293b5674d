#include "service/sim/lanes/bracket.h"

#include "service/base/vec.h"

#define FIRST_STRIDE (1.0 / 32) /* Of the limit. Each later one is twice the last. */

/* A try goes this share of the precision to one side of an estimate, so that two close on it. */
#define STRADDLE 0.49

typedef struct {
    double amount, room;
} sample;

static double narrow(const bracket_search *search, sample low, sample high)
{
    const double straddle = STRADDLE * search->precision;
    /* Every third try is a bisection, which bounds the tries whatever the function's shape. */
    for (int tries = 1; high.amount - low.amount > search->precision; tries++) {
        const double middle = (low.amount + high.amount) / 2;
        double next = middle;
        if (tries % 3 != 0 && isfinite(high.room - low.room)) {
            next = low.amount + (high.amount - low.amount) * low.room / (low.room - high.room);
            next += next < middle ? straddle : -straddle;
        }
        const sample tried = {next, search->room(search->context, next)};
        *(tried.room > 0 ? &high : &low) = tried;
    }
    return high.amount;
}

double bracket_find_end(const bracket_search *search, double from, double room_at_from,
                        double guess)
{
    sample low = {from, room_at_from};
    double stride = FIRST_STRIDE * search->limit;
    for (int tries = 0; low.amount < search->limit; tries++) {
        if (search->longest_stride)
            stride = min_of(stride, search->longest_stride(search->context, low.amount, low.room));
        const double next = min_of(tries == 0 && guess > from ? guess + STRADDLE * search->precision
                                                              : low.amount + stride,
                                   search->limit);
        const sample tried = {next, search->room(search->context, next)};
        if (tried.room > 0)
            return narrow(search, low, tried);
        low = tried;
        stride *= tries > 0 ? 2 : 1;
    }
    return -1;
}
