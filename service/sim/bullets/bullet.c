#include "service/sim/bullets/bullet.h"

#include <assert.h>

#include "service/sim/bullets/bounce.h"
#include "service/sim/bullets/breakable.h"
#include "service/sim/bullets/damage.h"
#include "service/sim/bullets/encounter.h"
#include "service/sim/bullets/homing.h"
#include "service/sim/bullets/launch.h"
#include "service/sim/bullets/muzzle.h"
#include "service/sim/bullets/penetration.h"
#include "service/sim/bullets/schedule.h"
#include "service/sim/bullets/vs_actors.h"
#include "service/sim/bullets/vs_map.h"
#include "service/sim/shots/seek.h"
#include "service/sim/shots/stick.h"
#include "service/sim/shots/vs_bullets.h"

void bullet_look(sim_context *ctx, bullet *b)
{
    if (bullet_extras_of(b)->stuck_to) {
        bullet_expect_nothing(b);
    } else {
        vs_map_find(ctx, b);
        vs_actors_find(ctx, b, VS_ACTORS_ANYONE);
    }
    vs_bullets_find(ctx, b);
    schedule_set(ctx, b);
}

void bullet_steer(sim_context *ctx, bullet *b)
{
    trajectory_rules rules = bullet_rules(ctx, bullet_def(b));
    dvec3 quarry;
    const bool homes = rules.def->has.homing && homing_find_quarry(ctx, b, &quarry);
    const trajectory_surroundings around = {ctx->scene->rules.wind, homes ? &quarry : NULL};
    rules.around = &around;
    trajectory_plan(&b->trajectory, &rules);
    if (b->trajectory.is_resting && bullet_extras_of(b)->rests_on && !bounce_ride(ctx, b))
        trajectory_plan(&b->trajectory, &rules);
    penetration_follow_turn(ctx, b);
    budget_spend(&ctx->budget, 1);
}

static void fly_on(sim_context *ctx, bullet *b)
{
    bullet_steer(ctx, b);
    bullet_look(ctx, b);
}

bullet *bullet_create(sim_context *ctx, batch *of)
{
    pool *all = &ctx->store.bullets;
    const bool is_reused = all->taken < all->peak;
    bullet *b = budget_note_memory(&ctx->budget, schedule_reserve(ctx, (size_t)all->span + 1))
                    ? context_take(ctx, all)
                    : NULL;
    if (!b)
        return NULL;
    b->id = ++ctx->last_ids.bullet;
    b->batch = of;
    b->is_reused = is_reused;
    of->references++;
    return b;
}

bullet *bullet_clone(sim_context *ctx, const bullet *b)
{
    bullet *twin = bullet_create(ctx, b->batch);
    if (!twin || !bullet_extend(ctx, twin))
        return NULL;
    const pool_link link = twin->extras->link;
    *twin->extras = *b->extras;
    twin->extras->link = link;
    twin->trajectory = b->trajectory;
    twin->seed = b->seed;
    twin->extras->hits = hit_list_copy(ctx, b->extras->hits);
    penetration_copy(ctx, b, twin);
    twin->extras->is_interactive = false;
    bullet_enlist(ctx, twin);
    return twin;
}

static void announce(sim_context *ctx, bullet *b)
{
    const batch *of = b->batch;
    const int64_t owner = bullet_terms(b)->owner.id, age_ns = ctx->now_ns - b->trajectory.launch_ns;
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
        age_ns > 0 ? clock_seconds(age_ns) : 0,
        .has = {.owner = owner != 0, .parent_id = batch_parent_id(of) != 0, .age = age_ns > 0}};
}

void bullet_start(sim_context *ctx, bullet *b)
{
    const msg_bullet *def = bullet_def(b);
    trajectory *f = &b->trajectory;
    const int64_t flight_ns = ctx->flight_ns;
    if (f->launch_ns > flight_ns) {
        b->is_waiting = true;
        schedule_set(ctx, b);
        return;
    }
    if (!def->hitscan)
        ctx->flight_ns = f->starts_ns = f->launch_ns = flight_ns - bullet_rewind(b);
    announce(ctx, b);
    bullet_enlist(ctx, b);
    if (def->has.emitter && bullet_extend(ctx, b))
        b->extras->emits_ns = ctx->flight_ns + clock_ns(def->emitter.delay);
    fly_on(ctx, b);
    ctx->flight_ns = flight_ns;
}

