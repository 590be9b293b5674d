/* The graph of chains and emitters: its loops, and how many bullets each launch can lead to. */
#pragma once
#include "service/sim/defs/arsenal.h"

/* The names on a loop, each followed by an arrow; a long loop is cut short. */
typedef struct {
    char names[640];
} loop_text;

void loop_text_add(loop_text *text, const char *name);

/* Refuses a loop, and a bullet that passes `max_chain_bullets` even if it meets nothing. */
bool arsenal_check_chains(const arsenal *a, const msg_sim_limits *limits, const field_path *at,
                          problem *err);

/* Sets `worst_case_count` in a list of the arsenal's bullets. */
bool arsenal_count_chains(const arsenal *a, const msg_sim_limits *limits, msg_bullet_map *bullets,
                          problem *err);
