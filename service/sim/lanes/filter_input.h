/* Puts a lane and its friends to the sieve, which knows only floats. */
#pragma once
#include "service/sim/lanes/check.h"

/* The sieve is for tubes that are straight, do not flare, and have a length. */
static inline bool lane_filter_suits(const lane *l)
{
    return l->question->team_index && l->path.count == 2 && l->path.flare == 0 &&
           !vec_equal(l->path.points[0], l->path.points[1]);
}

filter_terms lane_filter_terms(const lane *l, double bound);

/* Follows `other`. For each unit of the amount, the lane's ends move by `rates` and `seconds` pass.
 */
filter_track lane_filter_track(const lane *l, const filter_terms *terms, const actor *other,
                               tube_shift rates, double seconds);

/* Readies a search of the roster, with the lane's ends shifted, `wait` seconds after its moment.
 * The sieve must suit the lane. False as team_index_aim. */
static inline bool lane_filter_probe(const lane *l, const filter_terms *terms, tube_shift shift,
                                     double wait, team_index_probe *probe)
{
    const frame *f = l->tube.frame;
    probe->team_index = l->question->team_index;
    probe->scene = l->ctx->scene;
    probe->shooter = l->question->req.who;
    probe->terms = terms;
    return team_index_aim(probe, filter_upright(f, vec_add(l->path.points[0], shift.start)),
                          filter_upright(f, vec_add(l->path.points[1], shift.end)),
                          (double)(l->time_ns - probe->team_index->packed_ns) * 1e-9 + wait);
}
