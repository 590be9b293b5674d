/* Bearer tokens, and what each may do. Only their SHA-256 digests are kept. Any thread may call. */
#pragma once
#include <stdint.h>

#include "proto/describe.h"
#include "service/base/arena.h"
#include "service/base/problem.h"

typedef struct {
    uint64_t words[4];
} token_digest;

typedef struct {
    token_digest digest;
    operation_scope scope;
    const char *prefixes; /* Each ends with a space. With none, it reaches every world. */
} grant;

extern const char *const grant_scope_names[];

static inline bool grant_is_limited(const grant *g)
{
    return g->prefixes[0] != '\0';
}

/* What divides the words of a name. */
static inline bool grant_is_separator(char c)
{
    return c == '-' || c == '_';
}

/* The first of its prefixes that `name` starts with, or NULL. A prefix never matches part of a
 * word: `eu` reaches `eu` and `eu-1`, but not `europa`. */
const char *grant_find_prefix(const grant *g, const char *name);

/* What follows the last dot of a world's id, and so leaves out the name of a node. */
const char *grant_world_name(const char *id);
bool grant_reaches_world(const grant *g, const char *id);

typedef struct token_table token_table;

/* `path` must outlive the table. Returns NULL with the file and the cause in `err`. No message or
 * line of the log quotes the file. */
token_table *tokens_load(const char *path, problem *err);
void tokens_destroy(token_table *table);

/* Reads the file again. On failure the tokens stay as they were. */
bool tokens_reload(token_table *table, problem *err);
size_t tokens_count(token_table *table);

token_digest tokens_digest(const char *token, size_t size);

/* Returns a copy of the token's grant in `memory`, or NULL with a problem. The time that it takes
 * says nothing of how near the token is to a known one. */
const grant *tokens_find(token_table *table, token_digest digest, arena *memory, problem *err);

/* Whether the token reaches that world now. */
bool tokens_reach_world(token_table *table, token_digest digest, const char *id);
