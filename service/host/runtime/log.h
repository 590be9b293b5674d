/* One line an entry on standard error: the time in UTC, the level, the message. Any thread may
 * call. */
#pragma once

typedef enum { LOG_LEVEL_INFO, LOG_LEVEL_WARNING, LOG_LEVEL_ERROR } log_level;

/* Anything but printable ASCII is written as \xNN, so a caller's text can forge no line and steer
 * no terminal. A long message is cut short. */
void log_line(log_level severity, const char *format, ...) __attribute__((format(printf, 2, 3)));
