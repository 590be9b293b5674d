/* A cell's text to a JSON value, and back. Bounds, names and choices are the loader's to judge. */
#pragma once
#include "clients/cli/sheet/cell_number.h"
#include "clients/cli/sheet/column.h"
#include "service/base/buffer.h"

/* Returns a new reference, or NULL. `text` is not empty. */
json_t *cell_read(const char *text, column_target target, const decimal_marks *marks, problem *err);

/* Appends what cell_read makes `value` from. It is never empty, and never a formula. */
void cell_write(buffer *out, const json_t *value, const value_type *type);

/* Whether `text` is only letters, digits, _ and -, and does not start with the last. */
bool cell_is_word(const char *text);

bool cell_check_utf8(const char *text, problem *err);
