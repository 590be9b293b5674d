/* What actor and obstacle entries have in common. */
#pragma once
#include "service/sim/scene/scene.h"

/* A tick lists a refused entry and goes on; a creation fails with its problem. */
typedef struct {
    const field_path *at; /* Of the entry. */
    msg_reason reason;
    problem problem;
} entry_fault;

/* Whether an entry names a field, to set it or to restore its default. */
#define ENTRY_NAMES(entry, field) ((entry)->has.field || (entry)->unset.field)

/* Fills `fault`, pointing at `path`, and is false. */
#define ENTRY_REFUSE(fault, why, path, ...)                                                        \
    ((fault)->reason = (why), problem_fail(&(fault)->problem, PROBLEM_INVALID, (path), __VA_ARGS__))

/* Each points the entry's texts at copies that last as long as the world, or refuses it. */
bool entry_keep_name(scene *s, const char **text, entry_fault *fault);
bool entry_keep_zones(scene *s, msg_shape_list *shapes, entry_fault *fault);

/* Refuses it, and is false. */
bool entry_lacks_memory(entry_fault *fault);
