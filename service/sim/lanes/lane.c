#include "service/sim/lanes/lane.h"

#include <string.h>

#include "service/sim/lanes/ballistics.h"
#include "service/sim/lanes/dry_run.h"
#include "service/sim/shots/smoke.h"

static inline void override(msg_lane_settings *settings, const msg_lane_overrides *with)
{
    static const msg_lane_overrides none;
    if (memcmp(&with->has, &none.has, sizeof none.has) == 0)
        return;
#define TAKE(field) settings->field = with->has.field ? with->field : settings->field
    TAKE(radius);
    TAKE(graze_margin);
    TAKE(muzzle_clearance);
    TAKE(overshoot);
    TAKE(lookahead);
    TAKE(max_sidestep);
    TAKE(sidestep_clearance);
    TAKE(allow_grazing);
    TAKE(allow_self_damage);
    TAKE(check_geometry);
#undef TAKE
}

msg_lane_settings lane_settings_for(const scene *s, const msg_mode *mode, const actor *who,
                                    const msg_lane_overrides *query)
{
    msg_lane_settings settings = s->lane;
    if (mode)
        override(&settings, &mode->lane);
    override(&settings, &who->lane);
    if (query)
        override(&settings, query);
    return settings;
}

bool lane_plan(lane *l, sim_context *ctx, const lane_question *question, int64_t time_ns,
               msg_reason *why)
{
    l->ctx = ctx;
    l->question = question;
    l->time_ns = time_ns;
    budget_spend(&ctx->budget, 1);
    l->tube.frame = ctx->scene->frame;
    if (!question->is_flight)
        return plan_line(ctx, &question->req, time_ns, &l->plan.line, why);
    if (!plan_shot(ctx, &question->req, time_ns, &l->plan, why))
        return false;
    *why = REASON_UNREACHABLE; /* A shot may be fired out of range, but is not recommended. */
    return !l->plan.falls_short || question->fires_short;
}

static void lay_tube(lane *l)
{
    tube_lay(&l->tube, l->tube.frame, &l->path, l->is_walled ? 0 : l->question->settings.overshoot);
}

void lane_lay_straight(lane *l, double wall)
{
    const sight_line *line = &l->plan.line;
    const shot_request *req = &l->question->req;
    l->is_walled = isfinite(wall);
    l->path.points[0] = line->muzzle;
    l->path.points[1] = l->is_walled ? vec_along(line->muzzle, line->direction, wall) : line->goal;
    l->path.count = 2;
    l->path.direction = line->direction;
    l->path.flare = l->question->is_bare
                        ? 0
                        : ballistics_flare(req, plan_stray_degrees(l->ctx, req, l->time_ns));
    lay_tube(l);
}

bool lane_is_in_smoke(const lane *l)
{
    const sight_line *line = &l->plan.line;
    return l->question->settings.check_geometry && line->has_goal &&
           smoke_hides(l->ctx, line->muzzle, line->goal, 0);
}

void lane_lay_flight(lane *l, bool minds_walls)
{
    l->is_walled = dry_run_path(l, minds_walls, &l->path).is_walled;
    l->path.flare = ballistics_flare(&l->question->req, l->plan.spread);
    lay_tube(l);
}
