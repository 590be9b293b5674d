#include "service/sim/lane_query.h"

#include "service/sim/command.h"
#include "service/sim/lane.h"
#include "service/sim/trigger.h"

enum { PREFETCHED = 32 };

typedef struct {
    msg_reason reason;
    const char *detail;
} refusal;

static bool refuse(refusal *no, msg_reason reason)
{
    no->reason = reason;
    return false;
}

/* A straight lane needs no weapon, but takes its muzzle and settings from one if it can. */
static bool read_weapon(const run *r, const msg_lane_query *query, bool is_needed, intent *wish,
                        refusal *no)
{
    const arms *own = &wish->who->arms;
    const weapon_slot *held = arms_held(own);
    wish->weapon = query->weapon ? arsenal_find(r->scene->arsenal, DEF_WEAPON, query->weapon)
                   : held        ? held->def
                                 : NULL;
    if (!wish->weapon)
        return !(query->weapon || is_needed) || refuse(no, REASON_NO_WEAPON);
    const msg_mode_list *modes = &wish->weapon->weapon->modes;
    if ((size_t)query->mode >= modes->count)
        return !(query->mode > 0 || is_needed) || refuse(no, REASON_NO_MODE);
    wish->mode = &modes->items[query->mode];
    if (is_needed) {
        const weapon_slot *in_hand = held && held->def == wish->weapon ? held : NULL;
        wish->bullet = wish->mode->bullet
                           ? arsenal_find(r->scene->arsenal, DEF_BULLET, wish->mode->bullet)
                           : NULL;
        wish->power = trigger_next_power(wish->who, in_hand, wish->mode, &own->cycles[query->mode],
                                         r->now_ns);
    }
    return true;
}

static bool read_query(run *r, msg_lane_query *query, bool needs_weapon, orders *asked,
                       intent *wish, refusal *no)
{
    if (run_is_spent(r))
        return refuse(no, REASON_OVER_BUDGET);
    if (!command_prepare_item(r, &msg_lane_query_type, query, &no->detail))
        return refuse(no, REASON_INVALID);
    if (query->has.target == query->has.point) {
        no->detail = "give `target` or `point`, and not both";
        return refuse(no, REASON_INVALID);
    }
    *asked = (orders){query->has.target ? AIM_TARGET : AIM_POINT,
                      query->arc,
                      query->point,
                      query->target,
                      query->target,
                      query->zone,
                      .rewind_ns = needs_weapon ? -1 : 0};
    *wish = (intent){.who = scene_actor(r->scene, query->shooter),
                     .orders = asked,
                     .power = SHOT_POWER_PLAIN,
                     .origin = query->has.origin ? &query->origin : NULL};
    if (!wish->who)
        return refuse(no, REASON_UNKNOWN_ACTOR);
    if (!wish->who->vitals.is_alive)
        return refuse(no, REASON_DEAD);
    return read_weapon(r, query, needs_weapon, wish, no);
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
static actor *judge(run *r, lane_ration *ration, const roster *hulls, msg_lane_query *query,
                    msg_lane_result *result)
{
    orders asked;
    intent wish;
    refusal no = {0};
    if (!read_query(r, query, query->flight, &asked, &wish, &no)) {
        *result = (msg_lane_result){.reason = no.reason,
                                    .detail = no.detail,
                                    .has = {.reason = true, .detail = no.detail != NULL}};
        return NULL;
    }
    const lane_question question = {
        wish,          lane_settings_for(r->scene, wish.mode, wish.who, &query->lane),
        query->ignore, query->flight,
        query->advice, query->has.origin,
        hulls};
    lane_judge(r, &question, ration, result);
    return result->has.verdict ? wish.who : NULL;
}

void lane_query_judge(run *r, lane_ration *ration, msg_lane_query *query, msg_lane_result *result)
{
    judge(r, ration, NULL, query, result);
}

/* Judges the first `count` queries again, only to spend exactly their work. */
static void recount(run *r, msg_lane_query *queries, size_t count)
{
    struct lane_watch *watch = r->watch;
    r->watch = NULL;
    for (size_t i = 0; i < count; i++)
        judge(r, NULL, NULL, &queries[i], &(msg_lane_result){0});
    r->watch = watch;
}

/* What a query wants of its shooter is spread over memory that is seldom in the cache. Fetching it
 * for several at once lets the waits overlap. */
static void prefetch_shooters(const scene *s, const msg_lane_query *queries, size_t left)
{
    for (size_t i = 0; i < left && i < PREFETCHED; i++) {
        const actor *who = scene_actor(s, queries[i].shooter);
        if (!who)
            continue;
        __builtin_prefetch(&who->stance);
        __builtin_prefetch(&who->stance.hull);
        __builtin_prefetch(&who->has_muzzle);
        __builtin_prefetch(&who->body);
        __builtin_prefetch(&who->lane.has);
        __builtin_prefetch(&who->last_lane.sidestep);
        __builtin_prefetch(arms_held(&who->arms));
    }
}

/* While the roster's bounds fit the allowance, so does the true work. Once they do not, it is
 * counted after all, so that the allowance runs out at the very query where it would have. */
void lane_query_answer_all(run *r, lane_ration *ration, roster *hulls, msg_lane_query_list *queries,
                           msg_lane_result *results)
{
    const int64_t allowance = r->work_left;
    if (hulls && queries->count && !roster_refresh(hulls, r->scene, r->now_ns))
        hulls = NULL;
    for (size_t i = 0; i < queries->count; i++) {
        if (hulls && r->work_left < 0) {
            hulls = NULL;
            r->work_left = allowance;
            recount(r, queries->items, i);
        }
        if (i % PREFETCHED == 0)
            prefetch_shooters(r->scene, &queries->items[i], queries->count - i);
        actor *shooter = judge(r, ration, hulls, &queries->items[i], &results[i]);
        if (shooter) {
            count(&r->stats.lanes, results[i].verdict);
            shooter->last_lane = results[i];
        }
    }
}

void lane_query_aim(run *r, msg_lane_query *query, msg_aim_reply *reply)
{
    orders asked;
    intent wish;
    refusal no = {0};
    shot_plan plan;
    if (!read_query(r, query, true, &asked, &wish, &no) || !lane_aim(r, &wish, &plan, &no.reason)) {
        *reply = (msg_aim_reply){.reason = no.reason,
                                 .detail = no.detail,
                                 .has = {.reason = true, .detail = no.detail != NULL}};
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
