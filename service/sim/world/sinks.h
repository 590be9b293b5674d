/* What becomes of hits in the live world and in a preview. A flight check's sink is in lanes/. */
#pragma once
#include "service/sim/core/context.h"

extern const hit_sink live_hits;

/* The same as live, on the overlay's copies, but that nobody is moved. */
extern const hit_sink preview_hits;
