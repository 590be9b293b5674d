#include "service/codec/json/json_file.h"

#include <stdint.h>
#include <string.h>

#include "service/base/text.h"
#include "service/base/text_decode.h"
#include "service/codec/json/json_place.h"

#define BLANKS " \t\r\n"

/* The offset just past the comment that opens at `start`; `start` if none does, and SIZE_MAX if it
 * never ends. */
static size_t past_comment(const decoded_text *text, size_t start)
{
    const char *bytes = text->bytes;
    if (start + 1 >= text->size || bytes[start] != '/' ||
        (bytes[start + 1] != '/' && bytes[start + 1] != '*'))
        return start;
    const bool is_block = bytes[start + 1] == '*';
    for (size_t i = start + 2; i < text->size; i++) {
        if (!is_block && (bytes[i] == '\n' || bytes[i] == '\r'))
            return i;
        if (is_block && i > start + 2 && bytes[i - 1] == '*' && bytes[i] == '/')
            return i + 1;
    }
    return is_block ? SIZE_MAX : text->size;
}

static bool copy_without_comments(const decoded_text *text, buffer *plain, problem *err)
{
    for (size_t i = 0; i < text->size;) {
        size_t end = past_comment(text, i);
        if (end == SIZE_MAX) {
            const json_place at = json_place_of(text->bytes, i);
            return problem_fail(err, PROBLEM_MALFORMED, NULL,
                                "bad JSON at line %zu, column %zu: this comment has no */", at.line,
                                at.column);
        }
        if (end == i) {
            end =
                text->bytes[i] == '"' ? json_place_past_string(text->bytes, text->size, i) : i + 1;
            buffer_append(plain, text->bytes + i, end - i);
            i = end;
        }
        for (; i < end; i++)
            if ((text->bytes[i] & 0xC0) != 0x80) /* One space a character, not one a byte. */
                buffer_text(plain, text->bytes[i] == '\n' ? "\n" : " ");
    }
    buffer_append(plain, "", 1);
    if (plain->failed)
        return problem_no_memory(err);
    plain->size--;
    return true;
}

static size_t past_blanks(const buffer *plain, size_t at)
{
    return at + strspn(plain->bytes + at, BLANKS);
}

/* A string is one token, and here so is every other character. */
static size_t next_token(const buffer *plain, size_t at)
{
    return past_blanks(plain, plain->bytes[at] == '"'
                                  ? json_place_past_string(plain->bytes, plain->size, at)
                                  : at + 1);
}

static void drop_trailing_commas(buffer *plain)
{
    char before = ',';
    for (size_t at = past_blanks(plain, 0), next; at < plain->size; at = next) {
        next = next_token(plain, at);
        const char here = plain->bytes[at], after = plain->bytes[next];
        if (here == ',' && (after == ']' || after == '}') && !strchr(",:[{", before))
            plain->bytes[at] = ' ';
        before = here;
    }
}

/* Blanks the member whose key is at `key`, with its comma. False unless its value is a string. */
static bool drop_member(buffer *plain, size_t key)
{
    const size_t colon = next_token(plain, key);
    if (plain->bytes[colon] != ':' || plain->bytes[next_token(plain, colon)] != '"')
        return false;
    size_t end = next_token(plain, next_token(plain, colon));
    end += plain->bytes[end] == ',';
    for (size_t i = key; i < end; i++)
        plain->bytes[i] = plain->bytes[i] == '\n' ? '\n' : ' ';
    return true;
}

static void drop_schema(buffer *plain)
{
    ptrdiff_t depth = 0;
    for (size_t at = 0; at < plain->size; at = next_token(plain, at)) {
        const char here = plain->bytes[at];
        depth += (here == '{' || here == '[') - (here == '}' || here == ']');
        if (depth == 1 && text_starts_with(plain->bytes + at, "\"$schema\"") &&
            drop_member(plain, at))
            return;
    }
}

bool json_file_to_plain(const void *bytes, size_t size, buffer *plain, problem *err)
{
    decoded_text text;
    const bool ok =
        text_decode(bytes, size, &text, err) && copy_without_comments(&text, plain, err);
    text_decode_release(&text);
    if (ok) {
        drop_schema(plain);
        drop_trailing_commas(plain);
    }
    return ok;
}
