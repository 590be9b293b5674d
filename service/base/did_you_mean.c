#include "service/base/did_you_mean.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

/* Leaving a letter out is the cheapest slip, so that an abbreviation finds its word. */
enum { MAX_BYTES = 64, COST_MISSING = 1, COST_SWAPPED = 1, COST_EXTRA = 2, COST_WRONG = 3 };
/* A word cut short to this many letters or more is no further off than one wrong letter. */
enum { LEAST_ABBREVIATION = 3 };

static bool same(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Edit distance. Row i of the table is for the first i typed letters; three rows are kept. */
size_t did_you_mean_distance(const char *typed, const char *known)
{
    const size_t rows = strnlen(typed, MAX_BYTES), columns = strnlen(known, MAX_BYTES);
    size_t cost[3][MAX_BYTES + 1] = {{0}};
    for (size_t j = 0; j <= columns; j++)
        cost[0][j] = j * COST_MISSING;
    for (size_t i = 1; i <= rows; i++) {
        size_t *row = cost[i % 3];
        const size_t *above = cost[(i + 2) % 3], *two_above = cost[(i + 1) % 3];
        row[0] = i * COST_EXTRA;
        for (size_t j = 1; j <= columns; j++) {
            row[j] = least(above[j - 1] + (same(typed[i - 1], known[j - 1]) ? 0 : COST_WRONG),
                           least(above[j] + COST_EXTRA, row[j - 1] + COST_MISSING));
            if (i > 1 && j > 1 && same(typed[i - 1], known[j - 2]) &&
                same(typed[i - 2], known[j - 1]))
                row[j] = least(row[j], two_above[j - 2] + COST_SWAPPED);
        }
    }
    const bool is_abbreviation = rows >= LEAST_ABBREVIATION && strncasecmp(typed, known, rows) == 0;
    return least(cost[rows % 3][columns], is_abbreviation ? COST_WRONG : SIZE_MAX);
}

void did_you_mean_offer(did_you_mean *search, const char *known)
{
    const size_t found = did_you_mean_distance(search->typed, known);
    if (!search->word || found < search->distance) {
        search->word = known;
        search->distance = found;
    }
}
