#include "service/sim/lane.h"

#include <string.h>

#include "service/sim/advance.h"
#include "service/sim/lane_advice.h"
#include "service/sim/lane_nearest.h"
#include "service/sim/lane_rules.h"
#include "service/sim/lane_watch.h"
#include "service/sim/route.h"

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
static run *open_check(const lane *l)
{
    const lane_question *q = l->question;
    const actor *who = q->wish.who;
    run *scratch = l->run->checker;
    run_begin(scratch, NULL, l->run->scene->limits.max_check_work);
    run_branch(scratch, l->run, l->time_ns);
    scratch->inquiry.allow_self_damage = q->settings.allow_self_damage;
    scratch->inquiry.ignore = q->ignore;
    scratch->inquiry.owner_shift = q->wish.step;
    if (q->is_elsewhere) {
        const dvec3 eye = vec_along(actor_position(who, l->time_ns), l->run->scene->frame->axes.up,
                                    who->body->body->eye);
        scratch->inquiry.owner_shift = vec_sub(l->plan.line.muzzle, eye);
    }
    return scratch;
}

static void close_check(const lane *l, const run *scratch)
{
    run_spend(l->run, l->run->scene->limits.max_check_work - scratch->work_left);
}

bool lane_plan(lane *l, run *r, const lane_question *question, int64_t time_ns, msg_reason *why)
{
    l->run = r;
    l->question = question;
    l->time_ns = time_ns;
    l->first_denier = NULL;
    l->tube.frame = r->scene->frame;
    if (!question->is_flight)
        return plan_line(r, &question->wish, time_ns, &l->plan.line, why);
    if (!plan_shot(r, &question->wish, time_ns, &l->plan, why))
        return false;
    *why = REASON_UNREACHABLE; /* A shot may be fired out of range, but is not recommended. */
    return !l->plan.falls_short || question->wish.orders->only_if_clear;
}

void lane_lay(lane *l)
{
    if (l->question->is_flight) {
        run *scratch = open_check(l);
        l->is_walled = route_trace(scratch, &l->plan, &l->path).is_walled;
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
    scene *s = l->run->scene;
    if (s->actors.count <= FEW_ACTORS)
        return scene_everyone(s);
    dvec3 from, to;
    const double bulge = tube_extent(shape, &from, &to);
    reach = greater(reach, l->question->settings.muzzle_clearance);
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
    run *scratch = open_check(l);
    launch_shot(scratch, 0, &l->plan.terms, &l->plan.first);
    advance_to_the_end(scratch);
    close_check(l, scratch);
    const inquiry *found = &scratch->inquiry;
    if (!found->found_harm && !run_is_spent(scratch))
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

void lane_judge_map(lane *l, lane_ration *ration, msg_lane_result *result)
{
    run *r = l->run;
    const sight_line *line = &l->plan.line;
    const bool is_flight = l->question->is_flight;
    if (friends_block(result) || !l->question->settings.check_geometry)
        return;
    bool is_walled = is_flight && l->is_walled;
    result->cached =
        ration && !is_flight && lane_ration_recall(ration, r, line->muzzle, line->goal, &is_walled);
    result->geometry_checked = result->cached || !ration || lane_ration_spend(ration, r);
    if (result->geometry_checked && !result->cached && !is_flight) {
        is_walled = route_line_is_walled(r, line);
        if (ration)
            lane_ration_remember(ration, r, line->muzzle, line->goal, is_walled);
    }
    if (result->geometry_checked && is_walled)
        set_verdict(l, VERDICT_BLOCKED_BY_GEOMETRY, 0, result);
}

bool lane_aim(run *r, const intent *wish, shot_plan *plan, msg_reason *why)
{
    if (!plan_shot(r, wish, r->now_ns, plan, why))
        return false;
    *why = REASON_UNREACHABLE;
    if (!plan->is_guided)
        return plan->is_solved;
    const lane l = {r, &(lane_question){.wish = *wish}, r->now_ns, .is_walled = false};
    polyline path;
    run *scratch = open_check(&l);
    const route way = route_trace(scratch, plan, &path);
    close_check(&l, scratch);
    plan->aim.seconds = way.seconds;
    plan->aim.point = path.points[path.count - 1];
    return way.arrives;
}

void lane_judge(run *r, const lane_question *question, lane_ration *ration, msg_lane_result *result)
{
    lane l;
    msg_reason why;
    if (!lane_plan(&l, r, question, r->now_ns, &why)) {
        *result = (msg_lane_result){.reason = why, .has.reason = true};
        return;
    }
    lane_lay(&l);
    lane_judge_friends(&l, INFINITY, result);
    lane_advise_waits(&l, result);
    lane_judge_map(&l, ration, result);
    if (question->wants_advice && result->verdict == VERDICT_BLOCKED_BY_FRIENDLY) {
        if (result->cause != CAUSE_ALLOWANCE)
            result->sidestep = lane_advise_sidestep(&l);
        result->has.sidestep = true;
    }
    if (r->watch)
        lane_watch_note(r->watch, &l, result);
}
