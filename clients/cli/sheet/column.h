/* A column's name, such as modes.0.interval, as a path through the schema's tables. */
#pragma once
#include "proto/describe.h"
#include "service/base/problem.h"

enum { COLUMN_MAX_STEPS = 12, COLUMN_PATH_SIZE = 256 };

/* A value's place in the schema. */
typedef struct {
    const value_type *type;
    const message_field *field; /* The innermost that holds it. */
} column_target;

typedef struct {
    char path[COLUMN_PATH_SIZE]; /* As the schema spells it, with dots between its steps. */
    bool is_index[COLUMN_MAX_STEPS];
    column_target target; /* Its type is NULL if the column is ignored. */
} column;

/* Finds the column `name` of a sheet whose rows are `definition`s. */
bool column_find(const value_type *definition, const char *name, column *found, problem *err);

/* A message's fields by place, and then `unset` if it merges. NULL past the last. */
const message_field *column_field_at(const message_type *type, size_t place);

/* The type of a list's items, a vector's components or a set's flags; NULL for any other type. */
const value_type *column_item_type(const value_type *type);

/* How many components a vector, rotation or pair of angles has; 0 for any other type. */
size_t column_component_count(const value_type *type);
