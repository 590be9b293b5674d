/* Bullets and rays against actors. */
#pragma once
#include "service/sim/shots/bullet_record.h"

typedef enum { VS_ACTORS_ANYONE, VS_ACTORS_NON_FRIENDS } vs_actors_scope;

/* Sweeps the bullet against actors, and keeps the earliest hit as its next one, unless that is
 * later than the next hit that it has, its segment's end or the horizon. Of two at one moment, the
 * lower id is first. */
void vs_actors_find(sim_context *ctx, bullet *b, vs_actors_scope scope);

/* Whether the bullet does hit the actor who is its next hit. Since he was found he may have died,
 * or been hit by another of the batch. He may also be out of its sight or behind its muzzle, and
 * then its hit list is told to pass him for a while. */
bool vs_actors_confirm(sim_context *ctx, bullet *b);

/* Whom a ray can meet. */
typedef struct {
    int64_t time_ns;            /* The moment that it sees. */
    const allegiance *from;     /* He, his mount and his fellow riders are passed. May be NULL. */
    const msg_int_list *ignore; /* So are these. May be NULL. */
    /* If not NULL, the ray stands for this bullet as it leaves a muzzle, and passes whom it would.
     */
    const msg_bullet *bullet;
} actor_filter;

/* The first living actor on a path, or NULL. */
const actor *vs_actors_trace(sim_context *ctx, const sweep *path, const actor_filter *filter,
                             body_hit *hit);
