/* Finding the parts of a JSON text. What is inside them is for the game's own parser. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char *start, *end;
} span;

/* Takes one value from the front of `rest`, after any space and punctuation. Something must follow
 * it, such as the end of its object. */
bool downrange_span_take(span *rest, span *value);

/* Leaves `value` empty if the object has no such member. */
bool downrange_span_member(span object, const char *quoted_name, span *value);

/* Copies a member that is a string without escapes. `text` is left as it was if the member is
 * absent or too long. */
void downrange_span_copy(span object, const char *quoted_name, char *text, size_t size);

/* Rewrites a JSON string in place as plain text. Anything else is "". */
const char *downrange_span_text(span value);
