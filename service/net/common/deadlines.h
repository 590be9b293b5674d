/* Shuts down sockets whose clients take too long. A library's timeout covers only silence, which a
 * client that trickles never lets run out. Any thread may call. */
#pragma once
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

/* Each such stretch of a body earns its client one more second. */
enum { DEADLINE_BYTES_A_SECOND = 64 << 10 };

typedef struct deadlines deadlines;

typedef struct deadline {
    struct deadline *next, **link;
    int fd;
    _Atomic int64_t due_ns;
} deadline;

/* Starts a thread, or returns NULL. `clients` is what the log calls them, such as "HTTP". */
deadlines *deadlines_create(const char *clients);
void deadlines_destroy(deadlines *all); /* NULL is allowed. */

/* The socket must stay open until it is removed. At first it has no deadline. */
void deadlines_add(deadlines *all, deadline *d, int fd);
void deadlines_remove(deadlines *all, deadline *d);

/* Shuts down every socket now. */
void deadlines_drop_all(deadlines *all);

/* For the one thread that serves the socket. */
void deadline_set(deadline *d, int64_t seconds);
void deadline_extend(deadline *d, size_t bytes);
void deadline_lift(deadline *d);
