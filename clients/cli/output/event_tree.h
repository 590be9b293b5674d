/* A command's events as a tree: bullets under their shot or parent, what a bullet did under the
 * bullet, and a death under its hit. */
#pragma once
#include <jansson.h>
#include <stdbool.h>

/* Leaves out changes of weapon state. Returns whether anything was left to write. */
bool event_tree_print(const json_t *events);
