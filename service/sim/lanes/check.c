#include "service/sim/lanes/check.h"

#include <string.h>

#include "service/sim/aim/flight_path.h"
#include "service/sim/lanes/advice.h"
#include "service/sim/lanes/nearest_friend.h"
#include "service/sim/lanes/rules.h"
#include "service/sim/lanes/watch.h"
#include "service/sim/world/event_loop.h"

/* Up to this many actors are more quickly gone through than searched for. */
enum { FEW_ACTORS = 16 };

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

/* Readies the run's scratch for one dry flight. */
static sim_context *open_check(const lane *l)
{
    const lane_question *q = l->question;
    const actor *who = q->req.who;
    sim_context *scratch = l->ctx->checker;
    context_begin(scratch, NULL, l->ctx->scene->limits.max_check_work);
    context_branch(scratch, l->ctx, l->time_ns);
    scratch->check.allow_self_damage = q->settings.allow_self_damage;
    scratch->check.ignore = q->ignore;
    scratch->check.owner_shift = q->req.step;
    if (q->is_elsewhere) {
        const dvec3 eye = vec_along(actor_position(who, l->time_ns), l->ctx->scene->frame->axes.up,
                                    who->body->body->eye);
        scratch->check.owner_shift = vec_sub(l->plan.line.muzzle, eye);
    }
    return scratch;
}

static void close_check(const lane *l, const sim_context *scratch)
{
    context_spend(l->ctx, l->ctx->scene->limits.max_check_work - scratch->work_left);
}

bool lane_plan(lane *l, sim_context *ctx, const lane_question *question, int64_t time_ns,
               msg_reason *why)
{
    l->ctx = ctx;
    l->question = question;
    l->time_ns = time_ns;
    l->first_blocker = NULL;
    l->tube.frame = ctx->scene->frame;
    if (!question->is_flight)
        return plan_line(ctx, &question->req, time_ns, &l->plan.line, why);
    if (!plan_shot(ctx, &question->req, time_ns, &l->plan, why))
        return false;
    *why = REASON_UNREACHABLE; /* A shot may be fired out of range, but is not recommended. */
    return !l->plan.falls_short || question->req.options->only_if_clear;
}

void lane_lay(lane *l)
{
    if (l->question->is_flight) {
        sim_context *scratch = open_check(l);
        l->is_walled = flight_path_trace(scratch, &l->plan, &l->path).is_walled;
        close_check(l, scratch);
    } else {
        l->path.points[0] = l->plan.line.muzzle;
        l->path.points[1] = l->plan.line.goal;
        l->path.count = 2;
        l->path.direction = l->plan.line.direction;
        l->path.flare = 0;
    }
    tube_lay(&l->tube, l->tube.frame, &l->path, (tube_shift){0}, l->question->settings.overshoot);
}

actor_set lane_near(const lane *l, const tube *shape, double reach, double wait)
{
    scene *s = l->ctx->scene;
    if (s->actors.count <= FEW_ACTORS)
        return scene_everyone(s);
    dvec3 from, to;
    const double bulge = tube_extent(shape, &from, &to);
    reach = max_of(reach, l->question->settings.muzzle_clearance);
    const int64_t starts_ns = l->time_ns + clock_ns(wait);
    return scene_near(s, from, to, reach + bulge, starts_ns,
                      starts_ns + clock_ns(l->question->settings.lookahead));
}

static void set_verdict(const lane *l, msg_verdict verdict, int64_t blocker,
                        msg_lane_result *result)
{
    result->verdict = verdict;
    result->can_fire = verdict == VERDICT_CLEAR ||
                       (verdict == VERDICT_GRAZING && l->question->settings.allow_grazing);
    result->blocker = verdict == VERDICT_CLEAR ? 0 : blocker;
    result->has.blocker = result->blocker != 0;
    result->has.verdict = true;
}

static void judge_tube(const lane *l, double of_interest, msg_lane_result *result)
{
    const msg_lane_settings *settings = &l->question->settings;
    const nearest_friends found = lane_nearest(l, of_interest);
    result->closest_approach = found.closest_id ? found.closest : 0;
    result->has.closest_approach = found.closest_id != 0;
    if (found.crowding_id)
        set_verdict(l, VERDICT_MUZZLE_BLOCKED, found.crowding_id, result);
    else
        set_verdict(l, rule_classify_lane(found.closest, settings->radius, settings->graze_margin),
                    found.closest_id, result);
}

