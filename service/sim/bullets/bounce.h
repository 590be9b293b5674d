/* Bouncing off the map, coming to rest on it, and riding whatever it came to rest on. */
#pragma once
#include "service/sim/shots/bullet_record.h"

typedef struct {
    dvec3 velocity; /* Afterwards; the surface's own, if it rests. */
    bool rests;
} rebound;

/* How it comes off the wall that is its next hit, at `position`. False if it cannot bounce: it has
 * no bounces left, or is shut in or crushed. */
bool bounce_plan(const sim_context *ctx, bullet *b, dvec3 position, rebound *result);

/* Starts its next segment, `distance` along the present one. That has yet to be laid. */
void bounce_apply(const sim_context *ctx, bullet *b, double distance, const rebound *result);

/* For one that rests on an obstacle, whose segment has just been laid: has that follow the
 * obstacle. False, with the bullet let go, if it has been tipped off. */
bool bounce_ride(const sim_context *ctx, bullet *b);

/* For one that rests on an obstacle, when motions have been set anew. True if it has started
 * another segment, to follow the obstacle or to fall because that has gone. */
bool bounce_follow_support(const sim_context *ctx, bullet *b);

/* Starts another segment from `position`, in the air. */
void bounce_let_go(const sim_context *ctx, bullet *b, dvec3 position);

/* Whether it bounces off an actor whom it would otherwise end on. */
bool bounce_is_off_actors(const sim_context *ctx, const bullet *b);

/* Turns it off the actor who is its next hit, `distance` along its segment. */
void bounce_off_actor(sim_context *ctx, bullet *b, double distance);