/* Returns a bullet whose timer is off to the pool. Its reference to its batch passes to the caller.
 */
static void recycle(sim_context *ctx, bullet *b)
{
    if (b->extras) {
        bullet_delist(ctx, b);
        ctx->store.ghosts -= b->extras->is_ghost;
        hit_list_release(ctx, b->extras->hits);
        penetration_release(ctx, b);
        pool_give(&ctx->store.extras, b->extras);
    }
    ctx->stats.bullets.live -= !b->is_waiting;
    pool_give(&ctx->store.bullets, b);
}

/* A round of a staggered launch, whose turn has come. */
static void leave_queue(sim_context *ctx, bullet *b)
{
    batch *of = b->batch;
    if (!bullet_terms(b)->volley.is_on || batch_depth(of) > 0 || muzzle_follow_volley(ctx, b)) {
        bullet_start(ctx, b);
        return;
    }
    schedule_cancel(ctx, b);
    recycle(ctx, b);
    batch_release(ctx, of);
}

static msg_bullet_end_event *report_end(sim_context *ctx, const bullet *b, dvec3 position,
                                        msg_ending reason)
{
    msg_bullet_end_event *event = &context_event(ctx, EVENT_TYPE_BULLET_END)->bullet_end;
    *event = (msg_bullet_end_event){b->id, b->batch->def->name, position, reason, .has = {0}};
    return event;
}

/* How far along its segment the bullet stops when it meets something: a skin short of it. A moving
 * obstacle was met a skin early, and may be coming from behind. */
static double stop_distance(const sim_context *ctx, const bullet *b)
{
    const next_hit *next = &b->extras->next;
    return max_of(next->touch.distance - (next->is_moving ? 0 : frame_skin(ctx->scene->frame)), 0);
}

/* Where it is now, but never so near what it is about to meet that a child could start beyond. */
static dvec3 emitting_position(const sim_context *ctx, const bullet *b)
{
    const double flown = trajectory_flown(&b->trajectory, ctx->flight_ns);
    return trajectory_point(&b->trajectory, b->extras->next.kind == HITS_NOTHING
                                                ? flown
                                                : min_of(flown, stop_distance(ctx, b)));
}

static follow_up circumstances(const sim_context *ctx, const bullet *b)
{
    const trajectory *f = &b->trajectory;
    const dvec3 heading = trajectory_heading(f, ctx->flight_ns);
    if (b->extras->next.kind == HITS_NOTHING)
        return (follow_up){HITS_NOTHING, trajectory_point(f, f->length), heading, heading};
    return (follow_up){b->extras->next.kind, trajectory_point(f, stop_distance(ctx, b)), heading,
                       b->extras->next.touch.normal};
}

msg_bullet_end_event *bullet_discard(sim_context *ctx, bullet *b, dvec3 position, msg_ending reason)
{
    batch *of = b->batch;
    msg_bullet_end_event *event = report_end(ctx, b, position, reason);
    schedule_cancel(ctx, b);
    recycle(ctx, b);
    batch_release(ctx, of);
    return event;
}

