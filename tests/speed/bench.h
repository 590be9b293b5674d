/* What every scene is given, and worlds in the benchmark's own process. */
#pragma once
#include "service/sim/world.h"
#include "tests/speed/crowd.h"
#include "tests/speed/report.h"

#define PROJECTILE_RADIUS 0.1
#define RAY_RANGE 200.0

typedef struct {
    stage *stage;
    base_arsenal *standard;
    msg_sim_limits limits;
    const char *daemon_path;
    mesh_source meshes; /* Gives the rig's mesh, for any digest. */
    bool is_quick;
    report report;
} bench;

/* How often to repeat something that a full run does `full` times. */
int bench_rounds(const bench *b, int full);

/* Appends the members of a request that creates a world for `c`. Nobody in it dies, the rifle is
 * an ak47 that never has to reload, and the bullet "bolt" has the JSON members in `bolt`. */
void bench_write_world(const crowd *c, const char *bolt, buffer *json);
/* That world, on `l`. */
world *bench_create_world(const bench *b, level *l, const crowd *c, const char *bolt);

/* Each takes JSON in which ' may stand for ", and releases it. `l` may be NULL. */
world *bench_world_of(const bench *b, level *l, buffer *json);
void bench_update(world *w, buffer *json);
void bench_decode(buffer *json, const message_type *type, void *message, arena *memory);

/* Resets `memory` and runs a tick, all of whose entries and commands must be taken. */
msg_tick_reply bench_tick(world *w, msg_tick *request, arena *memory);

/* A command that launches a bolt at `at` seconds. */
msg_command bench_launch(dvec3 origin, dvec3 direction, double at);

msg_live_bullet_list bench_bullets(const world *w, arena *memory);

/* Casts a batch of random closest-hit rays, and returns the CPU time of one. */
double bench_time_rays(const level *l, rng *r);
