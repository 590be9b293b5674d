#include "clients/c/src/json_scanner.h"

#include <stdlib.h>
#include <string.h>

static bool is_one_of(char c, const char *set)
{
    return c != '\0' && strchr(set, c);
}

bool downrange_span_take(span *rest, span *value)
{
    char *at = rest->start;
    while (at < rest->end && is_one_of(*at, " \t\r\n,:"))
        at++;
    value->start = at;
    size_t depth = 0;
    for (bool quoted = false; at < rest->end; at++) {
        if (quoted && *at == '\\' && at + 1 < rest->end)
            at++;
        else if (*at == '"')
            quoted = !quoted;
        else if (!quoted && depth == 0 && is_one_of(*at, " \t\r\n,:}]"))
            break;
        else if (!quoted && is_one_of(*at, "{["))
            depth++;
        else if (!quoted && is_one_of(*at, "}]"))
            depth--;
    }
    value->end = rest->start = at;
    return at > value->start && at < rest->end;
}

bool downrange_span_member(span object, const char *quoted_name, span *value)
{
    while (object.start < object.end && is_one_of(*object.start, " \t\r\n"))
        object.start++;
    if (object.start < object.end && *object.start++ == '{') {
        for (span name; downrange_span_take(&object, &name) && downrange_span_take(&object, value);)
            if ((size_t)(name.end - name.start) == strlen(quoted_name) &&
                memcmp(name.start, quoted_name, strlen(quoted_name)) == 0)
                return true;
    }
    *value = (span){0};
    return false;
}

void downrange_span_copy(span object, const char *quoted_name, char *text, size_t size)
{
    span value;
    if (downrange_span_member(object, quoted_name, &value) && *value.start == '"' &&
        value.end - value.start >= 2 && (size_t)(value.end - value.start) - 2 < size) {
        const size_t length = (size_t)(value.end - value.start) - 2;
        memcpy(text, value.start + 1, length);
        text[length] = '\0';
    }
}

/* `*at` is after a backslash, and is left on the escape's last character. The daemon escapes
 * nothing beyond ASCII. */
static char unescape(const char **at, const char *end)
{
    static const char letters[] = "bfnrt", meanings[] = "\b\f\n\r\t";
    if (is_one_of(**at, letters))
        return meanings[strchr(letters, **at) - letters];
    if (**at != 'u' || end - *at <= 4)
        return **at;
    char digits[5] = {0};
    memcpy(digits, *at + 1, 4);
    *at += 4;
    const long code = strtol(digits, NULL, 16);
    return (char)(code > 0 && code < 0x80 ? code : '?');
}

const char *downrange_span_text(span value)
{
    if (!value.start || value.end - value.start < 2 || *value.start != '"')
        return "";
    char *out = value.start;
    for (const char *at = value.start + 1, *end = value.end - 1; at < end; at++) {
        if (*at == '\\') {
            at++;
            *out++ = unescape(&at, end);
        } else {
            *out++ = *at;
        }
    }
    *out = '\0';
    return value.start;
}
