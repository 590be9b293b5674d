#include "service/sim/world/lane_query.h"

#include "service/sim/lanes/ballistics.h"
#include "service/sim/lanes/check.h"
#include "service/sim/weapons/trigger.h"

enum { PREFETCHED = 32 };

/* A straight lane needs no weapon, but takes its muzzle and settings from one if it can. */
static bool read_weapon(const sim_context *ctx, const msg_lane_query *query, bool is_needed,
                        shot_request *req, refusal *no)
{
    const loadout *own = &req->who->loadout;
    const weapon_slot *held = loadout_held(own);
    req->weapon = query->weapon ? arsenal_find(ctx->scene->arsenal, DEF_WEAPON, query->weapon)
                  : held        ? held->def
                                : NULL;
    if (!req->weapon)
        return !(query->weapon || is_needed) || refuse(no, REASON_NO_WEAPON);
    const msg_mode_list *modes = &req->weapon->weapon->modes;
    if ((size_t)query->mode >= modes->count)
        return !(query->mode > 0 || is_needed) || refuse(no, REASON_NO_MODE);
    req->mode = &modes->items[query->mode];
    if (is_needed || !query->has.flight) {
        const weapon_slot *in_hand = held && held->def == req->weapon ? held : NULL;
        req->bullet = req->mode->bullet
                          ? arsenal_find(ctx->scene->arsenal, DEF_BULLET, req->mode->bullet)
                          : NULL;
        req->power = trigger_next_power(req->who, in_hand, req->mode, &own->cycles[query->mode],
                                        ctx->now_ns);
    }
    return true;
}

bool lane_query_read_shot(sim_context *ctx, const msg_lane_query *query, bool needs_weapon,
                          shot_options *asked, shot_request *req, refusal *no)
{
    if (query->has.target == query->has.point) {
        no->detail = "give `target` or `point`, and not both";
        return refuse(no, REASON_INVALID);
    }
    *asked = (shot_options){.aim = query->has.target ? AIM_TARGET : AIM_POINT,
                            .arc = query->arc,
                            .vector = query->point,
                            .target = query->target,
                            .lock = query->target,
                            .zone = query->zone,
                            .rewind_ns = needs_weapon ? -1 : 0};
    *req = (shot_request){.who = scene_actor(ctx->scene, query->shooter),
                          .options = asked,
                          .power = SHOT_POWER_PLAIN,
                          .origin = query->has.origin ? &query->origin : NULL};
    return read_weapon(ctx, query, needs_weapon, req, no);
}

static bool read_query(sim_context *ctx, msg_lane_query *query, bool needs_weapon,
                       shot_options *asked, shot_request *req, refusal *no)
{
    return tactics_admit(ctx, &msg_lane_query_type, query, &query->shooter, no) &&
           lane_query_read_shot(ctx, query, needs_weapon, asked, req, no);
}

static void count(msg_lane_stats *stats, msg_verdict verdict)
{
    int64_t *const counters[VERDICT_COUNT] = {
        [VERDICT_CLEAR] = &stats->clear,
        [VERDICT_GRAZING] = &stats->grazing,
        [VERDICT_BLOCKED_BY_FRIENDLY] = &stats->blocked_by_friendly,
        [VERDICT_BLOCKED_BY_GEOMETRY] = &stats->blocked_by_geometry,
        [VERDICT_MUZZLE_BLOCKED] = &stats->muzzle_blocked,
    };
    stats->checks++;
    ++*counters[verdict];
}

/* Returns the shooter, if there is a verdict. */
static actor *judge(sim_context *ctx, trace_cache *cache, msg_lane_query *query,
                    msg_lane_result *result)
{
    shot_options asked;
    shot_request req;
    refusal no = {0};
    if (!read_query(ctx, query, query->flight, &asked, &req, &no)) {
        *result = REFUSED(msg_lane_result, no);
        return NULL;
    }
    lane_question question = {req,
                              lane_settings_for(ctx->scene, req.mode, req.who, &query->lane),
                              query->ignore,
                              .is_flight = query->flight,
                              .wants_advice = query->advice,
                              .is_bare = query->has.flight && !query->flight,
                              .fires_short = !query->has.flight,
                              .is_elsewhere = query->has.origin};
    if (!query->has.flight)
        question.is_flight = ballistics_need_flight(ctx, &req, question.settings.radius);
    asked.rewind_ns = question.is_flight ? -1 : 0;
    budget_spend(&ctx->budget, lane_judge(ctx, &question, cache, result));
    /* No shot would leave, so the straight line is all that there is to judge. */
    if (!query->has.flight && result->has.reason && result->reason == REASON_UNREACHABLE) {
        question.is_flight = false;
        budget_spend(&ctx->budget, lane_judge(ctx, &question, cache, result));
    }
    return result->has.verdict ? req.who : NULL;
}

void lane_query_judge(sim_context *ctx, trace_cache *cache, msg_lane_query *query,
                      msg_lane_result *result)
{
    judge(ctx, cache, query, result);
}

/* What a query wants of its shooter is spread over memory that is seldom in the cache. Fetching it
 * for several at once lets the waits overlap. */
static void prefetch_shooters(const scene *s, const msg_lane_query *queries, size_t left)
{
    for (size_t i = 0; i < left && i < PREFETCHED; i++) {
        const actor *who = scene_actor(s, queries[i].shooter);
        if (!who)
            continue;
        __builtin_prefetch(&who->pose);
        __builtin_prefetch(&who->pose.hull);
        __builtin_prefetch(&who->has_muzzle);
        __builtin_prefetch(&who->body);
        __builtin_prefetch(&who->lane.has);
        __builtin_prefetch(&who->last_lane.sidestep);
        __builtin_prefetch(loadout_held(&who->loadout));
    }
}

void lane_query_answer_all(sim_context *ctx, trace_cache *cache, msg_lane_query_list *queries,
                           msg_lane_result *results)
{
    for (size_t i = 0; i < queries->count; i++) {
        if (i % PREFETCHED == 0)
            prefetch_shooters(ctx->scene, &queries->items[i], queries->count - i);
        actor *shooter = judge(ctx, cache, &queries->items[i], &results[i]);
        if (shooter) {
            count(&ctx->stats.lanes, results[i].verdict);
            shooter->last_lane = results[i];
        }
    }
}

void lane_query_aim(sim_context *ctx, msg_lane_query *query, msg_aim_reply *reply)
{
    shot_options asked;
    shot_request req;
    refusal no = {0};
    shot_plan plan;
    if (!read_query(ctx, query, true, &asked, &req, &no) ||
        !lane_aim(ctx, &req, &plan, &no.reason)) {
        *reply = REFUSED(msg_aim_reply, no);
        return;
    }
    *reply = (msg_aim_reply){
        true,
        plan.aim.direction,
        plan.aim.seconds,
        plan.line.muzzle,
        plan.aim.point,
        .has = {.direction = true, .flight_time = true, .origin = true, .point = true}};
}
