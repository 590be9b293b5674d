/* Taking up a data folder at the start, and leaving it in order at the stop. Main thread only. */
#pragma once
#include "service/host/state/host.h"

/* Locks the folder of the settings, if they name one. */
bool recovery_open(host *h, problem *err);

/* Loads what it holds, several worlds at a time, before any call but /livez. A world that cannot be
 * loaded is set aside, and is no failure. */
bool recovery_start(host *h, problem *err);

/* Reduces every journal to a snapshot, once the gate of calls has closed. False if one could not
 * be: it is then whole, but the next start has to run its changes again. */
bool recovery_finish(host *h);