/* Its splash spares `spared`, who may be NULL, and the obstacle `spared_obstacle`, or 0. */
static void end(sim_context *ctx, bullet *b, const actor *spared, int64_t spared_obstacle)
{
    static const msg_ending reasons[] = {[HITS_NOTHING] = ENDING_EXPIRED,
                                         [HITS_MAP] = ENDING_MAP,
                                         [HITS_ACTOR] = ENDING_ACTOR,
                                         [HITS_BULLET] = ENDING_BULLET};
    const follow_up last = circumstances(ctx, b);
    if (bullet_def(b)->attack.has.splash && !b->extras->is_ghost) {
        damage_splash(ctx, b, last.position, spared);
        encounter_splash(ctx, b, last.position);
        breakable_splash(ctx, b, last.position, spared_obstacle);
    }
    if (last.met == HITS_ACTOR)
        seek_note_hit(ctx, b, b->extras->next.actor);
    report_end(ctx, b, last.position,
               b->extras->is_detonated ? ENDING_DETONATED : reasons[last.met]);

    bullet parent = *b;
    bullet_extras parents_extras;
    hit_entry *hits = b->extras->hits;
    b->extras->hits = NULL;
    if (bullet_def(b)->has.chain) {
        parents_extras = *b->extras;
        parents_extras.hits = hits;
        parent.extras = &parents_extras;
    }
    schedule_cancel(ctx, b);
    recycle(ctx, b); /* First, so that a child can take its place in a full world. */
    launch_chain(ctx, &parent, &last, true);
    hit_list_release(ctx, hits);
    batch_release(ctx, parent.batch);
}

void bullet_finish(sim_context *ctx, bullet *b)
{
    end(ctx, b, NULL, 0);
}

/* The bullet has met something and goes on. */
static void carry_on(sim_context *ctx, bullet *b)
{
    const follow_up passing = circumstances(ctx, b);
    b->trajectory.settled = b->extras->next.touch.distance;
    launch_chain(ctx, b, &passing, false);
}

hit_entry **bullet_hit_list(sim_context *ctx, bullet *b, const actor *who)
{
    (void)ctx, (void)who;
    return bullet_def(b)->shared_hit_list ? &b->batch->hits : &b->extras->hits;
}

/* The actor whom a bullet ends on takes the greater of its direct and its splash damage. */
static bool splash_is_greater(sim_context *ctx, const bullet *b, const damage_info *direct)
{
    damage_info blast;
    return bullet_def(b)->attack.has.splash &&
           damage_splash_on(ctx, b, circumstances(ctx, b).position, direct->victim, &blast) &&
           blast.base_damage * damage_factor(&blast) >
               direct->base_damage * damage_factor(direct) * direct->hitbox;
}

static void meet_actor(sim_context *ctx, bullet *b)
{
    const msg_bullet *def = bullet_def(b);
    actor *who = b->extras->next.actor;
    if (!vs_actors_confirm(ctx, b)) {
        bullet_look(ctx, b);
        return;
    }
    hit_list_set(ctx, ctx->hits->on_contact(ctx, b, who), who,
                 def->hit_cooldown > 0 ? ctx->flight_ns + clock_ns(def->hit_cooldown)
                                       : TIMER_NEVER);
    const bool stops =
        ++b->extras->actors_hit > def->penetrate.actors && def->penetrate.actors >= 0;
    const bool sticks = stops && def->stick >> LAYER_ACTORS & 1;
    const bool ends = stops && !sticks && !bounce_is_off_actors(ctx, b);
    const damage_info direct = damage_direct(ctx, b);
    const bool takes_splash = ends && splash_is_greater(ctx, b, &direct);
    if (!takes_splash)
        ctx->hits->on_damage(ctx, &direct);
    if (ends) {
        end(ctx, b, takes_splash ? NULL : who, 0);
        return;
    }
    seek_note_hit(ctx, b, who);
    b->extras->actor_scale = min_of(b->extras->actor_scale * def->penetrate.damage_scale, 1e6);
    const double distance = stop_distance(ctx, b);
    carry_on(ctx, b);
    if (stops) {
        (sticks ? stick_to_actor : bounce_off_actor)(ctx, b, distance);
        bullet_steer(ctx, b);
    }
    bullet_look(ctx, b);
}

/* `bounced` may be NULL. */
static void report_impact(sim_context *ctx, const bullet *b, msg_outcome outcome,
                          const rebound *bounced)
{
    const next_hit *wall = &b->extras->next;
    context_event(ctx, EVENT_TYPE_IMPACT)->impact =
        (msg_impact_event){b->id,
                           b->batch->def->name,
                           wall->touch.point,
                           wall->touch.normal,
                           wall->label,
                           wall->surface.obstacle,
                           outcome,
                           trajectory_velocity(&b->trajectory, ctx->flight_ns),
                           bounced && !bounced->rests ? bounced->velocity : (dvec3){0},
                           .has = {.material = wall->label != NULL,
                                   .obstacle = wall->surface.obstacle != 0,
                                   .rebound = bounced != NULL}};
}

