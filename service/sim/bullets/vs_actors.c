#include "service/sim/bullets/vs_actors.h"

#include "service/sim/core/foresight.h"
#include "service/sim/scene/sight.h"

/* A bullet that needs sight looks again this soon, or after flying this far, at someone whom it
 * overlaps but cannot see. */
#define SIGHT_RETRY_SECONDS 0.05
#define SIGHT_RETRY_METRES 0.1
#define LONGEST_PASS 3600 /* In seconds. */

/* The first touch of any of the bullet's spheres, of which `center` is the main one. */
static bool meet(const frame *in, const bullet *b, const posed_body *body,
                 const moving_sphere *center, double until, body_hit *hit)
{
    const msg_extra_trace_list *traces = &bullet_def(b)->traces;
    bool found = posed_body_meet(body, in, center, until, hit);
    for (size_t i = 0; i < traces->count; i++) {
        const basis axes = frame_heading(in, b->trajectory.direction);
        const moving_sphere sphere = {
            vec_add(center->origin, basis_out(&axes, traces->items[i].offset)), center->velocity,
            traces->items[i].radius, 0, center->duration};
        body_hit met;
        if (posed_body_meet(body, in, &sphere, until, &met) &&
            (!found || met.touch.distance < hit->touch.distance)) {
            *hit = met;
            found = true;
        }
    }
    return found;
}

/* Whether a bullet whose centre is `touch->distance` along its segment has a clear line to the
 * point that it touches, or to another part of him that is within its radius. */
static bool is_in_sight(sim_context *ctx, const bullet *b, const posed_body *body,
                        const sweep_hit *touch)
{
    double growth;
    const sight eye = {&ctx->scene->map,
                       ctx->scene->frame,
                       bullet_view(b, ctx->flight_ns),
                       bullet_filter(ctx, b),
                       trajectory_point(&b->trajectory, touch->distance),
                       trajectory_radius(&b->trajectory, bullet_def(b), ctx->flight_ns, &growth)};
    return !map_blocks(eye.map, &eye.view, eye.from, touch->point, &eye.filter) ||
           sight_exposure(&eye, body, 1e-9) > 0;
}

static double sight_step(const frame *in, const bullet *b)
{
    return max_of(SIGHT_RETRY_METRES * in->per_metre, definition_reach(bullet_def(b)) / 16);
}

static bool may_hit(const sim_context *ctx, const allegiance *owner, uint32_t affects,
                    const actor *a)
{
    return a->side.id != owner->id && context_is_alive(ctx, a) && !scene_rides_with(owner, a) &&
           affects >> scene_relation(ctx->scene, owner, a) & 1;
}

/* From when a bullet may hit its owner, whom a hitscan bullet starts inside; or TIMER_NEVER. */
static int64_t owner_allowed_from(const sim_context *ctx, const bullet *b, const actor *owner)
{
    const msg_bullet *def = bullet_def(b);
    const bool has_left = !def->hitscan || bullet_extras_of(b)->bounces || batch_depth(b->batch);
    return def->has.hits_owner_after && has_left && def->affects >> RELATION_SELF & 1 &&
                   context_is_alive(ctx, owner)
               ? b->trajectory.launch_ns + (def->hitscan ? 0 : clock_ns(def->hits_owner_after))
               : TIMER_NEVER;
}

/* Follows the actor through each span of his motion, and the bullet through each piece of its
 * segment, from `from_ns` on. */
