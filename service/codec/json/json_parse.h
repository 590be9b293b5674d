/* jansson's parser, made safe when memory runs out. Any thread may call. */
#pragma once
#include <jansson.h>

/* As json_loadb, for a process that has called json_read_setup. When memory runs out it returns
 * NULL with an empty `error->text`. `error` may be NULL. The parts of one tree share
 * memory, so only one thread at a time may change or free them. */
json_t *json_parse(const char *text, size_t size, size_t flags, json_error_t *error);
