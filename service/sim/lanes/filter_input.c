#include "service/sim/lanes/filter_input.h"

#include "service/geom/float4.h"

filter_terms lane_filter_terms(const lane *l, double bound)
{
    const msg_lane_settings *settings = &l->question->settings;
    /* The least clearance that is on must stay on. */
    const double clearance =
        settings->muzzle_clearance > 0 ? max_of(settings->muzzle_clearance, 1e-30) : 0;
    return (filter_terms){(float)bound, (float)settings->lookahead, (float)settings->overshoot,
                          (float)clearance, (float)(TUBE_BEHIND_METRES * l->tube.frame->per_metre)};
}

filter_track lane_filter_track(const lane *l, const filter_terms *terms, const actor *other,
                               tube_shift rates, double seconds)
{
    const frame *f = l->tube.frame;
    const hull *h = &other->pose.hull;
    const dvec3 muzzle = l->path.points[0], velocity = other->velocity;
    dvec3 foot = filter_upright(f, vec_sub(actor_position(other, l->time_ns), muzzle));
    foot.z += hull_axis_low(h);
    const dvec3 foot_rate = filter_upright(f, vec_sub(vec_scale(velocity, seconds), rates.start));
    const dvec3 line = filter_upright(f, vec_sub(l->path.points[1], muzzle));
    const dvec3 line_rate = filter_upright(f, vec_sub(rates.end, rates.start));
    const dvec3 drift = filter_upright(f, vec_scale(velocity, terms->lookahead));
    const double slack =
        filter_slack(filter_size(muzzle) + l->ctx->scene->top_speed * FILTER_SPEED_SECONDS);
    return (filter_track){
        FILTER_FLOATS(foot),
        FILTER_FLOATS(foot_rate),
        FILTER_FLOATS(line),
        FILTER_FLOATS(line_rate),
        FILTER_FLOATS(drift),
        (float)(hull_axis_high(h) - hull_axis_low(h)),
        (float)h->radius,
        (float)(filter_size(foot) + filter_size(drift) + h->height + h->radius) + terms->bound +
            terms->clearance,
        (float)filter_size(foot_rate),
        (float)((filter_size(line) + terms->overshoot) * FLOAT_MARGIN + slack),
        (float)(filter_size(line_rate) * FLOAT_MARGIN + 1e-12 * l->ctx->scene->top_speed)};
}
