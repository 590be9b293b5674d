/* Checks a whole world: each entity by its *_flaw function, and here the counts, timers and indices
 * that tie them together. A restore builds those itself, so it does not need to ask. */
#include "service/sim/bullets/effect.h"
#include "service/sim/movement/character.h"
#include "service/sim/save/save.h"
#include "service/sim/world/state.h"
#include "service/sim/world_save.h"

/* What has been found to refer to the store's items. The arrays are by pool slot. */
typedef struct {
    const sim_context *ctx;
    uint32_t *to_first_batch, *to_child_batch, *to_shot, *to_terms;
    size_t extras, hit_entries, crossings, effects;
    int64_t flying, interactive;
} census;

static void count_batch(census *found, const batch *b)
{
    if (b->is_child)
        found->to_child_batch[batch_as_child(b)->link.slot]++;
    else
        found->to_first_batch[batch_shot(b)->link.slot]++;
}

static void count_hit_list(census *found, const hit_entry *list)
{
    for (; list; list = list->next)
        found->hit_entries++;
}

static bool is_timed(const timers *heap, uint32_t slot, int64_t due_ns, int64_t rank)
{
    const uint32_t place = slot < heap->slots ? heap->places[slot] : 0;
    return place ? heap->heap[place - 1].due_ns == due_ns && heap->heap[place - 1].rank == rank
                 : due_ns == TIMER_NEVER;
}

static bool is_between_ticks(const actor *a)
{
    for (size_t mode = 0; mode < MAX_MODES; mode++)
        if (a->loadout.triggers[mode].pending.result || a->loadout.cycles[mode].options.result)
            return false;
    return !actor_is_changing(a) && !a->is_restated && !a->has_moved && !a->posed_by &&
           !a->is_leaving && !a->is_jumping && !a->vitals.is_dying &&
           !(actor_is_driven(a) && a->character->is_stale);
}

static const char *actors_flaw(census *found)
{
    const sim_context *ctx = found->ctx;
    const scene *s = ctx->scene;
    int64_t previous = 0, driven = 0;
    for (uint32_t i = 0; i < s->actors.count; i++) {
        const actor *a = s->actors.items[i];
        const char *flaw = actor_flaw(ctx, a);
        if (flaw)
            return flaw;
        if (a->index != i || a->side.id <= previous)
            return "the order of the actors";
        if (!is_between_ticks(a))
            return "what a tick left of an actor's change";
        if (a->body != arsenal_find(s->arsenal, DEF_BODY, a->body->name))
            return "the arsenal of an actor's body";
        if (!is_timed(&ctx->weapon_timers, i, a->loadout.due_ns, a->side.id))
            return "the weapons' timers";
        for (const effect *e = a->vitals.effects; e; e = e->next, found->effects++) {
            count_batch(found, e->from);
            if (!is_timed(&ctx->store.effect_timers, e->link.slot,
                          clock_earlier(e->ticks_ns, e->ends_ns), e->id))
                return "the effects' timers";
        }
        previous = a->side.id;
        driven += actor_is_driven(a);
    }
    return driven == s->driven_count ? NULL : "the count of driven actors";
}

static const char *bullets_flaw(census *found)
{
    const bullet_store *store = &found->ctx->store;
    for (uint32_t slot = 0; slot < store->bullets.span; slot++) {
        const bullet *b = pool_item(&store->bullets, slot);
        if (!b)
            continue;
        const char *flaw = bullet_flaw(found->ctx, b);
        if (flaw)
            return flaw;
        count_batch(found, b->batch);
        count_hit_list(found, bullet_extras_of(b)->hits);
        for (const crossing *c = bullet_extras_of(b)->crossings; c; c = c->next)
            found->crossings++;
        found->extras += b->extras != NULL;
        found->flying += !b->is_waiting;
        found->interactive += bullet_extras_of(b)->is_interactive;
        if (bullet_extras_of(b)->is_ghost || bullet_extras_of(b)->is_detonated)
            return "what a call left of a bullet";
    }
    for (size_t i = 0; i < store->interactive.count; i++)
        found->interactive -= store->interactive.items[i]->link.is_taken &&
                              bullet_extras_of(store->interactive.items[i])->is_interactive;
    if (found->interactive != 0)
        return "the list of interactive bullets";
    for (size_t i = 0; i < store->bullet_timers.count; i++) {
        const timer *t = &store->bullet_timers.heap[i];
        const bullet *b =
            t->slot < store->bullets.span ? pool_item(&store->bullets, t->slot) : NULL;
        if (!b || b->id != t->rank || t->due_ns < found->ctx->now_ns)
            return "the bullets' timers";
    }
    return found->flying == found->ctx->stats.bullets.live ? NULL : "the count of live bullets";
}

