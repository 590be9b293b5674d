/* The ways in which a tick can reach a daemon. Each plays the match in a world of its own. */
#pragma once
#include "tests/speed/remote.h"

typedef enum {
    ROUTE_TCP,
    ROUTE_POLLED,
    ROUTE_IPC,
    ROUTE_LIBNNG,
    ROUTE_HTTP,
    ROUTE_JSON,
    ROUTE_COUNT
} route;

typedef struct routes routes;

routes *routes_create(const bench *b, const crowd *c);
/* Requires every route's world to have ended as `twin` has. */
void routes_finish(routes *r, const world *twin);

/* What a reply must agree on: the count of its events, and each lane's `can_fire` and `blocker`. */
uint64_t routes_digest(const msg_tick_reply *reply);

/* Returns the time of the round trip, whose reply must have that digest. A packed trip includes
 * packing and unpacking, and one in JSON goes from text to text. */
double routes_tick(routes *r, route way, const msg_tick *request, uint64_t digest);
/* The time of an empty tick, by ROUTE_TCP. */
double routes_empty_tick(routes *r);
/* The time that jansson took to parse the latest JSON request and to print its reply. */
double routes_jansson_time(const routes *r);