void lane_judge_dry_run(const lane *l, msg_lane_result *result)
{
    sim_context *scratch = open_check(l);
    launch_shot(scratch, 0, &l->plan.terms, &l->plan.first);
    event_loop_run_out(scratch);
    close_check(l, scratch);
    const friendly_fire_check *found = &scratch->check;
    if (!found->found_harm && !context_is_spent(scratch))
        return;
    result->cause = found->found_harm ? found->cause : CAUSE_ALLOWANCE;
    set_verdict(l, VERDICT_BLOCKED_BY_FRIENDLY, result->cause == CAUSE_FRIEND ? found->victim : 0,
                result);
}

static bool friends_block(const msg_lane_result *result)
{
    return result->verdict == VERDICT_MUZZLE_BLOCKED ||
           result->verdict == VERDICT_BLOCKED_BY_FRIENDLY;
}

void lane_judge_friends(lane *l, double of_interest, msg_lane_result *result)
{
    *result =
        (msg_lane_result){.cause = CAUSE_FRIEND, .has = {.geometry_checked = true, .cached = true}};
    judge_tube(l, of_interest, result);
    if (!l->question->is_flight)
        return;
    if (!friends_block(result) && l->plan.first.def)
        lane_judge_dry_run(l, result);
    result->has.cause = result->verdict == VERDICT_BLOCKED_BY_FRIENDLY;
}

void lane_judge_map(lane *l, trace_cache *cache, msg_lane_result *result)
{
    sim_context *ctx = l->ctx;
    const sight_line *line = &l->plan.line;
    const bool is_flight = l->question->is_flight;
    if (friends_block(result) || !l->question->settings.check_geometry)
        return;
    bool is_walled = is_flight && l->is_walled;
    result->cached =
        cache && !is_flight && trace_cache_recall(cache, ctx, line->muzzle, line->goal, &is_walled);
    result->geometry_checked = result->cached || !cache || trace_cache_spend(cache, ctx);
    if (result->geometry_checked && !result->cached && !is_flight) {
        is_walled = flight_path_line_is_walled(ctx, line);
        if (cache)
            trace_cache_remember(cache, ctx, line->muzzle, line->goal, is_walled);
    }
    if (result->geometry_checked && is_walled)
        set_verdict(l, VERDICT_BLOCKED_BY_GEOMETRY, 0, result);
}

bool lane_aim(sim_context *ctx, const shot_request *req, shot_plan *plan, msg_reason *why)
{
    if (!plan_shot(ctx, req, ctx->now_ns, plan, why))
        return false;
    *why = REASON_UNREACHABLE;
    if (!plan->is_guided)
        return plan->is_solved;
    const lane l = {ctx, &(lane_question){.req = *req}, ctx->now_ns, .is_walled = false};
    polyline path;
    sim_context *scratch = open_check(&l);
    const flight_path way = flight_path_trace(scratch, plan, &path);
    close_check(&l, scratch);
    plan->aim.seconds = way.seconds;
    plan->aim.point = path.points[path.count - 1];
    return way.arrives;
}

void lane_judge(sim_context *ctx, const lane_question *question, trace_cache *cache,
                msg_lane_result *result)
{
    lane l;
    msg_reason why;
    if (!lane_plan(&l, ctx, question, ctx->now_ns, &why)) {
        *result = (msg_lane_result){.reason = why, .has.reason = true};
        return;
    }
    lane_lay(&l);
    lane_judge_friends(&l, INFINITY, result);
    lane_advise_waits(&l, result);
    lane_judge_map(&l, cache, result);
    if (question->wants_advice && result->verdict == VERDICT_BLOCKED_BY_FRIENDLY) {
        if (result->cause != CAUSE_ALLOWANCE)
            result->sidestep = lane_advise_sidestep(&l);
        result->has.sidestep = true;
    }
    if (ctx->watch)
        lane_watch_note(ctx->watch, &l, result);
}
