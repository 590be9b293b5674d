/* Shots, their batches and hit lists, and the arsenals that they keep. */
#include <stdlib.h>

#include "service/base/field.h"
#include "service/sim/defs/arsenal_export.h"
#include "service/sim/save/save.h"

bool save_hit_list(const hit_entry *live, arena *memory, msg_saved_hit_entry_list *saved)
{
    size_t count = 0;
    for (const hit_entry *entry = live; entry; entry = entry->next)
        count++;
    if (!SAVE_LIST(memory, saved, count))
        return false;
    for (msg_saved_hit_entry *next = saved->items; live; live = live->next, next++)
        HIT_ENTRY_SAVE(live, next);
    return true;
}

static bool save_batches(const bullet_store *store, arena *memory, msg_saved_batch_list *saved)
{
    numbered *all =
        arena_alloc(memory, (size_t)store->shots.taken + store->batches.taken, sizeof *all);
    size_t count = 0;
    for (uint32_t slot = 0; all && slot < store->shots.span; slot++) {
        const shot *s = pool_item(&store->shots, slot);
        if (s && s->first.references > 0)
            all[count++] = (numbered){s->first.id, &s->first};
    }
    for (uint32_t slot = 0; all && slot < store->batches.span; slot++) {
        const child_batch *child = pool_item(&store->batches, slot);
        if (child)
            all[count++] = (numbered){child->batch.id, &child->batch};
    }
    save_sort(all, count);
    bool ok = all && SAVE_LIST(memory, saved, count);
    for (size_t i = 0; ok && i < count; i++) {
        const batch *live = all[i].item;
        saved->items[i] = (msg_saved_batch){.id = live->id,
                                            .shot = batch_shot(live)->id,
                                            .parent_id = batch_parent_id(live),
                                            .depth = batch_depth(live),
                                            .bullet = live->def->name};
        ok = save_hit_list(live->hits, memory, &saved->items[i].hits);
    }
    return ok;
}

/* Shots in order of id use ever newer arsenals, so each old one is a run of neighbours. */
bool save_shots(const sim_context *ctx, arena *memory, msg_saved_simulation *saved)
{
    const numbered *shots = save_in_order(&ctx->store.shots, offsetof(shot, id), memory);
    if (!shots || !SAVE_LIST(memory, &saved->shots, ctx->store.shots.taken))
        return false;
    const arsenal *present = ctx->scene->arsenal, *latest = NULL;
    int64_t old = 0;
    for (size_t i = 0; i < saved->shots.count; i++) {
        const shot *live = shots[i].item;
        msg_saved_shot *next = &saved->shots.items[i];
        SHOT_SAVE(live, next);
        SHOT_TERMS_SAVE(live->terms, next);
        old += live->terms->arsenal != present && live->terms->arsenal != latest;
        latest = live->terms->arsenal;
        next->arsenal = latest == present ? 0 : old;
        if (!save_hit_list(live->struck, memory, &next->struck))
            return false;
    }
    bool ok = SAVE_LIST(memory, &saved->arsenals, (size_t)old + 1) &&
              arsenal_sources(present, memory, &saved->arsenals.items[0]);
    const arsenal *earlier = NULL;
    for (size_t i = 0, next = 1; ok && i < saved->shots.count; i++) {
        if ((size_t)saved->shots.items[i].arsenal != next)
            continue;
        const arsenal *kept = ((const shot *)shots[i].item)->terms->arsenal;
        ok = arsenal_sources_since(kept, earlier, memory, &saved->arsenals.items[next++]);
        earlier = kept;
    }
    return ok && save_batches(&ctx->store, memory, &saved->batches);
}

static bool restore_arsenals(const restorer *from, const arsenal *base)
{
    scene *s = from->ctx->scene;
    const msg_arsenal_list *all = &from->saved->arsenals;
    if (!restore_require(from,
                         all->count > 0 && all->count <= from->saved->shots.count + 1 &&
                             all->count - 1 <= (size_t)s->limits.max_old_arsenals,
                         "its arsenals"))
        return false;
    for (size_t i = 0; i < all->count; i++) {
        const arsenal *earlier = i > 1 ? from->arsenals[i - 1] : NULL;
        from->arsenals[i] = arsenal_create(
            &(arsenal_recipe){base, earlier, &all->items[i], false, s->frame, &s->limits, &s->names,
                              PATH_KEY(NULL, "arsenal"), i > 0 ? from->arsenals[0] : NULL},
            from->err);
        if (!from->arsenals[i])
            return false;
    }
    s->arsenal = arsenal_retain(from->arsenals[0]);
    return true;
}