static const char *batch_flaw(census *found, const batch *b, uint32_t referrers)
{
    if (b->references != referrers || (b->is_child && referrers == 0))
        return "a batch's references";
    if (referrers == 0)
        return NULL;
    found->to_shot[batch_shot(b)->link.slot]++;
    count_hit_list(found, b->hits);
    return hit_list_flaw(b->hits);
}

static const char *shots_flaw(census *found)
{
    const bullet_store *store = &found->ctx->store;
    const char *flaw = NULL;
    for (uint32_t slot = 0; !flaw && slot < store->batches.span; slot++) {
        const child_batch *child = pool_item(&store->batches, slot);
        if (child)
            flaw = batch_flaw(found, &child->batch, found->to_child_batch[slot]);
    }
    for (uint32_t slot = 0; !flaw && slot < store->shots.span; slot++) {
        const shot *s = pool_item(&store->shots, slot);
        if (!s)
            continue;
        flaw = batch_flaw(found, &s->first, found->to_first_batch[slot]);
        flaw = flaw ? flaw : shot_flaw(found->ctx, s);
        if (!flaw && (s->references == 0 || s->references != found->to_shot[slot]))
            flaw = "a shot's references";
        count_hit_list(found, s->struck);
        found->to_terms[s->terms->link.slot]++;
    }
    for (uint32_t slot = 0; !flaw && slot < store->terms.span; slot++) {
        const shot_terms *terms = pool_item(&store->terms, slot);
        if ((terms ? terms->references : 0) != found->to_terms[slot])
            flaw = "the references to a shot's terms";
    }
    return flaw;
}

static const char *leak_flaw(const census *found)
{
    const bullet_store *store = &found->ctx->store;
    return found->extras == store->extras.taken && found->crossings == store->crossings.taken &&
                   found->hit_entries == store->hit_entries.taken &&
                   found->effects == store->effects.taken &&
                   found->effects == store->effect_timers.count
               ? NULL
               : "a pool, which holds something that nothing refers to";
}

static const char *obstacle_sets_flaw(const sim_context *ctx)
{
    const collision_world *map = &ctx->scene->map;
    const obstacle_set *const sets[] = {&map->settled, &map->recent};
    size_t present = 0, gone = 0;
    for (size_t is_recent = 0; is_recent < 2; is_recent++) {
        for (size_t i = 0; i < sets[is_recent]->list.count; i++) {
            const obstacle *o = sets[is_recent]->list.items[i];
            if (!o)
                continue;
            const char *flaw = obstacle_flaw(ctx, o);
            if (flaw)
                return flaw;
            const bool is_there = o->gone_ns == TIMER_NEVER;
            if (o->is_under_way || (is_there && o->is_leaving))
                return "what a tick left of an obstacle's move";
            if (o->is_recent != is_recent ||
                (!is_recent && (o->settled_index != i || !obstacle_is_settled(o))) ||
                is_there != (collision_obstacle(map, o->given.id) == o))
                return "the obstacles' sets";
            *(is_there ? &present : &gone) += 1;
        }
    }
    for (size_t i = 1; i < map->obstacles.count; i++)
        if (map->obstacles.items[i - 1]->given.id >= map->obstacles.items[i]->given.id)
            return "the order of the obstacles";
    return map->newcomers == 0 && present == map->obstacles.count && gone == map->gone_count
               ? NULL
               : "the count of obstacles";
}

const char *world_validate(const world *w)
{
    const bullet_store *store = &w->live.store;
    arena scratch = {0};
    census found = {.ctx = &w->live,
                    .to_first_batch = arena_alloc(&scratch, store->shots.span, sizeof(uint32_t)),
                    .to_child_batch = arena_alloc(&scratch, store->batches.span, sizeof(uint32_t)),
                    .to_shot = arena_alloc(&scratch, store->shots.span, sizeof(uint32_t)),
                    .to_terms = arena_alloc(&scratch, store->terms.span, sizeof(uint32_t))};
    const char *flaw =
        found.to_first_batch && found.to_child_batch && found.to_shot && found.to_terms
            ? actors_flaw(&found)
            : "the memory to check it with";
    flaw = flaw ? flaw : bullets_flaw(&found);
    flaw = flaw ? flaw : shots_flaw(&found);
    flaw = flaw ? flaw : leak_flaw(&found);
    flaw = flaw ? flaw : obstacle_sets_flaw(&w->live);
    arena_release(&scratch);
    return flaw;
}
