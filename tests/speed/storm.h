/* The bullet storm: a crowd runs through bullets that start all over the level and end on its walls
 * or on actors. Each tick launches as many as keep it at its size. */
#pragma once
#include "tests/speed/bench.h"

#define STORM_TURNOVER 0.04 /* On oa_spirit3, that takes 18 m/s. */
enum { STORM_BULLETS = 100000 };

typedef enum { STORM_STRAIGHT, STORM_GRAVITY, STORM_HOMING } storm_flight;

typedef struct {
    size_t bullets;
    double turnover; /* The speed is chosen so that this share of straight ones ends each tick. */
    storm_flight flight;
    bool has_door; /* One that swings, 3 km away. */
} storm_kind;

typedef struct storm storm;

/* Returns a storm that has reached its full size and settled. */
storm *storm_create(const bench *b, storm_kind kind);
void storm_destroy(storm *s);

/* Plays one tick, and returns the CPU time that it took. */
double storm_play(storm *s);

world *storm_world(const storm *s);
const crowd *storm_crowd(const storm *s);
/* Of the latest tick. */
msg_event_list storm_events(const storm *s);
int storm_ticks(const storm *s);
double storm_speed(const storm *s);
/* The heap that its world has gained since it had no bullets. */
double storm_bytes(const storm *s);
/* The share replaced each tick since it settled. Requires a straight storm's to be no less than was
 * asked for, and near it. */
double storm_turnover(const storm *s);
