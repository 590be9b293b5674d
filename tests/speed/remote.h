/* A daemon that has the level, and the match as its C client sends it. */
#pragma once
#include "clients/c/include/downrange/client.h"
#include "tests/speed/child.h"
#include "tests/speed/rig.h"
#include "tests/speed/web.h"

typedef struct {
    child_daemon daemon;
    web http;
} remote;

typedef struct {
    dr_actor actors[CROWD_FULL];
    dr_lane_query lanes[CROWD_FULL];
    dr_command commands[CROWD_FULL + MATCH_PROJECTILES];
    dr_bone bones[CROWD_FULL][RIG_BONES];
    dr_obstacle obstacles[RIG_MOVERS];
    dr_tick tick;
} remote_request;

/* `data_dir` may be NULL. */
remote remote_start(const bench *b, const char *data_dir);
void remote_stop(remote *r);

void remote_create_world(remote *r, const char *name, const crowd *c);
/* Requires the daemon's world `name` to have the hash of `twin`. */
void remote_require_twin(remote *r, const char *name, const world *twin);

dr_client *remote_client(const char *url);
/* The call must succeed. */
const dr_tick_reply *remote_tick(dr_client *client, const char *name, const dr_tick *tick);

/* `tick` is a request of a match of up to CROWD_FULL actors, with or without its rig. */
const dr_tick *remote_translate(const msg_tick *tick, remote_request *into);
