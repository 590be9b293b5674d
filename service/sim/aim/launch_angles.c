#include "service/sim/aim/launch_angles.h"

dvec3 launch_angles_apply(const frame *f, const msg_launch *fan, dvec3 aim)
{
    return fan->yaw == 0 && fan->pitch == 0
               ? aim
               : frame_turn_local(f, aim, (yaw_pitch){fan->yaw, fan->pitch});
}

bool launch_angles_undo(const frame *f, const msg_launch *fan, dvec3 heading, dvec3 *aim)
{
    *aim = heading;
    if (fan->yaw == 0 && fan->pitch == 0)
        return true;
    /* The aim's elevation alone decides how steeply the bullet climbs. Then its bearing follows. */
    const dvec3 local = basis_in(&f->axes, launch_angles_apply(f, fan, f->axes.forward));
    const double squared = local.x * local.x + local.z * local.z;
    const double climb = vec_dot(heading, f->axes.up);
    if (squared < 1e-12 || climb * climb > squared)
        return false;
    const double ahead = copysign(sqrt(squared - climb * climb), local.x);
    const double cosine = (ahead * local.x + climb * local.z) / squared;
    const double sine = (climb * local.x - ahead * local.z) / squared;
    const basis level = frame_facing(f, heading);
    const dvec3 bearing = vec_unit_or(
        vec_along(vec_scale(level.forward, ahead), level.right, -local.y), level.forward);
    *aim = vec_along(vec_scale(bearing, cosine), f->axes.up, sine);
    return cosine > 0;
}
