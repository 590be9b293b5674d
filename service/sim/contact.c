#include "service/sim/contact.h"

#define TURN_ERROR_METRES 1e-6
#define PATIENT_TURN_STEPS 64
#define SIGHT_INSET_METRES 0.02 /* So that the floor does not hide the feet that stand on it. */

bool contact_figure(const run *r, const actor *a, int64_t time_ns, int64_t rewind_ns, figure *form)
{
    if (a->born_ns > time_ns - rewind_ns)
        return false;
    *form = actor_figure(a, r->scene->frame, time_ns - rewind_ns);
    return true;
}

/* The times, within the sphere's, at which it may be touching a figure. False if there are none. */
static bool within_reach(const figure *form, const frame *f, const moving_sphere *sphere,
                         double *first, double *last)
{
    const dvec3 center = vec_along(form->position, f->axes.up, form->hull.height / 2);
    const dvec3 offset = vec_sub(sphere->origin, center);
    const double reach = form->reach + sphere->radius +
                         greater(sphere->growth * sphere->duration, 0) + frame_skin(f);
    const double rate = vec_dot(sphere->velocity, sphere->velocity);
    const double nearest = rate > 1e-200 ? -vec_dot(offset, sphere->velocity) / rate : 0;
    const dvec3 miss = vec_along(offset, sphere->velocity, nearest);
    const double room = reach * reach - vec_dot(miss, miss);
    if (room < 0)
        return false;
    const double half = rate > 1e-200 ? sqrt(room / rate) : sphere->duration;
    *first = greater(nearest - half, 0);
    *last = lesser(nearest + half, sphere->duration);
    return *first <= *last;
}

static bool meet_still(run *r, const figure *form, const moving_sphere *sphere, figure_hit *hit)
{
    double first, last;
    if (!within_reach(form, r->scene->frame, sphere, &first, &last))
        return false;
    run_spend(r, 1 + (int64_t)form->hitbox_count / 4);
    return figure_meet(form, r->scene->frame, sphere, hit);
}

/* The part of a sphere's motion that begins after `starts` seconds. */
static moving_sphere piece_of(const moving_sphere *sphere, double starts, double duration)
{
    return (moving_sphere){vec_along(sphere->origin, sphere->velocity, starts), sphere->velocity,
                           greater(sphere->radius + sphere->growth * starts, 0), sphere->growth,
                           duration};
}

/* Gives `form` the actor's facing half way between two times. Returns how far any part of him is
 * from that place meanwhile. */
static double hold_still(const actor *a, const frame *f, int64_t from_ns, int64_t to_ns,
                         figure *form)
{
    form->facing = actor_figure(a, f, from_ns + (to_ns - from_ns) / 2).facing;
    const dvec3 held = form->facing.forward;
    return form->reach * greater(vec_distance(held, actor_figure(a, f, from_ns).facing.forward),
                                 vec_distance(held, actor_figure(a, f, to_ns).facing.forward));
}

/* A sphere that starts at `from_ns`, against an actor who moves and perhaps turns meanwhile.
 *
 * He is held still for a piece of time, and the sphere widened by as much as he swings. What that
 * misses is a true miss. Where it touches, the pieces shrink until the swing is negligible. */
