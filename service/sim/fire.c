#include "service/sim/fire.h"

#include "service/sim/lane.h"
#include "service/sim/prediction.h"

static bool is_ready(run *r, const intent *wish, shot_plan *plan, msg_lane_result *withheld)
{
    *withheld = (msg_lane_result){0};
    if (!plan_shot(r, wish, r->now_ns, plan, &withheld->reason)) {
        withheld->has.reason = true;
        return false;
    }
    if (!wish->orders->only_if_clear || !wish->who)
        return true;
    const lane_question question = {
        .wish = *wish,
        .settings = lane_settings_for(r->scene, wish->mode, wish->who, NULL),
        .is_flight = true,
        .wants_advice = plan->line.has_goal,
    };
    lane_judge(r, &question, NULL, withheld);
    r->stats.shots_held += !withheld->can_fire;
    plan->terms.was_cleared = true;
    return withheld->can_fire;
}

static void report_withheld(run *r, const actor *who, const msg_lane_result *withheld)
{
    run_event(r, EVENT_TYPE_SHOT_HELD)->shot_held =
        (msg_shot_held_event){who->side.id, *withheld, .has = {0}};
}

bool fire_shot(run *r, const intent *wish, weapon_slot *slot, msg_lane_result *withheld)
{
    actor *who = wish->who;
    arms *own = run_arms(r, who);
    shot_plan plan;
    if (!is_ready(r, wish, &plan, withheld)) {
        report_withheld(r, who, withheld);
        return false;
    }
    const int64_t shot_id = ++r->serials.shot;
    own->shots_fired++;
    r->stats.shots++;
    run_vitals(r, who)->is_protected = false;
    slot->ammo -= wish->power.ammo;
    slot->unrest = plan_kick(&plan, wish->mode);
    run_event(r, EVENT_TYPE_SHOT)->shot =
        (msg_shot_event){.shot_id = shot_id,
                         .actor = who->side.id,
                         .weapon = slot->def->name,
                         .mode = wish->mode - slot->def->weapon->modes.items,
                         .origin = plan.first.origin,
                         .direction = plan.first.direction,
                         .ammo = slot->ammo,
                         .recoil = slot->unrest.recoil,
                         .rewind = clock_seconds(plan.terms.rewind_ns),
                         .spread = plan.spread,
                         .rounds = wish->power.rounds};
    const int64_t batch_id = wish->bullet ? launch_shot(r, shot_id, &plan.terms, &plan.first) : 0;
    prediction_confirm(r, who, own, wish->orders->prediction, batch_id);
    return true;
}

int64_t fire_spawn(run *r, const intent *wish, msg_lane_result *withheld)
{
    shot_plan plan;
    if (!is_ready(r, wish, &plan, withheld)) {
        if (withheld->has.verdict)
            report_withheld(r, wish->who, withheld);
        return 0;
    }
    if (wish->who)
        run_arms(r, wish->who)->spawns++;
    else
        r->serials.ownerless_spawn++;
    const int64_t batch_id = launch_shot(r, ++r->serials.shot, &plan.terms, &plan.first);
    if (!batch_id)
        *withheld = (msg_lane_result){.reason = REASON_OVERLOAD, .has.reason = true};
    return batch_id;
}
