/* Numbers as spreadsheets write them in any country: 1200.5, 1,200.5, 1.200,5 or 1 200,5. */
#pragma once
#include <jansson.h>

#include "service/base/problem.h"

/* Which decimal marks a sheet's numbers show beyond doubt. That decides what 1,200 means. */
typedef struct {
    bool has_point, has_comma;
    bool expects_point; /* If no number shows either. */
} decimal_marks;

/* Adds what `text` shows, if it is a number. */
void cell_number_note_mark(const char *text, decimal_marks *marks);

/* Returns a new reference, or NULL if `text` is no number or could be either of two. */
json_t *cell_number_read(const char *text, const decimal_marks *marks, problem *err);
