#include "service/sim/weapons/fire.h"

#include "service/sim/lanes/check.h"
#include "service/sim/weapons/prediction.h"
#include "service/sim/weapons/regen.h"
#include "service/sim/weapons/spray.h"

static bool is_ready(sim_context *ctx, const shot_request *req, shot_plan *plan,
                     msg_lane_result *withheld)
{
    *withheld = (msg_lane_result){0};
    const actor *target = req->is_held && req->options->aim == AIM_TARGET
                              ? scene_actor(ctx->scene, req->options->target)
                              : NULL;
    if (target && !context_can_fire(ctx, target)) {
        *withheld = (msg_lane_result){.reason = REASON_TARGET_DEAD, .has.reason = true};
        return false;
    }
    if (!plan_shot(ctx, req, ctx->now_ns, plan, &withheld->reason)) {
        withheld->has.reason = true;
        return false;
    }
    if (!req->options->only_if_clear || !req->who)
        return true;
    const lane_question question = {
        .req = *req,
        .settings = lane_settings_for(ctx->scene, req->mode, req->who, NULL),
        .is_flight = true,
        .wants_advice = req->options->wants_advice,
        .fires_short = true,
        .is_gate = true,
    };
    lane_judge(ctx, &question, NULL, withheld);
    ctx->stats.shots_held += !withheld->can_fire;
    plan->terms.was_cleared = true;
    return withheld->can_fire;
}

static void report_withheld(sim_context *ctx, const actor *who, const msg_lane_result *withheld)
{
    context_event(ctx, EVENT_TYPE_SHOT_HELD)->shot_held =
        (msg_shot_held_event){who->side.id, *withheld, .has = {0}};
}

static int64_t next_shot_id(sim_context *ctx, const shot_request *req)
{
    msg_command_result *result = req->options->result;
    ctx->last_ids.shot++;
    if (result && !result->has.shot_id) {
        result->shot_id = ctx->last_ids.shot;
        result->has.shot_id = true;
    }
    return ctx->last_ids.shot;
}

bool fire_shot(sim_context *ctx, const shot_request *req, weapon_slot *slot,
               msg_lane_result *withheld)
{
    actor *who = req->who;
    loadout *own = context_loadout(ctx, who);
    shot_plan plan;
    if (!is_ready(ctx, req, &plan, withheld)) {
        report_withheld(ctx, who, withheld);
        return false;
    }
    const int64_t shot_id = next_shot_id(ctx, req);
    own->shots_fired++;
    ctx->stats.shots++;
    context_own_vitals(ctx, who)->is_protected = false;
    slot->ammo -= req->power.ammo;
    regen_note_shot(slot, req->mode, ctx->now_ns);
    spray_follow(slot, req->mode, &plan.kick.recoil);
    slot->kick = plan_kick(&plan, req->mode);
    context_event(ctx, EVENT_TYPE_SHOT)->shot =
        (msg_shot_event){.shot_id = shot_id,
                         .actor = who->side.id,
                         .weapon = slot->def->name,
                         .mode = req->mode - slot->def->weapon->modes.items,
                         .origin = plan.first.origin,
                         .direction = plan.first.direction,
                         .ammo = slot->ammo,
                         .recoil = slot->kick.recoil,
                         .rewind = clock_seconds(plan.terms.rewind_ns),
                         .spread = plan.spread,
                         .rounds = req->power.rounds};
    const int64_t batch_id = req->bullet ? launch_shot(ctx, shot_id, &plan.terms, &plan.first) : 0;
    prediction_confirm(ctx, who, own, req->options->prediction, batch_id);
    return true;
}

int64_t fire_spawn(sim_context *ctx, const shot_request *req, msg_lane_result *withheld)
{
    shot_plan plan;
    if (!is_ready(ctx, req, &plan, withheld)) {
        if (withheld->has.verdict)
            report_withheld(ctx, req->who, withheld);
        return 0;
    }
    if (req->who)
        context_loadout(ctx, req->who)->spawns++;
    else
        ctx->last_ids.ownerless_spawn++;
    const int64_t batch_id = launch_shot(ctx, next_shot_id(ctx, req), &plan.terms, &plan.first);
    if (!batch_id)
        *withheld = (msg_lane_result){.reason = REASON_OVERLOAD, .has.reason = true};
    return batch_id;
}
