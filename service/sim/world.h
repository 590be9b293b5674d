/* A game world: the simulation's public face.
 *
 * One thread at a time owns a world. A request is a decoded message, whose defaults are filled in
 * and checked here, in the world's unit. A call that returns false has changed nothing. A reply is
 * zeroed by the caller; it points into `memory`, into the request, or at names that last as long
 * as the world, so it may be encoded after ownership has passed on. */
#pragma once
#include "proto/generated/messages.h"
#include "service/base/arena.h"
#include "service/base/problem.h"
#include "service/geom/level.h"
#include "service/sim/base_arsenal.h"

typedef struct world world;

/* Where obstacles get their meshes. The simulation never looks up a `mesh` by name: its caller
 * first gives each such entry the `mesh_digest` of a level in the world's frame, or none. */
typedef struct {
    level *(*find)(void *context, const char *digest); /* A new reference, or NULL. */
    void *context;
} mesh_source;

/* `lvl` is the request's level or NULL, and is retained. `meshes` is copied, also into forks, and
 * may be NULL. Its context and `shared` must outlive the world and its forks. */
world *world_create(msg_world_create *request, level *lvl, const mesh_source *meshes,
                    const base_arsenal *shared, const msg_sim_limits *limits, problem *err);
void world_destroy(world *w);

/* Fills all but `id`, `epoch`, `level` and `level_digest`, which are the host's to know. */
bool world_describe(const world *w, arena *memory, msg_world *reply, problem *err);
bool world_update(world *w, msg_world_update *request, problem *err);
bool world_arsenal(const world *w, arena *memory, msg_arsenal *reply, problem *err);

bool world_tick(world *w, msg_tick *request, arena *memory, msg_tick_reply *reply, problem *err);
bool world_fire(world *w, msg_command *request, arena *memory, msg_command_reply *reply,
                problem *err);
bool world_spawn(world *w, msg_command *request, arena *memory, msg_command_reply *reply,
                 problem *err);

/* The events that the latest update, tick, fire or spawn raised, whichever of them its reply
 * carried. They are in that call's `memory`. */
msg_event_list world_raised(const world *w);

/* Queries. They may move statistics and caches, but never what the simulation does next. */
bool world_lanes(world *w, msg_lanes *request, arena *memory, msg_lanes_reply *reply, problem *err);
/* The same for one who only watches: it neither spends the trace budget nor fills its cache. */
bool world_lanes_for_reader(world *w, msg_lanes *request, arena *memory, msg_lanes_reply *reply,
                            problem *err);
bool world_sight(world *w, msg_sight *request, arena *memory, msg_sight_reply *reply, problem *err);
bool world_odds(world *w, msg_odds *request, arena *memory, msg_odds_reply *reply, problem *err);
bool world_threats(world *w, msg_threats *request, arena *memory, msg_threats_reply *reply,
                   problem *err);
bool world_trace(world *w, msg_trace *request, arena *memory, msg_trace_reply *reply, problem *err);
bool world_preview(world *w, msg_command *request, arena *memory, msg_command_reply *reply,
                   problem *err);
bool world_aim(world *w, msg_lane_query *request, arena *memory, msg_aim_reply *reply,
               problem *err);
bool world_bullets(const world *w, arena *memory, msg_bullets_reply *reply, problem *err);
bool world_events(const world *w, msg_events_query *request, arena *memory, msg_events_reply *reply,
                  problem *err);

/* Visits the mesh of each obstacle, past ones that a rewind can still meet included. A mesh that
 * several obstacles share is visited for each. */
typedef void mesh_visit(void *context, const char *digest, const level *mesh);
void world_visit_meshes(const world *w, mesh_visit *visit, void *context);

/* These cost the same however much the world holds. */
double world_time(const world *w);
int64_t world_seq(const world *w); /* Of its latest event. */
msg_stats world_stats(const world *w);
