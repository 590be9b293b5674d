/* The inside of a world, for the files that make up world.h. */
#pragma once
#include "service/sim/event_log.h"
#include "service/sim/lanes/tools.h"
#include "service/sim/lanes/trace_cache.h"

#include "service/sim/watch/rewind_watch.h"
#include "service/sim/world.h"

struct world {
    scene scene;
    mesh_source meshes;
    arena rules_memory;   /* Holds the rules' lists. */
    arsenal *own_base;    /* For a world restored where the library differs; otherwise NULL. */
    arena restored_texts; /* What its restored events and verdicts point to. */
    sim_context live;
    event_log log;
    msg_event_list raised;
    trace_cache cache;
    rewind_watch rewinds;
};

static inline budget world_state_tick_budget(const world *w)
{
    return budget_of(w->scene.limits.max_tick_work, "max_tick_work");
}

static inline budget world_state_query_budget(const world *w)
{
    return budget_of(w->scene.limits.max_query_work, "max_query_work");
}

/* As world_describe, but for the definitions. */
bool world_state_describe(const world *w, arena *memory, msg_world *reply, problem *err);

/* Returns an empty world without an arsenal, or NULL when memory runs out. */
world *world_state_create(const frame *in, const msg_sim_limits *limits, int64_t now_ns);

/* Brings the timers and the broad phase up to date after actors have come or gone. */
void world_state_reindex(world *w);

/* Answers lane queries into `results`, under one budget. The live context's call has begun. */
void world_state_answer_lanes(world *w, msg_lane_query_list *queries, msg_lane_result *results);

/* A tick's other queries. The first takes the memory for their answers, and is false without it.
 * The second follows the lanes, and shares their budget. */
bool world_state_reserve_tactics(const msg_tick *request, arena *memory, msg_tick_reply *reply);
void world_state_answer_tactics(world *w, msg_tick *request, msg_tick_reply *reply);

/* Gives a lone command its call's `action`, unless it names another. */
bool world_state_expect(msg_command *command, msg_action action, problem *err);