static bool is_swallowed(const bullet *b)
{
    const char *label = b->extras->next.label;
    const definition *def =
        label ? arsenal_find(bullet_terms(b)->arsenal, DEF_MATERIAL, label) : NULL;
    return def && def->material->swallows;
}

static void meet_map(sim_context *ctx, bullet *b)
{
    const double distance = stop_distance(ctx, b);
    const dvec3 position = trajectory_point(&b->trajectory, distance);
    if (breakable_has_gone(ctx, b)) {
        bullet_look(ctx, b);
        return;
    }
    if (is_swallowed(b)) {
        bullet_discard(ctx, b, position, ENDING_SWALLOWED);
        return;
    }
    const breakable_hit blow = breakable_meet(ctx, b); /* Before it pays for the wall. */
    rebound bounced;
    if (penetration_enter(ctx, b)) {
        report_impact(ctx, b, OUTCOME_PENETRATE, NULL);
        breakable_deal(ctx, b, &blow);
        carry_on(ctx, b);
        penetration_forget_in_time(ctx, b);
        bullet_look(ctx, b);
    } else if (bounce_plan(ctx, b, position, &bounced)) {
        const bool sticks = bullet_def(b)->stick >> LAYER_MAP & 1;
        report_impact(ctx, b, sticks ? OUTCOME_STICK : OUTCOME_BOUNCE, &bounced);
        carry_on(ctx, b);
        bounce_apply(ctx, b, distance, &bounced);
        breakable_deal(ctx, b, &blow);
        fly_on(ctx, b);
    } else {
        report_impact(ctx, b, OUTCOME_STOP, NULL);
        const bool takes_splash = breakable_prefers_splash(b, &blow, position);
        if (!takes_splash)
            breakable_deal(ctx, b, &blow);
        end(ctx, b, NULL, takes_splash ? 0 : blow.obstacle);
    }
}

void bullet_arrive(sim_context *ctx, bullet *b)
{
    assert(ctx->flight_ns <= ctx->now_ns);
    const bool emits = bullet_extras_of(b)->emits_ns <= ctx->flight_ns;
    const next_hit_kind meets = bullet_next_kind(b);
    if (bullet_extras_of(b)->stuck_to)
        stick_follow(ctx, b);
    if (b->is_waiting) {
        leave_queue(ctx, b);
    } else if (bullet_extras_of(b)->is_detonated) {
        bullet_expect_nothing(b);
        end(ctx, b, NULL, 0);
    } else if (penetration_next_exit(b) <= ctx->flight_ns) {
        penetration_forget_passed(ctx, b);
        bullet_look(ctx, b);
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
    } else if (meets == HITS_BULLET) {
        encounter_arrive(ctx, b);
    } else {
        end(ctx, b, NULL, 0);
    }
}

/* For a bullet that has started another segment between two windows. */
static void lay_again(sim_context *ctx, bullet *b)
{
    bullet_steer(ctx, b);
    vs_map_find_level(ctx, b);
}

static void look_ahead(sim_context *ctx, bullet *b, double unused)
{
    (void)unused;
    if (ctx->now_ns == ctx->scene->motion_ns && b->extras) {
        penetration_forget_passed(ctx, b);
        penetration_follow_motion(ctx, b);
        if (b->extras->rests_on && bounce_follow_support(ctx, b))
            lay_again(ctx, b);
    }
    if (!bullet_extras_of(b)->stuck_to) {
        vs_map_find_obstacles(ctx, b);
        vs_actors_find(ctx, b, VS_ACTORS_ANYONE);
    }
    if (bullet_extras_of(b)->is_interactive) /* It looks for the others too. */
        vs_bullets_find(ctx, b);
}

void bullets_look_ahead(sim_context *ctx)
{
    budget_note_memory(&ctx->budget, !ctx->owes_overload);
    ctx->owes_overload = false;
    schedule_scan(ctx, look_ahead, 0);
}

