/* What each kind of trigger does once its mode is free to act. Whether it is free is weapon.c's. */
#pragma once
#include "service/sim/aim/shot_plan.h"

/* One mode of the weapon in an actor's hand. */
typedef struct {
    sim_context *ctx;
    actor *who;
    loadout *loadout;
    weapon_slot *slot;
    size_t index;
    const msg_mode *mode;
    trigger *trigger;
    cycle *cycle;
    bool was_withheld; /* The last shot that it tried. */
    msg_lane_result withheld;
} held_mode;

/* `index` is one of the held weapon's modes. */
held_mode held_mode_of(sim_context *ctx, actor *who, size_t index);

bool trigger_is_pending(const trigger *t, const msg_mode *mode);

/* Rounds that a shot of this mode takes from this weapon. */
int64_t trigger_cost(const weapon_slot *slot, const msg_mode *mode);

/* The least cooldown that the mode's next cycle will leave. */
int64_t trigger_cooldown_ns(const actor *who, const msg_mode *mode);

/* What the mode's next shot would be if it left at `time_ns`. `slot` is NULL for a weapon that is
 * not in hand. */
shot_power trigger_next_power(const actor *who, const weapon_slot *slot, const msg_mode *mode,
                              const cycle *now, int64_t time_ns);

/* Takes up the pending fire. */
void trigger_begin(held_mode *h);

/* Goes on with a cycle whose time has come. A beam goes past what it has paid for only `may_renew`.
 */
void trigger_arrive(held_mode *h, bool may_renew);

void trigger_release(held_mode *h);

/* Ends a mode's cycle without a shot, and forgets a shot that it owes. A held trigger starts over.
 */
void trigger_cancel(loadout *own, size_t mode);
