/* Puts a lane and its friends to the sieve, which knows only floats. */
#pragma once
#include "service/sim/lane.h"

/* The sieve is for tubes that are straight, do not flare, and have a length. */
static inline bool lane_sieve_suits(const lane *l)
{
    return l->question->roster && l->path.count == 2 && l->path.flare == 0 &&
           !vec_equal(l->path.points[0], l->path.points[1]);
}

sieve_terms lane_sieve_terms(const lane *l, double bound);

/* Follows `other`. For each unit of the amount, the lane's ends move by `rates` and `seconds` pass.
 */
sieve_track lane_sieve_track(const lane *l, const sieve_terms *terms, const actor *other,
                             tube_shift rates, double seconds);

/* Readies a search of the roster, with the lane's ends shifted, `wait` seconds after its moment.
 * The sieve must suit the lane. False as roster_aim. */
static inline bool lane_sieve_probe(const lane *l, const sieve_terms *terms, tube_shift shift,
                                    double wait, roster_probe *probe)
{
    const frame *f = l->tube.frame;
    probe->roster = l->question->roster;
    probe->scene = l->run->scene;
    probe->shooter = l->question->wish.who;
    probe->terms = terms;
    return roster_aim(probe, sieve_upright(f, vec_add(l->path.points[0], shift.start)),
                      sieve_upright(f, vec_add(l->path.points[1], shift.end)),
                      (double)(l->time_ns - probe->roster->packed_ns) * 1e-9 + wait);
}
