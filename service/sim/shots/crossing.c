#include "service/sim/shots/crossing.h"

/* Where that surface's crossing is, or would go. */
static crossing **place_of(crossing **root, surface what)
{
    uint64_t bits = rng_derive((uint64_t)what.obstacle, what.part);
    for (; *root && !SURFACE_EQUAL(&(*root)->surface, &what); bits >>= 1)
        root = &(*root)->branches[bits & 1];
    return root;
}

crossing *crossing_find(const crossing_index *index, surface what)
{
    crossing *root = index->root;
    return root ? *place_of(&root, what) : NULL;
}

void crossing_add(sim_context *ctx, crossing **list, crossing_index *index, const crossing *entered)
{
    crossing **place = place_of(&index->root, entered->surface);
    if (!*place) {
        if (!(*place = context_take(ctx, &ctx->store.crossings)))
            return;
        (*place)->next = *list;
        *list = *place;
        index->obstacles += entered->surface.obstacle != 0;
    }
    crossing *c = *place;
    const crossing old = *c;
    *c = *entered;
    c->link = old.link;
    c->next = old.next;
    memcpy(c->branches, old.branches, sizeof c->branches);
    index->has_timed |= c->clears_ns != TIMER_NEVER;
}

void crossing_reindex(crossing *list, crossing_index *index)
{
    *index = (crossing_index){0};
    for (crossing *c = list; c; c = c->next) {
        c->branches[0] = c->branches[1] = NULL;
        crossing **place = place_of(&index->root, c->surface);
        *place = *place ? *place : c;
        index->obstacles += c->surface.obstacle != 0;
        index->has_timed |= c->clears_ns != TIMER_NEVER;
    }
    index->indexed = index->obstacles;
}
