#include "clients/c/src/envelope.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_text(bytes *out, const char *text)
{
    downrange_bytes_append(out, text, strlen(text));
}

static void write_member(bytes *out, const char *opening, const char *value)
{
    if (!value)
        return;
    write_text(out, opening);
    write_text(out, "\"");
    for (; *value; value++) {
        char piece[8] = {*value};
        if ((unsigned char)*value < ' ' || *value == '"' || *value == '\\')
            (void)snprintf(piece, sizeof piece, "\\u%04x", (unsigned char)*value);
        write_text(out, piece);
    }
    write_text(out, "\"");
}

void downrange_envelope_write(bytes *out, const char *method, request_labels labels,
                              const char *params)
{
    write_member(out, "{\"method\":", method);
    write_member(out, ",\"world\":", labels.world);
    write_member(out, ",\"key\":", labels.key);
    write_member(out, ",\"token\":", labels.token);
    if (params && *params) {
        write_text(out, ",\"params\":");
        write_text(out, params);
    }
    write_text(out, "}");
}

typedef struct {
    char *start, *end;
} span;

static bool is_one_of(char c, const char *set)
{
    return c != '\0' && strchr(set, c);
}

/* Takes one value from the front of `rest`, after any space and punctuation. It finds the value's
 * end and no more: what is inside is for the game's own parser. */
static bool take_value(span *rest, span *value)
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

/* Leaves `value` empty if the object has no such member. */
static bool find_member(span object, const char *quoted_name, span *value)
{
    if (object.start < object.end && *object.start++ == '{') {
        for (span name; take_value(&object, &name) && take_value(&object, value);)
            if ((size_t)(name.end - name.start) == strlen(quoted_name) &&
                memcmp(name.start, quoted_name, strlen(quoted_name)) == 0)
                return true;
    }
    *value = (span){0};
    return false;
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

/* Rewrites a JSON string in place as plain text. Anything else is "". */
static const char *plain_text(span value)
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

static dr_status read_problem(span object, dr_problem *problem)
{
    span status, code, title, detail, pointer;
    *problem = (dr_problem){.has = {.status = find_member(object, "\"status\"", &status),
                                    .code = find_member(object, "\"code\"", &code),
                                    .title = find_member(object, "\"title\"", &title),
                                    .detail = find_member(object, "\"detail\"", &detail),
                                    .pointer = find_member(object, "\"pointer\"", &pointer)}};
    if (!status.start)
        return DR_BAD_REPLY;
    *status.end = '\0';
    problem->status = strtol(status.start, NULL, 10);
    problem->code = plain_text(code);
    problem->title = plain_text(title);
    problem->detail = plain_text(detail);
    problem->pointer = pointer.start ? plain_text(pointer) : NULL;
    return DR_REFUSED;
}

dr_status downrange_envelope_read(char *text, size_t size, const char **result, dr_problem *problem)
{
    const span envelope = {text, text + size};
    span value;
    if (find_member(envelope, "\"result\"", &value)) {
        *value.end = '\0';
        *result = value.start;
        return DR_OK;
    }
    return find_member(envelope, "\"error\"", &value) ? read_problem(value, problem) : DR_BAD_REPLY;
}
