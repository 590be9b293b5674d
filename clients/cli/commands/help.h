/* What the program says about itself, from the tables of commands, options and operations. */
#pragma once
#include "clients/cli/commands/command.h"

/* Describes as much as `in` names: the program, a group of commands, a command or a method. */
void help_print(const invocation *in);

/* Tells the user which operands were expected, and returns STATUS_USAGE. */
status help_refuse_operands(const invocation *in);
