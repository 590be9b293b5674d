#include "service/sim/bullets/vs_actors.h"

#define TURN_ERROR_METRES 1e-6
#define PATIENT_TURN_STEPS 64
#define SIGHT_INSET_METRES 0.02 /* So that the floor does not hide the feet that stand on it. */

bool vs_actors_rewound_body(const sim_context *ctx, const actor *a, int64_t time_ns,
                            int64_t rewind_ns, posed_body *form)
{
    if (a->born_ns > time_ns - rewind_ns)
        return false;
    *form = actor_posed_body(a, ctx->scene->frame, time_ns - rewind_ns);
    return true;
}

/* The times, within the sphere's, at which it may be touching a figure. False if there are none. */
static bool within_reach(const posed_body *form, const frame *f, const moving_sphere *sphere,
                         double *first, double *last)
{
    const dvec3 center = vec_along(form->position, f->axes.up, form->hull.height / 2);
    const dvec3 offset = vec_sub(sphere->origin, center);
    const double reach =
        form->reach + sphere->radius + max_of(sphere->growth * sphere->duration, 0) + frame_skin(f);
    const double rate = vec_dot(sphere->velocity, sphere->velocity);
    const double nearest = rate > 1e-200 ? -vec_dot(offset, sphere->velocity) / rate : 0;
    const dvec3 miss = vec_along(offset, sphere->velocity, nearest);
    const double room = reach * reach - vec_dot(miss, miss);
    if (room < 0)
        return false;
    const double half = rate > 1e-200 ? sqrt(room / rate) : sphere->duration;
    *first = max_of(nearest - half, 0);
    *last = min_of(nearest + half, sphere->duration);
    return *first <= *last;
}

static bool meet_still(sim_context *ctx, const posed_body *form, const moving_sphere *sphere,
                       body_hit *hit)
{
    double first, last;
    if (!within_reach(form, ctx->scene->frame, sphere, &first, &last))
        return false;
    context_spend(ctx, 1 + (int64_t)form->hitbox_count / 4);
    return posed_body_meet(form, ctx->scene->frame, sphere, hit);
}

/* The part of a sphere's motion that begins after `starts` seconds. */
static moving_sphere piece_of(const moving_sphere *sphere, double starts, double duration)
{
    return (moving_sphere){vec_along(sphere->origin, sphere->velocity, starts), sphere->velocity,
                           max_of(sphere->radius + sphere->growth * starts, 0), sphere->growth,
                           duration};
}

/* Gives `form` the actor's facing half way between two times. Returns how far any part of him is
 * from that place meanwhile. */
static double hold_still(const actor *a, const frame *f, int64_t from_ns, int64_t to_ns,
                         posed_body *form)
{
    form->facing = actor_posed_body(a, f, from_ns + (to_ns - from_ns) / 2).facing;
    const dvec3 held = form->facing.forward;
    return form->reach * max_of(vec_distance(held, actor_posed_body(a, f, from_ns).facing.forward),
                                vec_distance(held, actor_posed_body(a, f, to_ns).facing.forward));
}

/* A sphere that starts at `from_ns`, against an actor who moves and perhaps turns meanwhile.
 *
 * He is held still for a piece of time, and the sphere widened by as much as he swings. What that
 * misses is a true miss. Where it touches, the pieces shrink until the swing is negligible. */
static bool meet_moving(sim_context *ctx, const actor *a, int64_t from_ns, moving_sphere sphere,
                        body_hit *hit)
{
    const frame *f = ctx->scene->frame;
    posed_body form = actor_posed_body(a, f, from_ns);
    double starts, last;
    sphere.velocity = vec_sub(sphere.velocity, a->velocity);
    if (!within_reach(&form, f, &sphere, &starts, &last))
        return false;
    const bool turns = actor_turn_between(a, from_ns, from_ns + clock_ns(last)) > 0;
    double width = last - starts, negligible = TURN_ERROR_METRES * f->per_metre;
    for (int step = 0;; step++) {
        const bool is_last = width >= last - starts;
        moving_sphere piece = piece_of(&sphere, starts, is_last ? last - starts : width);
        const double swing = turns ? hold_still(a, f, from_ns + clock_ns(starts),
                                                from_ns + clock_ns(starts + piece.duration), &form)
                                   : 0;
        piece.radius += swing > negligible ? swing : 0;
        context_spend(ctx, 1 + (int64_t)form.hitbox_count / 4);
        if (!posed_body_meet(&form, f, &piece, hit)) {
            if (is_last)
                return false;
            starts = min_of(starts + width, last);
            width *= 2;
        } else if (swing > negligible) {
            starts = min_of(starts + hit->touch.distance, last);
            width = piece.duration / 4;
        } else {
            hit->touch.distance += starts;
            hit->touch.point = vec_along(hit->touch.point, a->velocity, hit->touch.distance);
            return true;
        }
        if (step >= PATIENT_TURN_STEPS) /* A long graze must end. */
            negligible *= 1.125;
    }
}

