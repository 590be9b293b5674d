/* Two teams, in fights of four against four all over a level. Everyone runs to and fro along a beat
 * of his own. Actor `i` has the id i + 1 and the team i % 2. */
#pragma once
#include "proto/generated/messages.h"
#include "tests/speed/stage.h"

#define TICK_SECONDS (1.0 / 60)
enum { CROWD_FIGHT = 8, CROWD_FULL = 64 };

typedef struct {
    dvec3 from, to;
    double beats_a_second, phase;
    size_t enemy; /* The one in his fight whom his friends screen least. */
} beat;

typedef struct {
    beat *beats;
    size_t count;
} crowd;

/* `count` is a multiple of CROWD_FIGHT. Each CROWD_FULL after the first repeat them on the next
 * tile of the stage. */
crowd crowd_create(const stage *s, size_t count);
void crowd_destroy(crowd *c);

/* Where he is after so many ticks. */
dvec3 crowd_feet(const crowd *c, size_t actor, int ticks);
/* Fills an entry for each actor, with his position and his aim at his enemy. */
void crowd_pose(const crowd *c, int ticks, msg_actor *entries);

/* Appends the JSON member "actors", in which everyone carries a weapon named "rifle". */
void crowd_write(const crowd *c, buffer *json);
