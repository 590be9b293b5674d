#include "service/sim/bullets/bullet.h"

#include "service/sim/bullets/damage.h"
#include "service/sim/bullets/launch.h"
#include "service/sim/bullets/schedule.h"
#include "service/sim/bullets/vs_actors.h"
#include "service/sim/bullets/vs_map.h"

/* A bullet that needs sight looks again this soon, or after flying this far, at someone whom it
 * overlaps but cannot see. */
#define SIGHT_RETRY_SECONDS 0.05
#define SIGHT_RETRY_METRES 0.25

/* Finds the next thing on the present segment. */
static void look(sim_context *ctx, bullet *b)
{
    vs_map_find_wall(ctx, b);
    vs_actors_find(ctx, b, VS_ACTORS_ANYONE);
    schedule_set(ctx, b);
}

void bullet_steer(sim_context *ctx, bullet *b)
{
    const scene *s = ctx->scene;
    trajectory_rules rules = {bullet_def(b), s->frame, s->rules.gravity, NULL};
    const shot_terms *terms = bullet_terms(b);
    const actor *lock = rules.def->has.homing ? scene_life(s, terms->lock, terms->lock_life) : NULL;
    dvec3 quarry;
    if (lock && context_is_alive(ctx, lock)) {
        quarry = actor_center(lock, s->frame, b->trajectory.starts_ns);
        rules.quarry = &quarry;
    }
    trajectory_plan(&b->trajectory, &rules);
    vs_map_follow_turn(ctx, b);
    context_spend(ctx, 1);
}

static void fly_on(sim_context *ctx, bullet *b)
{
    bullet_steer(ctx, b);
    look(ctx, b);
}

bullet *bullet_create(sim_context *ctx, batch *of)
{
    const bool is_reused = ctx->bullets.taken < ctx->bullets.peak;
    if (!schedule_reserve(ctx, (size_t)ctx->bullets.span + 1)) {
        ctx->is_out_of_memory = true;
        return NULL;
    }
    bullet *b = context_take(ctx, &ctx->bullets);
    if (!b)
        return NULL;
    b->id = ++ctx->last_ids.bullet;
    b->batch = of;
    b->is_reused = is_reused;
    of->references++;
    return b;
}

static void announce(sim_context *ctx, bullet *b)
{
    const batch *of = b->batch;
    const int64_t owner = bullet_terms(b)->owner.id;
    b->is_waiting = false;
    ctx->stats.bullets.spawned++;
    ctx->stats.bullets.reused += b->is_reused;
    ctx->stats.bullets.live++;
    context_event(ctx, EVENT_TYPE_BULLET_SPAWN)->bullet_spawn = (msg_bullet_spawn_event){
        b->id,
        of->def->name,
        batch_shot(of)->id,
        of->id,
        owner,
        batch_parent_id(of),
        batch_depth(of),
        b->trajectory.origin,
        b->trajectory.velocity,
        .has = {.owner = owner != 0, .parent_id = batch_parent_id(of) != 0}};
}

void bullet_start(sim_context *ctx, bullet *b)
{
    const msg_bullet *def = bullet_def(b);
    if (b->trajectory.launch_ns > ctx->now_ns) {
        b->is_waiting = true;
        schedule_set(ctx, b);
        return;
    }
    announce(ctx, b);
    if (def->has.emitter && bullet_extend(ctx, b))
        b->extras->emits_ns = ctx->now_ns + clock_ns(def->emitter.delay);
    fly_on(ctx, b);
}

/* Returns a bullet whose timer is off to the pool. Its reference to its batch passes to the caller.
 */
static void recycle(sim_context *ctx, bullet *b)
{
    if (b->extras) {
        hit_list_release(ctx, b->extras->hits);
        vs_map_release(ctx, b);
        pool_give(&ctx->extras, b->extras);
    }
    ctx->stats.bullets.live -= !b->is_waiting;
    pool_give(&ctx->bullets, b);
}

