/* What a tool returns to a model. Each gives a new reference, or NULL if memory runs out. */
#pragma once
#include <jansson.h>
#include <stdbool.h>

/* The object `reply`, as structure and as text of at most `max_bytes`. To fit, its own lists lose
 * items from their ends, and a second text says so. If that is not enough it is withheld, which is
 * an error unless the call `has_changed` something: the model would make the change again. */
json_t *mcp_result_of(json_t *reply, size_t max_bytes, bool has_changed);

/* Takes over `text`. The daemon's `problem` may be NULL. */
json_t *mcp_result_error(json_t *text, json_t *problem);

/* Takes over both, and returns `result` with `text` after its content. */
json_t *mcp_result_add_note(json_t *result, json_t *text);
