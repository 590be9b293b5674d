#include "service/sim/bullet.h"

#include "service/sim/contact.h"
#include "service/sim/harm.h"
#include "service/sim/launch.h"
#include "service/sim/passage.h"
#include "service/sim/schedule.h"

/* A bullet that needs sight looks again this soon, or after flying this far, at someone whom it
 * overlaps but cannot see. */
#define SIGHT_RETRY_SECONDS 0.05
#define SIGHT_RETRY_METRES 0.25

/* Finds the next thing on the present segment. */
static void look(run *r, bullet *b)
{
    passage_find_wall(r, b);
    contact_find(r, b, CONTACT_ANYONE);
    schedule_set(r, b);
}

void bullet_steer(run *r, bullet *b)
{
    const scene *s = r->scene;
    flight_rules rules = {bullet_def(b), s->frame, s->rules.gravity, NULL};
    const shot_terms *terms = bullet_terms(b);
    const actor *lock = rules.def->has.homing ? scene_life(s, terms->lock, terms->lock_life) : NULL;
    dvec3 quarry;
    if (lock && run_is_alive(r, lock)) {
        quarry = actor_center(lock, s->frame, b->flight.starts_ns);
        rules.quarry = &quarry;
    }
    flight_plan(&b->flight, &rules);
    passage_follow_turn(r, b);
    run_spend(r, 1);
}

static void fly_on(run *r, bullet *b)
{
    bullet_steer(r, b);
    look(r, b);
}

bullet *bullet_create(run *r, batch *of)
{
    const bool is_reused = r->bullets.taken < r->bullets.peak;
    if (!schedule_reserve(r, (size_t)r->bullets.span + 1)) {
        r->is_out_of_memory = true;
        return NULL;
    }
    bullet *b = run_take(r, &r->bullets);
    if (!b)
        return NULL;
    b->id = ++r->serials.bullet;
    b->batch = of;
    b->is_reused = is_reused;
    of->references++;
    return b;
}

static void announce(run *r, bullet *b)
{
    const batch *of = b->batch;
    const int64_t owner = bullet_terms(b)->owner.id;
    b->is_waiting = false;
    r->stats.bullets.spawned++;
    r->stats.bullets.reused += b->is_reused;
    r->stats.bullets.live++;
    run_event(r, EVENT_TYPE_BULLET_SPAWN)->bullet_spawn = (msg_bullet_spawn_event){
        b->id,
        of->def->name,
        batch_shot(of)->id,
        of->id,
        owner,
        batch_parent_id(of),
        batch_depth(of),
        b->flight.origin,
        b->flight.velocity,
        .has = {.owner = owner != 0, .parent_id = batch_parent_id(of) != 0}};
}

void bullet_start(run *r, bullet *b)
{
    const msg_bullet *def = bullet_def(b);
    if (b->flight.launch_ns > r->now_ns) {
        b->is_waiting = true;
        schedule_set(r, b);
        return;
    }
    announce(r, b);
    if (def->has.emitter && bullet_extend(r, b))
        b->extras->emits_ns = r->now_ns + clock_ns(def->emitter.delay);
    fly_on(r, b);
}

/* Returns a bullet whose timer is off to the pool. Its reference to its batch passes to the caller.
 */
static void recycle(run *r, bullet *b)
{
    if (b->extras) {
        marks_release(r, b->extras->hits);
        passage_release(r, b);
        pool_give(&r->extras, b->extras);
    }
    r->stats.bullets.live -= !b->is_waiting;
    pool_give(&r->bullets, b);
}

static void report_end(run *r, const bullet *b, dvec3 position, msg_ending reason)
{
    run_event(r, EVENT_TYPE_BULLET_END)->bullet_end =
        (msg_bullet_end_event){b->id, b->batch->def->name, position, reason, .has = {0}};
}

/* How far along its segment the bullet stops when it meets something: just short of it. */
static double stop_distance(const run *r, const bullet *b)
{
    return greater(b->extras->next.touch.distance - frame_skin(r->scene->frame), 0);
}

/* Where it is now, but never so near what it is about to meet that a child could start beyond. */
static dvec3 emitting_position(const run *r, const bullet *b)
{
    const double flown = flight_flown(&b->flight, r->now_ns);
    return flight_point(&b->flight, b->extras->next.kind == MEETS_NOTHING
                                        ? flown
                                        : lesser(flown, stop_distance(r, b)));
}

static follow_up circumstances(const run *r, const bullet *b)
{
    const flight *f = &b->flight;
    const dvec3 heading = flight_heading(f, r->now_ns);
    if (b->extras->next.kind == MEETS_NOTHING)
        return (follow_up){MEETS_NOTHING, flight_point(f, f->length), heading, heading};
    return (follow_up){b->extras->next.kind, flight_point(f, stop_distance(r, b)), heading,
                       b->extras->next.touch.normal};
}

