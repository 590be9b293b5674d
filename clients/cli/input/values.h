/* A word of the command line as the JSON value that a field wants. Only its form is checked here;
 * bounds, names and choices are the daemon's to judge. */
#pragma once
#include <jansson.h>

#include "clients/cli/output/status.h"
#include "proto/describe.h"

/* How help and errors name a value of this type, such as X,Y,Z. */
const char *values_form(const value_type *type);

/* Each gives a new reference, or tells the user what is wrong with the word for `label`. */
status values_read(const value_type *type, const char *label, const char *word, json_t **value);

/* `word` is JSON, or @ and the path of a file of it. */
status values_read_json(const char *label, const char *word, json_t **value);
