/* How a command ends. Scripts rely on these numbers. */
#pragma once

typedef enum {
    STATUS_OK = 0,
    STATUS_REFUSED = 1, /* By the game: a blocked lane, or a shot that was not accepted. */
    STATUS_USAGE = 2,
    STATUS_PROBLEM = 3, /* From the daemon, or from its arsenal loader. */
    STATUS_NO_DAEMON = 4,
    STATUS_UNANSWERED = 5, /* A change was sent, and may have run. */
    STATUS_LOCAL = 6,      /* A file could not be read or written, or memory ran out. */
} status;