static void end(run *r, bullet *b)
{
    static const msg_ending reasons[] = {
        [MEETS_NOTHING] = ENDING_EXPIRED, [MEETS_MAP] = ENDING_MAP, [MEETS_ACTOR] = ENDING_ACTOR};
    const follow_up last = circumstances(r, b);
    if (bullet_def(b)->attack.has.splash)
        harm_splash(r, b, last.position, last.met == MEETS_ACTOR ? b->extras->next.actor : NULL);
    report_end(r, b, last.position, reasons[last.met]);
    bullet parent = *b;
    bullet_extras parents_extras = *b->extras;
    parent.extras = &parents_extras;
    schedule_cancel(r, b);
    recycle(r, b); /* First, so that a child can take its place in a full world. */
    launch_chain(r, &parent, &last, true);
    batch_release(r, parent.batch);
}

/* The bullet has met something and goes on. */
static void carry_on(run *r, bullet *b)
{
    const follow_up passing = circumstances(r, b);
    b->flight.settled = b->extras->next.touch.distance;
    launch_chain(r, b, &passing, false);
}

static void send_twin(run *r, const bullet *b, const actor *missed, bool loses_lock)
{
    bullet *twin = bullet_create(r, b->batch);
    if (!twin || !bullet_extend(r, twin))
        return;
    const pool_link link = twin->extras->link;
    *twin->extras = *b->extras;
    twin->extras->link = link;
    twin->flight = b->flight;
    twin->seed = b->seed;
    twin->extras->hits = marks_copy(r, b->extras->hits);
    twin->extras->crossings = passage_copy(r, b);
    twin->flight.is_locked_out |= loses_lock;
    marks_set(r, &twin->extras->hits, missed, TIMER_NEVER);
    look(r, twin);
}

/* In a check, sends on a twin that misses the actor, who may be dead by the time the real one
 * comes, or have been hit by another of a batch that shares its list. */
static void follow_the_miss(run *r, const bullet *b, const actor *who)
{
    const msg_bullet *def = bullet_def(b);
    const bool is_quarry =
        def->has.homing && !b->flight.is_locked_out && who->side.id == bullet_terms(b)->lock;
    const bool has_fellows = r->bullets.taken > 1;
    if (is_quarry)
        send_twin(r, b, who, true);
    const bool chain_cares =
        def->has.chain && (def->chain.each_hit || def->chain.when == WHEN_HIT_ACTOR ||
                           def->chain.when == WHEN_NO_ACTOR_HIT);
    if (def->penetrate.actors < 0 && def->penetrate.damage_scale > 0 && !chain_cares)
        return; /* It goes on to do the same either way. */
    if (def->shared_hit_list && def->hit_cooldown > 0 && has_fellows)
        r->work_left = -1; /* Its fellows could put its hit off to any moment: too many futures. */
    if (!is_quarry || def->shared_hit_list)
        send_twin(r, b, who, false);
}

static int64_t sight_retry_ns(const run *r, const bullet *b)
{
    const double step = SIGHT_RETRY_METRES * r->scene->frame->per_metre;
    return clock_ns(step / greater(b->flight.speed, step / SIGHT_RETRY_SECONDS));
}

static void meet_actor(run *r, bullet *b)
{
    const msg_bullet *def = bullet_def(b);
    actor *who = b->extras->next.actor;
    if (!contact_holds(r, b)) {
        look(r, b);
        return;
    }
    if (def->needs_sight && !contact_in_sight(r, b)) {
        marks_set(r, &b->extras->hits, who, r->now_ns + sight_retry_ns(r, b));
        look(r, b);
        return;
    }
    if (r->kind == RUN_CHECK)
        follow_the_miss(r, b, who);
    /* A check keeps no shared list: one that spared an actor is the same as a miss. */
    marks_set(r, def->shared_hit_list && r->kind != RUN_CHECK ? &b->batch->hits : &b->extras->hits,
              who, def->hit_cooldown > 0 ? r->now_ns + clock_ns(def->hit_cooldown) : TIMER_NEVER);
    harm_direct(r, b);
    if (++b->extras->actors_hit > def->penetrate.actors && def->penetrate.actors >= 0) {
        end(r, b);
        return;
    }
    b->extras->actor_scale = lesser(b->extras->actor_scale * def->penetrate.damage_scale, 1e6);
    carry_on(r, b);
    look(r, b);
}

