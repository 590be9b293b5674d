#include "service/sim/lanes/advice_guess.h"

/* Where the lane would end without its wall. */
static dvec3 far_end(const lane *l)
{
    return l->is_walled ? l->plan.line.goal : l->path.points[l->path.count - 1];
}

/* The lane turns about its far end as the muzzle steps. It must clear him both where he is now and
 * where the lookahead takes him. There is no guess for one so near an end that a shorter step may
 * pass him. */
double guess_step(const obstruction *o)
{
    const lane *l = o->lane;
    const frame *f = l->tube.frame;
    const hull *h = &o->blocker->pose.hull;
    const dvec3 muzzle = l->path.points[0], goal = far_end(l), velocity = o->blocker->velocity;
    const double room = o->bound + h->radius;
    double guess = 0;
    for (int last = 0; last < (vec_is_zero(velocity) ? 1 : 2); last++) {
        const dvec3 feet = vec_along(actor_position(o->blocker, l->time_ns), velocity,
                                     last * l->question->settings.lookahead);
        const dvec3 beside =
            vec_nearest_on_segment(muzzle, goal, vec_along(feet, f->axes.up, h->height / 2));
        const double along = vec_distance(beside, muzzle);
        if (min_of(along, vec_distance(beside, goal)) < room)
            return 0;
        guess = max_of(guess, rule_pivot(muzzle, goal, hull_nearest_on_axis(h, f, feet, beside),
                                         room + l->tube.flare * along, o->start_rate));
    }
    return guess;
}

/* The friend and the lane, as the muzzle sees them. */
typedef struct {
    dvec3 offset, offset_rate; /* His centre, and how fast that changes with a wait. */
    dvec3 span, span_rate;     /* The lane's far end, likewise. */
} approach;

static inline approach approach_after(const obstruction *o, double wait)
{
    const lane *l = o->lane;
    const dvec3 muzzle = l->path.points[0];
    const dvec3 gain = vec_sub(o->blocker->velocity, o->start_rate);
    const dvec3 swing = vec_sub(o->end_rate, o->start_rate);
    return (approach){
        vec_along(vec_sub(actor_center(o->blocker, l->tube.frame, l->time_ns), muzzle), gain, wait),
        gain, vec_along(vec_sub(far_end(l), muzzle), swing, wait), swing};
}

/* How far to the side he must be after some seconds, times the lane's length from above. NAN if he
 * is then near an end, or the lane is over his head or under his feet. */
static inline double width_needed(const obstruction *o, const approach *a, double seconds,
                                  double flare)
{
    const hull *h = &o->blocker->pose.hull;
    const dvec3 up = o->lane->tube.frame->axes.up;
    const dvec3 offset = vec_along(a->offset, a->offset_rate, seconds);
    const dvec3 span = vec_along(a->span, a->span_rate, seconds);
    const double squared = vec_dot(span, span), climb = vec_dot(span, up);
    const double share = vec_dot(offset, span) / squared, length = sqrt(squared);
    const double room = o->bound + h->radius + flare * share * length;
    const double level = squared - climb * climb;
    /* Where the lane passes him, it may be above or below his axis. That leaves less to clear. */
    const double beside = (vec_dot(offset, span) - vec_dot(offset, up) * climb) / level;
    const double clear =
        max_of(fabs(beside * climb - vec_dot(offset, up)) - (h->height / 2 - hull_axis_low(h)), 0);
    if (min_of(share, 1 - share) * length < o->blocker->pose.reach)
        return NAN;
    return sqrt((room * room - clear * clear * level / squared) * level);
}

/* Seen from above, his distance to the side times the lane's length is a quadratic in the wait. So
 * long as that only grows, he cannot leave and come back. */
double guess_wait(const obstruction *o, double wait, double flare)
{
    const dvec3 up = o->lane->tube.frame->axes.up;
    approach a = approach_after(o, wait);
    const dvec3 aside = vec_cross(up, a.span), turn = vec_cross(up, a.span_rate);
    const double side = vec_dot(a.offset_rate, aside) + vec_dot(a.offset, turn) < 0 ? -1 : 1;
    /* Of where he is and where he will be, the one that leaves last. */
    if (side * vec_dot(o->blocker->velocity, aside) < 0)
        a.offset = vec_along(a.offset, o->blocker->velocity, o->lane->question->settings.lookahead);
    const double now = side * vec_dot(a.offset, aside), bend = side * vec_dot(a.offset_rate, turn);
    const double rate = side * (vec_dot(a.offset_rate, aside) + vec_dot(a.offset, turn));
    const double first = width_needed(o, &a, 0, flare);
    const double rough = 2 * (first - now) / (rate + sqrt(rate * rate + 4 * bend * (first - now)));
    if (!(rough > 0 && rate > 0))
        return 0;
    const double then = width_needed(o, &a, rough, flare);
    const double closing = rate + 2 * bend * rough - (then - first) / rough;
    const double seconds = rough + (then - first) / closing;
    return closing > rate / 4 && seconds > 0 ? wait + seconds : 0;
}

/* One who is about an end of the lane can leave it and come back, and so can any while the lane
 * swings. */
double guess_safe_stride(const obstruction *o, double wait, double depth)
{
    const approach a = approach_after(o, wait);
    const dvec3 offsets[] = {a.offset, vec_sub(a.offset, a.span)};
    const dvec3 gains[] = {a.offset_rate, vec_sub(a.offset_rate, a.span_rate)};
    const double near = o->bound + o->blocker->pose.reach +
                        vec_length(o->blocker->velocity) * o->lane->question->settings.lookahead;
    double stride = INFINITY, fastest = 0;
    for (size_t i = 0; i < 2; i++) {
        const double speed = vec_length(gains[i]);
        fastest = max_of(fastest, speed);
        if (speed > 0)
            stride = min_of(stride, (vec_length(offsets[i]) - near) / speed);
    }
    /* As the lane sees it, his way bends by span_rate × speed / length × stride². */
    const double bend = vec_length(a.span_rate) * fastest;
    return bend > 0 ? min_of(stride, sqrt(depth * vec_length(a.span) / bend)) : stride;
}
