/* The drag of real bullets, by the standard G1 and G7 curves, in the ICAO atmosphere at sea level.
 */
#pragma once
#include "proto/generated/messages.h"

/* The share of its airspeed that a bullet loses each second, at that many metres a second. */
double ballistics_drag(const msg_ballistics *bullet, double airspeed);