static bool meet_in_flight(const sim_context *ctx, const bullet *b, actor *a, int64_t from_ns,
                           int64_t until_ns, next_hit *met)
{
    const trajectory *f = &b->trajectory;
    while (from_ns <= until_ns) {
        const posed_body body = foresight_body(ctx, a, from_ns);
        const trajectory_piece piece = trajectory_piece_at(f, from_ns);
        /* It is tested for a nanosecond longer than it flies, so that no touch falls between two.
         */
        const int64_t ends_ns = clock_earlier(body.until_ns, piece.ends_ns) + 1;
        const double flown =
            f->pieces && from_ns == piece.starts_ns ? piece.from : trajectory_flown(f, from_ns);
        moving_sphere center = {trajectory_point(f, flown), vec_scale(f->direction, piece.speed),
                                .duration = clock_seconds(ends_ns - from_ns)};
        center.radius = trajectory_radius(f, bullet_def(b), from_ns, &center.growth);
        body_hit hit;
        if (meet(ctx->scene->frame, b, &body, &center, clock_seconds(until_ns + 1 - from_ns),
                 &hit)) {
            const double seconds = hit.touch.distance;
            hit.touch.distance = min_of(flown + piece.speed * seconds, f->length);
            *met = (next_hit){HITS_ACTOR, false,      from_ns + clock_ns(seconds),     hit.touch,
                              hit.zone,   .actor = a, .damage_scale = hit.damage_scale};
            if (met->due_ns <= until_ns)
                return true;
        }
        from_ns = piece.ends_ns < f->ends_ns ? ends_ns - 1 : body.until_ns;
    }
    return false;
}

/* For a hitscan bullet, up to the distance `until`. */
static bool meet_at_once(sim_context *ctx, const bullet *b, actor *a, int64_t seen_ns, double until,
                         next_hit *met)
{
    const trajectory *f = &b->trajectory;
    const frame *in = ctx->scene->frame;
    const posed_body body = posed_body_frozen(foresight_body(ctx, a, seen_ns));
    for (double from = min_of(f->settled, until); from <= until;) {
        const moving_sphere center = {trajectory_point(f, from), f->direction,
                                      bullet_def(b)->radius, 0, until - from};
        body_hit hit;
        if (!meet(in, b, &body, &center, center.duration, &hit))
            break;
        hit.touch.distance += from;
        *met = (next_hit){HITS_ACTOR,
                          false,
                          ctx->flight_ns,
                          hit.touch,
                          hit.zone,
                          .actor = a,
                          .damage_scale = hit.damage_scale};
        if (!bullet_def(b)->needs_sight || is_in_sight(ctx, b, &body, &hit.touch))
            return true;
        from = hit.touch.distance + sight_step(in, b);
    }
    return false;
}

/* A quick test by bounding spheres, for a projectile in the present, which rules out most. If the
 * segment has pieces, it narrows the times to those in which he is near the line, and the bullet
 * near that part of it. */
static inline bool passes_near(const frame *in, const trajectory *f, const moving_sphere *stretch,
                               const actor *a, int64_t *from_ns, int64_t *until_ns)
{
    const dvec3 center = actor_center(a, in, *from_ns);
    const double reach = actor_reach(a, in) + 2 * frame_skin(in);
    moving_sphere relative = {vec_sub(stretch->origin, center),
                              vec_sub(stretch->velocity, a->velocity), stretch->radius, 0,
                              stretch->duration};
    double first, last;
    if (!f->pieces)
        return sphere_nears_origin(&relative, reach, &first, &last);
    relative.origin = vec_flatten(relative.origin, f->direction);
    relative.velocity = vec_flatten(relative.velocity, f->direction);
    if (!sphere_nears_origin(&relative, reach, &first, &last))
        return false;
    const double along = vec_dot(vec_sub(center, f->origin), f->direction);
    const double pace = vec_dot(a->velocity, f->direction), room = reach + stretch->radius;
    const double nearest = max_of(along + min_of(pace * first, pace * last) - room, 0);
    const double furthest = max_of(along + max_of(pace * first, pace * last) + room, 0);
    /* Each time is widened by 2 ns, for its rounding. */
    const int64_t first_ns =
        clock_later(*from_ns + clock_ns(first), trajectory_time_at(f, nearest)) - 2;
    *until_ns = clock_earlier(
        *until_ns, clock_earlier(*from_ns + clock_ns(last), trajectory_time_at(f, furthest)) + 2);
    *from_ns = trajectory_find_piece(f, first_ns).starts_ns;
    return first_ns <= *until_ns;
}

