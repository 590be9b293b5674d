/* Bullets and rays against actors. */
#pragma once
#include "service/sim/bullets/bullet.h"

/* How far from its centre such a bullet can ever touch an actor. */
double vs_actors_reach(const msg_bullet *def);

typedef enum { VS_ACTORS_ANYONE, VS_ACTORS_NON_FRIENDS } vs_actors_scope;

/* An actor as a shot with that rewind sees him. False if his life began since. */
bool vs_actors_rewound_body(const sim_context *ctx, const actor *a, int64_t time_ns,
                            int64_t rewind_ns, posed_body *form);

/* Makes its next meeting the first actor whom the bullet touches, if that is no later than what it
 * holds already, than the segment's end, or than the horizon. At one moment, the lowest id comes
 * first.
 */
bool vs_actors_find(sim_context *ctx, bullet *b, vs_actors_scope scope);

/* Whether the actor who is its next meeting can still be hit: since he was found he may have died,
 * or been hit by another of the batch. */
bool vs_actors_holds(const sim_context *ctx, const bullet *b);

/* Whether he is in sight of the bullet's centre. */
bool vs_actors_in_sight(sim_context *ctx, const bullet *b);

/* Whether the centre, the head or the feet of a hull can be seen from `from`. */
bool vs_actors_sees(sim_context *ctx, const arsenal *materials, dvec3 from, dvec3 feet,
                    const hull *of);

typedef struct {
    int64_t time_ns, rewind_ns;
    const allegiance *from;     /* He, his mount and his fellow riders are passed. */
    const msg_int_list *ignore; /* So are these. */
} vs_actors_view;

/* The first living actor on a path, or NULL. */
const actor *vs_actors_trace(sim_context *ctx, const sweep *path, const vs_actors_view *view,
                             body_hit *hit);
