/* `downranged --replay`: a recording in, its events out. */
#pragma once
#include "service/codec/tagged/chunk.h"
#include "service/host/config/settings.h"
#include "service/sim/base_arsenal.h"

/* Prints each event as a line of JSON, and logs the verdict. True if the recording was verified. */
bool offline_replay(FILE *file, const settings *chosen, const base_arsenal *shared, FILE *out);
