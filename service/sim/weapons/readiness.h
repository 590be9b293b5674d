/* When a weapon is free to shoot or to reload. These only look. */
#pragma once
#include "service/sim/core/context.h"

/* Whether a gate stops the actor from starting to fire, and which. */
bool readiness_is_gated(const sim_context *ctx, actor *who, msg_reason *why);

/* When a mode's cooldown ends, whatever else is going on. */
int64_t readiness_cooldown_ends(const weapon_slot *slot, size_t mode);
int64_t readiness_all_cooldowns_end(const weapon_slot *slot);

/* The mode whose cycle keeps `mode` from starting, which may be itself; -1 if none does. */
int readiness_busy_mode(const loadout *own, size_t mode);

/* Whether the held weapon has no cycle, no cooldown, and owes no shot that it can pay for. */
bool readiness_is_at_rest(const loadout *own, int64_t now_ns);

/* Whether a lower mode that shares its cooldown is waiting to shoot, and can. */
bool readiness_is_outranked(const loadout *own, size_t mode, int64_t now_ns);

bool readiness_can_afford(const weapon_slot *slot, size_t mode);
bool readiness_can_reload(const weapon_slot *slot);

/* Whether a mode's shot would cut short the reload that is under way. */
bool readiness_interrupts_reload(const loadout *own, size_t mode);

/* The soonest that any mode of the next weapon could shoot. False if none ever could. */
bool readiness_soonest_shot(const actor *who, int64_t now_ns, int64_t *ready_ns);

/* Whether `slot` will reload as soon as it is held and at rest. */
bool readiness_reload_is_coming(const loadout *own, const weapon_slot *slot);

/* The soonest that a new press of a mode of the next weapon could be taken up, and, if that is not
 * now, what it waits for. A mode that the magazine cannot pay for is taken to wait for a reload, or
 * for its `regen`. */
int64_t readiness_next_shot(const actor *who, const loadout *own, size_t mode, int64_t now_ns,
                            msg_reason *why);