void vs_actors_find(sim_context *ctx, bullet *b, vs_actors_scope scope)
{
    const msg_bullet *def = bullet_def(b);
    const trajectory *f = &b->trajectory;
    scene *s = ctx->scene;
    const int64_t from_ns = clock_later(ctx->flight_ns, f->starts_ns);
    const int64_t until_ns = clock_earlier(ctx->horizon_ns, bullet_clear_until(b));
    const int64_t seen_ns = bullet_view(b, from_ns).time_ns;
    const double until = !def->hitscan ? trajectory_flown(f, until_ns)
                         : bullet_next_kind(b) != HITS_NOTHING
                             ? min_of(bullet_next_distance(b), f->length)
                             : f->length;
    const dvec3 from = trajectory_position(f, from_ns);
    /* In the further nanosecond for which it is tested, it may grow, and move at up to three times
     * its mean speed. */
    const double reach = definition_reach(def) * (def->has.grow ? 1.001 : 1) + f->speed * 3e-9;
    const actor_set near =
        scene_near(s, from, trajectory_point(f, until), reach + foresight_margin(ctx, until_ns),
                   seen_ns, seen_ns + (until_ns - from_ns));
    if (near.count == 0)
        return;

    const moving_sphere stretch = {from, vec_scale(f->direction, f->speed), reach, 0,
                                   clock_seconds(until_ns + 1 - from_ns)};
    const bool is_present = !def->hitscan && from_ns >= s->window_starts_ns;
    const uint32_t affects =
        def->affects & (scope == VS_ACTORS_ANYONE ? ~0u : ~(1u << RELATION_FRIEND));
    const hit_entry *own = bullet_extras_of(b)->hits, *shared = b->batch->hits;
    bool found = false;
    for (size_t i = 0; i < near.count; i++) {
        actor *a = s->actors.items[near.indices[i]];
        const bool is_plain = def->hitscan || foresight_is_plain(ctx, a);
        int64_t first_ns = from_ns, last_ns = until_ns;
        if (is_present && is_plain && !passes_near(s->frame, f, &stretch, a, &first_ns, &last_ns))
            continue;
        if (!is_plain) {
            moving_sphere around = stretch;
            around.radius += 2 * trajectory_lag(f);
            last_ns = clock_earlier(until_ns, foresight_last_chance(ctx, a, &around, from_ns));
        }
        const int64_t swept_ns = first_ns > from_ns ? first_ns : bullet_swept_from(ctx, b);
        const bool is_owner = a->side.id == bullet_terms(b)->owner.id;
        const int64_t exists_ns =
            is_owner ? clock_later(a->born_ns, owner_allowed_from(ctx, b, a)) : a->born_ns;
        const int64_t allowed_ns =
            clock_later(clock_later(swept_ns, exists_ns),
                        clock_later(hit_list_until(&own, a), hit_list_until(&shared, a)));
        next_hit met;
        if (allowed_ns > last_ns || last_ns < from_ns ||
            !(is_owner || may_hit(ctx, &bullet_terms(b)->owner, affects, a)) ||
            id_listed(&ctx->ignore, a->side.id) ||
            !(def->hitscan ? a->born_ns <= seen_ns && meet_at_once(ctx, b, a, seen_ns, until, &met)
                           : meet_in_flight(ctx, b, a, allowed_ns, last_ns, &met)))
            continue;
        if (!bullet_extend(ctx, b))
            return;
        met.due_ns = clock_later(met.due_ns, from_ns);
        if (!found || (def->hitscan ? met.touch.distance < b->extras->next.touch.distance
                                    : met.due_ns < b->extras->next.due_ns))
            b->extras->next = met;
        found = true;
        if (!def->hitscan && met.due_ns == from_ns)
            break; /* Nobody after him can come sooner. */
    }
}

