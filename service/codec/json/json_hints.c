#include "service/codec/json/json_hints.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#define STRAIGHT_QUOTES "JSON needs straight double quotes, not curly ones"
#define NO_COMMENTS "JSON has no comments"
#define FINITE "JSON has no NaN or Infinity; give a finite number, or leave the field out"
#define SPELLING "JSON spells true, false and null in lower case"
#define INVISIBLE "remove the invisible character there, or put a plain space in its place"
#define PLAIN_MINUS "use a plain hyphen as the minus sign"
#define NUMBER_FORM                                                                                \
    "write a number as 5, -0.5 or 5e3: no plus sign, leading zero, bare point or unit"

/* The first whose `start` begins the token at fault. */
static const struct {
    const char *start, *hint;
} by_token[] = {
    {"/", NO_COMMENTS},
    {"#", NO_COMMENTS " that start with #"},
    {"'", "JSON puts text in double quotes"},
    {"`", "remove the Markdown fence or backticks around the JSON"},
    {"\u201C", STRAIGHT_QUOTES},
    {"\u201D", STRAIGHT_QUOTES},
    {"\u201E", STRAIGHT_QUOTES},
    {"\u2018", STRAIGHT_QUOTES},
    {"\u2019", STRAIGHT_QUOTES},
    {"\u00A0", "that is a no-break space; put a plain space in its place"},
    {"\u200B", INVISIBLE},
    {"\u202F", INVISIBLE},
    {"\u3000", INVISIBLE},
    {"\uFEFF", INVISIBLE},
    {"\x1A", INVISIBLE},
    {"\u2212", PLAIN_MINUS},
    {"\u2013", PLAIN_MINUS},
    {"NaN", FINITE},
    {"nan", FINITE},
    {"Inf", FINITE},
    {"inf", FINITE},
    {"-Inf", FINITE},
    {"-inf", FINITE},
    {"-nan", FINITE},
    {"True", SPELLING},
    {"TRUE", SPELLING},
    {"False", SPELLING},
    {"FALSE", SPELLING},
    {"None", SPELLING},
    {"NULL", SPELLING},
    {"+", NUMBER_FORM},
    {".", NUMBER_FORM},
    {"=", "JSON puts a colon after a key"},
};

/* The first that jansson's complaint holds. */
static const struct {
    const char *words, *hint;
} by_complaint[] = {
    {"invalid escape", "double each backslash in text"},
    {"control character", "a tab in text must be escaped"},
    {"unexpected newline", "close the quotes, or escape the line break"},
    {"end of file expected", "there must be one JSON value, with nothing after it"},
    {"near end of file", "the text is cut short, or a bracket is not closed"},
    {"premature end", "the text is cut short, or a quote is not closed"},
};

typedef struct {
    const char *start, *end;
} token;

static bool begins(const char *at, const char *end, const char *start)
{
    return (size_t)(end - at) >= strlen(start) && memcmp(at, start, strlen(start)) == 0;
}

static bool is_word_part(char c)
{
    return isalnum((unsigned char)c) || c == '-' || c == '+' || c == '.' || c == '_';
}

/* A string, a run of letters and digits, or one character. */
static token token_at(const char *at, const char *end)
{
    const char *next = at + 1;
    if (*at == '"') {
        while (next < end && *next != '"')
            next += *next == '\\' && next + 1 < end ? 2 : 1;
        return (token){at, next < end ? next + 1 : end};
    }
    while (next < end && (is_word_part(*at) ? is_word_part(*next) : (*next & 0xC0) == 0x80))
        next++;
    return (token){at, next};
}

/* A curly quote that was meant to close a string leaves it open, and the fault shows later. */
static bool ends_early(token t)
{
    for (const char *at = t.start; *t.start == '"' && at < t.end; at++)
        if (begins(at, t.end, "\u201D:") || begins(at, t.end, "\u201D,"))
            return true;
    return false;
}

static const char *judge_neighbours(token before, token fault, const char *complaint)
{
    const char previous = *before.start, first = *fault.start;
    const bool is_number = isdigit((unsigned char)first) || first == '-';
    const bool wants_key = strstr(complaint, "string or '}' expected");
    if (previous == ',' && (first == ']' || first == '}'))
        return "JSON allows no comma after the last item";
    if (is_number && wants_key && before.end == fault.start && previous == ',')
        return "JSON has a decimal point, not a comma";
    if (is_word_part(first) && wants_key)
        return "JSON puts keys in double quotes";
    if (isalpha((unsigned char)first) && strstr(complaint, "invalid token"))
        return "JSON puts text in double quotes";
    if (is_number && (strstr(complaint, "invalid token") || isalpha((unsigned char)fault.end[-1])))
        return NUMBER_FORM;
    if (!strchr(",:[{", previous) && (is_word_part(first) || strchr("\"[{", first)) &&
        (strstr(complaint, "'}' expected") || strstr(complaint, "']' expected")))
        return "a comma is missing before it";
    return "";
}

static const char *past_spaces(const char *at, const char *end)
{
    while (at < end && (*at == ' ' || *at == '\t'))
        at++;
    return at;
}

const char *json_hint_format(const char *text, size_t size)
{
    const char *at = text, *end = text + size;
    for (bool in_comment = false; at < end; at++) {
        in_comment = *at == '#' || (in_comment && *at != '\n' && *at != '\r');
        if (!in_comment && !isspace((unsigned char)*at))
            break;
    }
    if (begins(at, end, "---") || begins(at, end, "%YAML") || begins(at, end, "- "))
        return "YAML";
    const char *word = at + begins(at, end, "[") + begins(at, end, "[[");
    if (word == end || !(isalpha((unsigned char)*word) || *word == '$'))
        return NULL;
    const char *after = word + 1;
    while (after < end && is_word_part(*after))
        after++;
    after = past_spaces(after, end);
    if (word > at) /* Unlike [NaN], a table's name has assignments after it. */
        return begins(after, end, "]") && memchr(after, '=', (size_t)(end - after)) ? "TOML" : NULL;
    if (begins(after, end, "= "))
        return "TOML";
    return begins(after, end, ":") ? "YAML" : NULL;
}

const char *json_hint(const char *text, size_t size, size_t end, const char *complaint)
{
    token before = {"[", NULL}, fault = before;
    for (const char *at = text; at < text + end && at < text + size;) {
        const token next = token_at(at, text + size);
        if (!strchr(" \t\r\n", *at) || *at == '\0') {
            before = fault;
            fault = next;
        }
        at = next.end;
    }
    if (!fault.end)
        return "";
    if (ends_early(fault) || ends_early(before))
        return STRAIGHT_QUOTES;
    if (*fault.start == '\0')
        return "remove the NUL bytes";
    for (size_t i = 0; i < sizeof by_token / sizeof *by_token; i++)
        if (begins(fault.start, fault.end, by_token[i].start))
            return by_token[i].hint;
    for (size_t i = 0; i < sizeof by_complaint / sizeof *by_complaint; i++)
        if (strstr(complaint, by_complaint[i].words))
            return by_complaint[i].hint;
    return judge_neighbours(before, fault, complaint);
}
