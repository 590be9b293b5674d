/* Bullets and rays against actors. */
#pragma once
#include "service/sim/bullet.h"

/* How far from its centre such a bullet can ever touch an actor. */
double contact_reach(const msg_bullet *def);

typedef enum { CONTACT_ANYONE, CONTACT_NON_FRIENDS } contact_scope;

/* An actor as a shot with that rewind sees him. False if his life began since. */
bool contact_figure(const run *r, const actor *a, int64_t time_ns, int64_t rewind_ns, figure *form);

/* Makes its next meeting the first actor whom the bullet touches, if that is no later than what it
 * holds already, than the segment's end, or than the horizon. At one moment, the lowest id comes
 * first.
 */
bool contact_find(run *r, bullet *b, contact_scope scope);

/* Whether the actor who is its next meeting can still be hit: since he was found he may have died,
 * or been hit by another of the batch. */
bool contact_holds(const run *r, const bullet *b);

/* Whether he is in sight of the bullet's centre. */
bool contact_in_sight(run *r, const bullet *b);

/* Whether the centre, the head or the feet of a hull can be seen from `from`. */
bool contact_sees(run *r, const arsenal *materials, dvec3 from, dvec3 feet, const hull *of);

typedef struct {
    int64_t time_ns, rewind_ns;
    const allegiance *from;     /* He, his mount and his fellow riders are passed. */
    const msg_int_list *ignore; /* So are these. */
} contact_view;

/* The first living actor on a path, or NULL. */
const actor *contact_trace(run *r, const sweep *path, const contact_view *view, figure_hit *hit);
