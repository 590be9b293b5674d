/* The text of a token file: lines of TOKEN SCOPE [WORLD_PREFIX...], and comments after #. */
#pragma once
#include "service/base/mem.h"
#include "service/host/auth/tokens.h"

enum {
    TOKEN_FILE_MAX_TOKENS = 4096,
    TOKEN_FILE_MAX_PREFIX_BYTES = 48, /* Leaves room in a name for a fresh id. */
};

typedef struct {
    grant grant;
    size_t line;
    bool is_short; /* Enough so to be guessed. */
} token_entry;

typedef struct {
    ARRAY_OF(token_entry) entries;
    arena texts;
} token_file;

/* Fills the zeroed `file`, which must be released either way. `text` ends with a NUL. A refusal
 * gives the line and the column but no word, since any of them may be a token out of place. */
bool token_file_parse(const char *text, size_t size, token_file *file, problem *err);
void token_file_release(token_file *file);
