/* Launching batches of bullets: a shot's first, and those that chains and emitters add. */
#pragma once
#include "service/sim/bullets/bullet.h"

typedef struct {
    const definition *def;
    dvec3 origin, direction;
    dvec3 carrier_velocity; /* Of the shooter or the parent, for `inherit_velocity`. */
    uint64_t seed;
    int64_t rounds; /* Multiplies the definition's `count`. */
    double speed_scale;

    /* For a child. */
    uint32_t repeats;
    bool is_sought, follows_break;
    const hit_entry *passed; /* Whom it starts out having hit. */
} launch;

/* Where a bullet is when its chain is tested. */
typedef struct {
    next_hit_kind met;
    dvec3 position, heading;
    dvec3 normal; /* Its heading, if it met nothing. */
} follow_up;

/* Opens a shot and launches its first batch. Returns the batch's id, or 0 if memory ran out. */
int64_t launch_shot(sim_context *ctx, int64_t shot_id, const shot_terms *terms,
                    const launch *first);

/* Launches what a broken obstacle or a bullet that was shot down leaves, as a child of the bullet
 * that did it. Nothing is launched if `name` is NULL, or newer than that bullet's arsenal. */
void launch_remains(sim_context *ctx, bullet *attacker, const char *name, dvec3 origin,
                    dvec3 direction);

/* Tests a bullet's chain as it ends, or as it meets something and goes on. */
void launch_chain(sim_context *ctx, bullet *parent, const follow_up *at, bool has_ended);

/* Launches the next child of the emitter of a bullet that is at `position`. */
void launch_emit(sim_context *ctx, bullet *parent, dvec3 position);
