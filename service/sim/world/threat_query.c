/* Which of the bullets in flight will harm an actor, and where he could step. Copies of the bullets
 * are flown on in a dry run. */
#include <stdlib.h>

#include "service/sim/bullets/bullet.h"
#include "service/sim/bullets/schedule.h"
#include "service/sim/lanes/lane.h"
#include "service/sim/movement/sidestep.h"
#include "service/sim/world/dry_context.h"
#include "service/sim/world/tactics.h"

enum { DODGE_LENGTHS = 8, DODGE_WAYS = 8 };

typedef struct {
    const actor *victim;
    int64_t due_ns;
    msg_threat threat;
} coming_hit;

typedef struct {
    dry_context run;
    ARRAY_OF(const bullet *) flying; /* In order of batch and then of id. */
    ARRAY_OF(coming_hit) hits;       /* On anyone, in order of time, */
    int64_t known_until_ns;          /* up to this. */
    bool is_dodger_harmed;
} outlook;

static void note_hit(dry_context *run, const damage_info *hit, double damage)
{
    outlook *o = run->listener;
    const sim_context *ctx = &run->ctx;
    if (damage <= 0)
        return;
    if (ctx->dodger) {
        o->is_dodger_harmed |= hit->victim == ctx->dodger;
        return;
    }
    if (!budget_note_memory(&run->ctx.budget, ARRAY_RESERVE(&o->hits, o->hits.count + 1)))
        return;
    const shot *of = batch_shot(hit->from);
    const bool is_flying = hit->bullet_id <= run->live->last_ids.bullet;
    o->hits.items[o->hits.count++] = (coming_hit){
        hit->victim,
        ctx->now_ns,
        {clock_seconds(ctx->now_ns - run->live->now_ns), damage, hit->kind, hit->from->def->name,
         is_flying ? hit->bullet_id : 0, of->id, of->terms->owner.id, hit->direction,
         .has = {.bullet_id = is_flying, .attacker = of->terms->owner.id != 0}}};
}

static int by_batch(const void *a, const void *b)
{
    const bullet *first = *(const bullet *const *)a, *second = *(const bullet *const *)b;
    if (first->batch != second->batch)
        return first->batch->id < second->batch->id ? -1 : 1;
    return first->id < second->id ? -1 : 1;
}

static bool list_bullets(outlook *o)
{
    const pool *all = &o->run.live->store.bullets;
    if (all->taken == 0)
        return true;
    if (!ARRAY_RESERVE(&o->flying, all->taken))
        return false;
    for (uint32_t slot = 0; slot < all->span; slot++)
        if (pool_item(all, slot))
            o->flying.items[o->flying.count++] = pool_item(all, slot);
    qsort((void *)o->flying.items, o->flying.count, sizeof *o->flying.items, by_batch);
    return true;
}

/* Returns a reference, or NULL when memory runs out. */
static batch *copy_batch(sim_context *ctx, const batch *live)
{
    const shot *from = batch_shot(live);
    shot *of = shot_open(ctx, from->id, from->terms);
    if (!of)
        return NULL;
    of->origin = from->origin;
    of->direction = from->direction;
    of->bullets_made = from->bullets_made;
    batch *copy = batch_open(ctx, of, live->def, batch_parent_id(live), batch_depth(live));
    if (copy) {
        copy->id = live->id;
        copy->hits = hit_list_copy(ctx, live->hits);
    }
    shot_release(ctx, of);
    return copy;
}

static void copy_bullet(sim_context *ctx, const bullet *live, batch *into)
{
    bullet model = *live;
    bullet_extras extras = *bullet_extras_of(live);
    model.batch = into;
    model.extras = &extras;
    budget_spend(&ctx->budget, 1);
    bullet *copy = bullet_clone(ctx, &model);
    if (!copy)
        return;
    copy->id = live->id;
    copy->is_waiting = live->is_waiting;
    if (copy->is_waiting)
        schedule_set(ctx, copy);
    else
        bullet_look(ctx, copy);
}

