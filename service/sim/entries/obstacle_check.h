/* Whether an obstacle entry can be applied, and what it makes of the obstacle. */
#pragma once
#include "service/sim/entries/entry.h"

/* Fills the entry's defaults and checks it. `whole` is then the obstacle after it, with one shape
 * and a place. `old` is NULL for a new one. */
bool obstacle_check_entry(const scene *s, const obstacle *old, msg_obstacle *entry,
                          msg_obstacle *whole, entry_fault *fault);