static void report_end(sim_context *ctx, const bullet *b, dvec3 position, msg_ending reason)
{
    context_event(ctx, EVENT_TYPE_BULLET_END)->bullet_end =
        (msg_bullet_end_event){b->id, b->batch->def->name, position, reason, .has = {0}};
}

/* How far along its segment the bullet stops when it meets something: just short of it. */
static double stop_distance(const sim_context *ctx, const bullet *b)
{
    return max_of(b->extras->next.touch.distance - frame_skin(ctx->scene->frame), 0);
}

/* Where it is now, but never so near what it is about to meet that a child could start beyond. */
static dvec3 emitting_position(const sim_context *ctx, const bullet *b)
{
    const double flown = trajectory_flown(&b->trajectory, ctx->now_ns);
    return trajectory_point(&b->trajectory, b->extras->next.kind == HITS_NOTHING
                                                ? flown
                                                : min_of(flown, stop_distance(ctx, b)));
}

static follow_up circumstances(const sim_context *ctx, const bullet *b)
{
    const trajectory *f = &b->trajectory;
    const dvec3 heading = trajectory_heading(f, ctx->now_ns);
    if (b->extras->next.kind == HITS_NOTHING)
        return (follow_up){HITS_NOTHING, trajectory_point(f, f->length), heading, heading};
    return (follow_up){b->extras->next.kind, trajectory_point(f, stop_distance(ctx, b)), heading,
                       b->extras->next.touch.normal};
}

static void end(sim_context *ctx, bullet *b)
{
    static const msg_ending reasons[] = {
        [HITS_NOTHING] = ENDING_EXPIRED, [HITS_MAP] = ENDING_MAP, [HITS_ACTOR] = ENDING_ACTOR};
    const follow_up last = circumstances(ctx, b);
    if (bullet_def(b)->attack.has.splash)
        damage_splash(ctx, b, last.position, last.met == HITS_ACTOR ? b->extras->next.actor : NULL);
    report_end(ctx, b, last.position, reasons[last.met]);
    bullet parent = *b;
    bullet_extras parents_extras = *b->extras;
    parent.extras = &parents_extras;
    schedule_cancel(ctx, b);
    recycle(ctx, b); /* First, so that a child can take its place in a full world. */
    launch_chain(ctx, &parent, &last, true);
    batch_release(ctx, parent.batch);
}

/* The bullet has met something and goes on. */
static void carry_on(sim_context *ctx, bullet *b)
{
    const follow_up passing = circumstances(ctx, b);
    b->trajectory.settled = b->extras->next.touch.distance;
    launch_chain(ctx, b, &passing, false);
}

static void send_twin(sim_context *ctx, const bullet *b, const actor *missed, bool loses_lock)
{
    bullet *twin = bullet_create(ctx, b->batch);
    if (!twin || !bullet_extend(ctx, twin))
        return;
    const pool_link link = twin->extras->link;
    *twin->extras = *b->extras;
    twin->extras->link = link;
    twin->trajectory = b->trajectory;
    twin->seed = b->seed;
    twin->extras->hits = hit_list_copy(ctx, b->extras->hits);
    twin->extras->crossings = vs_map_copy(ctx, b);
    twin->trajectory.is_locked_out |= loses_lock;
    hit_list_set(ctx, &twin->extras->hits, missed, TIMER_NEVER);
    look(ctx, twin);
}

/* In a check, sends on a twin that misses the actor, who may be dead by the time the real one
 * comes, or have been hit by another of a batch that shares its list. */
