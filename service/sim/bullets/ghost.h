/* A dry run's copies of the live bullets that its shot could shoot down or reflect.
 *
 * A ghost flies, bounces and ends as its original will, but harms nobody, launches nothing and
 * raises no event. One that is reflected becomes the dry run's own. */
#pragma once
#include "service/sim/shots/bullet_record.h"

/* Gives a dry run the ghosts that a launch of `first` needs, and brings them up to its time. */
void ghosts_prepare(sim_context *ctx, const arsenal *from, const definition *first);

/* As bullet_arrive. */
void ghost_arrive(sim_context *ctx, bullet *b);
