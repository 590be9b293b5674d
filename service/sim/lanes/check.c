#include "service/sim/lanes/check.h"

#include "service/sim/lanes/advice.h"
#include "service/sim/lanes/friends.h"
#include "service/sim/lanes/tools.h"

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

/* A gate overlooks friends who are too far off to matter. */
static nearest_friends judge_tube(const lane *l, msg_lane_result *result)
{
    const msg_lane_settings *settings = &l->question->settings;
    const double margin = settings->radius + settings->graze_margin + 2 * LANE_ROUNDING;
    const nearest_friends found =
        friends_nearest(l, l->question->is_gate ? margin : INFINITY, NULL);
    if (found.to_muzzle)
        set_verdict(l, VERDICT_MUZZLE_BLOCKED, found.to_muzzle->side.id, result);
    else
        set_verdict(
            l, rule_classify_lane(found.gaps.to_lane, settings->radius, settings->graze_margin),
            found.to_lane ? found.to_lane->side.id : 0, result);
    return found;
}

static bool friends_block(const msg_lane_result *result)
{
    return result->verdict == VERDICT_MUZZLE_BLOCKED ||
           result->verdict == VERDICT_BLOCKED_BY_FRIENDLY;
}

static void judge_dry_run(const lane *l, msg_lane_result *result)
{
    const dry_run_finding found = dry_run_shot(l, NULL);
    result->cause = found.objects ? found.cause : CAUSE_MARGIN;
    if (found.objects && (found.cause == CAUSE_FRIEND || !friends_block(result)))
        set_verdict(l, friends_block(result) ? result->verdict : VERDICT_BLOCKED_BY_FRIENDLY,
                    found.cause == CAUSE_FRIEND ? found.victim->side.id : 0, result);
}

/* Lays the lane as far as its first wall, if the map has its say. */
static void lay(lane *l, trace_cache *cache, msg_lane_result *result)
{
    sim_context *ctx = l->ctx;
    const sight_line *line = &l->plan.line;
    const bool is_flight = l->question->is_flight;
    const allegiance *side = &l->question->req.who->side;
    double wall = INFINITY;
    if (l->question->settings.check_geometry) {
        result->cached = cache && !is_flight &&
                         trace_cache_recall(cache, ctx, side, line->muzzle, line->goal, &wall);
        result->geometry_checked = result->cached || !cache || trace_cache_spend(cache, ctx);
    }
    if (is_flight) {
        lane_lay_flight(l, result->geometry_checked);
        return;
    }
    if (result->geometry_checked && !result->cached) {
        wall = flight_path_line_wall(ctx, side, line);
        if (cache)
            trace_cache_remember(cache, ctx, side, line->muzzle, line->goal, wall);
    }
    lane_lay_straight(l, wall);
}

bool lane_aim(sim_context *ctx, const shot_request *req, shot_plan *plan, msg_reason *why)
{
    if (!plan_shot(ctx, req, ctx->now_ns, plan, why))
        return false;
    *why = REASON_UNREACHABLE;
    if (!plan->is_guided)
        return plan->is_solved;
    lane l = {ctx, &(lane_question){.req = *req}, ctx->now_ns, .plan = *plan};
    const flight_path way = dry_run_path(&l, false, &l.path);
    plan->aim.seconds = way.seconds;
    plan->aim.point = l.path.points[l.path.count - 1];
    return way.arrives;
}

int64_t lane_judge(sim_context *ctx, const lane_question *question, trace_cache *cache,
                   msg_lane_result *result)
{
    lane l;
    msg_reason why;
    if (!lane_plan(&l, ctx, question, ctx->now_ns, &why)) {
        *result = (msg_lane_result){.reason = why, .has.reason = true};
        return 0;
    }
    *result = (msg_lane_result){.has = {.geometry_checked = true, .cached = true}};
    lay(&l, cache, result);
    nearest_friends nearest = judge_tube(&l, result);
    if (question->is_flight)
        judge_dry_run(&l, result);
    /* Smoke stops no bullet, so the lane has been judged beyond it. */
    l.is_walled |= lane_is_in_smoke(&l);
    if (l.is_walled && !friends_block(result))
        set_verdict(&l, VERDICT_BLOCKED_BY_GEOMETRY, 0, result);
    if (question->is_gate && (!result->can_fire || ctx->lanes->recording))
        nearest = friends_nearest(&l, INFINITY, NULL);
    result->closest_approach = nearest.to_lane ? nearest.gaps.to_lane : 0;
    result->has.closest_approach = nearest.to_lane != NULL;
    result->has.cause = question->is_flight && lane_is_denied_by_friends(result);
    result->cause = result->has.cause ? result->cause : 0;
    const int64_t advice_work = advice_add(&l, &nearest, result);
    if (ctx->lanes->recording && !ctx->overlay)
        lane_watch_note(ctx->lanes->recording, &l, result);
    return advice_work;
}
