/* What the demo's game does: who stands where, and whom he shoots at. It sees only requests and
 * replies, as any game would. */
#pragma once
#include "proto/generated/messages.h"

#define SCRIPT_WORLD "demo"
#define SCRIPT_LEVEL "demo"

enum { SCRIPT_TICKS_A_SECOND = 30, SCRIPT_CAST = 10, SCRIPT_PROPS = 3 };

typedef struct {
    int64_t shoots_at, respawns_at; /* In ticks. The living have no `respawns_at`. */
    bool needs_ammo;
} script_player;

/* A zeroed script is at its start. Each request points into it, until the next is written. */
typedef struct {
    int64_t tick, seq;
    script_player players[SCRIPT_CAST];

    msg_actor actors[SCRIPT_CAST];
    const char *weapons[SCRIPT_CAST];
    msg_obstacle obstacles[SCRIPT_PROPS];
    msg_command commands[SCRIPT_CAST];
    msg_lane_query lanes[SCRIPT_CAST];
} script;

msg_world_create script_create(script *s);
msg_tick script_tick(script *s);

/* Takes the reply to the latest tick. */
void script_hear(script *s, const msg_tick_reply *reply);
