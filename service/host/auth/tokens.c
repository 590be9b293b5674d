#include "service/host/auth/tokens.h"

#include <gnutls/crypto.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "service/host/auth/token_file.h"
#include "service/host/runtime/log.h"
#include "service/host/runtime/whole_file.h"

struct token_table {
    const char *path;
    pthread_mutex_t lock;
    token_file file;
};

const char *const grant_scope_names[] = {
    [SCOPE_OPEN] = "open", [SCOPE_READ] = "read", [SCOPE_PLAY] = "play", [SCOPE_ADMIN] = "admin"};

const char *grant_find_prefix(const grant *g, const char *name)
{
    for (const char *prefix = g->prefixes; *prefix; prefix += strcspn(prefix, " ") + 1) {
        const size_t size = strcspn(prefix, " ");
        if (strncmp(name, prefix, size) == 0 &&
            (name[size] == '\0' || grant_is_separator(name[size]) ||
             grant_is_separator(prefix[size - 1])))
            return prefix;
    }
    return NULL;
}

const char *grant_world_name(const char *id)
{
    const char *dot = strrchr(id, '.');
    return dot ? dot + 1 : id;
}

bool grant_reaches_world(const grant *g, const char *id)
{
    return !grant_is_limited(g) || grant_find_prefix(g, grant_world_name(id));
}

static void warn_of_weaknesses(const char *path, const token_file *file)
{
    if (file->entries.count == 0)
        log_line(LOG_LEVEL_WARNING, "%s has no tokens, so nobody can call", path);
    for (size_t i = 0; i < file->entries.count; i++) {
        if (file->entries.items[i].is_short) {
            log_line(LOG_LEVEL_WARNING,
                     "%s, line %zu: a token this short can be guessed; make one with `openssl "
                     "rand -hex 24`",
                     path, file->entries.items[i].line);
            return;
        }
    }
}

bool tokens_reload(token_table *table, problem *err)
{
    buffer text = {0};
    token_file file = {0};
    problem cause;
    const bool ok = whole_file_read_small(table->path, &text, &cause) &&
                    token_file_parse(text.bytes, text.size, &file, &cause);
    buffer_release(&text);
    if (ok) {
        warn_of_weaknesses(table->path, &file);
        pthread_mutex_lock(&table->lock);
        const token_file old = table->file;
        table->file = file;
        pthread_mutex_unlock(&table->lock);
        file = old;
    }
    token_file_release(&file);
    return ok || problem_fail(err, cause.code, NULL, "cannot use the tokens in %s: %s", table->path,
                              cause.detail);
}

token_table *tokens_load(const char *path, problem *err)
{
    token_table *table = mem_alloc(1, sizeof *table);
    if (!table) {
        problem_no_memory(err);
        return NULL;
    }
    *table = (token_table){.path = path, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (tokens_reload(table, err))
        return table;
    tokens_destroy(table);
    return NULL;
}

void tokens_destroy(token_table *table)
{
    if (table)
        token_file_release(&table->file);
    mem_free(table);
}

size_t tokens_count(token_table *table)
{
    pthread_mutex_lock(&table->lock);
    const size_t count = table->file.entries.count;
    pthread_mutex_unlock(&table->lock);
    return count;
}

token_digest tokens_digest(const char *token, size_t size)
{
    token_digest digest;
    /* It allocates nothing, so only a broken library fails, and then all tokens would be alike. */
    if (gnutls_hash_fast(GNUTLS_DIG_SHA256, token, size, digest.words) != 0)
        abort();
    return digest;
}

/* Looks at every bit of every digest, and branches on none. */
static const grant *find_locked(const token_table *table, token_digest digest)
{
    size_t found = 0;
    for (size_t i = 0; i < table->file.entries.count; i++) {
        const token_digest *known = &table->file.entries.items[i].grant.digest;
        uint64_t difference = 0;
        for (size_t k = 0; k < sizeof digest.words / sizeof *digest.words; k++)
            difference |= known->words[k] ^ digest.words[k];
        found |= (i + 1) & -(size_t)(difference == 0);
    }
    return found ? &table->file.entries.items[found - 1].grant : NULL;
}

const grant *tokens_find(token_table *table, token_digest digest, arena *memory, problem *err)
{
    pthread_mutex_lock(&table->lock);
    const grant *known = find_locked(table, digest);
    grant *copy = known ? arena_copy(memory, known, 1, sizeof *known) : NULL;
    if (copy)
        copy->prefixes = arena_text(memory, known->prefixes);
    pthread_mutex_unlock(&table->lock);
    if (copy && copy->prefixes)
        return copy;
    if (known)
        problem_no_memory(err);
    else
        problem_fail(err, PROBLEM_UNAUTHORIZED, NULL, "the token is unknown, or has been revoked");
    return NULL;
}

bool tokens_reach_world(token_table *table, token_digest digest, const char *id)
{
    pthread_mutex_lock(&table->lock);
    const grant *known = find_locked(table, digest);
    const bool reaches = known && grant_reaches_world(known, id);
    pthread_mutex_unlock(&table->lock);
    return reaches;
}
