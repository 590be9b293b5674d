#include "service/host/runtime/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

#include "service/host/runtime/clock.h"

enum { MESSAGE_SIZE = 2048, PREFIX_SIZE = 64, ESCAPE_SIZE = 4 };

static size_t write_prefix(char line[PREFIX_SIZE], log_level severity)
{
    static const char *const words[] = {"info", "warning", "error"};
    const int64_t now_us = clock_wall_us();
    const time_t seconds = (time_t)(now_us / 1000000);
    struct tm utc = {0};
    (void)gmtime_r(&seconds, &utc);
    const size_t size = strftime(line, PREFIX_SIZE, "%Y-%m-%dT%H:%M:%S", &utc);
    return size + (size_t)snprintf(line + size, PREFIX_SIZE - size, ".%03dZ %s ",
                                   (int)(now_us / 1000 % 1000), words[severity]);
}

void log_line(log_level severity, const char *format, ...)
{
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    char line[PREFIX_SIZE + MESSAGE_SIZE * ESCAPE_SIZE];
    size_t size = write_prefix(line, severity);
    for (const unsigned char *at = (const unsigned char *)message; *at; at++) {
        if (*at >= ' ' && *at <= '~' && *at != '\\')
            line[size++] = (char)*at;
        else
            size += (size_t)snprintf(line + size, ESCAPE_SIZE + 1, "\\x%02x", *at);
    }
    line[size++] = '\n';
    (void)fwrite(line, 1, size, stderr);
}
