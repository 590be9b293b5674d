/* Reading the command line. Options and operands may come in any order, except that a command's own
 * options follow its name. */
#pragma once
#include "clients/cli/commands/command.h"

/* Fills the zeroed `in` from the NULL-terminated `words`, or tells the user what is wrong with
 * them. With --help or --version, the command and its operands may be missing. */
status arguments_read(char *const *words, invocation *in);
