/* The inside of a world, for the files that make up world.h. */
#pragma once
#include "service/sim/event_log.h"
#include "service/sim/lanes/trace_cache.h"
#include "service/sim/lanes/watch.h"
#include "service/sim/world.h"

struct world {
    scene scene;
    mesh_source meshes;
    arena rules_memory;   /* Holds the rules' lists. */
    arsenal *own_base;    /* For a world restored where the library differs; otherwise NULL. */
    arena restored_texts; /* What its restored events and verdicts point to. */
    sim_context live;
    sim_context *preview, *checker; /* Scratch. */
    event_log log;
    msg_event_list raised;
    trace_cache cache;
    team_index team_index;
    lane_watch watch;
};

/* Returns an empty world without an arsenal, or NULL when memory runs out. */
world *world_state_create(const frame *in, const msg_sim_limits *limits, int64_t now_ns);

/* Brings the timers and the broad phase up to date after actors have come or gone. */
void world_state_reindex(world *w);

/* Answers lane queries into `results`, under one allowance. The live run's call has begun. */
void world_state_answer_lanes(world *w, msg_lane_query_list *queries, msg_lane_result *results);

/* Gives a lone command its call's `action`, unless it names another. */
bool world_state_expect(msg_command *command, msg_action action, problem *err);
