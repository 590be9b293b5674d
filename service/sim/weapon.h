/* The state machine of the weapon in an actor's hand. */
#pragma once
#include "service/sim/run.h"

/* Has the weapon looked at again, later in this instant. For after anything it depends on changed.
 */
void weapon_wake(run *r, actor *who);

/* Does what the actor's weapon timer was set for. */
void weapon_arrive(run *r, actor *who);

/* Finishes a reload or switch that ends at this very instant, so that a command finds it done. */
void weapon_catch_up(run *r, actor *who);

/* Each returns false, with the reason, if the weapon's state refuses it. */
bool weapon_reload(run *r, actor *who, msg_reason *why);
bool weapon_switch(run *r, actor *who, size_t slot, msg_reason *why);

/* Cancels a burst, reload, wind-up or charge. Triggers stay held. */
void weapon_interrupt(run *r, actor *who);

/* Cancels all fire, releases every trigger and denies every prediction. A reload or switch goes on.
 */
void weapon_let_go(run *r, actor *who, msg_reason why);

/* Puts the weapon away, at a death. */
void weapon_drop(run *r, actor *who);

/* Puts a weapon in the hand, at once and ready. */
void weapon_hold(run *r, actor *who, size_t slot);

/* Follows the actor's weapons into the scene's new arsenal. */
void weapon_retune(run *r, actor *who);

void weapon_report_dry(run *r, const actor *who, const weapon_slot *slot, size_t mode);
