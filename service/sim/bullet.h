/* A bullet's life: it is launched, flies segment by segment, meets things, and ends.
 *
 * A bullet always has one timer set, for the next thing that will happen to it. A hitscan bullet
 * lives the same life within one instant. */
#pragma once
#include "service/sim/flight.h"
#include "service/sim/shot.h"

/* A wall that a bullet has paid for and is passing through. Distances are path lengths. */
typedef struct crossing {
    pool_link link;
    struct crossing *next;
    surface surface;
    double enters, leaves; /* Where its centre does. */
    double clears;         /* Where all of it is out. */
} crossing;

typedef enum { MEETS_NOTHING, MEETS_MAP, MEETS_ACTOR } meeting_kind;

/* The next thing that a bullet will touch on its present segment. */
typedef struct {
    meeting_kind kind;
    int64_t due_ns;
    sweep_hit touch;   /* Its distance is along the segment. */
    const char *label; /* The material or the zone. */
    union {
        surface surface;
        actor *actor; /* Only ever found within a window, during which no actor leaves. */
    };
} meeting;

typedef struct {
    pool_link link;
    bool is_waiting; /* For its turn in a staggered launch. */
    bool is_reused;
    flight flight;
    batch *batch;
    meeting next;
    int64_t id;
    uint64_t seed;
    mark *hits;
    crossing *crossings;
    int64_t emits_ns;
    int64_t rests_on; /* An obstacle, or 0. */
    double actor_scale, power_spent;
    uint32_t emitted, chained, actors_hit, bounces;
} bullet;

static inline const msg_bullet *bullet_def(const bullet *b)
{
    return b->batch->def->bullet;
}

static inline const shot_terms *bullet_terms(const bullet *b)
{
    return &b->batch->shot->terms;
}

/* How long ago it sees actors. A shot's children are in the present. */
static inline int64_t bullet_rewind(const bullet *b)
{
    return b->batch->depth == 0 ? bullet_terms(b)->rewind_ns : 0;
}

/* Makes room to time bullets in slots below `slots`. False when memory runs out. */
bool bullets_reserve(run *r, size_t slots);

/* Takes a bullet from the pool for `of`, or returns NULL when memory runs out. */
bullet *bullet_create(run *r, batch *of);

/* Sends off a new bullet whose flight is set, now or at its `launch_ns`. */
void bullet_start(run *r, bullet *b);

/* Lays the flight's next segment, homing on the lock if there is one. */
void bullet_steer(run *r, bullet *b);

/* Sets its timer for the first thing that it is waiting for. */
void bullet_set_timer(run *r, bullet *b);

/* Does what the bullet's timer was set for. */
void bullet_arrive(run *r, bullet *b);

/* Finds whom every bullet will touch before the horizon, which has just moved. */
void bullets_look_ahead(run *r);

/* Makes every bullet take account of obstacles that have come, moved or gone. */
void bullets_follow_map(run *r);

/* The same, after gravity has changed. */
void bullets_follow_gravity(run *r);

/* Ends every bullet where it is, in order of id, without splash or chain. */
void bullets_abandon(run *r, msg_ending reason);
