#include "clients/cli/output/output.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "service/base/utf8.h"

static uint32_t code_point(const unsigned char *bytes, size_t size)
{
    uint32_t code = size == 1 ? bytes[0] : bytes[0] & (0x7Fu >> size);
    for (size_t i = 1; i < size; i++)
        code = code << 6 | (bytes[i] & 0x3Fu);
    return code;
}

/* C0 and C1 controls, line separators, and the characters that reorder a line. */
static bool steers_terminal(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

/* Output that lacks a piece must not pass for whole, so running out of memory ends the program. */
static void write_line(FILE *out, buffer *line)
{
    buffer_append(line, "", 1);
    if (line->failed) {
        (void)fputs("downrange: out of memory\n", stderr);
        exit(STATUS_LOCAL);
    }
    for (const char *at = line->bytes, *end = at + line->size - 1; at < end;) {
        const size_t size = *at ? utf8_character_size(at) : 1;
        const uint32_t code = code_point((const unsigned char *)at, size ? size : 1);
        if (size == 0)
            (void)fprintf(out, "\\x%02x", code);
        else if (steers_terminal(code))
            (void)fprintf(out, "\\u%04x", code);
        else
            (void)fwrite(at, 1, size, out);
        at += size ? size : 1;
    }
    (void)fputc('\n', out);
    line->size = 0;
}

__attribute__((format(printf, 2, 0))) static void write_format(FILE *out, const char *format,
                                                               va_list values)
{
    va_list again;
    va_copy(again, values);
    const int size = vsnprintf(NULL, 0, format, again);
    va_end(again);

    buffer line = {0};
    char *room = size > 0 ? buffer_reserve(&line, (size_t)size + 1) : NULL;
    if (room)
        line.size = (size_t)vsnprintf(room, (size_t)size + 1, format, values);
    write_line(out, &line);
    buffer_release(&line);
}

void output_print(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    write_format(stdout, format, values);
    va_end(values);
}

void output_line(buffer *line)
{
    write_line(stdout, line);
}

void output_error(const char *format, ...)
{
    (void)fflush(stdout);
    (void)fputs("downrange: ", stderr);
    va_list values;
    va_start(values, format);
    write_format(stderr, format, values);
    va_end(values);
}
