#include "service/host/auth/token_file.h"

#include <string.h>
#include <strings.h>

#include "service/base/text_decode.h"

#define BLANKS " \t"
#define LINE_ENDS "\r\n"
#define NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"

enum { SAFE_TOKEN_BYTES = 16, MAX_TOKEN_BYTES = 1024 };

typedef struct {
    const char *line_start, *word;
    size_t line, size; /* The size is the word's. */
    problem *err;
} cursor;

/* False at the end of the line, or of what comes before its comment. */
static bool next_word(cursor *at)
{
    at->word += at->size;
    at->word += strspn(at->word, BLANKS);
    at->size = *at->word == '#' ? 0 : strcspn(at->word, BLANKS LINE_ENDS);
    return at->size > 0;
}

static bool refuse(const cursor *at, const char *cause)
{
    return problem_fail(at->err, PROBLEM_INVALID, NULL, "line %zu, column %zu: %s", at->line,
                        (size_t)(at->word - at->line_start) + 1, cause);
}

static bool read_token(const cursor *at, const token_file *file, token_entry *entry)
{
    for (const char *c = at->word; c < at->word + at->size; c++)
        if (*c <= ' ' || *c > '~' || strchr("\"'\\,", *c))
            return refuse(at, "a token is printable ASCII, without quotes, commas or backslashes");
    if (at->size > MAX_TOKEN_BYTES)
        return refuse(at, "a token has at most 1024 characters");
    entry->grant.digest = tokens_digest(at->word, at->size);
    entry->is_short = at->size < SAFE_TOKEN_BYTES;
    for (size_t i = 0; i < file->entries.count; i++) {
        const token_entry *other = &file->entries.items[i];
        if (memcmp(&other->grant.digest, &entry->grant.digest, sizeof(token_digest)) == 0)
            return problem_fail(at->err, PROBLEM_INVALID, NULL,
                                "line %zu repeats the token of line %zu", at->line, other->line);
    }
    return true;
}

static bool read_scope(cursor *at, grant *g)
{
    next_word(at);
    for (g->scope = SCOPE_READ; g->scope <= SCOPE_ADMIN; g->scope++) {
        const char *name = grant_scope_names[g->scope];
        if (at->size == strlen(name) && strncasecmp(at->word, name, at->size) == 0)
            return true;
    }
    return refuse(at, "expected read, play or admin; a line is TOKEN SCOPE [WORLD_PREFIX...]");
}

static bool read_prefixes(cursor *at, arena *texts, grant *g)
{
    char *out = arena_alloc(texts, strcspn(at->word, LINE_ENDS) + 1, 1);
    if (!out)
        return problem_no_memory(at->err);
    g->prefixes = out;
    while (next_word(at)) {
        if (strspn(at->word, NAME_LETTERS) < at->size || at->size > TOKEN_FILE_MAX_PREFIX_BYTES)
            return refuse(at, "a prefix is 1 to 48 of A-Z a-z 0-9 _ -, with no * after it and "
                              "spaces before the next; leave it out for every world");
        memcpy(out, at->word, at->size);
        out += at->size;
        *out++ = ' ';
    }
    return true;
}

static bool read_line(cursor *at, token_file *file)
{
    if (!next_word(at))
        return true;
    if (file->entries.count == TOKEN_FILE_MAX_TOKENS)
        return refuse(at, "a file has at most 4096 tokens");
    if (!ARRAY_RESERVE(&file->entries, file->entries.count + 1))
        return problem_no_memory(at->err);
    token_entry entry = {.line = at->line};
    if (!read_token(at, file, &entry) || !read_scope(at, &entry.grant) ||
        !read_prefixes(at, &file->texts, &entry.grant))
        return false;
    file->entries.items[file->entries.count++] = entry;
    return true;
}

static bool read_lines(const char *text, size_t size, token_file *file, problem *err)
{
    if (strlen(text) != size)
        return problem_fail(err, PROBLEM_INVALID, NULL, "it has NUL bytes; save it as plain text");
    /* More likely caught while it was being written than meant to shut everyone out. */
    if (text[strspn(text, BLANKS LINE_ENDS)] == '\0')
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "it is empty; write lines of TOKEN SCOPE [WORLD_PREFIX...], or only a "
                            "# comment to let nobody in");
    for (size_t line = 1; *text; line++) {
        if (!read_line(&(cursor){.line_start = text, .word = text, .line = line, .err = err}, file))
            return false;
        text += strcspn(text, LINE_ENDS);
        text += strncmp(text, "\r\n", 2) == 0 ? 2 : *text != '\0';
    }
    return true;
}

bool token_file_parse(const char *text, size_t size, token_file *file, problem *err)
{
    decoded_text decoded;
    const bool ok = text_decode(text, size, &decoded, err) &&
                    read_lines(decoded.bytes, decoded.size, file, err);
    text_decode_release(&decoded);
    return ok;
}

void token_file_release(token_file *file)
{
    mem_free(file->entries.items);
    arena_release(&file->texts);
}
