#include "service/sim/lane_sieve.h"

sieve_terms lane_sieve_terms(const lane *l, double bound)
{
    const msg_lane_settings *settings = &l->question->settings;
    /* The least clearance that is on must stay on. */
    const double clearance =
        settings->muzzle_clearance > 0 ? greater(settings->muzzle_clearance, 1e-30) : 0;
    return (sieve_terms){(float)bound, (float)settings->lookahead, (float)settings->overshoot,
                         (float)clearance, (float)(TUBE_BEHIND_METRES * l->tube.frame->per_metre)};
}

sieve_track lane_sieve_track(const lane *l, const actor *other, tube_shift rates, double seconds)
{
    const basis *axes = &l->tube.frame->axes;
    const dvec3 muzzle = l->path.points[0], line = vec_sub(l->path.points[1], muzzle);
    const column axis = lane_column(l, other, 0);
    const double speeds =
        sieve_size(axis.velocity) + sieve_size(rates.start) + sieve_size(rates.end);
    sieve_track track = {.rise = (float)vec_dot(axis.rise, axes->up),
                         .radius = (float)axis.radius,
                         .slack = (float)sieve_slack(sieve_size(muzzle) + sieve_size(line) +
                                                     speeds * SIEVE_SPEED_SECONDS)};
    sieve_put(track.foot, basis_in(axes, vec_sub(axis.foot, muzzle)));
    sieve_put(track.foot_rate,
              basis_in(axes, vec_sub(vec_scale(axis.velocity, seconds), rates.start)));
    sieve_put(track.line, basis_in(axes, line));
    sieve_put(track.line_rate, basis_in(axes, vec_sub(rates.end, rates.start)));
    sieve_put(track.velocity, basis_in(axes, axis.velocity));
    return track;
}

bool lane_sieve_probe(const lane *l, const sieve_terms *terms, tube_shift shift, double wait,
                      roster_probe *probe)
{
    if (!lane_sieve_suits(l))
        return false;
    const basis *axes = &l->tube.frame->axes;
    probe->roster = l->question->roster;
    probe->scene = l->run->scene;
    probe->shooter = l->question->wish.who;
    probe->terms = terms;
    return roster_aim(probe, basis_in(axes, vec_add(l->path.points[0], shift.start)),
                      basis_in(axes, vec_add(l->path.points[1], shift.end)),
                      clock_seconds(l->time_ns - probe->roster->packed_ns) + wait);
}
