/* A bullet leaves at its `launch` angles to the aim. These go from one direction to the other. */
#pragma once
#include "service/geom/frame.h"

/* The middle of the fan that leaves a weapon pointed along `aim`. */
dvec3 launch_angles_apply(const frame *f, const msg_launch *fan, dvec3 aim);

/* The aim that sends the middle of the fan along `heading`. False if none does; `aim` is then
 * only a guess. */
bool launch_angles_undo(const frame *f, const msg_launch *fan, dvec3 heading, dvec3 *aim);
