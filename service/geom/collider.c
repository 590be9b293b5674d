/* In the shape's own space the sphere follows a curve. It is swept along chords of that curve, made
 * wider by as much as the curve can stray from them. What a widened chord misses is a true miss.
 * Where one touches, the chords shrink until the straying is within the tolerance. */
#include "service/geom/collider.h"

/* The most that anything turns, in radians, during one chord. */
#define WIDEST_TURN 1.0

/* After this many chords the tolerance widens, so that a long graze comes to an end. After the
 * most, one chord stands for all the rest, however fast the shape spins. */
enum { PATIENT_CHORDS = 96, MOST_CHORDS = 4096 };

/* Bounds on how fast the shape moves within its first motion's origin. */
typedef struct {
    double spin, speed, morph;
    double offset; /* Of the shape's origin, at the start. */
} rates;

static rates rates_of(const collider *c)
{
    rates sum = {.spin = vec_length(c->motions[0].spin),
                 .morph = max_of(vec_length(c->morph.a), vec_length(c->morph.b)) +
                          fabs(c->morph.radius)};
    for (size_t i = 1; i < c->motion_count; i++) {
        sum.spin += vec_length(c->motions[i].spin);
        sum.speed += vec_length(c->motions[i].velocity);
        sum.offset += vec_length(c->motions[i].start.position);
    }
    return sum;
}

static transform place_at(const collider *c, double seconds)
{
    transform place = motion_at(&c->motions[0], seconds);
    for (size_t i = 1; i < c->motion_count; i++) {
        const transform inner = motion_at(&c->motions[i], seconds);
        place = transform_compose(&place, &inner);
    }
    return place;
}

static convex solid_at(const collider *c, double seconds)
{
    convex solid = c->solid;
    if (solid.kind == CONVEX_BOX) {
        solid.box.half_size =
            vec_max(vec_along(solid.box.half_size, c->morph.b, seconds), (dvec3){0});
    } else {
        solid.capsule.a = vec_along(solid.capsule.a, c->morph.a, seconds);
        solid.capsule.b = vec_along(solid.capsule.b, c->morph.b, seconds);
        solid.capsule.radius = max_of(solid.capsule.radius + c->morph.radius * seconds, 0);
    }
    return solid;
}

/* The sphere from `starts` on, as the shape sees it. Exact if nothing spins. */
static moving_sphere chord_of(const collider *c, const moving_sphere *sphere, bool spins,
                              double starts, double duration)
{
    const transform place = place_at(c, starts);
    moving_sphere chord = {
        transform_in(&place, vec_along(sphere->origin, sphere->velocity, starts)), sphere->velocity,
        max_of(sphere->radius + sphere->growth * starts, 0), sphere->growth, duration};
    if (spins && duration > 0) {
        const transform later = place_at(c, starts + duration);
        const dvec3 end =
            transform_in(&later, vec_along(sphere->origin, sphere->velocity, starts + duration));
        chord.velocity = vec_scale(vec_sub(end, chord.origin), 1 / duration);
        return chord;
    }
    for (const motion *m = c->motions; m < c->motions + c->motion_count; m++)
        chord.velocity = rotation_turn(rotation_inverse(m->start.rotation),
                                       vec_sub(chord.velocity, m->velocity));
    return chord;
}

/* A chord against the shape as it is at `seconds`. */
static bool meet_chord(const collider *c, const collider_query *query, const moving_sphere *chord,
                       double seconds, bool leaving_is_free, level_hit *hit)
{
    const convex solid = solid_at(c, seconds);
    if (!c->mesh && !leaving_is_free)
        return convex_meet(&solid, chord, &hit->touch);
    const double speed = vec_length(chord->velocity);
    if (leaving_is_free && speed <= query->tolerance)
        return false;
    const sweep path = {chord->origin, vec_unit_or(chord->velocity, (dvec3){0, 0, 1}),
                        speed * chord->duration, chord->radius, leaving_is_free};
    if (!(c->mesh ? level_cast(c->mesh, &path, c->faces, hit)
                  : convex_cast(&solid, &path, &hit->touch)))
        return false;
    hit->touch.distance = speed > 0 ? hit->touch.distance / speed : 0;
    return true;
}

static bool report(const collider *c, double seconds, level_hit *hit)
{
    const transform place = place_at(c, seconds);
    hit->touch = (sweep_hit){seconds, transform_out(&place, hit->touch.point),
                             rotation_turn(place.rotation, hit->touch.normal)};
    return true;
}

bool collider_meet(const collider *c, const collider_query *query, level_hit *hit)
{
    const moving_sphere *sphere = &query->sphere;
    const rates most = rates_of(c);
    if (most.spin == 0 && most.morph == 0) {
        const moving_sphere line = chord_of(c, sphere, false, 0, sphere->duration);
        return meet_chord(c, query, &line, 0, query->leaving_is_free, hit) &&
               report(c, hit->touch.distance, hit);
    }
    moving_sphere relative = *sphere;
    relative.origin = vec_sub(sphere->origin, c->motions[0].start.position);
    relative.velocity = vec_sub(sphere->velocity, c->motions[0].velocity);
    double starts, ends;
    if (!sphere_nears_origin(&relative, c->reach + query->tolerance, &starts, &ends))
        return false;

    const double furthest = c->reach + sphere->radius + max_of(sphere->growth * ends, 0) +
                            most.offset + most.speed * ends;
    const double swerve =
        most.spin * (most.spin * furthest + 2 * (vec_length(relative.velocity) + most.speed));
    double width = ends - starts, tolerance = query->tolerance;
    for (int chords = 0; starts <= query->until; chords++) {
        width = min_of(width, WIDEST_TURN / (most.spin + 1e-30));
        const bool is_last = width >= ends - starts || chords == MOST_CHORDS;
        const double duration = is_last ? ends - starts : width;
        const double stray = (swerve * duration / 8 + most.morph / 2) * duration;
        const bool is_fine = stray <= tolerance || chords == MOST_CHORDS;
        moving_sphere chord = chord_of(c, sphere, most.spin > 0, starts, duration);
        chord.radius += is_fine ? 0 : stray;
        if (!meet_chord(c, query, &chord, starts + duration / 2, is_fine && query->leaving_is_free,
                        hit)) {
            if (is_last)
                return false;
            starts += duration;
            width *= 2;
        } else if (is_fine) {
            return report(c, starts + hit->touch.distance, hit);
        } else {
            starts = min_of(starts + hit->touch.distance, ends);
            width = duration / 4;
        }
        if (chords >= PATIENT_CHORDS)
            tolerance *= 1.0625;
    }
    return false;
}
