#include "service/sim/route.h"

#include "service/base/maths.h"
#include "service/sim/contact.h"
#include "service/sim/passage.h"

#define SAG_METRES 0.01     /* How far a leg may stray from the path, until legs run short. */
#define ARRIVAL_METRES 0.02 /* A wall this near the goal is the goal. */
#define WIDEST_SPREAD 80
#define PLAIN_RANGE_METRES 1000

typedef struct {
    polyline *path;
    dvec3 heading; /* At the start of the last leg. */
    double sag;
} sketch;

/* Extends the last leg to `to`, or starts another if the path has turned too far. */
static void sketch_add(sketch *s, dvec3 heading, dvec3 to)
{
    polyline *path = s->path;
    if (path->count > 1 &&
        vec_distance(to, path->points[path->count - 2]) * vec_distance(heading, s->heading) <=
            8 * s->sag) {
        path->points[path->count - 1] = to;
        return;
    }
    if (path->count == TUBE_MAX_LEGS + 1) {
        for (size_t i = 1; i <= TUBE_MAX_LEGS / 2; i++)
            path->points[i] = path->points[2 * i];
        path->count = TUBE_MAX_LEGS / 2 + 1;
        s->sag *= 4;
    }
    path->points[path->count++] = to;
    s->heading = heading;
}

/* How much further the bullet has to go from the start of its segment; INFINITY if that is unknown.
 */
static double way_left(const run *r, const bullet *b, const shot_plan *plan)
{
    const flight *f = &b->flight;
    const msg_bullet *def = bullet_def(b);
    const actor *lock = scene_actor(r->scene, plan->terms.lock);
    if (!def->has.homing || def->hitscan || !lock || !run_is_alive(r, lock))
        return plan->aim.path_length - f->travelled;
    const dvec3 center = actor_center(lock, r->scene->frame, f->ends_ns);
    const dvec3 nearest = vec_nearest_on_segment(f->origin, flight_point(f, f->length), center);
    return vec_distance(nearest, center) <= lock->stance.hull.radius + def->radius
               ? vec_distance(nearest, f->origin)
               : INFINITY;
}

static bool is_walled(run *r, bullet *b, double left)
{
    for (passage_find_wall(r, b); b->next.kind == MEETS_MAP; passage_find_wall(r, b)) {
        const sweep_hit *touch = &b->next.touch;
        const double lead =
            bullet_def(b)->map_radius / greater(-vec_dot(b->flight.direction, touch->normal), 0.1);
        if (touch->distance + lead + ARRIVAL_METRES * r->scene->frame->per_metre >= left)
            return false;
        if (run_is_spent(r) || !passage_cross(r, b))
            return true;
        b->flight.settled = touch->distance;
        r->now_ns = b->next.due_ns;
    }
    return false;
}

bool route_trace(run *scratch, const shot_plan *plan, polyline *path)
{
    const scene *s = scratch->scene;
    const msg_bullet ray = {.hitscan = true,
                            .range = plan->line.has_goal ? plan->aim.path_length
                                                         : PLAIN_RANGE_METRES * s->frame->per_metre,
                            .affects = UINT32_MAX};
    const definition plain = {.bullet = &ray};
    shot of = {.terms = plan->terms, .arsenal = s->arsenal};
    batch group = {.shot = &of, .def = plan->first.def ? plan->first.def : &plain};
    const flight_rules rules = {group.def->bullet, s->frame, s->rules.gravity, NULL};
    bullet b = {.batch = &group,
                .flight =
                    flight_launch(&rules, scratch->now_ns, plan->line.muzzle, plan->aim.direction,
                                  plan->first.speed_scale, plan->first.carrier_velocity)};

    const sin_cos spread = maths_sin_cos_degrees(lesser(plan->spread, WIDEST_SPREAD));
    path->points[0] = plan->line.muzzle;
    path->count = 1;
    path->direction = plan->aim.direction;
    path->flare = spread.sin / spread.cos;
    sketch drawn = {path, plan->aim.direction, SAG_METRES * s->frame->per_metre};
    bool walled = false;
    for (;;) {
        bullet_steer(scratch, &b);
        double left = INFINITY;
        if (plan->line.has_goal) {
            left = way_left(scratch, &b, plan);
            walled = walled || is_walled(scratch, &b, left);
        } else {
            passage_find_wall(scratch, &b);
            contact_find(scratch, &b, CONTACT_NON_FRIENDS);
            if (b.next.kind != MEETS_NOTHING)
                left = b.next.touch.distance;
        }
        sketch_add(&drawn, b.flight.direction,
                   flight_point(&b.flight, clamped(left, 0, b.flight.length)));
        if (left <= b.flight.length || b.flight.is_last ||
            (!plan->line.has_goal && b.next.kind != MEETS_NOTHING))
            return walled;
        flight_continue(&b.flight);
        scratch->now_ns = b.flight.starts_ns;
    }
}