static void follow_the_miss(sim_context *ctx, const bullet *b, const actor *who)
{
    const msg_bullet *def = bullet_def(b);
    const bool is_quarry =
        def->has.homing && !b->trajectory.is_locked_out && who->side.id == bullet_terms(b)->lock;
    const bool has_fellows = ctx->bullets.taken > 1;
    if (is_quarry)
        send_twin(ctx, b, who, true);
    const bool chain_cares =
        def->has.chain && (def->chain.each_hit || def->chain.when == WHEN_HIT_ACTOR ||
                           def->chain.when == WHEN_NO_ACTOR_HIT);
    if (def->penetrate.actors < 0 && def->penetrate.damage_scale > 0 && !chain_cares)
        return; /* It goes on to do the same either way. */
    if (def->shared_hit_list && def->hit_cooldown > 0 && has_fellows)
        ctx->work_left =
            -1; /* Its fellows could put its hit off to any moment: too many futures. */
    if (!is_quarry || def->shared_hit_list)
        send_twin(ctx, b, who, false);
}

static int64_t sight_retry_ns(const sim_context *ctx, const bullet *b)
{
    const double step = SIGHT_RETRY_METRES * ctx->scene->frame->per_metre;
    return clock_ns(step / max_of(b->trajectory.speed, step / SIGHT_RETRY_SECONDS));
}

static void meet_actor(sim_context *ctx, bullet *b)
{
    const msg_bullet *def = bullet_def(b);
    actor *who = b->extras->next.actor;
    if (!vs_actors_holds(ctx, b)) {
        look(ctx, b);
        return;
    }
    if (def->needs_sight && !vs_actors_in_sight(ctx, b)) {
        hit_list_set(ctx, &b->extras->hits, who, ctx->now_ns + sight_retry_ns(ctx, b));
        look(ctx, b);
        return;
    }
    if (ctx->kind == CONTEXT_CHECK)
        follow_the_miss(ctx, b, who);
    /* A check keeps no shared list: one that spared an actor is the same as a miss. */
    hit_list_set(
        ctx,
        def->shared_hit_list && ctx->kind != CONTEXT_CHECK ? &b->batch->hits : &b->extras->hits,
        who, def->hit_cooldown > 0 ? ctx->now_ns + clock_ns(def->hit_cooldown) : TIMER_NEVER);
    damage_direct(ctx, b);
    if (++b->extras->actors_hit > def->penetrate.actors && def->penetrate.actors >= 0) {
        end(ctx, b);
        return;
    }
    b->extras->actor_scale = min_of(b->extras->actor_scale * def->penetrate.damage_scale, 1e6);
    carry_on(ctx, b);
    look(ctx, b);
}

static msg_impact_event *report_impact(sim_context *ctx, const bullet *b, msg_outcome outcome)
{
    const next_hit *wall = &b->extras->next;
    msg_impact_event *event = &context_event(ctx, EVENT_TYPE_IMPACT)->impact;
    *event = (msg_impact_event){
        b->id,
        b->batch->def->name,
        wall->touch.point,
        wall->touch.normal,
        wall->label,
        wall->surface.obstacle,
        outcome,
        trajectory_velocity(&b->trajectory, ctx->now_ns),
        .has = {.material = wall->label != NULL, .obstacle = wall->surface.obstacle != 0}};
    return event;
}

static void bounce(sim_context *ctx, bullet *b)
{
    const scene *s = ctx->scene;
    const trajectory_rules rules = {bullet_def(b), s->frame, s->rules.gravity, NULL};
    trajectory *f = &b->trajectory;
    const dvec3 velocity = trajectory_rebound(f, &rules, ctx->now_ns, b->extras->next.touch.normal);
    f->is_resting = vec_is_zero(velocity);
    b->extras->rests_on = f->is_resting ? b->extras->next.surface.obstacle : 0;
    msg_impact_event *event = report_impact(ctx, b, OUTCOME_BOUNCE);
    event->rebound = velocity;
    event->has.rebound = true;
    b->extras->bounces++;
    carry_on(ctx, b);
    trajectory_redirect(f, ctx->now_ns, stop_distance(ctx, b), velocity);
    fly_on(ctx, b);
}

