/* The calls that ask a bot's other queries, alone or at the end of a tick. */
#include "service/sim/world/tactics.h"

#include "service/sim/weapons/readiness.h"
#include "service/sim/world/command.h"
#include "service/sim/world/state.h"

/* Gives a reply's list room for an answer to each query. False when memory runs out. */
#define RESERVE_ANSWERS(answers, queries, memory)                                                  \
    ((answers).count = (queries).count,                                                            \
     ((answers).items = arena_alloc(memory, (queries).count, sizeof *(answers).items)) != NULL)

actor *tactics_admit(sim_context *ctx, const message_type *type, void *item, const int64_t *id,
                     refusal *no)
{
    actor *who = NULL;
    if (budget_is_spent(&ctx->budget))
        no->reason = REASON_OVER_BUDGET;
    else if (!command_prepare_item(ctx, type, item, &no->detail))
        no->reason = REASON_INVALID;
    else if (!(who = scene_actor(ctx->scene, *id)))
        no->reason = REASON_UNKNOWN_ACTOR;
    else
        no->reason = REASON_DEAD;
    return who && who->vitals.is_alive ? who : NULL;
}

static sim_context *begin_query(world *w, arena *memory)
{
    context_begin(&w->live, memory, world_state_query_budget(w));
    return &w->live;
}

bool world_sight(world *w, msg_sight *request, arena *memory, msg_sight_reply *reply, problem *err)
{
    if (!RESERVE_ANSWERS(reply->sights, request->sights, memory))
        return problem_no_memory(err);
    sight_query_answer_all(begin_query(w, memory), &request->sights, reply->sights.items);
    return true;
}

bool world_odds(world *w, msg_odds *request, arena *memory, msg_odds_reply *reply, problem *err)
{
    if (!RESERVE_ANSWERS(reply->odds, request->odds, memory))
        return problem_no_memory(err);
    odds_query_answer_all(begin_query(w, memory), &request->odds, reply->odds.items);
    return true;
}

bool world_threats(world *w, msg_threats *request, arena *memory, msg_threats_reply *reply,
                   problem *err)
{
    if (!RESERVE_ANSWERS(reply->threats, request->threats, memory))
        return problem_no_memory(err);
    threat_query_answer_all(begin_query(w, memory), &request->threats, reply->threats.items);
    return true;
}

static msg_actor_status status_of(const sim_context *ctx, int64_t id)
{
    const actor *a = scene_actor(ctx->scene, id);
    if (!a)
        return (msg_actor_status){id, .reason = REASON_UNKNOWN_ACTOR, .has.reason = true};
    msg_actor_status status = {id, a->vitals.is_alive, a->vitals.health, a->vitals.armor,
                               .has = {.alive = true, .health = true, .armor = true}};
    const loadout *own = &a->loadout;
    const weapon_slot *held = loadout_held(own);
    if (!held)
        return status;
    status.held = held->def->name;
    status.ammo = held->ammo;
    status.reserve = held->reserve;
    status.has.held = status.has.ammo = status.has.reserve = true;
    const weapon_slot *next = &own->slots.items[own->next];
    status.has.ready_in = status.alive && next->def->weapon->modes.count > 0 &&
                          (readiness_can_afford(next, 0) || readiness_can_reload(next));
    msg_reason why;
    if (status.has.ready_in)
        status.ready_in = clock_seconds(
            clock_later(readiness_next_shot(a, own, 0, ctx->now_ns, &why) - ctx->now_ns, 0));
    return status;
}

bool world_state_reserve_tactics(const msg_tick *request, arena *memory, msg_tick_reply *reply)
{
    reply->has.sights = request->sights.count > 0;
    reply->has.odds = request->odds.count > 0;
    reply->has.threats = request->threats.count > 0;
    reply->has.statuses = request->statuses.count > 0;
    return (!reply->has.sights || RESERVE_ANSWERS(reply->sights, request->sights, memory)) &&
           (!reply->has.odds || RESERVE_ANSWERS(reply->odds, request->odds, memory)) &&
           (!reply->has.threats || RESERVE_ANSWERS(reply->threats, request->threats, memory)) &&
           (!reply->has.statuses || RESERVE_ANSWERS(reply->statuses, request->statuses, memory));
}

void world_state_answer_tactics(world *w, msg_tick *request, msg_tick_reply *reply)
{
    for (size_t i = 0; i < request->statuses.count; i++)
        reply->statuses.items[i] = status_of(&w->live, request->statuses.items[i]);
    sight_query_answer_all(&w->live, &request->sights, reply->sights.items);
    if (reply->has.threats)
        threat_query_answer_all(&w->live, &request->threats, reply->threats.items);
    if (reply->has.odds)
        odds_query_answer_all(&w->live, &request->odds, reply->odds.items);
}
