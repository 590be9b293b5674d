/* An actor read back as an entry that could be sent again. */
#pragma once
#include "service/sim/scene/actor.h"

/* False when memory runs out. */
bool actor_view(const actor *a, int64_t now_ns, arena *memory, msg_actor *out);
