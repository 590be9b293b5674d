/* The rules of a single definition that its field table cannot state. */
#pragma once
#include "service/sim/defs/arsenal.h"

/* The name that a definition's message extends, or NULL. */
const char *definition_extends(def_kind kind, const void *message);

/* Completes `def->resolved`, which so far only has `extends` applied: fills its defaults, checks it
 * against the other names in `within`, and keeps the names that events will carry. A default that
 * follows another field gets its value but stays absent, so that it follows in heirs too. */
bool definition_finish(definition *def, def_kind kind, const arsenal *within,
                       const arsenal_recipe *recipe, const field_path *at, problem *err);

/* Each is for a copy of a resolved message. The first has it show every default. The second also
 * has it extend nothing, so that it stands alone. */
void definition_reveal(def_kind kind, void *message);
void definition_flatten(def_kind kind, void *message);

/* How far from its centre a bullet can ever touch an actor. */
double definition_reach(const msg_bullet *bullet);

/* Checks that each shape is exactly one thing. */
bool definition_check_shapes(const msg_shape_list *shapes, const field_path *at, problem *err);

/* Points `text`, unless it is NULL, at a copy that lasts as long as `set`. */
bool definition_keep_name(names *set, const msg_sim_limits *limits, const char **text,
                          const field_path *at, problem *err);
