/* What the commands of the group `arsenal` share. */
#pragma once
#include "clients/cli/commands/command.h"
#include "service/base/arena.h"
#include "service/base/problem.h"
#include "service/geom/frame.h"

/* The frame that --frame names, or NULL without that option. */
status arsenal_find_frame(const invocation *in, const frame **found);

/* Reads a file that is no larger than a daemon takes by default. */
status arsenal_read_file(const char *path, buffer *content);

/* Whether `own` loads over the standard arsenal under the default limits: in a world of that frame,
 * or with NULL in every frame, as `downranged --arsenal` needs. */
bool arsenal_loads(const msg_arsenal *own, const frame *in, problem *err);

/* Tells the user of a fault in that file. */
status arsenal_refuse(const char *path, const problem *err);
