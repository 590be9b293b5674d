/* What the daemon was asked to do: its flags, then its variables, then its file of settings. */
#pragma once
#include "service/base/arena.h"
#include "service/host/config/settings.h"

typedef enum { ASKED_TO_RUN, ASKED_AND_ANSWERED, ASKED_WRONGLY } asked;

/* Both lists end with NULL, and must outlive `chosen`, as must `memory`. Prints the help or the
 * version if asked to, and logs what is wrong. Call json_read_setup first. */
asked command_line_read(char *const *arguments, char *const *variables, settings *chosen,
                        arena *memory);