/* The first touch of any of the bullet's spheres, of which `center` is the main one. Times are from
 * `from_ns`; for a hitscan bullet they are distances. */
static bool meet(sim_context *ctx, const bullet *b, const actor *a, int64_t from_ns,
                 moving_sphere center, body_hit *hit)
{
    const msg_bullet *def = bullet_def(b);
    posed_body form;
    if (def->hitscan && !vs_actors_rewound_body(ctx, a, ctx->now_ns, bullet_rewind(b), &form))
        return false;
    bool found = false;
    for (size_t i = 0; i <= def->traces.count; i++) {
        moving_sphere sphere = center;
        if (i > 0) {
            const msg_extra_trace *extra = &def->traces.items[i - 1];
            const basis axes = frame_heading(ctx->scene->frame, b->trajectory.direction);
            sphere.origin = vec_add(sphere.origin, basis_out(&axes, extra->offset));
            sphere.radius = extra->radius;
            sphere.growth = 0;
        }
        body_hit met;
        if ((def->hitscan ? meet_still(ctx, &form, &sphere, &met)
                          : meet_moving(ctx, a, from_ns, sphere, &met)) &&
            (!found || met.touch.distance < hit->touch.distance)) {
            *hit = met;
            found = true;
        }
    }
    return found;
}

static bool may_hit(const sim_context *ctx, const bullet *b, const actor *a, vs_actors_scope scope)
{
    const allegiance *owner = &bullet_terms(b)->owner;
    if (a->side.id == owner->id || !context_is_alive(ctx, a) || scene_rides_with(owner, a) ||
        id_listed(&ctx->check.ignore, a->side.id))
        return false;
    const msg_relation relation = scene_relation(ctx->scene, owner, a);
    return (bullet_def(b)->affects >> relation & 1) &&
           (scope == VS_ACTORS_ANYONE || relation != RELATION_FRIEND);
}

double vs_actors_reach(const msg_bullet *def)
{
    double radius = max_of(def->radius, def->grow.radius);
    for (size_t i = 0; i < def->traces.count; i++)
        radius =
            max_of(radius, vec_length(def->traces.items[i].offset) + def->traces.items[i].radius);
    return radius;
}

/* How a projectile meets `a` from `from_ns` on, if it does by `until_ns`. */
static bool meet_in_flight(sim_context *ctx, const bullet *b, actor *a, int64_t from_ns,
                           int64_t until_ns, next_hit *met)
{
    const trajectory *f = &b->trajectory;
    moving_sphere center = {trajectory_position(f, from_ns), vec_scale(f->direction, f->speed),
                            .duration = clock_seconds(until_ns + 1 - from_ns)};
    center.radius = trajectory_radius(f, bullet_def(b), from_ns, &center.growth);
    body_hit hit;
    if (!meet(ctx, b, a, from_ns, center, &hit))
        return false;
    const double seconds = hit.touch.distance;
    hit.touch.distance = min_of(trajectory_flown(f, from_ns) + f->speed * seconds, f->length);
    *met = (next_hit){HITS_ACTOR, from_ns + clock_ns(seconds), hit.touch, hit.zone, .actor = a};
    return met->due_ns <= until_ns;
}

static bool meet_at_once(sim_context *ctx, const bullet *b, actor *a, double until, next_hit *met)
{
    const trajectory *f = &b->trajectory;
    const moving_sphere center = {trajectory_point(f, f->settled), f->direction,
                                  bullet_def(b)->radius, 0, max_of(until - f->settled, 0)};
    body_hit hit;
    if (!meet(ctx, b, a, ctx->now_ns, center, &hit))
        return false;
    hit.touch.distance += f->settled;
    *met = (next_hit){HITS_ACTOR, ctx->now_ns, hit.touch, hit.zone, .actor = a};
    return true;
}

/* A quick form of within_reach, for a projectile's whole stretch and all its spheres. Its margin is
 * twice as wide, so it rules out only those whom that would, which costs no work. */
static inline bool passes_wide_of(const frame *f, const moving_sphere *stretch, int64_t from_ns,
                                  const actor *a)
{
    const dvec3 offset = vec_sub(stretch->origin, actor_center(a, f, from_ns));
    const dvec3 velocity = vec_sub(stretch->velocity, a->velocity);
    const double nearest = -vec_dot(offset, velocity) / (vec_dot(velocity, velocity) + 1e-200);
    const dvec3 miss = vec_along(offset, velocity, clamped(nearest, 0, stretch->duration));
    const double reach = a->pose.reach + stretch->radius + 2 * frame_skin(f);
    return vec_dot(miss, miss) > reach * reach;
}

