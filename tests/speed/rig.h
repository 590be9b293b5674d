/* What a real game adds to the match: a skeleton with a hitbox on every bone, and movers. */
#pragma once
#include "service/geom/transform.h"
#include "tests/speed/match.h"
#include "tests/speed/peer.h"

#define RIG_REWIND 0.1
#define RIG_MESH "van"
enum { RIG_BONES = 16, RIG_MOVERS = 16, RIG_BODIES = CROWD_FULL * RIG_BONES + RIG_MOVERS };

/* The entries of one tick, for a full crowd. */
typedef struct {
    msg_bone bones[CROWD_FULL][RIG_BONES];
    msg_obstacle movers[RIG_MOVERS];
} rig;

/* Appends the mesh that half of the movers have, as OBJ. */
void rig_write_mesh(buffer *obj);

/* Appends the request that tunes a match's world for soldiers, with `copies` of each hitbox. */
void rig_write_body(int copies, buffer *json);

/* Adds the bones and the movers to a tick of the match. Tick 1 also makes soldiers of the actors,
 * and creates the movers. `digest` is their mesh's. */
void rig_pose(rig *r, const crowd *c, int number, const char *digest, msg_tick *tick);

/* The same bodies for a peer, and where a tick that has been posed leaves them. */
void rig_describe(peer_body bodies[RIG_BODIES]);
void rig_place(const msg_tick *tick, peer_place places[RIG_BODIES]);
