#include "service/codec/mesh/obj_words.h"

#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "service/base/text_decode.h"

#define MAX_INTEGER 10000000000000000LL

enum {
    MAX_DIGITS = 64,   /* Later ones are dropped. */
    EXACT_DIGITS = 15, /* A double holds any integer this long, */
    EXACT_POWER = 22,  /* and ten to this power. */
};

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static bool is_blank(char c)
{
    return (unsigned char)c <= ' ' && !is_line_end(c);
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Whether the cursor is on a backslash with nothing after it on its line. */
static bool is_continuation(const obj_cursor *cursor)
{
    if (*cursor->at != '\\')
        return false;
    const char *after = cursor->at + 1;
    while (after < cursor->end && is_blank(*after))
        after++;
    return after == cursor->end || is_line_end(*after);
}

bool obj_next_line(obj_cursor *cursor)
{
    const char *at = cursor->at, *end = cursor->end;
    while (at < end && !is_line_end(*at))
        at++;
    if (at < end) {
        at += end - at >= 2 && at[0] == '\r' && at[1] == '\n' ? 2 : 1;
        cursor->line++;
    }
    /* Files that were joined end to end keep their byte order marks. */
    if (at < end && (unsigned char)*at > SCHAR_MAX)
        at += text_decode_mark_size(at, (size_t)(end - at));
    cursor->at = at;
    return at < end;
}

/* False at the end of the statement. */
static bool skip_blanks(obj_cursor *cursor)
{
    while (cursor->at < cursor->end) {
        if (is_blank(*cursor->at))
            cursor->at++;
        else if (is_continuation(cursor))
            obj_next_line(cursor);
        else
            return !is_line_end(*cursor->at);
    }
    return false;
}

static bool is_in_word(const obj_cursor *cursor)
{
    return cursor->at < cursor->end && (unsigned char)*cursor->at > ' ' && !is_continuation(cursor);
}

bool obj_next_word(obj_cursor *cursor, obj_word *word)
{
    if (!skip_blanks(cursor))
        return false;
    const char *start = cursor->at;
    /* Old Windows tools print infinity as 1.#INF, which must not pass for 1 and a comment. */
    while (is_in_word(cursor) &&
           (*cursor->at != '#' || (cursor->at > start && cursor->at[-1] == '.')))
        cursor->at++;
    *word = (obj_word){start, (size_t)(cursor->at - start)};
    return word->size > 0;
}

void obj_take_name(obj_cursor *cursor, char *name, size_t capacity)
{
    size_t size = 0;
    while (skip_blanks(cursor)) {
        const char *start = cursor->at;
        while (is_in_word(cursor))
            cursor->at++;
        if (cursor->at - start == 1 && *start == '#')
            break;
        if (size > 0 && size + 1 < capacity)
            name[size++] = ' ';
        while (start < cursor->at && size + 1 < capacity)
            name[size++] = *start++;
    }
    name[size] = '\0';
}

/* Passes a sign, if there is one, and returns whether it was a minus. */
static bool take_sign(const char **at, const char *end)
{
    return *at < end && (**at == '-' || **at == '+') && *(*at)++ == '-';
}

static bool take_integer(const char **at, const char *end, long long *integer)
{
    const bool is_negative = take_sign(at, end);
    const char *start = *at;
    long long value = 0;
    for (; *at < end && is_digit(**at); ++*at)
        if (value < MAX_INTEGER)
            value = 10 * value + (**at - '0');
    *integer = is_negative ? -value : value;
    return *at > start;
}

/* `count` digits, read as an integer, times ten to the power `exponent`. */
static double decimal_value(const char *digits, int count, long long exponent)
{
    if (count > EXACT_DIGITS || llabs(exponent) > EXACT_POWER) {
        /* With no decimal point in the text, the locale has no say. */
        char text[MAX_DIGITS + 32];
        (void)snprintf(text, sizeof text, "0%.*se%lld", count, digits, exponent);
        return strtod(text, NULL);
    }
    int64_t whole = 0;
    for (int i = 0; i < count; i++)
        whole = 10 * whole + (digits[i] - '0');
    double power = 1;
    for (long long i = llabs(exponent); i > 0; i--)
        power *= 10;
    return exponent < 0 ? (double)whole / power : (double)whole * power;
}

bool obj_word_number(obj_word word, double *number)
{
    const char *at = word.text, *end = at + word.size;
    const bool is_negative = take_sign(&at, end);
    char digits[MAX_DIGITS] = "";
    int count = 0;
    long long exponent = 0, written_exponent = 0;
    bool has_digit = false, is_fraction = false;
    for (; at < end && (is_digit(*at) || (*at == '.' && !is_fraction)); at++) {
        if (*at == '.') {
            is_fraction = true;
            continue;
        }
        has_digit = true;
        exponent -= is_fraction;
        if (count == MAX_DIGITS)
            exponent++;
        else if (count > 0 || *at != '0')
            digits[count++] = *at;
    }
    if (at < end && (*at == 'e' || *at == 'E')) {
        at++;
        if (!take_integer(&at, end, &written_exponent))
            return false;
    }
    if (!has_digit || at != end)
        return false;
    const double value = decimal_value(digits, count, exponent + written_exponent);
    *number = is_negative ? 0 - value : value;
    return true;
}

bool obj_word_index(obj_word word, long long *index)
{
    const char *at = word.text, *end = at + word.size;
    return take_integer(&at, end, index) && (at == end || *at == '/');
}
