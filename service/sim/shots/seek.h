/* Whom a chain or an emitter with `seek` aims its child at. */
#pragma once
#include "service/sim/shots/bullet_record.h"

typedef struct {
    const msg_bullet *child;
    dvec3 origin;
    double range;
    const hit_entry *passed;
} seek_query;

typedef struct {
    int64_t actor;
    double distance; /* To his surface. */
    dvec3 point;     /* To aim at. */
} seek_result;

/* Replaces `found` with the next nearest actor in sight whom the child affects, the lower id first.
 * A zeroed one comes before them all. False if there is no other. */
bool seek_next(sim_context *ctx, const bullet *parent, const seek_query *query, seek_result *found);

/* Remembers a direct hit for the shot's later seeks, if the bullet seeks or was sought. It must
 * follow the hit's damage, which counts a friend only if he is not yet remembered. */
void seek_note_hit(sim_context *ctx, const bullet *b, const actor *who);
