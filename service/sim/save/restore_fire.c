#include <stdlib.h>

#include "service/sim/bullets/schedule.h"
#include "service/sim/save/restore.h"
#include "service/sim/save/saved_fields.h"

static bool restore_marks(const restorer *from, const msg_saved_mark_list *list, hit_entry **tail)
{
    int64_t previous = 0;
    for (size_t i = 0; i < list->count; i++) {
        const msg_saved_mark *saved = &list->items[i];
        if (!restore_id(from, saved->actor, &previous, INT64_MAX, "a hit list"))
            return false;
        hit_entry *live = *tail = restore_take(from, &from->ctx->hit_entries);
        if (!live)
            return false;
        MARK_FIELDS(LOAD)
        LOAD_DUE(until_ns, until_ns);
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

static void restore_terms(const msg_saved_shot *saved, shot_terms *live)
{
    TERMS_FIELDS(LOAD)
    restore_allegiance(&saved->owner, &live->owner);
}

static bool restore_shot(const restorer *from, size_t index)
{
    const msg_saved_shot *saved = &from->saved->shots.items[index];
    const int64_t before = index ? saved[-1].arsenal : 0; /* As save_shots numbers them. */
    if (!restore_require(
            from,
            (size_t)saved->arsenal < from->saved->arsenals.count &&
                (saved->arsenal == 0 || (saved->arsenal >= before && (before || !index))) &&
                saved->bullets_made <= from->ctx->scene->limits.max_chain_bullets &&
                restore_is_unit(saved->direction),
            "a shot"))
        return false;
    shot_terms terms = {.arsenal = from->arsenals[saved->arsenal]};
    restore_terms(saved, &terms);
    shot *live = from->shots[index] = shot_open(from->ctx, saved->id, &terms);
    if (!live)
        return problem_no_memory(from->err);
    SHOT_FIELDS(LOAD)
    return restore_marks(from, &saved->friends_harmed, &live->friends_harmed);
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
    return restore_marks(from, &saved->hits, &live->hits);
}

static bool is_on_the_map(const restorer *from, int64_t obstacle_id, int64_t level_material)
{
    const collision_world *map = &from->ctx->scene->map;
    return restore_require(from,
                           obstacle_id
                               ? collision_obstacle(map, obstacle_id) != NULL
                               : map->level && (size_t)level_material <
                                                   level_describe(map->level)->material_count,
                           "a wall that a bullet meets, which its level or obstacles lack");
}

static bool restore_wall(const restorer *from, const msg_saved_wall *saved, const trajectory *f,
                         next_hit *live)
{
    WALL_FIELDS(LOAD)
    live->kind = HITS_MAP;
    live->surface.level_material = (uint32_t)saved->level_material;
    return is_on_the_map(from, saved->obstacle, saved->level_material) &&
           restore_require(from,
                           saved->due_ns >= from->ctx->now_ns && saved->due_ns <= f->ends_ns &&
                               restore_is_unit(saved->normal),
                           "a bullet's wall") &&
           restore_name(from, saved->material, &live->label);
}

static bool restore_crossings(const restorer *from, const msg_saved_crossing_list *list,
                              crossing **tail)
{
    for (size_t i = 0; i < list->count; i++) {
        const msg_saved_crossing *saved = &list->items[i];
        if (!saved->obstacle && !is_on_the_map(from, 0, saved->level_material))
            return false;
        crossing *live = *tail = restore_take(from, &from->ctx->crossings);
        if (!live)
            return false;
        CROSSING_FIELDS(LOAD)
        live->surface.level_material = (uint32_t)saved->level_material;
        tail = &live->next;
    }
    return true;
}

static void restore_flight(const msg_saved_flight *saved, trajectory *live)
{
    FLIGHT_FIELDS(LOAD)
}

/* Whether nothing that the bullet waits for is past, and its segment can be flown in its time. */
static bool flies_on(const bullet *b, int64_t now_ns)
{
    const trajectory *f = &b->trajectory;
    const msg_bullet *def = bullet_def(b);
    const bullet_extras *extras = bullet_extras_of(b);
    if (!restore_is_unit(f->direction))
        return false;
    if (b->is_waiting)
        return f->launch_ns > now_ns && f->starts_ns == f->launch_ns &&
               bullet_next_kind(b) == HITS_NOTHING;
    return !def->hitscan && f->launch_ns <= f->starts_ns && f->starts_ns <= now_ns &&
           now_ns <= f->ends_ns && f->ends_ns <= f->launch_ns + clock_ns(def->lifetime) &&
           f->length <= f->speed * (clock_seconds(f->ends_ns - f->starts_ns) + 1e-6) &&
           (def->has.emitter ? extras->emits_ns >= now_ns : extras->emits_ns == TIMER_NEVER) &&
           extras->power_spent <= def->penetrate.power;
}

static bool needs_extras(const msg_saved_bullet *saved)
{
#define DIFFERS(member, field) || saved->field != bullet_no_extras.member
    return saved->has.wall || saved->hits.count || saved->crossings.count ||
           (saved->has.emits_ns && !saved->is_waiting) EXTRAS_FIELDS(DIFFERS)
               EXTRAS_COUNTS(DIFFERS);
}

static bool restore_extras(const restorer *from, const msg_saved_bullet *saved, bullet *b)
{
    if (!bullet_extend(from->ctx, b))
        return problem_no_memory(from->err);
    bullet_extras *live = b->extras;
    EXTRAS_FIELDS(LOAD)
#define LOAD_COUNT(member, field) live->member = (uint32_t)saved->field;
    EXTRAS_COUNTS(LOAD_COUNT)
    if (!saved->is_waiting)
        LOAD_DUE(emits_ns, emits_ns);
    return (!saved->has.wall || restore_wall(from, &saved->wall, &b->trajectory, &live->next)) &&
           restore_marks(from, &saved->hits, &live->hits) &&
           restore_crossings(from, &saved->crossings, &live->crossings);
}

static bool restore_bullet(const restorer *from, const msg_saved_bullet *saved)
{
    sim_context *ctx = from->ctx;
    batch *of = restore_find_batch(from, saved->batch);
    bullet *live = of ? restore_take(from, &ctx->bullets) : NULL;
    if (!live)
        return false;
    live->batch = of;
    of->references++;
    BULLET_FIELDS(LOAD)
    live->seed = (uint64_t)saved->seed;
    restore_flight(&saved->flight, &live->trajectory);
    ctx->stats.bullets.live += !live->is_waiting;
    if ((needs_extras(saved) && !restore_extras(from, saved, live)) ||
        !restore_require(from, flies_on(live, ctx->now_ns), "a bullet's flight"))
        return false;
    schedule_set(ctx, live);
    return !ctx->is_out_of_memory || problem_no_memory(from->err);
}

bool restore_fire(const restorer *from)
{
    const msg_saved_simulation *saved = from->saved;
    const id_counters *last = &from->ctx->last_ids;
    int64_t shot_id = 0, batch_id = 0, bullet_id = 0;
    bool ok =
        restore_require(from, saved->bullets.count <= (size_t)from->ctx->scene->limits.max_bullets,
                        "its number of bullets") &&
        (schedule_reserve(from->ctx, saved->bullets.count) || problem_no_memory(from->err));
    for (size_t i = 0; ok && i < saved->shots.count; i++)
        ok = restore_id(from, saved->shots.items[i].id, &shot_id, last->shot, "a shot's id") &&
             restore_shot(from, i);
    for (size_t i = 0; ok && i < saved->batches.count; i++)
        ok = restore_id(from, saved->batches.items[i].id, &batch_id, last->batch, "a batch's id") &&
             restore_batch(from, i);
    for (size_t i = 0; ok && i < saved->bullets.count; i++)
        ok = restore_id(from, saved->bullets.items[i].id, &bullet_id, last->bullet,
                        "a bullet's id") &&
             restore_bullet(from, &saved->bullets.items[i]);
    return ok;
}
