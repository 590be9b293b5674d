/* The match: every tick, each actor moves, aims and checks his lane with advice. Half of them hold
 * the trigger of a rifle, and 25 projectiles are kept flying for every eight. */
#pragma once
#include "tests/speed/bench.h"

#define MATCH_BOLT "\"speed\":30"
enum { MATCH_WARM_UP = 120, MATCH_PROJECTILES_A_FIGHT = 25 };
enum { MATCH_PROJECTILES = CROWD_FULL / CROWD_FIGHT * MATCH_PROJECTILES_A_FIGHT };

typedef struct {
    crowd crowd;
    size_t projectiles; /* 0 if nobody shoots at all. */
    msg_actor *actors;
    msg_lane_query *lanes;
    msg_command *commands;
} match;

match match_create(const stage *s, size_t actors, bool has_shooting);
void match_destroy(match *m);

/* How many projectiles the next tick of `w` must launch as it starts. */
size_t match_shortfall(const match *m, const world *w);
/* The request for tick `number`, counted from 1. It depends on its arguments alone, and lasts until
 * the next. */
msg_tick match_request(match *m, int number, size_t launches);
/* Plays that tick in `w`, and returns the CPU time that it took. */
double match_play(match *m, world *w, int number, arena *memory);

/* Requires that the `ticks` so far of `w` were what this header says. */
void match_verify(const match *m, const world *w, int ticks);
