/* A weapon's way through its `recoil.pattern`. */
#pragma once
#include "service/base/nanoseconds.h"
#include "service/sim/scene/loadout.h"

/* Adds the next step of the mode's pattern, if it has one, to a recoil total. */
void spray_follow(weapon_slot *slot, const msg_mode *mode, yaw_pitch *total);

/* Starts each weapon that has been idle for long enough over, with no recoil. */
void spray_catch_up(loadout *own, int64_t now_ns);

/* When the next of them will be, or TIMER_NEVER. */
int64_t spray_next_reset(const loadout *own);
