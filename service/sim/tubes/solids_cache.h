/* Actors' hitboxes as they are posed, from their feet. A search for advice measures one friend many
 * times, and posing him costs more than that does. No answer depends on the cache. */
#pragma once
#include "service/sim/scene/scene.h"
#include "service/sim/tubes/solid_order.h"

typedef struct {
    int64_t windows; /* The scene's count when he was posed; 0 if he never was. */
    int64_t time_ns; /* Within his transition; 0 if he has none. */
    size_t first;    /* Of his packs; and a quarter of his first solid's place. */
} posed_solids;

/* A zeroed cache is empty and ready. */
typedef struct {
    int64_t windows;
    ARRAY_OF(posed_solids) actors; /* By index. */
    ARRAY_OF(solid_pack) packs;
    ARRAY_OF(convex) solids; /* Four places for each pack. */
} solids_cache;

void solids_cache_release(solids_cache *cache);

/* One for each hitbox of an actor who has some, now or later. Good until the next call. If memory
 * runs out, they are put in `spare`, and `packs` is set to NULL. */
const convex *solids_cache_get(solids_cache *cache, const scene *s, const actor *a, int64_t time_ns,
                               convex spare[MAX_HITBOXES], const solid_pack **packs);
