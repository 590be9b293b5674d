#include "service/sim/lane_sieve.h"

#include "service/geom/float4.h"

sieve_terms lane_sieve_terms(const lane *l, double bound)
{
    const msg_lane_settings *settings = &l->question->settings;
    /* The least clearance that is on must stay on. */
    const double clearance =
        settings->muzzle_clearance > 0 ? greater(settings->muzzle_clearance, 1e-30) : 0;
    return (sieve_terms){(float)bound, (float)settings->lookahead, (float)settings->overshoot,
                         (float)clearance, (float)(TUBE_BEHIND_METRES * l->tube.frame->per_metre)};
}

sieve_track lane_sieve_track(const lane *l, const sieve_terms *terms, const actor *other,
                             tube_shift rates, double seconds)
{
    const frame *f = l->tube.frame;
    const hull *h = &other->stance.hull;
    const dvec3 muzzle = l->path.points[0], velocity = other->velocity;
    dvec3 foot = sieve_upright(f, vec_sub(actor_position(other, l->time_ns), muzzle));
    foot.z += hull_axis_low(h);
    const dvec3 foot_rate = sieve_upright(f, vec_sub(vec_scale(velocity, seconds), rates.start));
    const dvec3 line = sieve_upright(f, vec_sub(l->path.points[1], muzzle));
    const dvec3 line_rate = sieve_upright(f, vec_sub(rates.end, rates.start));
    const dvec3 drift = sieve_upright(f, vec_scale(velocity, terms->lookahead));
    const double slack =
        sieve_slack(sieve_size(muzzle) + l->run->scene->top_speed * SIEVE_SPEED_SECONDS);
    return (sieve_track){
        SIEVE_FLOATS(foot),
        SIEVE_FLOATS(foot_rate),
        SIEVE_FLOATS(line),
        SIEVE_FLOATS(line_rate),
        SIEVE_FLOATS(drift),
        (float)(hull_axis_high(h) - hull_axis_low(h)),
        (float)h->radius,
        (float)(sieve_size(foot) + sieve_size(drift) + h->height + h->radius) + terms->bound +
            terms->clearance,
        (float)sieve_size(foot_rate),
        (float)((sieve_size(line) + terms->overshoot) * FLOAT_MARGIN + slack),
        (float)(sieve_size(line_rate) * FLOAT_MARGIN + 1e-12 * l->run->scene->top_speed)};
}