/* Whether his body holds the muzzle while, seen from above, he is behind it. */
static bool is_behind_muzzle(const frame *f, const posed_body *body, dvec3 muzzle, dvec3 direction)
{
    return vec_dot(vec_sub(body->position, muzzle), vec_flatten(direction, f->axes.up)) < -1e-9 &&
           vec_equal(posed_body_nearest(body, f, muzzle), muzzle);
}

static bool is_leaving_muzzle(const bullet *b)
{
    const trajectory *f = &b->trajectory;
    const msg_bullet *def = bullet_def(b);
    return f->travelled + b->extras->next.touch.distance == 0 && batch_depth(b->batch) == 0 &&
           bullet_terms(b)->is_from_muzzle && (def->hitscan || (def->speed > 0 && f->speed > 0));
}

bool vs_actors_confirm(sim_context *ctx, bullet *b)
{
    const trajectory *f = &b->trajectory;
    const frame *in = ctx->scene->frame;
    const actor *who = b->extras->next.actor;
    const hit_entry *shared = b->batch->hits;
    if (!context_is_alive(ctx, who) || hit_list_until(&shared, who) > ctx->flight_ns)
        return false;
    const bool needs_sight = bullet_def(b)->needs_sight && !bullet_def(b)->hitscan;
    if (!needs_sight && !is_leaving_muzzle(b))
        return true;

    const posed_body body = foresight_body(ctx, who, bullet_view(b, ctx->flight_ns).time_ns);
    const double speed = trajectory_piece_at(f, ctx->flight_ns).speed;
    double pause = 0;
    /* A launch's offset may have taken it out of his body, but not clear of it. */
    if (is_leaving_muzzle(b) &&
        (is_behind_muzzle(in, &body, f->origin, f->direction) ||
         is_behind_muzzle(in, &body, batch_shot(b->batch)->origin, f->direction)))
        pause = speed > 0 ? 2 * (body.from->reach + definition_reach(bullet_def(b))) / speed : 0;
    else if (needs_sight && !is_in_sight(ctx, b, &body, &b->extras->next.touch))
        pause = min_of(sight_step(in, b) / (speed + 1e-30), SIGHT_RETRY_SECONDS);
    else
        return true;
    hit_list_set(ctx, &b->extras->hits, who,
                 ctx->flight_ns + 1 + clock_ns(min_of(pause, LONGEST_PASS)));
    return false;
}

const actor *vs_actors_trace(sim_context *ctx, const sweep *path, const actor_filter *filter,
                             body_hit *hit)
{
    static const allegiance nobody;
    scene *s = ctx->scene;
    const actor_set near =
        scene_near(s, path->origin, vec_along(path->origin, path->direction, path->range),
                   path->radius, filter->time_ns, filter->time_ns);
    const moving_sphere sphere = {path->origin, path->direction, path->radius, 0, path->range};
    const uint32_t affects = filter->bullet ? filter->bullet->affects : ~0u;
    const actor *first = NULL;
    for (size_t i = 0; i < near.count; i++) {
        const actor *a = s->actors.items[near.indices[i]];
        if (a->born_ns > filter->time_ns ||
            !may_hit(ctx, filter->from ? filter->from : &nobody, affects, a) ||
            (filter->ignore && id_listed(filter->ignore, a->side.id)))
            continue;
        const posed_body body = posed_body_frozen(actor_posed_body(a, filter->time_ns));
        body_hit met;
        if (posed_body_meet(&body, s->frame, &sphere, path->range, &met) &&
            (!first || met.touch.distance < hit->touch.distance) &&
            !(filter->bullet && is_behind_muzzle(s->frame, &body, path->origin, path->direction))) {
            first = a;
            *hit = met;
        }
    }
    return first;
}
