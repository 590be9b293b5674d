#include "clients/cli/sheet/cell_number.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "service/base/text.h"

#define DIGITS "0123456789"

enum { MAX_BYTES = 64, GROUP_DIGITS = 3 };

/* The size of the thousands separator that starts `text`, or 0. */
static size_t separator_size(const char *text, char mark)
{
    static const char *const separators[] = {",", ".", " ", "'", "\u00A0", "\u202F", "\u2019"};
    for (size_t i = 0; *text != mark && i < sizeof separators / sizeof *separators; i++)
        if (text_starts_with(text, separators[i]))
            return strlen(separators[i]);
    return 0;
}

/* Whether `text` is a number with that decimal mark. If so, `plain` has it as C writes it. */
static bool reads_with(const char *text, char mark, char plain[MAX_BYTES])
{
    if (strlen(text) >= MAX_BYTES)
        return false;
    const size_t sign = *text == '-' || *text == '+', lead = strspn(text + sign, DIGITS);
    const bool may_group = lead > 0 && lead <= GROUP_DIGITS && text[sign] != '0';
    char *out = stpncpy(plain, text, sign + lead);
    text += sign + lead;
    for (size_t size; may_group && (size = separator_size(text, mark));
         text += size + GROUP_DIGITS) {
        if (strspn(text + size, DIGITS) != GROUP_DIGITS)
            return false;
        out = stpncpy(out, text + size, GROUP_DIGITS);
    }
    if (*text == mark) {
        *out++ = '.';
        text++;
    }
    memcpy(out, text, strlen(text) + 1);
    char *end;
    return !text[strspn(text, DIGITS "eE+-")] && isfinite(strtod(plain, &end)) && end > plain &&
           !*end;
}

void cell_number_note_mark(const char *text, decimal_marks *marks)
{
    char plain[MAX_BYTES];
    const bool by_point = reads_with(text, '.', plain), by_comma = reads_with(text, ',', plain);
    marks->has_point |= by_point && !by_comma;
    marks->has_comma |= by_comma && !by_point;
}

/* A separator is never taken for thousands on the strength of other cells, since people mix marks.
 */
static bool is_decimal(char mark, const decimal_marks *marks)
{
    return mark == '.' ? !marks->has_comma && (marks->has_point || marks->expects_point)
                       : marks->has_comma && !marks->has_point;
}

json_t *cell_number_read(const char *text, const decimal_marks *marks, problem *err)
{
    char by_point[MAX_BYTES], by_comma[MAX_BYTES];
    const bool has_point = reads_with(text, '.', by_point);
    const bool has_comma = reads_with(text, ',', by_comma);
    if (!has_point && !has_comma) {
        problem_fail(err, PROBLEM_INVALID, NULL,
                     "\"%.64s\" is not a number; write one such as 12.5 without a unit, or leave "
                     "the cell empty",
                     text);
        return NULL;
    }
    const char *plain = has_point ? by_point : by_comma;
    if (has_point && has_comma && strcmp(by_point, by_comma) != 0) {
        const char mark = strchr(text, '.') ? '.' : ',';
        plain = mark == '.' ? by_point : by_comma;
        if (!is_decimal(mark, marks)) {
            problem_fail(err, PROBLEM_INVALID, NULL,
                         "\"%s\" could be %s or %.15g; write %s for the one, or %s0 for the other",
                         text, mark == '.' ? by_comma : by_point, strtod(plain, NULL),
                         mark == '.' ? by_comma : by_point, text);
            return NULL;
        }
    }
    char *end;
    errno = 0;
    const long long whole = strtoll(plain, &end, 10);
    return !*end && errno == 0 ? json_integer(whole) : json_real(strtod(plain, NULL));
}