static bool meet_moving(run *r, const actor *a, int64_t from_ns, moving_sphere sphere,
                        figure_hit *hit)
{
    const frame *f = r->scene->frame;
    figure form = actor_figure(a, f, from_ns);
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
        run_spend(r, 1 + (int64_t)form.hitbox_count / 4);
        if (!figure_meet(&form, f, &piece, hit)) {
            if (is_last)
                return false;
            starts = lesser(starts + width, last);
            width *= 2;
        } else if (swing > negligible) {
            starts = lesser(starts + hit->touch.distance, last);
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
static bool meet(run *r, const bullet *b, const actor *a, int64_t from_ns, moving_sphere center,
                 figure_hit *hit)
{
    const msg_bullet *def = bullet_def(b);
    figure form;
    if (def->hitscan && !contact_figure(r, a, r->now_ns, bullet_rewind(b), &form))
        return false;
    bool found = false;
    for (size_t i = 0; i <= def->traces.count; i++) {
        moving_sphere sphere = center;
        if (i > 0) {
            const msg_extra_trace *extra = &def->traces.items[i - 1];
            const basis axes = frame_heading(r->scene->frame, b->flight.direction);
            sphere.origin = vec_add(sphere.origin, basis_out(&axes, extra->offset));
            sphere.radius = extra->radius;
            sphere.growth = 0;
        }
        figure_hit met;
        if ((def->hitscan ? meet_still(r, &form, &sphere, &met)
                          : meet_moving(r, a, from_ns, sphere, &met)) &&
            (!found || met.touch.distance < hit->touch.distance)) {
            *hit = met;
            found = true;
        }
    }
    return found;
}

static bool may_hit(const run *r, const bullet *b, const actor *a, contact_scope scope)
{
    const allegiance *owner = &bullet_terms(b)->owner;
    if (a->side.id == owner->id || !run_is_alive(r, a) || scene_rides_with(owner, a) ||
        id_listed(&r->inquiry.ignore, a->side.id))
        return false;
    const msg_relation relation = scene_relation(r->scene, owner, a);
    return (bullet_def(b)->affects >> relation & 1) &&
           (scope == CONTACT_ANYONE || relation != RELATION_FRIEND);
}

double contact_reach(const msg_bullet *def)
{
    double radius = greater(def->radius, def->grow.radius);
    for (size_t i = 0; i < def->traces.count; i++)
        radius =
            greater(radius, vec_length(def->traces.items[i].offset) + def->traces.items[i].radius);
    return radius;
}

/* How a projectile meets `a` from `from_ns` on, if it does by `until_ns`. */
static bool meet_in_flight(run *r, const bullet *b, actor *a, int64_t from_ns, int64_t until_ns,
                           meeting *met)
{
    const flight *f = &b->flight;
    moving_sphere center = {flight_position(f, from_ns), vec_scale(f->direction, f->speed),
                            .duration = clock_seconds(until_ns + 1 - from_ns)};
    center.radius = flight_radius(f, bullet_def(b), from_ns, &center.growth);
    figure_hit hit;
    if (!meet(r, b, a, from_ns, center, &hit))
        return false;
    const double seconds = hit.touch.distance;
    hit.touch.distance = lesser(flight_flown(f, from_ns) + f->speed * seconds, f->length);
    *met = (meeting){MEETS_ACTOR, from_ns + clock_ns(seconds), hit.touch, hit.zone, .actor = a};
    return met->due_ns <= until_ns;
}

static bool meet_at_once(run *r, const bullet *b, actor *a, double until, meeting *met)
{
    const flight *f = &b->flight;
    const moving_sphere center = {flight_point(f, f->settled), f->direction, bullet_def(b)->radius,
                                  0, greater(until - f->settled, 0)};
    figure_hit hit;
    if (!meet(r, b, a, r->now_ns, center, &hit))
        return false;
    hit.touch.distance += f->settled;
    *met = (meeting){MEETS_ACTOR, r->now_ns, hit.touch, hit.zone, .actor = a};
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
    const double reach = a->stance.reach + stretch->radius + 2 * frame_skin(f);
    return vec_dot(miss, miss) > reach * reach;
}

bool contact_find(run *r, bullet *b, contact_scope scope)
{
    const msg_bullet *def = bullet_def(b);
    const flight *f = &b->flight;
    const bool is_walled = bullet_meets(b) != MEETS_NOTHING;
    const int64_t from_ns = clock_later(r->now_ns, f->starts_ns);
    const int64_t until_ns = clock_earlier(r->horizon_ns, bullet_clear_until(b));
    const double until = !def->hitscan ? flight_flown(f, until_ns)
                         : is_walled   ? lesser(bullet_meeting_distance(b), f->length)
                                       : f->length;
    run_spend(r, 1);
    const dvec3 from = flight_position(f, from_ns);
    const double reach = contact_reach(def);
    const actor_set near = bullet_rewind(b) > 0 ? scene_everyone(r->scene)
                                                : scene_near(r->scene, from, flight_point(f, until),
                                                             reach, from_ns, until_ns);
    if (near.count == 0)
        return false;
    run_spend(r, (int64_t)near.count / 8);

    /* It is tested for a nanosecond longer than it flies, in which it may move and grow. */
    const moving_sphere stretch = {from, vec_scale(f->direction, f->speed),
                                   (def->has.grow ? 4 * reach : reach) + f->speed * 1e-9, 0,
                                   clock_seconds(until_ns + 1 - from_ns)};
    const mark *own = bullet_extras_of(b)->hits, *shared = b->batch->hits;
    bool found = false;
    for (size_t i = 0; i < near.count; i++) {
        actor *a = r->scene->actors.items[near.indices[i]];
        if (!def->hitscan && passes_wide_of(r->scene->frame, &stretch, from_ns, a))
            continue;
        const int64_t allowed_ns =
            clock_later(from_ns, clock_later(marks_until(&own, a), marks_until(&shared, a)));
        meeting met;
        if (allowed_ns > until_ns || !may_hit(r, b, a, scope) ||
            !(def->hitscan ? meet_at_once(r, b, a, until, &met)
                           : meet_in_flight(r, b, a, allowed_ns, until_ns, &met)))
            continue;
        if (!bullet_extend(r, b))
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

bool contact_holds(const run *r, const bullet *b)
{
    const mark *shared = b->batch->hits;
    return run_is_alive(r, b->extras->next.actor) &&
           marks_until(&shared, b->extras->next.actor) <= r->now_ns;
}

bool contact_in_sight(run *r, const bullet *b)
{
    const figure form =
        actor_figure(b->extras->next.actor, r->scene->frame, r->now_ns - bullet_rewind(b));
    return contact_sees(r, bullet_terms(b)->arsenal,
                        flight_point(&b->flight, b->extras->next.touch.distance), form.position,
                        &form.hull);
}

bool contact_sees(run *r, const arsenal *materials, dvec3 from, dvec3 feet, const hull *of)
{
    const frame *f = r->scene->frame;
    const double inset = lesser(SIGHT_INSET_METRES * f->per_metre, of->height / 2);
    const double heights[] = {of->height / 2, of->height - inset, inset};
    const terrain_filter solid = {.materials = materials, .blocks = BLOCKS_BULLETS};
    for (size_t i = 0; i < 3; i++) {
        run_spend(r, 1);
        if (!terrain_blocks(&r->scene->terrain, from, vec_along(feet, f->axes.up, heights[i]), 0,
                            &solid))
            return true;
    }
    return false;
}

const actor *contact_trace(run *r, const sweep *path, const contact_view *view, figure_hit *hit)
{
    scene *s = r->scene;
    const actor_set near =
        view->rewind_ns > 0
            ? scene_everyone(s)
            : scene_near(s, path->origin, vec_along(path->origin, path->direction, path->range),
                         path->radius, view->time_ns, view->time_ns);
    const moving_sphere sphere = {path->origin, path->direction, path->radius, 0, path->range};
    const actor *first = NULL;
    run_spend(r, 1 + (int64_t)near.count / 8);
    for (size_t i = 0; i < near.count; i++) {
        const actor *a = s->actors.items[near.indices[i]];
        figure form;
        figure_hit met;
        if (run_is_alive(r, a) && a->side.id != view->from->id &&
            !scene_rides_with(view->from, a) && !id_listed(view->ignore, a->side.id) &&
            contact_figure(r, a, view->time_ns, view->rewind_ns, &form) &&
            meet_still(r, &form, &sphere, &met) &&
            (!first || met.touch.distance < hit->touch.distance)) {
            first = a;
            *hit = met;
        }
    }
    return first;
}
