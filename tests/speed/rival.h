/* A peer with the level loaded, and a count of how well it has agreed with us. */
#pragma once
#include "tests/speed/bench.h"
#include "tests/speed/peer.h"

typedef struct {
    const peer *library; /* NULL if it is missing; there is then no scene. */
    void *scene;
} rival;

typedef struct {
    size_t compared, agreed;
} agreement;

rival rival_create(const peer *p, const level *l, size_t actors);
void rival_destroy(rival *r);
/* Does nothing if the peer is missing. */
void rival_add_bodies(const rival *r, const peer_body *bodies, size_t count, const level *shape);

peer_vector rival_vector(dvec3 v);
/* Where each of a full crowd is after so many ticks. */
void rival_feet(const crowd *c, int ticks, peer_vector feet[CROWD_FULL]);
/* A tick of the bullet's flight. */
peer_cast rival_step(const msg_live_bullet *bullet);
/* What the bullet met among `events`, as in a peer_hit. */
int32_t rival_fate(msg_event_list events, int64_t bullet_id);

void agreement_add(agreement *a, bool agrees);
/* Counts a cast unless both say that it met nothing, which would flatter the figure. */
void agreement_add_contact(agreement *a, int32_t ours, int32_t theirs);
/* Returns the percentage that agreed, and ends the run if it is below `least`. */
double agreement_require(const agreement *a, double least, const char *peer_name,
                         const char *subject);
