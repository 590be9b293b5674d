/* The state machine of the weapon in an actor's hand. */
#pragma once
#include "service/sim/core/context.h"

/* Has the weapon looked at again, later in this instant. For after anything it depends on changed.
 */
void weapon_wake(sim_context *ctx, actor *who);

/* Does what the actor's weapon timer was set for. */
void weapon_arrive(sim_context *ctx, actor *who);

/* Finishes a reload or switch that ends at this very instant, so that a command finds it done. */
void weapon_catch_up(sim_context *ctx, actor *who);

/* Each returns false, with the reason, if the weapon's state refuses it. */
bool weapon_reload(sim_context *ctx, actor *who, msg_reason *why);
bool weapon_switch(sim_context *ctx, actor *who, size_t slot, msg_reason *why);

/* Stops a reload for a shot; or takes it up again, in the same instant, if that was withheld. */
void weapon_pause_reload(sim_context *ctx, actor *who, bool is_paused);

/* Cancels a burst, reload, wind-up or charge. Triggers stay held. */
void weapon_interrupt(sim_context *ctx, actor *who);

/* Cancels all fire, releases every trigger and denies every prediction. A reload or switch goes on.
 */
void weapon_let_go(sim_context *ctx, actor *who, msg_reason why);

/* Puts the weapon away, at the end of a life. */
void weapon_drop(sim_context *ctx, actor *who);

/* The same, but one whom a bullet has killed first fires whatever is due in this instant. */
void weapon_note_death(sim_context *ctx, actor *who);

/* Sets his timer again, after the timers were cleared. */
void weapon_reset_timer(sim_context *ctx, actor *who);

/* Puts a weapon in the hand, at once and ready. */
void weapon_hold(sim_context *ctx, actor *who, size_t slot);

/* Follows the actor's weapons into the scene's new arsenal. */
void weapon_retune(sim_context *ctx, actor *who);

void weapon_report_dry(sim_context *ctx, const actor *who, const weapon_slot *slot, size_t mode);
