/* Velocities from positions, where the clock is moved by other ticks than those that bring them.
 *
 * Two places in a row give a velocity, which the actor keeps until his next place is overdue. He is
 * then put back where he was last said to be. */
#pragma once
#include "service/sim/scene/scene.h"

/* Follows an entry that has just been applied, in a `continuous` tick of no length. */
void dead_reckoning_note(const scene *s, actor *a, const msg_actor *entry, int64_t now_ns);

/* Ends a derived velocity as a tick begins, unless he is still to be reckoned by it. */
void dead_reckoning_lapse(actor *a, bool is_continuous, int64_t now_ns);
