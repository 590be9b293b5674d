/* JSON values as output. A missing value, or one of another type than expected, does no harm. */
#pragma once
#include <jansson.h>
#include <stdbool.h>

#include "service/base/buffer.h"

/* Writes a value exactly: on one line, or over as many as make it easy to read. */
void show_json(const json_t *value);
void show_json_indented(const json_t *value);

/* Appends a value for people: texts bare, numbers to three decimals, and nothing as "-". */
void show_value(buffer *line, const json_t *value);

/* Appends `pattern`, with each {name} replaced by that member of `object`. A part in [brackets] is
 * left out if a member that it names is absent, false or an empty list; true shows as nothing. */
void show_pattern(buffer *line, const char *pattern, const json_t *object);

/* Writes the same as a line. */
void show_sentence(const char *pattern, const json_t *object);

/* A member's text, or "" if it has none. */
const char *show_text_of(const json_t *object, const char *name);

/* Whether a vector is absent, or has no number but 0. */
bool show_is_zero(const json_t *vector);
