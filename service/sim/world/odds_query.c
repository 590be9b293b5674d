/* What a pull of the trigger would do, over many draws of spread and recoil. */
#include "service/sim/weapons/fire.h"
#include "service/sim/weapons/trigger.h"
#include "service/sim/world/dry_context.h"
#include "service/sim/world/lane_query.h"
#include "service/sim/world/tactics.h"

/* A shot's luck follows from how many its shooter has fired. The draws count on from here, so they
 * are the same at every asking, and tell nothing of his next real shot. */
#define FIRST_DRAW (INT64_C(1) << 60)

/* What one draw has done. */
typedef struct {
    const actor *shooter;
    int64_t target; /* 0 for any non-friend. */
    bool hits, kills, harms_friend, harms_self;
    double damage;
} outcome;

static void note_hit(dry_context *run, const damage_info *hit, double damage)
{
    outcome *drawn = run->listener;
    const msg_relation relation =
        scene_relation(run->ctx.scene, &drawn->shooter->side, hit->victim);
    drawn->harms_friend |= relation == RELATION_FRIEND && damage > 0;
    drawn->harms_self |= relation == RELATION_SELF && damage > 0;
    if (drawn->target ? hit->victim->side.id != drawn->target : relation != RELATION_ENEMY)
        return;
    drawn->hits = true;
    drawn->kills |= !context_is_alive(&run->ctx, hit->victim);
    drawn->damage += damage;
}

/* Fires `shots` in a row, from a copy of his weapon or else a new one, whether or not it is ready.
 */
static bool draw(dry_context *run, shot_request req, int64_t shots, int64_t number, refusal *no)
{
    sim_context *ctx = &run->ctx;
    const bool is_burst = req.mode->trigger == TRIGGER_BURST;
    const weapon_slot *carried = loadout_find(&req.who->loadout, req.weapon->name);
    weapon_slot slot = carried ? *carried : (weapon_slot){req.weapon, .kick.time_ns = ctx->now_ns};
    loadout *own = overlay_write(ctx->overlay, &req.who->loadout, sizeof *own);
    if (!budget_note_memory(&ctx->budget, own != NULL))
        return refuse(no, REASON_OVER_BUDGET);
    own->slots = (weapon_slots){.items = &slot, .count = 1};
    own->held = own->next = own->prediction_count = 0;
    own->shots_fired = FIRST_DRAW + number * shots;
    int64_t due_ns = ctx->now_ns;
    for (int64_t i = 0; i < shots && !budget_is_spent(&ctx->budget); i++) {
        const int64_t into_burst = is_burst ? i % req.mode->burst.count : 0;
        dry_context_advance(run, due_ns);
        context_set_time(ctx, due_ns);
        if (is_burst)
            req.power.extra_spread = req.mode->burst.spread_step * (double)into_burst;
        msg_lane_result withheld;
        if (context_can_fire(ctx, req.who) && !fire_shot(ctx, &req, &slot, &withheld) && i == 0)
            return refuse(no, withheld.reason);
        due_ns += is_burst && into_burst + 1 < req.mode->burst.count
                      ? clock_ns(req.mode->burst.gap / req.who->fire_rate_scale)
                      : trigger_cooldown_ns(req.who, req.mode);
    }
    dry_context_advance(run, ctx->horizon_ns);
    return true;
}

static bool read_shot(sim_context *ctx, msg_odds_query *query, shot_options *asked,
                      shot_request *req, refusal *no)
{
    if (!tactics_admit(ctx, &msg_odds_query_type, query, &query->shooter, no))
        return false;
    const msg_lane_query shot = {.shooter = query->shooter,
                                 .target = query->target,
                                 .point = query->point,
                                 .weapon = query->weapon,
                                 .mode = query->mode,
                                 .arc = query->arc,
                                 .zone = query->zone,
                                 .has = {.target = query->has.target, .point = query->has.point}};
    if (!lane_query_read_shot(ctx, &shot, true, asked, req, no))
        return false;
    req->origin = query->has.origin ? &query->origin : NULL;
    return true;
}

static msg_odds_result answer(dry_context *run, msg_odds_query *query)
{
    shot_options asked;
    shot_request req;
    refusal no = {0};
    if (!read_shot(run->live, query, &asked, &req, &no))
        return REFUSED(msg_odds_result, no);
    const int64_t shots = query->has.shots                     ? query->shots
                          : req.mode->trigger == TRIGGER_BURST ? req.mode->burst.count
                                                               : 1;
    const frame *f = run->live->scene->frame;
    const dvec3 eye =
        vec_along(actor_position(req.who, run->live->now_ns), f->axes.up, req.who->body->body->eye);
    msg_odds_result odds = {.has = {true, true, true, true, true, .reason = false}};
    for (int64_t i = 0; i < query->samples; i++) {
        outcome drawn = {req.who, .target = query->target};
        run->listener = &drawn;
        dry_context_begin(run);
        if (req.origin)
            run->ctx.owner_shift = vec_sub(*req.origin, eye);
        const bool has_fired = draw(run, req, shots, i, &no);
        if (!(dry_context_end(run) || refuse(&no, REASON_OVER_BUDGET)) || !has_fired)
            return REFUSED(msg_odds_result, no);
        odds.hit_chance += drawn.hits;
        odds.kill_chance += drawn.kills;
        odds.friend_chance += drawn.harms_friend;
        odds.self_chance += drawn.harms_self;
        odds.damage += drawn.damage;
    }
    double *const means[] = {&odds.hit_chance, &odds.kill_chance, &odds.friend_chance,
                             &odds.self_chance, &odds.damage};
    for (size_t i = 0; i < sizeof means / sizeof means[0]; i++)
        *means[i] /= (double)query->samples;
    return odds;
}

void odds_query_answer_all(sim_context *ctx, msg_odds_query_list *queries, msg_odds_result *results)
{
    dry_context run;
    dry_context_init(&run, ctx, note_hit, NULL);
    for (size_t i = 0; i < queries->count; i++)
        results[i] = answer(&run, &queries->items[i]);
    dry_context_release(&run);
}
