/* An event in words. */
#pragma once
#include <jansson.h>

#include "service/base/buffer.h"

/* Appends what happened. An event of a type that has no sentence is shown by its members. */
void event_text_write(buffer *line, const json_t *event);
