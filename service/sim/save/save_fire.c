#include <stdlib.h>

#include "service/sim/bullets/bullet.h"
#include "service/sim/save/save.h"
#include "service/sim/save/saved_fields.h"

/* Pool slots depend on history, and ids do not, so everything is saved in order of id. */
typedef struct {
    int64_t id;
    const void *item;
} numbered;

static int by_id(const void *a, const void *b)
{
    return ((const numbered *)a)->id < ((const numbered *)b)->id ? -1 : 1;
}

static const numbered *sorted(numbered *all, size_t count)
{
    if (all)
        qsort(all, count, sizeof *all, by_id);
    return all;
}

static const numbered *in_order(const pool *from, size_t id_offset, arena *memory)
{
    numbered *all = arena_alloc(memory, from->taken, sizeof *all);
    size_t count = 0;
    for (uint32_t slot = 0; all && slot < from->span; slot++) {
        const char *item = pool_item(from, slot);
        if (item)
            all[count++] = (numbered){*(const int64_t *)(item + id_offset), item};
    }
    return sorted(all, count);
}

static const numbered *batches_in_order(const sim_context *ctx, arena *memory, size_t *count)
{
    numbered *all = arena_alloc(memory, (size_t)ctx->shots.taken + ctx->batches.taken, sizeof *all);
    for (uint32_t slot = 0; all && slot < ctx->shots.span; slot++) {
        const shot *s = pool_item(&ctx->shots, slot);
        if (s && s->first.references > 0)
            all[(*count)++] = (numbered){s->first.id, &s->first};
    }
    for (uint32_t slot = 0; all && slot < ctx->batches.span; slot++) {
        const child_batch *child = pool_item(&ctx->batches, slot);
        if (child)
            all[(*count)++] = (numbered){child->batch.id, &child->batch};
    }
    return sorted(all, *count);
}

static bool save_marks(const hit_entry *live, arena *memory, msg_saved_mark_list *list)
{
    size_t count = 0;
    for (const hit_entry *m = live; m; m = m->next)
        count++;
    if (!SAVE_LIST(memory, list, count))
        return false;
    for (msg_saved_mark *saved = list->items; live; live = live->next, saved++) {
        MARK_FIELDS(SAVE)
        SAVE_DUE(until_ns, until_ns);
    }
    return true;
}

static void save_terms(const shot_terms *live, msg_saved_shot *saved)
{
    TERMS_FIELDS(SAVE)
    save_allegiance(&live->owner, &saved->owner);
}

static bool save_shot(const shot *live, arena *memory, msg_saved_shot *saved)
{
    SHOT_FIELDS(SAVE)
    save_terms(live->terms, saved);
    return save_marks(live->friends_harmed, memory, &saved->friends_harmed);
}

/* Shots in order of id use ever newer arsenals, so each old one is a run of neighbours. */
static bool save_shots(const sim_context *ctx, arena *memory, msg_saved_simulation *saved)
{
    const numbered *shots = in_order(&ctx->shots, offsetof(shot, id), memory);
    if (!shots || !SAVE_LIST(memory, &saved->shots, ctx->shots.taken))
        return false;
    const arsenal *present = ctx->scene->arsenal, *latest = NULL;
    int64_t old = 0;
    for (size_t i = 0; i < saved->shots.count; i++) {
        const shot *live = shots[i].item;
        old += live->terms->arsenal != present && live->terms->arsenal != latest;
        latest = live->terms->arsenal;
        saved->shots.items[i].arsenal = latest == present ? 0 : old;
        if (!save_shot(live, memory, &saved->shots.items[i]))
            return false;
    }
    bool ok = SAVE_LIST(memory, &saved->arsenals, (size_t)old + 1) &&
              save_arsenal(present, memory, &saved->arsenals.items[0]);
    for (size_t i = 0, next = 1; ok && i < saved->shots.count; i++)
        if ((size_t)saved->shots.items[i].arsenal == next)
            ok = save_arsenal(((const shot *)shots[i].item)->terms->arsenal, memory,
                              &saved->arsenals.items[next++]);
    return ok;
}

static bool save_batch(const batch *live, arena *memory, msg_saved_batch *saved)
{
    saved->id = live->id;
    saved->parent_id = batch_parent_id(live);
    saved->depth = batch_depth(live);
    saved->shot = batch_shot(live)->id;
    saved->bullet = live->def->name;
    return save_marks(live->hits, memory, &saved->hits);
}

static void save_flight(const trajectory *live, msg_saved_flight *saved)
{
    FLIGHT_FIELDS(SAVE)
}

static void save_wall(const next_hit *live, msg_saved_wall *saved)
{
    WALL_FIELDS(SAVE)
    SAVE_TEXT(label, material);
    saved->level_material = live->surface.level_material;
}

static bool save_crossings(const crossing *live, arena *memory, msg_saved_crossing_list *list)
{
    size_t count = 0;
    for (const crossing *c = live; c; c = c->next)
        count++;
    if (!SAVE_LIST(memory, list, count))
        return false;
    for (msg_saved_crossing *saved = list->items; live; live = live->next, saved++) {
        CROSSING_FIELDS(SAVE)
        saved->level_material = live->surface.level_material;
    }
    return true;
}

static bool save_extras(const bullet_extras *live, arena *memory, msg_saved_bullet *saved)
{
    EXTRAS_FIELDS(SAVE)
    EXTRAS_COUNTS(SAVE)
    SAVE_DUE(emits_ns, emits_ns);
    saved->has.emits_ns |= saved->is_waiting; /* The format has it as 0 until the launch. */
    return save_marks(live->hits, memory, &saved->hits) &&
           save_crossings(live->crossings, memory, &saved->crossings);
}

/* Between calls a bullet is never due at an actor: those are found, and met, within a window. */
static bool save_bullet(const sim_context *ctx, const bullet *live, arena *memory,
                        msg_saved_bullet *saved)
{
    BULLET_FIELDS(SAVE)
    saved->batch = live->batch->id;
    saved->seed = (int64_t)live->seed;
    save_flight(&live->trajectory, &saved->flight);
    const next_hit next = bullet_next(ctx, live);
    saved->has.wall = next.kind == HITS_MAP;
    if (saved->has.wall)
        save_wall(&next, &saved->wall);
    return save_extras(bullet_extras_of(live), memory, saved);
}

bool save_fire(const sim_context *ctx, arena *memory, msg_saved_simulation *saved)
{
    size_t batch_count = 0;
    const numbered *batches = batches_in_order(ctx, memory, &batch_count);
    const numbered *bullets = in_order(&ctx->bullets, offsetof(bullet, id), memory);
    bool ok = batches && bullets && save_shots(ctx, memory, saved) &&
              SAVE_LIST(memory, &saved->batches, batch_count) &&
              SAVE_LIST(memory, &saved->bullets, ctx->bullets.taken);
    for (size_t i = 0; ok && i < saved->batches.count; i++)
        ok = save_batch(batches[i].item, memory, &saved->batches.items[i]);
    for (size_t i = 0; ok && i < saved->bullets.count; i++)
        ok = save_bullet(ctx, bullets[i].item, memory, &saved->bullets.items[i]);
    return ok;
}