/* One that an obstacle has closed round has nowhere to bounce to. */
static bool can_bounce(const sim_context *ctx, const bullet *b)
{
    const msg_bullet *def = bullet_def(b);
    if (!def->has.bounce || b->extras->bounces >= ctx->scene->limits.max_bounces ||
        (def->bounce.count >= 0 && b->extras->bounces >= def->bounce.count))
        return false;
    const obstacle *met = collision_obstacle(&ctx->scene->map, b->extras->next.surface.obstacle);
    return !met ||
           !convex_box_encloses(&met->box, trajectory_point(&b->trajectory, stop_distance(ctx, b)));
}

static void meet_map(sim_context *ctx, bullet *b)
{
    if (vs_map_cross(ctx, b)) {
        report_impact(ctx, b, OUTCOME_PENETRATE);
        carry_on(ctx, b);
        look(ctx, b);
    } else if (can_bounce(ctx, b)) {
        bounce(ctx, b);
    } else {
        report_impact(ctx, b, OUTCOME_STOP);
        end(ctx, b);
    }
}

void bullet_arrive(sim_context *ctx, bullet *b)
{
    const bool emits = bullet_extras_of(b)->emits_ns <= ctx->now_ns;
    const next_hit_kind meets = bullet_next_kind(b);
    if (b->is_waiting) {
        bullet_start(ctx, b);
    } else if (!emits && meets == HITS_NOTHING && !b->trajectory.is_last) {
        trajectory_continue(&b->trajectory);
        fly_on(ctx, b);
    } else if (!bullet_extend(ctx, b)) {
        return; /* The overload that follows will end it. */
    } else if (emits) {
        b->extras->emits_ns += clock_ns(bullet_def(b)->emitter.interval);
        launch_emit(ctx, b, emitting_position(ctx, b));
        schedule_set(ctx, b);
    } else if (meets == HITS_ACTOR) {
        meet_actor(ctx, b);
    } else if (meets == HITS_MAP) {
        meet_map(ctx, b);
    } else {
        end(ctx, b);
    }
}

void bullets_follow_map(sim_context *ctx)
{
    for (uint32_t slot = 0; slot < ctx->bullets.span; slot++) {
        bullet *b = pool_item(&ctx->bullets, slot);
        if (!b || b->is_waiting)
            continue;
        const int64_t support = bullet_extras_of(b)->rests_on;
        if (support && !vs_map_touches(ctx, b, support)) {
            b->extras->rests_on = 0;
            b->trajectory.is_resting = false;
            trajectory_redirect(&b->trajectory, ctx->now_ns, 0, (dvec3){0});
            bullet_steer(ctx, b);
        }
        vs_map_follow_map(ctx, b);
        schedule_set(ctx, b);
    }
}

void bullets_follow_gravity(sim_context *ctx)
{
    for (uint32_t slot = 0; slot < ctx->bullets.span; slot++) {
        bullet *b = pool_item(&ctx->bullets, slot);
        if (!b || b->is_waiting ||
            (bullet_def(b)->gravity_scale == 0 && bullet_def(b)->late.gravity_scale == 0))
            continue;
        trajectory *f = &b->trajectory;
        trajectory_redirect(f, ctx->now_ns, trajectory_flown(f, ctx->now_ns),
                            trajectory_velocity(f, ctx->now_ns));
        bullet_steer(ctx, b);
        vs_map_find_wall(ctx, b);
        schedule_set(ctx, b);
    }
    ctx->owes_overload |= ctx->is_out_of_memory; /* Some bullet may not know of its wall. */
}

void bullets_abandon(sim_context *ctx, msg_ending reason)
{
    for (const cull_entry *next = schedule_clear(ctx); ctx->bullets.taken; next++) {
        bullet *b = pool_item(&ctx->bullets, next->slot);
        batch *of = b->batch;
        if (b->is_waiting)
            announce(ctx, b);
        report_end(ctx, b, trajectory_position(&b->trajectory, ctx->now_ns), reason);
        recycle(ctx, b);
        batch_release(ctx, of);
    }
}
