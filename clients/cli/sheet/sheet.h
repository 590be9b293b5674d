/* Definitions of one kind as a spreadsheet: a row a definition, and a column a field's path. */
#pragma once
#include "clients/cli/sheet/cell_number.h"
#include "clients/cli/sheet/column.h"
#include "clients/cli/sheet/table.h"

/* The two columns that are no field of a definition. The second repeats the arsenal's own. */
#define SHEET_NAME "name"
#define SHEET_FRAME "frame"

/* Start with `kind` alone. */
typedef struct {
    const message_field *kind; /* The arsenal's field, such as `weapons`. */
    table cells;
    column *columns; /* One for each cell of the header. */
    column **sorted; /* The same, by path. */
    decimal_marks marks;
    json_t *row_of; /* By each definition's name. */
} sheet;

/* Puts the file's definitions in the JSON `arsenal`, in place of any of the same names. A problem's
 * detail starts with the row and column. Release `s` either way. */
bool sheet_import(sheet *s, const buffer *file, json_t *arsenal, problem *err);
void sheet_release(sheet *s);

/* If the problem's pointer leads into a definition that this sheet gave, puts the row and column in
 * its place, and returns true. */
bool sheet_locate(const sheet *s, problem *err);

/* Whether a row of this name is more likely a sum of the others than a definition. */
bool sheet_is_total(const char *name);

/* Appends the definitions of that kind as CSV. `arsenal` has passed json_read_message. */
bool sheet_export(const message_field *kind, json_t *arsenal, buffer *out, problem *err);