bool restore_hit_list(const restorer *from, const msg_saved_hit_entry_list *saved, hit_entry **tail)
{
    for (size_t i = 0; i < saved->count; i++) {
        hit_entry *live = *tail = restore_take(from, &from->ctx->store.hit_entries);
        if (!live)
            return false;
        HIT_ENTRY_LOAD(live, &saved->items[i], from);
        tail = &live->next;
    }
    return true;
}

/* Saved shots and batches both begin with their id. */
static int by_id(const void *id, const void *item)
{
    const int64_t wanted = *(const int64_t *)id, found = *(const int64_t *)item;
    return (wanted > found) - (wanted < found);
}

_Static_assert(offsetof(msg_saved_shot, id) == 0 && offsetof(msg_saved_batch, id) == 0, "by_id");

static shot *find_shot(const restorer *from, int64_t id)
{
    const msg_saved_shot_list *all = &from->saved->shots;
    const msg_saved_shot *found =
        all->count ? bsearch(&id, all->items, all->count, sizeof *found, by_id) : NULL;
    return restore_require(from, found, "a batch's shot") ? from->shots[found - all->items] : NULL;
}

batch *restore_find_batch(const restorer *from, int64_t id)
{
    const msg_saved_batch_list *all = &from->saved->batches;
    const msg_saved_batch *found =
        all->count ? bsearch(&id, all->items, all->count, sizeof *found, by_id) : NULL;
    return restore_require(from, found, "a bullet's batch") ? from->batches[found - all->items]
                                                            : NULL;
}

static bool restore_shot(const restorer *from, size_t index)
{
    const msg_saved_shot *saved = &from->saved->shots.items[index];
    const int64_t before = index ? saved[-1].arsenal : 0; /* As save_shots numbers them. */
    if (!restore_require(
            from,
            (size_t)saved->arsenal < from->saved->arsenals.count &&
                (saved->arsenal == 0 || (saved->arsenal >= before && (before || !index))),
            "a shot"))
        return false;
    shot_terms terms = {.arsenal = from->arsenals[saved->arsenal]};
    SHOT_TERMS_LOAD(&terms, saved, from);
    shot *live = from->shots[index] = shot_open(from->ctx, saved->id, &terms);
    if (!live)
        return problem_no_memory(from->err);
    SHOT_LOAD(live, saved, from);
    return restore_hit_list(from, &saved->struck, &live->struck) &&
           restore_unless(from, shot_flaw(from->ctx, live));
}

static bool restore_batch(const restorer *from, size_t index)
{
    const msg_saved_batch *saved = &from->saved->batches.items[index];
    shot *of = find_shot(from, saved->shot);
    if (!of)
        return false;
    const definition *def = arsenal_find(of->terms->arsenal, DEF_BULLET, saved->bullet);
    if (!restore_require(from, def, "a batch's bullet"))
        return false;
    batch *live = batch_open(from->ctx, of, def, saved->parent_id, saved->depth);
    if (!live)
        return problem_no_memory(from->err);
    live->id = saved->id;
    from->batches[index] = live;
    return restore_hit_list(from, &saved->hits, &live->hits) &&
           restore_unless(from, hit_list_flaw(live->hits));
}

bool restore_shots(const restorer *from, const arsenal *base)
{
    const msg_saved_simulation *saved = from->saved;
    const id_counters *last = &from->ctx->last_ids;
    int64_t shot_id = 0, batch_id = 0;
    bool ok = restore_arsenals(from, base);
    for (size_t i = 0; ok && i < saved->shots.count; i++)
        ok = restore_id(from, saved->shots.items[i].id, &shot_id, last->shot, "a shot's id") &&
             restore_shot(from, i);
    for (size_t i = 0; ok && i < saved->batches.count; i++)
        ok = restore_id(from, saved->batches.items[i].id, &batch_id, last->batch, "a batch's id") &&
             restore_batch(from, i);
    return ok;
}

const char *hit_list_flaw(const hit_entry *list)
{
    for (int64_t previous = INT64_MIN; list; previous = list->target, list = list->next)
        if (list->target <= previous)
            return "a hit list";
    return NULL;
}

const char *shot_flaw(const sim_context *ctx, const shot *s)
{
    const volley *rounds = &s->terms->volley;
    if (s->bullets_made > ctx->scene->limits.max_chain_bullets || !is_unit_vector(s->direction) ||
        (rounds->is_on && (!is_unit_vector(rounds->sight) ||
                           (rounds->aim == AIM_DIRECTION && !is_unit_vector(rounds->vector)))))
        return "a shot";
    return hit_list_flaw(s->struck);
}
