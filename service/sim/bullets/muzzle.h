/* Where bullets start: an actor's muzzle, a launch's offset, and the later rounds of a volley. */
#pragma once
#include "service/sim/shots/bullet_record.h"

typedef struct {
    const actor *who;
    dvec3 offset;      /* His weapon's own muzzle. */
    dvec3 step;        /* He is taken to stand this far from where he does. */
    const dvec3 *goal; /* What he points at; if NULL, he points along `direction`. */
    dvec3 direction;
} muzzle_query;

/* His muzzle, or his eye if the map or an actor is between the two. */
dvec3 muzzle_find(sim_context *ctx, const muzzle_query *query, int64_t time_ns);

/* Where a bullet of a shot starts, given its launch's `offset`: never beyond a wall and, from a
 * muzzle, never beyond an actor whom it would hit. */
dvec3 muzzle_apply_offset(sim_context *ctx, const shot_terms *terms, const msg_bullet *def,
                          bool is_child, dvec3 origin, dvec3 direction);

/* Launches a waiting round of a weapon's volley afresh, from the muzzle as it is now. False if its
 * owner can no longer fire it. */
bool muzzle_follow_volley(sim_context *ctx, bullet *b);
