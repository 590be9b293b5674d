/* Where things are in JSON text, as an editor counts. */
#pragma once
#include "service/base/problem.h"

typedef struct {
    size_t line, column;
} json_place;

json_place json_place_of(const char *text, size_t offset);

/* The offset just past the string that opens at `start`. */
static inline size_t json_place_past_string(const char *text, size_t size, size_t start)
{
    size_t i = start + 1;
    while (i < size && text[i] != '"')
        i += text[i] == '\\' ? 2 : 1;
    return i < size ? i + 1 : size;
}

/* Ends the detail with the line and column that its pointer names in `text`, or for a missing field
 * those of its object. Does nothing if neither is there. */
void json_place_add(problem *err, const char *text, size_t size);
