/* Random fights between two squads, for the tests of the lanes' promise and for their benchmark.
 *
 * Six a side stand in a yard with some cover. Each has one mode of the standard arsenal, dealt in
 * turn so that a run of seeds uses them all. A seed fixes the scene, the walks and the chances to
 * shoot, whatever the gate. */
#pragma once
#include "service/sim/world.h"

enum { SKIRMISH_SQUAD = 6, SKIRMISH_ACTORS = 2 * SKIRMISH_SQUAD, SKIRMISH_MOST_MODES = 64 };

typedef enum {
    GATE_NONE,
    GATE_RAY,     /* A ray to the target must not meet a friend first. */
    GATE_INSTANT, /* The tube, against where friends will be at the end of the lookahead. */
    GATE_TUBE,    /* A lane query's `can_fire`. */
    GATE_ONLY_IF_CLEAR,
    GATE_COUNT,
} skirmish_gate;

typedef struct {
    skirmish_gate gate;
    bool turns;     /* Everyone takes a new course about once a second. */
    bool is_mortal; /* Otherwise hits take no health. */
    bool is_varied; /* Triggers are held too, and aimed at points, along lines and on high arcs. */
} skirmish_style;

typedef struct {
    int64_t shots, friendly_hits, self_hits, deaths;
    int64_t friendly_hits_after_clear; /* By the world's own count. */
    double enemy_damage;
    /* Pulls of a trigger whose preview harmed no friend, and those of them that shot. */
    int64_t harmless, harmless_fired;
    int64_t shots_by_mode[SKIRMISH_MOST_MODES];
    size_t mode_count;
} skirmish_tally;

/* The scene of a seed, before anyone has fired. Actor ids run from 1, the first squad first.
 * `modes` receives the mode that each was dealt. */
world *skirmish_scene(const base_arsenal *standard, uint64_t seed, int64_t modes[SKIRMISH_ACTORS]);

/* Plays six seconds, lets the last bullets land, and adds to `tally`. */
void skirmish_play(const base_arsenal *standard, uint64_t seed, skirmish_style style,
                   skirmish_tally *tally);