static void give_way(sim_context *ctx, bullet *b, double seconds)
{
    scene *s = ctx->scene;
    const map_view view = map_view_at(ctx->now_ns);
    const dvec3 position = trajectory_position(&b->trajectory, ctx->now_ns);
    const int64_t support = bullet_extras_of(b)->rests_on;
    map_hit pusher = {.surface.obstacle = support};
    motion m;
    if (bullet_extras_of(b)->stuck_to)
        return;
    penetration_follow_movers(ctx, b, seconds);
    const bool is_shoved = vs_map_find_pusher(ctx, b, seconds, &pusher);
    if (!map_obstacle(&s->map, &view, pusher.surface.obstacle, &m) || motion_is_still(&m))
        return;
    m = motion_after(&m, pusher.seconds);
    dvec3 shift = motion_carry(&m, position, seconds - pusher.seconds);
    const bool is_stopped = vs_map_limit_shift(ctx, b, position, &shift);
    const dvec3 end = vec_add(position, shift);
    if (!is_shoved && !is_stopped) {
        const trajectory_rules rules = bullet_rules(ctx, bullet_def(b));
        trajectory_redirect(&b->trajectory, ctx->now_ns, 0, (dvec3){0});
        b->trajectory.origin = end;
        trajectory_plan(&b->trajectory, &rules);
        bullet_expect_nothing(b);
        return;
    }
    bounce_let_go(ctx, b, end);
    b->trajectory.travelled += vec_length(shift);
    lay_again(ctx, b);
    if (!is_shoved)
        return;
    /* It meets the mover where that has arrived. */
    const transform arrived = motion_at(&m, seconds - pusher.seconds);
    const dquat turn = rotation_compose(arrived.rotation, rotation_inverse(m.start.rotation));
    pusher.touch =
        (sweep_hit){0, transform_out(&arrived, transform_in(&m.start, pusher.touch.point)),
                    rotation_turn(turn, pusher.touch.normal)};
    pusher.is_moving = false;
    bullet_expect_wall(ctx, b, &pusher, ctx->now_ns);
}

void bullets_give_way(sim_context *ctx, double seconds)
{
    schedule_scan(ctx, give_way, seconds);
}

void bullets_follow_actors(sim_context *ctx)
{
    for (size_t i = 0; i < ctx->store.interactive.count; i++) {
        bullet *b = ctx->store.interactive.items[i];
        if (!b->extras->stuck_to || stick_follow(ctx, b))
            continue;
        b->extras->stuck_to = b->extras->stuck_life = 0;
        bounce_let_go(ctx, b, b->trajectory.origin);
        lay_again(ctx, b);
        schedule_set(ctx, b);
    }
}

static bool feels_gravity_or_wind(const msg_bullet *def)
{
    return def->gravity_scale != 0 || def->late.gravity_scale != 0 || def->drag > 0 ||
           def->has.ballistics;
}

void bullets_follow_gravity(sim_context *ctx)
{
    for (uint32_t slot = 0; slot < ctx->store.bullets.span; slot++) {
        bullet *b = pool_item(&ctx->store.bullets, slot);
        if (!b || b->is_waiting || !feels_gravity_or_wind(bullet_def(b)))
            continue;
        trajectory *f = &b->trajectory;
        trajectory_redirect(f, ctx->now_ns, trajectory_flown(f, ctx->now_ns),
                            trajectory_velocity(f, ctx->now_ns));
        lay_again(ctx, b);
        schedule_set(ctx, b);
    }
    /* Some bullet may not know of its wall. */
    ctx->owes_overload |= ctx->budget.exceeded == budget_memory_limit;
}

void bullets_abandon(sim_context *ctx, msg_ending reason)
{
    for (const cull_entry *next = schedule_clear(ctx); ctx->store.bullets.taken; next++) {
        bullet *b = pool_item(&ctx->store.bullets, next->slot);
        batch *of = b->batch;
        if (b->is_waiting)
            announce(ctx, b);
        report_end(ctx, b, trajectory_position(&b->trajectory, ctx->now_ns), reason);
        recycle(ctx, b);
        batch_release(ctx, of);
    }
}
