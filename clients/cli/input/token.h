/* Finding the user's token. No message ever shows it. */
#pragma once
#include "clients/cli/output/status.h"

enum { TOKEN_SIZE = 4096 };

/* Reads the file at `path`, or if that is NULL the environment. No token is an empty one. Tells the
 * user of a failure. */
status token_find(const char *path, char token[TOKEN_SIZE]);
