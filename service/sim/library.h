/* The definitions that every world starts with, held once for each frame. A library never changes,
 * so any thread may use it. */
#pragma once
#include "proto/generated/messages.h"
#include "service/base/problem.h"

typedef struct library library;

/* Loads `standard` and then `extra` (which may be NULL) over it, copying both. Returns NULL with a
 * pointer to the field at fault if a definition is bad. */
library *library_create(const msg_arsenal *standard, const msg_arsenal *extra,
                        const msg_sim_limits *limits, problem *err);
void library_destroy(library *shared);

const struct arsenal *library_arsenal(const library *shared, msg_frame id);
