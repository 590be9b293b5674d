/* CSV files as rows of cells, through libcsv. */
#pragma once
#include <jansson.h>

#include "service/base/buffer.h"
#include "service/base/problem.h"

/* Excel's own limit. */
enum { TABLE_MAX_COLUMNS = 16384 };

/* Rows and columns count from 0 here, and from 1 and A in messages, as a spreadsheet shows them. */
typedef struct {
    json_t *rows; /* Arrays of strings without blanks around them, which may not be UTF-8. */
    size_t header, key_column;
    char separator;
} table;

/* Reads cells that commas, semicolons or tabs separate. The header is the first row that has the
 * cell `key`, in any letter case. Release `t` either way. */
bool table_read(const buffer *file, const char *key, table *t, problem *err);
void table_release(table *t);

size_t table_width(const table *t, size_t row);

/* "" beyond the end of a row. */
const char *table_cell(const table *t, size_t row, size_t column);

/* Puts the cell's place, and its column's name, before the problem's detail. Returns false. */
bool table_locate(const table *t, size_t row, size_t column, problem *err);

/* Appends a cell and what follows it: a comma, or the end of the row. */
void table_write_cell(buffer *out, const char *text, bool is_last);
