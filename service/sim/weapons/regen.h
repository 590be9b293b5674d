/* Magazines that refill by themselves, and overheat: a weapon's `regen`. It runs in stowed weapons
 * too. */
#pragma once
#include "service/base/nanoseconds.h"
#include "service/sim/scene/loadout.h"

/* Adds the rounds that have come by now, and starts or stops each weapon's refilling as its
 * magazine needs. */
void regen_catch_up(loadout *own, int64_t now_ns);

/* When the next round comes to any of the weapons, or TIMER_NEVER. */
int64_t regen_next_round(const loadout *own);

/* For a shot that has just been paid for. */
void regen_note_shot(weapon_slot *slot, const msg_mode *mode, int64_t now_ns);

/* When a weapon with `regen` that cannot pay for a mode's shot will be able to. */
int64_t regen_pays_at(const weapon_slot *slot, const msg_mode *mode, int64_t now_ns);
