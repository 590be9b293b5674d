/* `downranged --replay`: a recording in, its events out. */
#pragma once
#include "service/codec/chunk.h"
#include "service/host/settings.h"
#include "service/sim/library.h"

/* Prints each event as a line of JSON, and logs the verdict. True if the recording was verified. */
bool offline_replay(byte_span file, const settings *chosen, const library *shared, FILE *out);
