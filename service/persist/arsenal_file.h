/* Makes the library from the built-in standard arsenal and an operator's own file. */
#pragma once
#include <stddef.h>

#include "service/sim/base_arsenal.h"

/* `extra` is JSON text of `size` bytes, or NULL. Returns NULL if it is bad. */
base_arsenal *arsenal_file_load(const char *extra, size_t size, const msg_sim_limits *limits,
                                problem *err);

/* The same for definitions that have been read already. */
base_arsenal *arsenal_file_over_standard(const msg_arsenal *extra, const msg_sim_limits *limits,
                                         problem *err);

/* The standard arsenal, as JSON. */
const char *arsenal_file_standard(void);