bool vs_actors_find(sim_context *ctx, bullet *b, vs_actors_scope scope)
{
    const msg_bullet *def = bullet_def(b);
    const trajectory *f = &b->trajectory;
    const bool is_walled = bullet_next_kind(b) != HITS_NOTHING;
    const int64_t from_ns = clock_later(ctx->now_ns, f->starts_ns);
    const int64_t until_ns = clock_earlier(ctx->horizon_ns, bullet_clear_until(b));
    const double until = !def->hitscan ? trajectory_flown(f, until_ns)
                         : is_walled   ? min_of(bullet_next_distance(b), f->length)
                                       : f->length;
    context_spend(ctx, 1);
    const dvec3 from = trajectory_position(f, from_ns);
    const double reach = vs_actors_reach(def);
    const actor_set near =
        bullet_rewind(b) > 0
            ? scene_everyone(ctx->scene)
            : scene_near(ctx->scene, from, trajectory_point(f, until), reach, from_ns, until_ns);
    if (near.count == 0)
        return false;
    context_spend(ctx, (int64_t)near.count / 8);

    /* It is tested for a nanosecond longer than it flies, in which it may move and grow. */
    const moving_sphere stretch = {from, vec_scale(f->direction, f->speed),
                                   (def->has.grow ? 4 * reach : reach) + f->speed * 1e-9, 0,
                                   clock_seconds(until_ns + 1 - from_ns)};
    const hit_entry *own = bullet_extras_of(b)->hits, *shared = b->batch->hits;
    bool found = false;
    for (size_t i = 0; i < near.count; i++) {
        actor *a = ctx->scene->actors.items[near.indices[i]];
        if (!def->hitscan && passes_wide_of(ctx->scene->frame, &stretch, from_ns, a))
            continue;
        const int64_t allowed_ns =
            clock_later(from_ns, clock_later(hit_list_until(&own, a), hit_list_until(&shared, a)));
        next_hit met;
        if (allowed_ns > until_ns || !may_hit(ctx, b, a, scope) ||
            !(def->hitscan ? meet_at_once(ctx, b, a, until, &met)
                           : meet_in_flight(ctx, b, a, allowed_ns, until_ns, &met)))
            continue;
        if (!bullet_extend(ctx, b))
            return false;
        if (!found || (def->hitscan ? met.touch.distance < b->extras->next.touch.distance
                                    : met.due_ns < b->extras->next.due_ns))
            b->extras->next = met;
        found = true;
        if (!def->hitscan && met.due_ns == from_ns)
            break; /* Nobody after him can come sooner. */
    }
    return found;
}

bool vs_actors_holds(const sim_context *ctx, const bullet *b)
{
    const hit_entry *shared = b->batch->hits;
    return context_is_alive(ctx, b->extras->next.actor) &&
           hit_list_until(&shared, b->extras->next.actor) <= ctx->now_ns;
}

bool vs_actors_in_sight(sim_context *ctx, const bullet *b)
{
    const posed_body form =
        actor_posed_body(b->extras->next.actor, ctx->scene->frame, ctx->now_ns - bullet_rewind(b));
    return vs_actors_sees(ctx, bullet_terms(b)->arsenal,
                          trajectory_point(&b->trajectory, b->extras->next.touch.distance),
                          form.position, &form.hull);
}

bool vs_actors_sees(sim_context *ctx, const arsenal *materials, dvec3 from, dvec3 feet,
                    const hull *of)
{
    const frame *f = ctx->scene->frame;
    const double inset = min_of(SIGHT_INSET_METRES * f->per_metre, of->height / 2);
    const double heights[] = {of->height / 2, of->height - inset, inset};
    const map_filter solid = {.materials = materials, .blocks = BLOCKS_BULLETS};
    for (size_t i = 0; i < 3; i++) {
        context_spend(ctx, 1);
        if (!collision_blocks(&ctx->scene->map, from, vec_along(feet, f->axes.up, heights[i]), 0,
                              &solid))
            return true;
    }
    return false;
}

const actor *vs_actors_trace(sim_context *ctx, const sweep *path, const vs_actors_view *view,
                             body_hit *hit)
{
    scene *s = ctx->scene;
    const actor_set near =
        view->rewind_ns > 0
            ? scene_everyone(s)
            : scene_near(s, path->origin, vec_along(path->origin, path->direction, path->range),
                         path->radius, view->time_ns, view->time_ns);
    const moving_sphere sphere = {path->origin, path->direction, path->radius, 0, path->range};
    const actor *first = NULL;
    context_spend(ctx, 1 + (int64_t)near.count / 8);
    for (size_t i = 0; i < near.count; i++) {
        const actor *a = s->actors.items[near.indices[i]];
        posed_body form;
        body_hit met;
        if (context_is_alive(ctx, a) && a->side.id != view->from->id &&
            !scene_rides_with(view->from, a) && !id_listed(view->ignore, a->side.id) &&
            vs_actors_rewound_body(ctx, a, view->time_ns, view->rewind_ns, &form) &&
            meet_still(ctx, &form, &sphere, &met) &&
            (!first || met.touch.distance < hit->touch.distance)) {
            first = a;
            *hit = met;
        }
    }
    return first;
}
