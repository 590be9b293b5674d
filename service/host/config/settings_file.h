/* Settings from a JSON object, such as {"http": "127.0.0.1:7420", "max_worlds": 64}. */
#pragma once
#include "service/base/arena.h"
#include "service/host/config/settings.h"

/* Reads the file that `s->config` names. A path in it is relative to the file's folder. Texts are
 * kept in `memory`. A refusal names the file, and the line and column of the setting at fault. */
bool settings_file_read(settings *s, arena *memory, problem *err);

/* Writes the JSON Schema with which an editor completes and checks such a file. */
bool settings_file_print_schema(FILE *out);
