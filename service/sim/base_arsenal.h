/* The definitions that every world starts with, held once for each frame. A library never changes,
 * so any thread may use it. */
#pragma once
#include "proto/generated/messages.h"
#include "service/base/problem.h"

typedef struct base_arsenal base_arsenal;

/* Loads `standard` and then `extra` (which may be NULL) over it, copying both. Returns NULL with a
 * pointer to the field at fault if a definition is bad. */
base_arsenal *base_arsenal_create(const msg_arsenal *standard, const msg_arsenal *extra,
                                  const msg_sim_limits *limits, problem *err);
void base_arsenal_destroy(base_arsenal *shared);

/* Whether a world in that frame could be created with the definitions `own`. */
bool base_arsenal_accepts(const base_arsenal *shared, const msg_arsenal *own, msg_frame id,
                          const msg_sim_limits *limits, problem *err);

const struct arsenal *base_arsenal_in_frame(const base_arsenal *shared, msg_frame id);
