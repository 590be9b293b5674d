/* Worlds out of other worlds and out of files, and files out of worlds. */
#pragma once
#include "service/api/handlers/exchange.h"

bool api_world_fork(exchange *x);

/* Into a new world, or into the call's world if it has one. */
bool api_snapshot_restore(exchange *x);
bool api_snapshot_get(exchange *x);
bool api_recording_get(exchange *x);