static msg_impact_event *report_impact(run *r, const bullet *b, msg_outcome outcome)
{
    const meeting *wall = &b->extras->next;
    msg_impact_event *event = &run_event(r, EVENT_TYPE_IMPACT)->impact;
    *event = (msg_impact_event){
        b->id,
        b->batch->def->name,
        wall->touch.point,
        wall->touch.normal,
        wall->label,
        wall->surface.obstacle,
        outcome,
        flight_velocity(&b->flight, r->now_ns),
        .has = {.material = wall->label != NULL, .obstacle = wall->surface.obstacle != 0}};
    return event;
}

static void bounce(run *r, bullet *b)
{
    const scene *s = r->scene;
    const flight_rules rules = {bullet_def(b), s->frame, s->rules.gravity, NULL};
    flight *f = &b->flight;
    const dvec3 velocity = flight_rebound(f, &rules, r->now_ns, b->extras->next.touch.normal);
    f->is_resting = vec_is_zero(velocity);
    b->extras->rests_on = f->is_resting ? b->extras->next.surface.obstacle : 0;
    msg_impact_event *event = report_impact(r, b, OUTCOME_BOUNCE);
    event->rebound = velocity;
    event->has.rebound = true;
    b->extras->bounces++;
    carry_on(r, b);
    flight_redirect(f, r->now_ns, stop_distance(r, b), velocity);
    fly_on(r, b);
}

/* One that an obstacle has closed round has nowhere to bounce to. */
static bool can_bounce(const run *r, const bullet *b)
{
    const msg_bullet *def = bullet_def(b);
    if (!def->has.bounce || b->extras->bounces >= r->scene->limits.max_bounces ||
        (def->bounce.count >= 0 && b->extras->bounces >= def->bounce.count))
        return false;
    const obstacle *met = terrain_obstacle(&r->scene->terrain, b->extras->next.surface.obstacle);
    return !met || !convex_box_encloses(&met->box, flight_point(&b->flight, stop_distance(r, b)));
}

static void meet_map(run *r, bullet *b)
{
    if (passage_cross(r, b)) {
        report_impact(r, b, OUTCOME_PENETRATE);
        carry_on(r, b);
        look(r, b);
    } else if (can_bounce(r, b)) {
        bounce(r, b);
    } else {
        report_impact(r, b, OUTCOME_STOP);
        end(r, b);
    }
}

void bullet_arrive(run *r, bullet *b)
{
    const bool emits = bullet_extras_of(b)->emits_ns <= r->now_ns;
    const meeting_kind meets = bullet_meets(b);
    if (b->is_waiting) {
        bullet_start(r, b);
    } else if (!emits && meets == MEETS_NOTHING && !b->flight.is_last) {
        flight_continue(&b->flight);
        fly_on(r, b);
    } else if (!bullet_extend(r, b)) {
        return; /* The overload that follows will end it. */
    } else if (emits) {
        b->extras->emits_ns += clock_ns(bullet_def(b)->emitter.interval);
        launch_emit(r, b, emitting_position(r, b));
        schedule_set(r, b);
    } else if (meets == MEETS_ACTOR) {
        meet_actor(r, b);
    } else if (meets == MEETS_MAP) {
        meet_map(r, b);
    } else {
        end(r, b);
    }
}

void bullets_follow_map(run *r)
{
    for (uint32_t slot = 0; slot < r->bullets.span; slot++) {
        bullet *b = pool_item(&r->bullets, slot);
        if (!b || b->is_waiting)
            continue;
        const int64_t support = bullet_extras_of(b)->rests_on;
        if (support && !passage_touches(r, b, support)) {
            b->extras->rests_on = 0;
            b->flight.is_resting = false;
            flight_redirect(&b->flight, r->now_ns, 0, (dvec3){0});
            bullet_steer(r, b);
        }
        passage_follow_map(r, b);
        schedule_set(r, b);
    }
}

void bullets_follow_gravity(run *r)
{
    for (uint32_t slot = 0; slot < r->bullets.span; slot++) {
        bullet *b = pool_item(&r->bullets, slot);
        if (!b || b->is_waiting ||
            (bullet_def(b)->gravity_scale == 0 && bullet_def(b)->late.gravity_scale == 0))
            continue;
        flight *f = &b->flight;
        flight_redirect(f, r->now_ns, flight_flown(f, r->now_ns), flight_velocity(f, r->now_ns));
        bullet_steer(r, b);
        passage_find_wall(r, b);
        schedule_set(r, b);
    }
    r->owes_overload |= r->is_out_of_memory; /* Some bullet may not know of its wall. */
}

void bullets_abandon(run *r, msg_ending reason)
{
    for (const lookout_entry *next = schedule_clear(r); r->bullets.taken; next++) {
        bullet *b = pool_item(&r->bullets, next->slot);
        batch *of = b->batch;
        if (b->is_waiting)
            announce(r, b);
        report_end(r, b, flight_position(&b->flight, r->now_ns), reason);
        recycle(r, b);
        batch_release(r, of);
    }
}
