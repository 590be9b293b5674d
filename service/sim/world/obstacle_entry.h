/* How an obstacle entry creates or changes an obstacle. */
#pragma once
#include "service/sim/scene/scene.h"
#include "service/sim/world/entry.h"

/* Checks the entry and applies it, whole or not at all. */
bool obstacle_entry_apply(scene *s, msg_obstacle *entry, entry_fault *fault);