/* Flies everything on, with `dodger`, who may be NULL, a step away. False if it was cut short. */
static bool play_out(outlook *o, int64_t until_ns, const actor *dodger, dvec3 step)
{
    sim_context *ctx = &o->run.ctx;
    dry_context_begin(&o->run);
    ctx->dodger = dodger;
    ctx->dodge = step;
    o->is_dodger_harmed = false;
    for (size_t i = 0; i < o->flying.count && !budget_is_spent(&ctx->budget);) {
        const batch *live = o->flying.items[i]->batch;
        batch *copy = copy_batch(ctx, live);
        for (; copy && i < o->flying.count && o->flying.items[i]->batch == live; i++)
            copy_bullet(ctx, o->flying.items[i], copy);
        if (copy)
            batch_release(ctx, copy);
    }
    dry_context_advance(&o->run, until_ns);
    return dry_context_end(&o->run);
}

static bool is_safe_after(outlook *o, const actor *who, dvec3 step, int64_t until_ns)
{
    sim_context *live = o->run.live;
    return sidestep_is_walkable(live, who, actor_position(who, live->now_ns), step) &&
           play_out(o, until_ns, who, step) && !o->is_dodger_harmed;
}

/* Tries steps of growing length, first across the way that the first hit travels. One that works is
 * lengthened by `sidestep_clearance`, if it then still does. */
static dvec3 find_dodge(outlook *o, const actor *who, dvec3 travel, int64_t until_ns)
{
    static const dvec3 ways[DODGE_WAYS] = {{0, 1, 0}, {0, -1, 0}, {1, 1, 0},   {1, -1, 0},
                                           {1, 0, 0}, {-1, 1, 0}, {-1, -1, 0}, {-1, 0, 0}};
    const scene *s = o->run.live->scene;
    const msg_lane_settings settings = lane_settings_for(s, NULL, who, NULL);
    const basis axes = frame_facing(s->frame, travel);
    for (int ring = 1; ring <= DODGE_LENGTHS && settings.max_sidestep > 0; ring++) {
        const double length = settings.max_sidestep * ring / DODGE_LENGTHS;
        const double roomy = min_of(length + settings.sidestep_clearance, settings.max_sidestep);
        for (size_t i = 0; i < DODGE_WAYS; i++) {
            const dvec3 way = vec_unit_or(basis_out(&axes, ways[i]), axes.right);
            if (is_safe_after(o, who, vec_scale(way, length), until_ns))
                return vec_scale(
                    way, is_safe_after(o, who, vec_scale(way, roomy), until_ns) ? roomy : length);
        }
    }
    return (dvec3){0};
}

/* Writes the hits on him to `out`, unless that is NULL, and returns how many there are. */
static size_t gather(const outlook *o, const actor *who, int64_t until_ns, msg_threat *out)
{
    size_t count = 0;
    for (size_t i = 0; i < o->hits.count && o->hits.items[i].due_ns <= until_ns; i++) {
        if (o->hits.items[i].victim != who)
            continue;
        if (out)
            out[count] = o->hits.items[i].threat;
        count++;
    }
    return count;
}

static msg_threat_result answer(outlook *o, msg_threat_query *query)
{
    sim_context *live = o->run.live;
    refusal no = {0};
    const actor *who = tactics_admit(live, &msg_threat_query_type, query, &query->actor, &no);
    if (!who)
        return REFUSED(msg_threat_result, no);
    const int64_t until_ns = live->now_ns + clock_ns(query->horizon);
    if (until_ns > o->known_until_ns) {
        o->hits.count = 0;
        o->known_until_ns = until_ns;
        play_out(o, until_ns, NULL, (dvec3){0});
    }
    const size_t count = gather(o, who, until_ns, NULL);
    msg_threat *incoming = arena_alloc(live->events.memory, count, sizeof *incoming);
    msg_threat_result result = {{incoming, count}, .has.incoming = true};
    if (budget_note_memory(&live->budget, incoming != NULL) && incoming && count > 0) {
        gather(o, who, until_ns, incoming);
        result.has.dodge = query->advice;
        if (query->advice)
            result.dodge = find_dodge(o, who, incoming->direction, until_ns);
    }
    no.reason = REASON_OVER_BUDGET;
    return budget_is_spent(&live->budget) ? REFUSED(msg_threat_result, no) : result;
}

void threat_query_answer_all(sim_context *ctx, msg_threat_query_list *queries,
                             msg_threat_result *results)
{
    outlook o = {.known_until_ns = INT64_MIN};
    dry_context_init(&o.run, ctx, note_hit, &o);
    budget_note_memory(&ctx->budget, list_bullets(&o));
    for (size_t i = 0; i < queries->count; i++)
        results[i] = answer(&o, &queries->items[i]);
    dry_context_release(&o.run);
    mem_free((void *)o.flying.items);
    mem_free(o.hits.items);
}
