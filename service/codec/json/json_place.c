#include "service/codec/json/json_place.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

json_place json_place_of(const char *text, size_t offset)
{
    json_place at = {1, 1};
    for (size_t i = 0; i < offset; i++) {
        at.line += text[i] == '\n';
        at.column = text[i] == '\n' ? 1 : at.column + ((text[i] & 0xC0) != 0x80);
    }
    return at;
}

typedef struct {
    const char *text;
    size_t size, at;
} cursor;

static char peek(cursor *c)
{
    while (c->at < c->size && strchr(" \t\r\n:", c->text[c->at]))
        c->at++;
    return (char)(c->at < c->size ? c->text[c->at] : 0);
}

/* Moves past the next comma of this array or object. False at its end. */
static bool next_item(cursor *c)
{
    for (int depth = 0; c->at < c->size && depth >= 0;) {
        const char here = c->text[c->at];
        c->at = here == '"' ? json_place_past_string(c->text, c->size, c->at) : c->at + 1;
        if (here == ',' && depth == 0)
            return true;
        depth += (here == '[' || here == '{') - (here == ']' || here == '}');
    }
    return false;
}

static bool is_at_key(cursor *c, const char *step)
{
    if (peek(c) != '"')
        return false;
    size_t i = c->at + 1;
    for (; *step && *step != '/'; step++, i++) {
        const int wanted = *step != '~' ? *step : *++step == '1' ? '/' : '~';
        if (i >= c->size || c->text[i] != wanted || !*step)
            return false;
    }
    return i < c->size && c->text[i] == '"';
}

/* From a value to the item or member that one step of a pointer names. `start` is where that
 * begins, with its key if it has one. */
static bool descend(cursor *c, const char *step, size_t *start)
{
    const char opener = peek(c);
    if (opener != '[' && opener != '{')
        return false;
    c->at++;
    for (size_t left = strtoull(step, NULL, 10); opener == '[' ? left-- > 0 : !is_at_key(c, step);)
        if (!next_item(c))
            return false;
    peek(c);
    *start = c->at;
    if (opener == '{')
        c->at = json_place_past_string(c->text, c->size, c->at);
    return true;
}

void json_place_add(problem *err, const char *text, size_t size)
{
    cursor c = {text, size, 0};
    size_t start = 0;
    const char *step = strchr(err->pointer, '/');
    while (step && descend(&c, step + 1, &start))
        step = strchr(step + 1, '/');
    if (start == 0 || (step && strchr(step + 1, '/')))
        return;
    const json_place at = json_place_of(c.text, start);
    const size_t used = strlen(err->detail);
    (void)snprintf(err->detail + used, sizeof err->detail - used, " (line %zu, column %zu)",
                   at.line, at.column);
}
