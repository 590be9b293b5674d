/* The parts of saving a world. Each returns false when memory runs out. */
#pragma once
#include "service/sim/core/context.h"

/* Gives a list message `wanted` zeroed items. */
#define SAVE_LIST(memory, list, wanted)                                                            \
    ((list)->count = (wanted),                                                                     \
     (list)->count == 0 ||                                                                         \
         ((list)->items = arena_alloc((memory), (list)->count, sizeof *(list)->items)) != NULL)

void save_allegiance(const allegiance *live, msg_saved_allegiance *saved);

/* Copies the fields of some settings that were given, and none that a default filled. */
void save_settings(const message_type *type, const void *live, void *saved);

bool save_actor(const actor *live, arena *memory, msg_saved_actor *saved);

/* The arsenal's own definitions as they were written. */
bool save_arsenal(const arsenal *live, arena *memory, msg_arsenal *saved);

/* Shots, batches and bullets, with the present arsenal and those that they use. */
bool save_fire(const sim_context *ctx, arena *memory, msg_saved_simulation *saved);
